//! From parsed files to a [`Library`]: `extends` and `--set` are merged, and then all is checked.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::faction::{FactionReader, Numbered};
use super::fields::Reader;
use super::keys::{self, Key};
use super::node::{self, Document, Entry, Table, Value};
use super::pack_settings::{Difference, PackSettings};
use super::settings::{self, Settings};
use super::{decks, overrides, parameters};
use crate::base::{Diagnostic, Diagnostics, Place, text};
use crate::content::model::{Draft, Library, Rules, Scripts, packs};

/// The first word of an override for a script's default.
const SCRIPTS: &str = "scripts";

/// The parsed TOML of one project and its packs.
#[derive(Debug)]
pub(crate) struct Documents {
    settings: Document,
    packs: PackSettings,
    /// The ids of the starter set's factions.
    starter: &'static [String],
    /// By key.
    factions: BTreeMap<String, Document>,
    /// The factions whose files extend each.
    children: BTreeMap<String, Vec<String>>,
}

/// A faction with its parents and overrides merged in.
#[derive(Clone, Default)]
struct Merged<'a> {
    table: Table,
    /// Its parents, oldest first, and then itself.
    lineage: Vec<&'a str>,
    faults: Vec<Diagnostic>,
    /// Whether a file of the lineage is missing, or was read only in part.
    partial: bool,
}

/// The overrides of each faction, in order.
type Aimed = BTreeMap<String, Vec<Table>>;

impl Documents {
    /// `packs` has the settings of each, by its scope.
    pub fn new(
        settings: Document,
        packs: BTreeMap<String, Document>,
        factions: BTreeMap<String, Document>,
        starter: &'static [String],
    ) -> Documents {
        let packs = PackSettings::new(&settings, packs);
        let mut documents =
            Documents { settings, packs, starter, factions, children: BTreeMap::new() };
        let mut children = BTreeMap::<_, Vec<_>>::new();
        for id in documents.factions.keys() {
            if let Ok(Some(parent)) = documents.parent(&[id], &[]) {
                children.entry(parent.to_owned()).or_default().push(id.clone());
            }
        }
        documents.children = children;
        documents
    }

    /// The library, and the faults that stop every game: those of the settings and the overrides.
    /// `plain` is the library under no overrides, if that is at hand. Its factions are shared
    /// where the overrides cannot change them.
    pub fn load(
        &self,
        scripts: &Arc<Scripts>,
        overrides: &[String],
        plain: Option<&Library>,
    ) -> (Library, Diagnostics) {
        let scripts = &mut scripts.clone();
        let (settings, aimed, mut fatal) = self.load_settings(scripts, overrides);
        let Settings { rules, house, neutral, look } = settings;
        let mut library = Library { house, ..self.blank(rules, scripts) };
        let is_same =
            |it: &&Library| it.rules == library.rules && Arc::ptr_eq(&it.scripts, scripts);
        match plain.filter(|_| aimed.is_empty()).filter(is_same) {
            Some(plain) => library = Library { house: library.house, ..plain.clone() },
            None => fatal.extend(self.load_factions(&mut library, &aimed, self.factions.keys())),
        }
        library.look = Arc::new(look);
        library.neutral = neutral.and_then(|(id, place)| {
            let placed = |fault: Diagnostic| match fault.place {
                Some(_) => fault,
                None => fault.at(place.clone()),
            };
            library
                .faction(&id)
                .map_err(|faults| fatal.extend(faults.0.into_iter().map(placed)))
                .ok()
        });
        (library, Diagnostics(fatal).tidy())
    }

    /// The rules and the faults of [`Documents::load`]. It reads only the factions that the
    /// overrides name, and their relatives.
    pub fn rules(&self, scripts: &Arc<Scripts>, overrides: &[String]) -> (Rules, Diagnostics) {
        let scripts = &mut scripts.clone();
        let (Settings { rules, neutral, .. }, aimed, mut fatal) =
            self.load_settings(scripts, overrides);
        let mut library = self.blank(rules, scripts);
        if let Some((id, place)) = neutral {
            let hint = || packs::faction_suggestion("", &id, self.keys(), self.starter);
            let unknown = || Diagnostic::error(format!("unknown faction `{id}`")).hint(hint());
            let found = self.find("", &text::fold(&id)).and_then(|key| key.ok_or_else(unknown));
            fatal.extend(found.err().map(|fault| fault.at(place)));
        }
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(aimed.keys()));
        while let Some(id) = waiting.pop() {
            if reached.insert(id) {
                waiting.extend(self.children.get(id).into_iter().flatten());
            }
        }
        fatal.extend(self.load_factions(&mut library, &aimed, reached));
        (library.rules, Diagnostics(fatal).tidy())
    }

    /// `scripts` with the defaults that the overrides give them.
    pub fn scripts_under(&self, scripts: &Arc<Scripts>, overrides: &[String]) -> Arc<Scripts> {
        let mut scripts = scripts.clone();
        self.sort_overrides(&mut scripts, overrides, &mut Vec::new());
        scripts
    }

    /// The settings, the overrides that wait for the factions, and the faults so far.
    fn load_settings(
        &self,
        scripts: &mut Arc<Scripts>,
        overrides: &[String],
    ) -> (Settings, Aimed, Vec<Diagnostic>) {
        let mut faults = Vec::new();
        let (project, aimed) = self.sort_overrides(scripts, overrides, &mut faults);
        let mut reader = Reader { scripts, faults };
        let mut settings = settings::read(&mut reader, &self.packs.under(&project));
        self.packs.finish(&project, &mut settings.rules);
        let mut fatal = [&reader.faults[..], &self.packs.faults].concat();
        fatal.retain(|fault| !self.settings.garbles(fault));
        fatal.extend(self.settings.faults.iter().cloned());
        (settings, aimed, fatal)
    }

    /// A library with no factions yet.
    fn blank(&self, rules: Rules, scripts: &Arc<Scripts>) -> Library {
        Library { rules, scripts: scripts.clone(), starter: self.starter, ..Library::default() }
    }

    /// What the pack `name` sets otherwise than the project, whose rules are `rules`.
    pub fn differences(&self, name: &str, rules: &Rules) -> Vec<Difference> {
        self.packs.differences(name, &self.settings.table, rules)
    }

    fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.factions.keys().map(String::as_str)
    }

    /// The key of the faction that the folded `word` names in that scope.
    fn find(&self, scope: &str, word: &str) -> Result<Option<&str>, Diagnostic> {
        match self.factions.get_key_value(&[scope, word].concat()) {
            Some((own, _)) => Ok(Some(own)),
            None => packs::find("faction", scope, word, self.keys()),
        }
    }

    /// Gives `library` those factions and their parents. Returns the faults of the overrides.
    fn load_factions<'a>(
        &'a self,
        library: &mut Library,
        aimed: &Aimed,
        ids: impl IntoIterator<Item = &'a String>,
    ) -> Vec<Diagnostic> {
        let merged = self.merge(&library.scripts, aimed, ids);
        library.decks = decks::named_by(merged.values().map(|each| &each.table));
        let mut sound = Numbered::default();
        let (mut broken, mut drafts, mut fatal) = (Vec::new(), Vec::new(), Vec::new());
        // A child shares its parents' faults, so all are read before any takes its number.
        let parents: HashSet<&str> =
            merged.values().filter_map(|each| each.lineage.iter().rev().nth(1).copied()).collect();
        let own_faults = |id| (id, self.read(id, &merged[id], library, &sound).1);
        let inherited: BTreeMap<&str, _> = parents.into_iter().map(own_faults).collect();
        for (&id, each) in &merged {
            let (draft, mut faults) = self.read(id, each, library, &sound);
            let parents = each.lineage.iter().filter_map(|parent| inherited.get(parent));
            faults.extend(parents.flatten().cloned());
            fatal.extend(faults.iter().filter(|fault| overrides::caused(fault)).cloned());
            if faults.is_empty() {
                sound.factions.push(draft.faction);
                sound.units.extend(draft.units);
                sound.cards.extend(draft.cards);
            } else {
                broken.push((id.to_owned(), Diagnostics(faults).tidy()));
                drafts.push(draft);
            }
        }
        (library.broken, library.drafts) = (broken.into(), drafts.into());
        library.factions = sound.factions.into();
        (library.units, library.cards) = (sound.units.into(), sound.cards.into());
        fatal
    }

    /// The texts of the list at `path` in a faction, as it or its nearest parent writes them.
    pub fn written(&self, faction: &str, path: &[&str]) -> Vec<&str> {
        let lineage = std::iter::successors(Some(faction), |id| self.parent(&[id], &[]).ok()?);
        let mut tables = lineage.take(self.factions.len()).map(|id| &self.factions[id].table);
        let list = tables.find_map(|mut table| {
            for key in path {
                match &table.get(*key)?.node.value {
                    Value::Table(inner) => table = inner,
                    Value::List(items) => return Some(items),
                    _ => break,
                }
            }
            None
        });
        let texts = list.into_iter().flatten().filter_map(|item| match &item.value {
            Value::Text(text) => Some(text.trim()),
            _ => None,
        });
        texts.collect()
    }

    /// The settings with their overrides, and the overrides of each faction, in order. Those of
    /// `scripts` are applied at once.
    fn sort_overrides(
        &self,
        scripts: &mut Arc<Scripts>,
        overrides: &[String],
        faults: &mut Vec<Diagnostic>,
    ) -> (Table, Aimed) {
        let mut project = self.settings.table.clone();
        let mut aimed = BTreeMap::<_, Vec<_>>::new();
        for written in overrides {
            let parsed = overrides::parse(written).and_then(|(name, entry)| {
                if Key::find(keys::PROJECT, &name).is_some() || name == SCRIPTS {
                    return Ok((name, entry));
                }
                let key = self.find("", &name).map_err(|fault| fault.at(entry.key.clone()))?;
                Ok((key.map_or(name, str::to_owned), entry))
            });
            match parsed {
                Err(fault) => faults.push(fault),
                Ok((name, entry)) if name == SCRIPTS && !self.factions.contains_key(&name) => {
                    faults.extend(parameters::set_defaults(scripts, &entry).err());
                }
                Ok((name, entry))
                    if name == packs::FOLDER && !self.factions.contains_key(&name) =>
                {
                    let fault = Diagnostic::error("`--set` cannot change the packs").at(entry.key);
                    faults.push(fault.hint("`kharnage add` adds one".to_owned()));
                }
                Ok((name, entry)) if name != packs::FOLDER && self.is_setting(&name, &entry) => {
                    node::merge(&mut project, [(name, entry)].into());
                }
                Ok((id, Entry { key, .. })) if !self.factions.contains_key(&id) => {
                    let hint = match Key::find(keys::RULES, &id) {
                        Some(_) => Some(format!("did you mean `rules.{id}`?")),
                        None => {
                            let names = self.keys().chain(["rules", "house", "neutral", SCRIPTS]);
                            packs::faction_suggestion("", &id, names, self.starter)
                        }
                    };
                    let unknown = Diagnostic::error(format!("unknown faction or setting `{id}`"));
                    faults.push(unknown.at(key).hint(hint));
                }
                Ok((id, Entry { key, node })) => match node.value {
                    Value::Table(table) => aimed.entry(id).or_default().push(table),
                    _ => faults.push(
                        Diagnostic::error(format!("`{id}` is a whole faction"))
                            .at(key)
                            .hint(format!("name one value, as in `{id}.UNIT.defence=4`")),
                    ),
                },
            }
        }
        (project, aimed)
    }

    /// A faction may be called as a setting is, if that setting holds no table.
    fn is_setting(&self, name: &str, entry: &Entry) -> bool {
        let is_table = matches!(entry.node.value, Value::Table(_));
        Key::find(keys::PROJECT, name).is_some_and(|key| {
            key.name == "rules" || !is_table || !self.factions.contains_key(name)
        })
    }

    /// Merges each of those factions once, parents first.
    fn merge<'a>(
        &'a self,
        scripts: &Scripts,
        aimed: &Aimed,
        ids: impl IntoIterator<Item = &'a String>,
    ) -> BTreeMap<&'a str, Merged<'a>> {
        let overrides_of = |id: &str| aimed.get(id).map_or(&[][..], Vec::as_slice);
        let mut done = BTreeMap::<&str, Merged>::new();
        for start in ids {
            let mut chain: Vec<&str> = Vec::new();
            let mut base = Merged::default();
            let mut next = Some(start.as_str());
            while let Some(id) = next {
                if let Some(parent) = done.get(id) {
                    if !chain.is_empty() {
                        base = parent.clone();
                    }
                    break;
                }
                chain.push(id);
                next = self.parent(&chain, overrides_of(id)).unwrap_or_else(|fault| {
                    base.faults.push(fault);
                    base.partial = true;
                    None
                });
            }
            for id in chain.into_iter().rev() {
                let document = &self.factions[id];
                node::merge(&mut base.table, document.table.clone());
                base.lineage.push(id);
                base.faults.extend(document.faults.iter().cloned());
                base.partial |= !document.is_complete();
                for over in overrides_of(id) {
                    let fault = overrides::apply(&mut base.table, id, over, scripts).err();
                    base.faults.extend(fault.filter(|_| !base.partial));
                }
                done.insert(id, base.clone());
            }
        }
        done
    }

    /// The faction that the last of `chain` extends. Each of `chain` extends the next.
    fn parent(&self, chain: &[&str], overrides: &[Table]) -> Result<Option<&str>, Diagnostic> {
        let own = chain.last().map(|id| &self.factions[*id].table);
        let said = overrides.iter().rev().chain(own).find_map(|table| table.get("extends"));
        let Some(node) = said.map(|entry| &entry.node) else { return Ok(None) };
        let Value::Text(written) = &node.value else { return Ok(None) };
        let (scope, word) = (packs::scope_of(&node.place.source.path), text::fold(written.trim()));
        let others = || self.keys().filter(|key| Some(key) != chain.last());
        let Some(id) = self.find(&scope, &word).map_err(|fault| fault.at(node.place.clone()))?
        else {
            let unknown = Diagnostic::error(format!("unknown faction `{written}`"));
            let hint = packs::faction_suggestion(&scope, written, others(), self.starter);
            return Err(unknown.at(node.place.clone()).hint(hint));
        };
        let Some(at) = chain.iter().position(|&child| child == id) else { return Ok(Some(id)) };
        let cycle = format!("`extends` goes round in a cycle: {} → {id}", chain[at..].join(" → "));
        let hint = match others().any(|key| packs::split(key).1 == word) && at + 1 == chain.len() {
            true => packs::suggestion(&scope, written, others()),
            false => Some("one of them must stand on its own".to_owned()),
        };
        Err(Diagnostic::error(cycle).at(node.place.clone()).hint(hint))
    }

    fn read(
        &self,
        id: &str,
        merged: &Merged,
        library: &Library,
        earlier: &Numbered,
    ) -> (Draft, Vec<Diagnostic>) {
        let reader = Reader { scripts: &library.scripts, faults: Vec::new() };
        let mut faction = FactionReader { reader, library, earlier, complete: !merged.partial };
        let parent = merged.lineage.iter().rev().nth(1).copied();
        let file = Place::new(&self.factions[id].source, 0..0);
        let draft = faction.read(id, parent, &file, &merged.table);
        let mut faults = faction.reader.faults;
        faults.retain(|fault| !merged.lineage.iter().any(|id| self.factions[*id].garbles(fault)));
        faults.extend(merged.faults.iter().cloned());
        (draft, faults)
    }
}
