//! Reads `kharnage.toml`.

use std::collections::BTreeSet;

use super::faction::art_path;
use super::fields::{Fields, Reader};
use super::keys;
use super::node::{Table, Value};
use crate::base::{Place, text};
use crate::content::model::{
    Ability, Action, AttackKind, HolderKind, IconId, Look, Reach, Rules, Ties,
};

/// The most attack kinds, and the most icon kinds. Every Unit holds a number for each icon kind.
const MAX_KINDS: usize = 100;

#[derive(Default)]
pub(super) struct Settings {
    pub rules: Rules,
    pub house: Vec<Ability>,
    pub look: Look,
    /// The id of the neutral side's faction, and where it is written.
    pub neutral: Option<(String, Place)>,
}

pub(super) fn read(reader: &mut Reader, table: &Table) -> Settings {
    // The other keys of an unknown format would only add false errors.
    if !has_known_format(reader, table) {
        return Default::default();
    }
    let project = reader.fields(table, keys::PROJECT);
    reader.number(project, "format");
    let house = reader.abilities(project, "house", HolderKind::House);
    let neutral = reader.text(project, "neutral").filter(|(id, _)| !id.trim().is_empty());
    let neutral = neutral.map(|(id, place)| (id.trim().to_owned(), place.clone()));
    let rules = read_rules(reader, table);
    Settings { look: look(reader, project, &rules), rules, house, neutral }
}

fn look(reader: &mut Reader, project: Fields, rules: &Rules) -> Look {
    let given = |reader: &mut Reader, of, key| {
        let (text, place) = reader.text(of, key).filter(|(text, _)| !text.trim().is_empty())?;
        Some((text.to_owned(), place.clone()))
    };
    let file = |reader: &mut Reader, of, key| {
        given(reader, of, key).map(|(path, place)| (art_path(&path, &place), place))
    };
    let mut look = Look { language: given(reader, project, "language"), ..Look::default() };
    let print = project.get("print").and_then(|node| reader.table("print", node, "`[print]`"));
    let Some(print) = print.map(|table| reader.fields(table, keys::PRINT)) else { return look };
    look.fonts = ["font", "italic_font", "bold_font"].map(|key| file(reader, print, key));
    for (section, pictures) in [("icons", &mut look.icons), ("counters", &mut look.counters)] {
        for (id, place, table) in reader.tables(print, section) {
            if section == "icons" && rules.icon(id).is_none() && rules.attack(id).is_none() {
                let hint = text::suggestion(id, &rules.icons);
                reader.fault(place, format!("unknown icon `{id}`"), hint);
            }
            let picture = reader.fields(table, keys::PICTURE);
            pictures.extend(file(reader, picture, "art").map(|art| (id.to_owned(), art)));
        }
    }
    look
}

pub(super) fn has_known_format(reader: &mut Reader, table: &Table) -> bool {
    if let Some(format) = table.get("format").map(|entry| &entry.node)
        && let Value::Number(n) = format.value
        && n != 1
    {
        let hint = "this version of kharnage reads `format = 1`; a later one may read this project";
        reader.fault(&format.place, format!("unknown format {n}"), hint.to_owned());
        return false;
    }
    true
}

/// What is under `[rules]`.
pub(super) fn read_rules(reader: &mut Reader, project: &Table) -> Rules {
    let settings = project.get("rules").and_then(|it| reader.table("rules", &it.node, "`[rules]`"));
    let settings = settings.map(|table| reader.fields(table, keys::RULES));
    settings.map(|settings| rules(reader, settings)).unwrap_or_default()
}

fn rules(reader: &mut Reader, of: Fields) -> Rules {
    let usual = Rules::default();
    let (attacks, icons) = attacks(reader, of, &usual);
    Rules {
        lines: reader.number(of, "lines").map_or(usual.lines, |n| n as u16),
        hand_size: reader.number(of, "hand_size").map_or(usual.hand_size, |n| n as usize),
        rounds: reader.number(of, "rounds").map_or(usual.rounds, |n| n as u32),
        max_targets: reader.number(of, "max_targets").map_or(usual.max_targets, |n| n as usize),
        shout: reader.boolean(of, "shout").unwrap_or(usual.shout),
        domination: reader.numbers(of, "domination").unwrap_or(usual.domination),
        ties: match reader.one_of(of, "ties") {
            Some("share") => Ties::Share,
            _ => Ties::Initiative,
        },
        needs_kill: reader.boolean(of, "needs_kill").unwrap_or(usual.needs_kill),
        token_value: reader.number(of, "token_value").unwrap_or(usual.token_value),
        attacks,
        icons,
    }
}

/// The attack kinds and the icon kinds.
fn attacks(reader: &mut Reader, of: Fields, usual: &Rules) -> (Vec<AttackKind>, Vec<String>) {
    let mut attacks = usual.attacks.clone();
    let mut named = Vec::new();
    let mut added = BTreeSet::new();
    for (id, place, table) in reader.tables(of, "attacks") {
        let kind = reader.fields(table, keys::ATTACK);
        if Action::WORDS.contains(&id) {
            reader.fault(
                place,
                format!("`{id}` is an action, so it cannot be an attack kind"),
                None,
            );
        }
        let known = usual.attack(id).map(|known| usize::from(known.0));
        let at = known.unwrap_or_else(|| {
            let (icons, homes) = Default::default();
            attacks.push(AttackKind { id: id.into(), icons, reach: Reach::Neighbours, homes });
            attacks.len() - 1
        });
        if let Some(reach) = reader.one_of(kind, "reach") {
            attacks[at].reach = if reach == "any" { Reach::Any } else { Reach::Neighbours };
        }
        let icons = match (kind.get("icons"), known) {
            (Some(_), _) => reader.words(kind, "icons", "an icon kind"),
            (None, None) => vec![id.to_owned()],
            (None, Some(_)) => continue,
        };
        let place = kind.get("icons").map_or(place, |icons| &icons.place);
        if icons.iter().any(|icon| icon == "defence" || icon == "defense") {
            reader.fault(place, "Defence cannot be an icon kind".to_owned(), None);
        }
        added.extend(icons.iter().filter(|icon| usual.icon(icon).is_none()).cloned());
        if attacks.len().max(usual.icons.len() + added.len()) > MAX_KINDS {
            let limit = format!("a project has at most {MAX_KINDS} attack kinds and icon kinds");
            reader.fault(place, limit, None);
            return (usual.attacks.clone(), usual.icons.clone());
        }
        named.push((at, icons));
    }
    let all: Vec<String> = usual.icons.iter().cloned().chain(added).collect();
    for (at, icons) in named {
        let found = icons.iter().filter_map(|icon| all.iter().position(|each| each == icon));
        attacks[at].icons = found.map(|at| IconId(at as u16)).collect();
    }
    (attacks, all)
}
