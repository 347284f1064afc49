//! Effects on a player's turn and score, and on the attack under way.

use super::common::{add, not_negative, running_holder};
use crate::content::{Action, AttackId, Hook, Library};
use crate::engine::game::Game;
use crate::engine::hooks::bounded;
use crate::engine::model::{
    AttackOrder, CardId, Choice, EventKind, Seat, Seats, StepKind, Stop, Value,
};
use crate::engine::state::{Item, Origin, Subject};

/// What `player.attack(kind, #{ … })` may say.
#[derive(Clone, Copy, Default)]
pub(crate) struct AttackOptions {
    pub points: Option<i64>,
    pub bonus: i64,
    pub targets: Option<Seats>,
}

pub(crate) fn reinforce(game: &mut Game, seat: Seat, count: i64) -> Result<(), Stop> {
    let count = not_negative("reinforce", count)?;
    game.state.queue.push(Item::Reinforce(seat, count), game.state.cause);
    Ok(())
}

pub(crate) fn order_attack(
    game: &mut Game,
    seat: Seat,
    kind: AttackId,
    AttackOptions { points, bonus, targets }: AttackOptions,
) -> Result<(), Stop> {
    let order = AttackOrder {
        bonus: bounded(bonus)?,
        points: points.map(bounded).transpose()?.map(|points| points.max(0)),
        targets,
        source: game.me(running_holder(game)),
        ..AttackOrder::new(seat, kind)
    };
    game.state.queue.push(Item::Attack(order), game.state.cause);
    game.charge(game.army(seat).len() as u64 * 4)
}

/// A card's actions, as strings for `perform`.
pub(crate) fn quote_actions(game: &mut Game, card: CardId) -> Vec<String> {
    let (def, quoted) = (game.card_def(card), &mut game.running.attempt.quoted);
    quoted.retain(|&other| other != def);
    quoted.push(def);
    let Library { rules, scripts, .. } = &**game.library();
    game.card(card).actions.iter().map(|action| action.spell(rules, scripts)).collect()
}

/// The action that a string from [`quote_actions`] stood for. Its script may be another pack's.
pub(crate) fn quoted_action(game: &Game, text: &str) -> Option<Action> {
    let library = game.library();
    let mut actions =
        game.running.attempt.quoted.iter().rev().flat_map(|&def| &library[def].actions);
    actions.find(|action| action.spell(&library.rules, &library.scripts) == text).cloned()
}

pub(crate) fn perform(game: &mut Game, seat: Seat, action: Action) -> Result<(), Stop> {
    let Some(call) = game.running.calls.last() else { return Ok(()) };
    let origin = Origin::Script(call.hook.script, game.me(call.holder));
    game.state.queue.push(Item::Action(seat, action, origin), game.state.cause);
    game.charge(game.army(seat).len() as u64 * 4)
}

/// Runs the `respond` hooks. Returns whether one gave `true`.
pub(crate) fn announce(
    game: &mut Game,
    seat: Seat,
    name: &str,
    value: Option<Choice>,
) -> Result<bool, Stop> {
    let outer = game.running.announced.len();
    let mut strings = vec![name.to_owned()];
    let given = match &value {
        None => Value::Nothing,
        Some(Choice::Unit(unit)) => Value::Unit(*unit),
        Some(Choice::Card(card)) => Value::Card(*card),
        Some(Choice::Player(seat)) => Value::Player(*seat),
        Some(Choice::Int(number)) => Value::Int(bounded(*number)?),
        Some(Choice::Text(text)) => {
            strings.push(text.clone());
            Value::Text(outer as u32 + 1)
        }
    };
    game.charge(strings.iter().map(|text| text.len() as u64 / 2).sum())?;
    game.emit(|game| {
        let value = value.as_ref().map(|value| game.chosen(value));
        EventKind::Announces { seat, name: name.to_owned(), value }
    });
    game.running.announced.extend(strings);
    let args = [Value::Text(outer as u32), given];
    let answered = game.replaced(Hook::Respond, Subject::Player(seat), &args, |_| false);
    game.running.announced.truncate(outer);
    answered
}

pub(crate) fn add_points(game: &mut Game, amount: i64) -> Result<(), Stop> {
    let (change, now) = add(game.points(), amount)?;
    let (Some(_), Some(call)) = (game.attack(), game.running.calls.last()) else {
        return Err(Stop::misuse("`add_points` needs an attack under way"));
    };
    let (holder, hook) = (call.holder, call.hook);
    game.set_points(now, |game| StepKind::Added(game.who(holder), hook));
    game.emit(|_| EventKind::Points { change, now });
    Ok(())
}

pub(crate) fn skip_actions(game: &mut Game, seat: Seat) -> Result<(), Stop> {
    game.state[seat].skips_actions = true;
    game.emit(|_| EventKind::SkipsActions(seat));
    Ok(())
}

pub(crate) fn add_tokens(game: &mut Game, seat: Seat, amount: i64) -> Result<(), Stop> {
    let (change, now) = add(game.tokens(seat), amount)?;
    game.state[seat].tokens = now;
    game.emit(|_| EventKind::Tokens { seat, change, now });
    Ok(())
}

pub(crate) fn add_domination(game: &mut Game, seat: Seat, amount: i64) -> Result<(), Stop> {
    let (change, now) = add(game.domination(seat), amount)?;
    game.state[seat].domination = now;
    game.emit(|_| EventKind::Domination { seat, change, now });
    Ok(())
}
