//! What scripts can do to the game, and ask of its players.

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};

use super::explain;
use super::sandbox::Attempt;
use super::session::with_game;
use super::value::{self, TheAttack};
use crate::engine::{CardId, Choice, Game, Holder, Seat, Seats, Stop, UnitId};

/// Registers each `"name"(arguments) => what to do with the game`.
macro_rules! effects {
    ($engine:ident, $game:ident; $($name:literal($($arg:tt: $type:ty),*) => $body:expr;)*) => {
        $($engine.register_fn($name, |$($arg: $type),*| with_game(|$game| $body));)*
    };
}

pub(super) fn register(engine: &mut Engine) {
    effects! { engine, game;
        "destroy"(unit: UnitId) => game.destroy(unit, game.ability_owner());
        "destroy"(unit: UnitId, by: Seat) => game.destroy(unit, Some(by));
        "destroy"(unit: UnitId, _: ()) => game.destroy(unit, None);
        "discard"(unit: UnitId) => game.discard_unit(unit);
        "discard"(card: CardId) => game.discard_card(card);
        "deploy"(seat: Seat, unit: UnitId) => game.deploy(seat, unit);
        "summon"(seat: Seat, id: &str) => game.summon(seat, id);
        "take"(seat: Seat, unit: UnitId) => game.take(seat, unit);
        "move_to"(unit: UnitId, line: i64) => game.move_to(unit, line);
        "transform"(unit: UnitId, id: &str) => game.transform(unit, id);
        "skip_actions"(seat: Seat) => game.skip_actions(seat);
        "put"(unit: UnitId, zone: &str) => game.put_unit(unit, zone, None);
        "put"(unit: UnitId, zone: &str, end: &str) => game.put_unit(unit, zone, Some(end));
        "put"(card: CardId, zone: &str) => game.put_card(card, zone, None);
        "put"(card: CardId, zone: &str, end: &str) => game.put_card(card, zone, Some(end));
        "shuffle"(seat: Seat, zone: &str) => game.shuffle(seat, zone);
        "draw"(seat: Seat, count: i64) => game.draw(seat, count);
        "reinforce"(seat: Seat, count: i64) => game.reinforce(seat, count);
        "attack"(seat: Seat, kind: &str) => game.order_attack(seat, kind, None, None);
        "attack"(seat: Seat, kind: &str, options: Map) => attack(game, seat, kind, &options);
        "add_tokens"(seat: Seat, n: i64) => game.add_tokens(seat, n);
        "add_domination"(seat: Seat, n: i64) => game.add_domination(seat, n);
        "add_points"(_: TheAttack, n: i64) => game.add_points(n);
        "add_counter"(it: UnitId, name: &str, n: i64) => game.add_counter(Holder::Unit(it), name, n);
        "add_counter"(it: CardId, name: &str, n: i64) => game.add_counter(Holder::Card(it), name, n);
        "add_counter"(it: Seat, name: &str, n: i64) => game.add_counter(Holder::Player(it), name, n);
        "boost"(unit: UnitId, stat: &str, n: i64, until: &str) => game.boost(unit, stat, n, until);
        "attach"(it: UnitId, what: &str, until: &str) => game.attach(Holder::Unit(it), what, until);
        "attach"(it: Seat, what: &str, until: &str) => game.attach(Holder::Player(it), what, until);
        "detach"(it: UnitId, script: &str) => game.detach(Holder::Unit(it), script);
        "detach"(it: Seat, script: &str) => game.detach(Holder::Player(it), script);
        "silence"(unit: UnitId, until: &str) => game.silence(unit, until);
        "choose"(seat: Seat, text: &str, list: Array) => choose(game, seat, text, &list, false);
        "may_choose"(seat: Seat, text: &str, list: Array) => choose(game, seat, text, &list, true);
        "confirm"(seat: Seat, text: &str) => confirm(game, seat, text);
        "roll"(sides: i64) => game.roll(sides);
        "log"(line: &str) => game.log(line);
    }
    engine.register_fn("log", log);
    // To Rhai this one is a logarithm.
    engine.register_fn("log", |context: NativeCallContext, n: f64| log(context, n.into()));
}

fn log(context: NativeCallContext, value: Dynamic) -> Attempt<()> {
    let line: String = context.call_native_fn("to_string", (value,))?;
    with_game(|game| game.log(&line))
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
    game.order_attack(seat, kind, points, options.get("targets").map(targets).transpose()?)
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
