//! A script's words, as the values that the engine takes. Letter case does not count.

use crate::base::text;
use crate::content::{Ability, AttackId, FactionId, HolderKind, IconId, ScriptId, UnitDefId, Zone};
use crate::engine::effects;
use crate::engine::{End, Game, Holder, Seat, Stat, Stop, UnitId, Until};
use crate::naming;

fn one_of<T: Copy>(
    what: &str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Stop> {
    let found = all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(word));
    found.ok_or_else(|| Stop::misuse(text::unknown(what, word, all.iter().copied().map(name))))
}

pub(super) fn end(word: &str) -> Result<End, Stop> {
    let name = |end| if end == End::Top { "top" } else { "bottom" };
    one_of("end of a pile", word, &[End::Top, End::Bottom], name)
}

pub(super) fn until(word: &str) -> Result<Until, Stop> {
    one_of("duration", word, &Until::ALL, Until::name)
}

pub(super) fn unit_zone(word: &str) -> Result<Zone, Stop> {
    one_of("zone for a Unit", word, &[Zone::Reserve, Zone::Generals], Zone::name)
}

pub(super) fn card_zone(word: &str) -> Result<Zone, Stop> {
    one_of("zone for a card", word, &[Zone::Deck, Zone::Hand], Zone::name)
}

pub(super) fn pile(word: &str) -> Result<Zone, Stop> {
    one_of("pile", word, &[Zone::Reserve, Zone::Deck], Zone::name)
}

pub(super) fn icon(game: &Game, word: &str) -> Result<IconId, Stop> {
    let rules = &game.library().rules;
    let unknown = || Stop::misuse(text::unknown("icon kind", word, &rules.icons));
    rules.icon(&text::folded(word)).ok_or_else(unknown)
}

pub(super) fn attack_kind(game: &Game, word: &str) -> Result<AttackId, Stop> {
    let rules = &game.library().rules;
    let kinds = rules.attacks.iter().map(|kind| &kind.id);
    let unknown = || Stop::misuse(text::unknown("attack kind", word, kinds));
    rules.attack(&text::folded(word)).ok_or_else(unknown)
}

pub(super) fn stat(game: &Game, word: &str) -> Result<Stat, Stop> {
    let rules = &game.library().rules;
    match &*text::folded(word) {
        "defence" | "defense" => Ok(Stat::Defence),
        folded => rules.icon(folded).map(Stat::Icon).ok_or_else(|| {
            let icons = rules.icons.iter().map(String::as_str);
            Stop::misuse(text::unknown("stat", word, icons.chain(["defence"])))
        }),
    }
}

pub(super) fn ability(game: &mut Game, phrase: &str, kind: HolderKind) -> Result<Ability, Stop> {
    game.charge(phrase.len() as u64)?;
    Ability::parse(phrase, &game.library().scripts, kind)
        .map_err(|faults| Stop::misuse(faults.brief()))
}

pub(super) fn script(game: &Game, id: &str) -> Result<ScriptId, Stop> {
    let scripts = &game.library().scripts;
    scripts.find(&text::folded(id)).ok_or_else(|| {
        Stop::misuse(text::unknown("ability", id, scripts.list.iter().map(|each| &each.id)))
    })
}

/// A bare id that the player's faction lacks is looked for in the holder's, so that a Unit which
/// changed sides can still call its own kind, and then in the `others`.
pub(super) fn unit_def(
    game: &Game,
    id: &str,
    seat: Seat,
    others: &[Option<FactionId>],
) -> Result<UnitDefId, Stop> {
    naming::find_def(game, id, &[seat]).or_else(|message| {
        let home = match effects::running_holder(game) {
            Holder::Unit(unit) => game.unit(unit).faction,
            Holder::Card(card) => Some(game.card(card).faction),
            _ => None,
        };
        let mut factions = home.iter().chain(others.iter().flatten());
        let def = factions.find_map(|&faction| game.library().unit(faction, &text::fold(id)));
        def.ok_or_else(|| Stop::misuse(message))
    })
}

/// What `transform` makes of a Unit.
pub(super) fn new_form(game: &Game, id: &str, unit: UnitId) -> Result<UnitDefId, Stop> {
    let caster = effects::ability_owner(game).map(|seat| game.faction_id(seat));
    unit_def(game, id, game.owner(unit), &[game.unit(unit).faction, caster])
}
