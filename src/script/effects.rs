//! What scripts can do to the game, and ask of its players.

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};

use super::sandbox::Attempt;
use super::session::with_game;
use super::value::{self, TheAttack};
use super::{arguments, explain};
use crate::content::HolderKind;
use crate::engine::{CardId, Choice, Game, Holder, Seat, Seats, Stop, UnitId};
use crate::engine::{End, effects};

/// Registers each `"name"(arguments) => what to do with the game`.
macro_rules! effects {
    ($engine:ident, $game:ident; $($name:literal($($arg:tt: $type:ty),*) => $body:expr;)*) => {
        $($engine.register_fn($name, |$($arg: $type),*| with_game(|$game| $game.begin_effect($name).and_then(|()| $body)));)*
    };
}

pub(super) fn register(engine: &mut Engine) {
    effects! { engine, game;
        "destroy"(unit: UnitId) => effects::destroy(game, unit, effects::ability_owner(game));
        "destroy"(unit: UnitId, by: Seat) => effects::destroy(game, unit, Some(by));
        "destroy"(unit: UnitId, _: ()) => effects::destroy(game, unit, None);
        "discard"(unit: UnitId) => effects::discard_unit(game, unit);
        "discard"(card: CardId) => effects::discard_card(game, card);
        "deploy"(seat: Seat, unit: UnitId) => effects::deploy(game, seat, unit);
        "summon"(seat: Seat, id: &str) => effects::summon(game, seat, arguments::unit_def(game, id, seat, &[])?);
        "take"(seat: Seat, unit: UnitId) => effects::take(game, seat, unit);
        "move_to"(unit: UnitId, line: i64) => effects::move_to(game, unit, line);
        "transform"(unit: UnitId, id: &str) => effects::transform(game, unit, arguments::new_form(game, id, unit)?);
        "skip_actions"(seat: Seat) => effects::skip_actions(game, seat);
        "put"(unit: UnitId, zone: &str) => effects::put_unit(game, unit, arguments::unit_zone(zone)?, End::Bottom);
        "put"(unit: UnitId, zone: &str, end: &str) => effects::put_unit(game, unit, arguments::unit_zone(zone)?, arguments::end(end)?);
        "put"(card: CardId, zone: &str) => effects::put_card(game, card, arguments::card_zone(zone)?, End::Bottom);
        "put"(card: CardId, zone: &str, end: &str) => effects::put_card(game, card, arguments::card_zone(zone)?, arguments::end(end)?);
        "shuffle"(seat: Seat, zone: &str) => effects::shuffle(game, seat, arguments::pile(zone)?);
        "draw"(seat: Seat, count: i64) => effects::draw(game, seat, count);
        "reinforce"(seat: Seat, count: i64) => effects::reinforce(game, seat, count);
        "attack"(seat: Seat, kind: &str) => effects::order_attack(game, seat, arguments::attack_kind(game, kind)?, None, None);
        "attack"(seat: Seat, kind: &str, options: Map) => attack(game, seat, kind, &options);
        "add_tokens"(seat: Seat, n: i64) => effects::add_tokens(game, seat, n);
        "add_domination"(seat: Seat, n: i64) => effects::add_domination(game, seat, n);
        "add_points"(_: TheAttack, n: i64) => effects::add_points(game, n);
        "add_counter"(it: UnitId, name: &str, n: i64) => effects::add_counter(game, Holder::Unit(it), name, n);
        "add_counter"(it: CardId, name: &str, n: i64) => effects::add_counter(game, Holder::Card(it), name, n);
        "add_counter"(it: Seat, name: &str, n: i64) => effects::add_counter(game, Holder::Player(it), name, n);
        "boost"(unit: UnitId, stat: &str, n: i64, until: &str) => effects::boost(game, unit, arguments::stat(game, stat)?, n, arguments::until(until)?);
        "attach"(it: UnitId, what: &str, until: &str) => attach(game, Holder::Unit(it), what, until);
        "attach"(it: Seat, what: &str, until: &str) => attach(game, Holder::Player(it), what, until);
        "detach"(it: UnitId, script: &str) => effects::detach(game, Holder::Unit(it), arguments::script(game, script)?);
        "detach"(it: Seat, script: &str) => effects::detach(game, Holder::Player(it), arguments::script(game, script)?);
        "silence"(unit: UnitId, until: &str) => effects::silence(game, unit, arguments::until(until)?);
        "roll"(sides: i64) => effects::roll(game, sides);
    }
    for (name, may_pass) in [("choose", false), ("may_choose", true)] {
        engine.register_fn(name, move |seat: Seat, text: &str, list: Array| {
            with_game(|game| choose(game, seat, text, &list, may_pass))
        });
    }
    engine.register_fn("confirm", |seat: Seat, text: &str| {
        with_game(|game| confirm(game, seat, text))
    });
    engine.register_fn("log", |line: &str| with_game(|game| effects::log(game, line)));
    engine.register_fn("log", log);
    // To Rhai this one is a logarithm.
    engine.register_fn("log", |context: NativeCallContext, n: f64| log(context, n.into()));
}

fn log(context: NativeCallContext, value: Dynamic) -> Attempt<()> {
    let line: String = context.call_native_fn("to_string", (value,))?;
    with_game(|game| effects::log(game, &line))
}

fn attack(game: &mut Game, seat: Seat, kind: &str, options: &Map) -> Result<(), Stop> {
    if let Some(mistake) = options.keys().find_map(|key| explain::attack_option(key)) {
        return Err(Stop::misuse(mistake.to_string()));
    }
    let wrong = |key: &str, wanted: &str, found: &Dynamic| {
        Stop::misuse(format!("`{key}` must be {wanted}, not {}", value::describe(found)))
    };
    let points = |it: &Dynamic| it.as_int().map_err(|_| wrong("points", "a whole number", it));
    let targets = |it: &Dynamic| {
        let wrong = |found| wrong("targets", "a list of Players", found);
        let list = it.as_array_ref().map_err(|_| wrong(it))?;
        let seats = list
            .iter()
            .map(|item| item.read_lock::<Seat>().map(|seat| *seat).ok_or_else(|| wrong(item)));
        seats.collect::<Result<Seats, Stop>>()
    };
    let points = options.get("points").map(points).transpose()?;
    let targets = options.get("targets").map(targets).transpose()?;
    effects::order_attack(game, seat, arguments::attack_kind(game, kind)?, points, targets)
}

fn attach(game: &mut Game, holder: Holder, phrase: &str, until: &str) -> Result<(), Stop> {
    let kind = if let Holder::Unit(_) = holder { HolderKind::Unit } else { HolderKind::Player };
    let ability = arguments::ability(game, phrase, kind)?;
    effects::attach(game, holder, ability, arguments::until(until)?)
}

fn choose(
    game: &mut Game,
    seat: Seat,
    text: &str,
    list: &Array,
    may_pass: bool,
) -> Result<Dynamic, Stop> {
    let options = list.iter().map(value::to_choice).collect::<Result<_, _>>()?;
    Ok(game.choose(seat, text, options, may_pass)?.map_or(Dynamic::UNIT, value::from_choice))
}

fn confirm(game: &mut Game, seat: Seat, text: &str) -> Result<bool, Stop> {
    let [yes, no] = ["yes", "no"].map(|word| Choice::Text(word.to_owned()));
    Ok(game.choose(seat, text, vec![yes.clone(), no], false)? == Some(yes))
}
