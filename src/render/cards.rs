//! Printed cards, factions and scripts, in words.

use std::fmt::Write;

use super::layout::hang;
use crate::base::text;
use crate::content::{Ability, Action, CardDef, DeckId, Face, Faction, Library, Script, UnitDef};
use crate::naming::Printed;

/// "line 1, Defence 3, assault 1, 1 flag, shield 2".
pub(crate) fn unit_summary(lib: &Library, def: &UnitDef) -> String {
    let mut parts = vec![format!("line {}", def.line), format!("Defence {}", def.defence)];
    let icons = lib.rules.icons.iter().zip(&def.icons).filter(|(_, count)| **count > 0);
    parts.extend(icons.map(|(kind, count)| format!("{kind} {count}")));
    parts.extend((def.flags > 0).then(|| text::count(def.flags, "flag")));
    parts.extend(def.abilities.iter().map(|ability| ability.spell(&lib.scripts)));
    parts.join(", ")
}

/// "initiative 11: reinforce 1, assault", or "deck traps; net".
pub(crate) fn card_summary(lib: &Library, def: &CardDef) -> String {
    let actions = def.actions.iter().map(|action| action.spell(&lib.rules, &lib.scripts));
    let mut summary = match def.deck {
        DeckId::BATTLE => {
            format!("initiative {}: {}", def.initiative, actions.collect::<Vec<_>>().join(", "))
        }
        deck => format!("deck {}", lib[deck]),
    };
    for (name, value) in &def.counters {
        let _ = write!(summary, "; {name}={value}");
    }
    for ability in &def.abilities {
        let _ = write!(summary, "; {}", ability.spell(&lib.scripts));
    }
    summary
}

fn title(out: &mut String, id: &str, face: &Face, what: &str) {
    let name = if face.name == id { id.to_owned() } else { format!("{} ({id})", face.name) };
    let place = face.place.as_ref().map(|place| format!(", {place}")).unwrap_or_default();
    hang(out, "", &format!("{name}: {what}{place}"));
}

fn rules_text<'a>(
    out: &mut String,
    lib: &Library,
    abilities: impl IntoIterator<Item = &'a Ability>,
) {
    for ability in abilities {
        let (name, text) = (ability.spell(&lib.scripts), ability.card_text(&lib.scripts));
        let title = lib[ability.script].title.iter().map(|title| format!(" ({title})"));
        hang(out, "  ", &format!("{name}{}: {}", title.collect::<String>(), text::one_line(&text)));
    }
}

fn flavour(out: &mut String, face: &Face) {
    if !face.text.is_empty() {
        hang(out, "  ", &format!("\"{}\"", text::one_line(&face.text)));
    }
}

pub(super) fn unit(out: &mut String, lib: &Library, def: &UnitDef) {
    let kind = if def.is_general { "General" } else { "Unit" };
    let what = match def.faction {
        Some(faction) => format!("{} of {}", text::count(def.count, kind), lib[faction].id),
        None => "a Unit from `define`".to_owned(),
    };
    title(out, &def.id, &def.face, &what);
    hang(out, "  ", &unit_summary(lib, def));
    if !def.tags.is_empty() {
        hang(out, "  tags: ", &def.tags.join(", "));
    }
    rules_text(out, lib, &def.abilities);
    flavour(out, &def.face);
}

fn card(out: &mut String, lib: &Library, def: &CardDef) {
    let kind = match def.deck {
        _ if def.is_setup() => "set-up card",
        DeckId::BATTLE => "Battle card",
        _ => "card",
    };
    title(
        out,
        &def.id,
        &def.face,
        &format!("{} of {}", text::count(def.count, kind), lib[def.faction].id),
    );
    hang(out, "  ", &card_summary(lib, def));
    if !def.tags.is_empty() {
        hang(out, "  tags: ", &def.tags.join(", "));
    }
    rules_text(out, lib, def.actions.iter().flat_map(Action::scripts).chain(&def.abilities));
    flavour(out, &def.face);
}

fn faction(out: &mut String, lib: &Library, faction: &Faction) {
    let what = if faction.is_neutral { "a neutral faction" } else { "a faction" };
    title(out, &faction.id, &faction.face, what);
    flavour(out, &faction.face);
    rules_text(out, lib, &faction.abilities);
    let mut units: Vec<_> = faction.units.iter().map(|&unit| &lib[unit]).collect();
    units.sort_by_key(|def| (def.is_general, def.line));
    let mut cards: Vec<_> = faction.cards.iter().map(|&card| &lib[card]).collect();
    cards.sort_by_key(|def| (def.deck, def.initiative));
    let units = units.iter().map(|def| {
        let rank = if def.is_general { "General, " } else { "" };
        (def.count, &def.id, format!("{rank}{}", unit_summary(lib, def)))
    });
    let rows: Vec<_> =
        units.chain(cards.iter().map(|def| (def.count, &def.id, card_summary(lib, def)))).collect();
    let width = rows.iter().map(|(_, id, _)| id.chars().count()).max().unwrap_or(0).min(24);
    for (count, id, summary) in rows {
        hang(out, &format!("  {count:>2} {id:width$}  "), &summary);
    }
}

fn script(out: &mut String, lib: &Library, script: &Script) {
    let name =
        script.title.as_ref().map_or(script.id.clone(), |title| format!("{title} ({})", script.id));
    hang(out, "", &format!("{name}: a script, {}", script.source.path));
    hang(out, "  ", &text::one_line(&script.text));
    if !script.params.is_empty() {
        let params =
            script.params.iter().map(|param| format!("{} = {}", param.name, param.default));
        hang(out, "  parameters: ", &params.collect::<Vec<_>>().join(", "));
    }
    for each in &script.functions {
        let _ = writeln!(out, "  {} at {}", each.hook.function(each.form), each.place);
    }
    let uses = |abilities: &[Ability]| abilities.iter().any(|a| lib[a.script].key == script.key);
    let acts = |action: &Action| action.scripts().any(|a| lib[a.script].key == script.key);
    let mut users = Vec::new();
    for faction in lib.factions.iter() {
        let units = faction.units.iter().map(|&unit| &lib[unit]).filter(|def| uses(&def.abilities));
        let cards = faction.cards.iter().map(|&card| &lib[card]);
        let cards = cards.filter(|def| uses(&def.abilities) || def.actions.iter().any(acts));
        let ids = units.map(|def| &def.id).chain(cards.map(|def| &def.id));
        users.extend(uses(&faction.abilities).then(|| faction.key.clone()));
        users.extend(ids.map(|id| format!("{}.{id}", faction.key)));
    }
    if !users.is_empty() {
        hang(out, "  used by: ", &users.join(", "));
    }
}

/// `what` is in the library, so it is no Unit from `define`.
pub(super) fn printed(out: &mut String, lib: &Library, what: Printed) {
    match what {
        Printed::Faction(id) => faction(out, lib, &lib[id]),
        Printed::Unit(id) => unit(out, lib, &lib[id]),
        Printed::Card(id) => card(out, lib, &lib[id]),
        Printed::Script(id) => script(out, lib, &lib[id]),
    }
}
