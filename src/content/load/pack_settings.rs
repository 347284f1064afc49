//! The `kharnage.toml` of each pack. Its attack kinds are added to the project's, and nothing else
//! of it is applied.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::fields::Reader;
use super::node::{self, Document, Entry, Node, Table, Value};
use super::settings;
use crate::base::{Diagnostic, text};
use crate::content::model::{Reach, Rules, Scripts, Ties, packs};

/// A setting that a pack has, and the project does not.
#[derive(Debug, Serialize)]
pub(crate) struct Difference {
    /// As `--set` takes it.
    pub setting: String,
    pub pack: String,
    pub project: String,
}

#[derive(Debug, Default)]
pub(super) struct PackSettings {
    /// By scope.
    documents: BTreeMap<String, Document>,
    /// The attack kinds that only packs have, as settings for the project's to be merged over.
    added: Table,
    /// These stop every game.
    pub faults: Vec<Diagnostic>,
}

/// The tables under `[rules.attacks]`.
fn kinds(settings: &Table) -> Option<&Table> {
    fn inner<'t>(table: &'t Table, key: &str) -> Option<&'t Table> {
        match &table.get(key)?.node.value {
            Value::Table(inner) => Some(inner),
            _ => None,
        }
    }
    inner(inner(settings, "rules")?, "attacks")
}

/// Settings with that attack kind, and nothing else.
fn with_kind(id: &str, kind: &Entry) -> Table {
    ["attacks", "rules"].into_iter().fold([(id.to_owned(), kind.clone())].into(), |inner, key| {
        let node = Node { value: Value::Table(inner), place: kind.key.clone() };
        [(key.to_owned(), Entry { key: kind.key.clone(), node })].into()
    })
}

fn rules(settings: &Table) -> (Rules, Vec<Diagnostic>) {
    let mut reader = Reader { scripts: &Scripts::default(), faults: Vec::new() };
    (settings::read_rules(&mut reader, settings), reader.faults)
}

/// What an attack kind is, in words that are equal if two definitions mean the same.
fn definition(rules: &Rules, id: &str) -> Option<String> {
    let kind = &rules.attacks[usize::from(rules.attack(id)?.0)];
    let icons: BTreeSet<_> = kind.icons.iter().map(|it| &rules.icons[usize::from(it.0)]).collect();
    let reach = if kind.reach == Reach::Any { "any" } else { "neighbours" };
    Some(format!("{{ icons = {:?}, reach = {reach:?} }}", Vec::from_iter(icons)))
}

impl PackSettings {
    pub fn new(project: &Document, documents: BTreeMap<String, Document>) -> PackSettings {
        let mut new = PackSettings { documents, faults: project.listing().1, ..Default::default() };
        let mut first = BTreeMap::new();
        for (id, kind) in kinds(&project.table).into_iter().flatten() {
            first.insert(id, (kind, definition(&rules(&with_kind(id, kind)).0, id)));
        }
        for (scope, document) in &new.documents {
            let (above, name) = packs::split(scope.trim_end_matches(':'));
            let listed = new.documents.get(above).unwrap_or(project).place_of_pack(name);
            new.faults.extend(document.faults.iter().map(|fault| match (&fault.place, listed) {
                (None, Some(place)) => {
                    let hint =
                        format!("add it with `kharnage add SOURCE --as {name}`, or remove it here");
                    fault.clone().at(place.clone()).hint(hint)
                }
                _ => fault.clone(),
            }));
            let mut reader = Reader { scripts: &Scripts::default(), faults: document.listing().1 };
            let is_known = settings::has_known_format(&mut reader, &document.table);
            new.faults.append(&mut reader.faults);
            for (id, kind) in kinds(&document.table).filter(|_| is_known).into_iter().flatten() {
                let alone = with_kind(id, kind);
                let (read, faults) = rules(&alone);
                let is_usual = Rules::default().attack(id).is_some();
                match (first.get(id), definition(&read, id)) {
                    _ if !faults.is_empty() => new.faults.extend(faults),
                    (Some((other, Some(theirs))), Some(ours)) if *theirs != ours => {
                        let message = format!("the attack kind `{id}` is defined in two ways");
                        let hint =
                            format!("here it is {ours}, and at {} it is {theirs}", other.key);
                        new.faults.push(Diagnostic::error(message).at(kind.key.clone()).hint(hint));
                    }
                    // To change `assault` or `shoot` would change the project's own games.
                    (None, ours) if !is_usual => {
                        first.insert(id, (kind, ours));
                        node::merge(&mut new.added, alone);
                    }
                    _ => {}
                }
            }
        }
        new
    }

    /// The project's settings, over the attack kinds of its packs.
    pub fn under(&self, project: &Table) -> Table {
        let mut merged = self.added.clone();
        node::merge(&mut merged, project.clone());
        merged
    }

    /// Notes who has each attack kind, and adds the icon kinds that only a pack's `assault` or
    /// `shoot` counts.
    pub fn finish(&self, project: &Table, rules: &mut Rules) {
        let usual = Rules::default();
        let all = self.documents.iter().map(|(scope, document)| (&**scope, &document.table));
        for (scope, settings) in [("", project)].into_iter().chain(all) {
            for (id, kind) in kinds(settings).into_iter().flatten() {
                match rules.attack(id) {
                    Some(at) if usual.attack(id).is_none() => {
                        rules.attacks[usize::from(at.0)].homes.push(scope.to_owned());
                    }
                    _ if scope.is_empty() => {}
                    _ => {
                        let mut icons = self::rules(&with_kind(id, kind)).0.icons;
                        icons.retain(|icon| rules.icon(icon).is_none());
                        rules.icons.extend(icons);
                    }
                }
            }
        }
    }

    /// What the pack `name` sets otherwise than the project, whose rules are `ours`.
    pub fn differences(&self, name: &str, project: &Table, ours: &Rules) -> Vec<Difference> {
        let Some(pack) = self.documents.get(&format!("{name}:")) else { return Vec::new() };
        let pairs = values(&rules(&pack.table).0).into_iter().zip(values(ours));
        let mut all: Vec<_> = pairs
            .map(|((key, pack), (_, project))| Difference {
                setting: format!("rules.{key}"),
                pack,
                project,
            })
            .collect();
        for (key, none) in [("house", "[]"), ("neutral", "\"\"")] {
            let [theirs, ours] = [(&pack.table, name), (project, "")].map(|(table, pack)| {
                table.get(key).map_or(none.to_owned(), |entry| from_outside(&entry.node, pack))
            });
            if theirs != none {
                all.push(Difference { setting: key.to_owned(), pack: theirs, project: ours });
            }
        }
        all.retain(|each| each.pack != each.project);
        all
    }
}

/// A name or a list of names in that pack, as the project would write it.
fn from_outside(node: &Node, pack: &str) -> String {
    match &node.value {
        Value::Text(name) if pack.is_empty() || name.is_empty() => format!("{:?}", name.trim()),
        Value::Text(name) => format!("{:?}", format!("{pack}:{}", name.trim())),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(|item| from_outside(item, pack)).collect();
            format!("[{}]", items.join(", "))
        }
        _ => text::one_line(&node.place.source.text[node.place.span.clone()]).into(),
    }
}

/// Each setting that a pack cannot change, as TOML.
fn values(rules: &Rules) -> [(&'static str, String); 11] {
    let Rules {
        lines,
        hand_size,
        rounds,
        max_targets,
        shout,
        domination,
        ties,
        needs_kill,
        token_value,
        attacks: _,
        icons: _,
    } = rules;
    let kind = |id| definition(rules, id).unwrap_or_default();
    [
        ("lines", lines.to_string()),
        ("hand_size", hand_size.to_string()),
        ("rounds", rounds.to_string()),
        ("max_targets", max_targets.to_string()),
        ("shout", shout.to_string()),
        ("domination", format!("{domination:?}")),
        ("ties", format!("{:?}", if *ties == Ties::Share { "share" } else { "initiative" })),
        ("needs_kill", needs_kill.to_string()),
        ("token_value", token_value.to_string()),
        ("attacks.assault", kind("assault")),
        ("attacks.shoot", kind("shoot")),
    ]
}
