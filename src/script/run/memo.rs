//! The results of modifiers that did not look at the game.
//!
//! `if attack.kind == "shoot" { value + amount } else { value }` gives the same for the same
//! arguments in any position, so it need not run twice. A call that reads anything else of the
//! game is not kept, so nothing here can be stale. A kept result costs the steps that it took.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::frames;
use crate::content::{Ability, AttackId, HookKind, Library};
use crate::engine::{Call, Game, Stop, Value};
use crate::script::api::{Member, Type};

const MAX_KEPT: usize = 4_096;

/// All that a call can know without looking at the game.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    ability: Ability,
    function: usize,
    attack: Option<AttackId>,
    /// `source`, then the arguments.
    values: [Known; 6],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Known {
    Plain(Value),
    /// Only the first of the values that is the same Unit or Player, as `==` can tell no more.
    Unit(usize),
    Player(usize),
}

#[derive(Default)]
struct Memo {
    /// Ids mean nothing in another library. A `Weak` keeps its address from being used again.
    library: Weak<Library>,
    results: FxHashMap<Key, (Value, u64)>,
}

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

impl Key {
    fn of(game: &Game, call: &Call<'_>) -> Key {
        let mut values = [Value::Nothing; 6];
        values[0] = call.source;
        values[1..=call.args.len()].copy_from_slice(call.args);
        let first = |value| values.iter().position(|&each| each == value).unwrap_or_default();
        Key {
            ability: call.ability.clone(),
            function: call.function,
            attack: game.attack().map(|attack| attack.kind),
            values: values.map(|value| match value {
                Value::Unit(_) => Known::Unit(first(value)),
                Value::Player(_) => Known::Player(first(value)),
                _ => Known::Plain(value),
            }),
        }
    }
}

/// Whether a member reads only what [`Key`] holds, so that to use it is no look at the game.
pub(super) fn is_in_key(member: &Member) -> bool {
    (member.on, member.name()) == (Type::Attack, "kind")
}

/// The kept result of a call, or else that of `run`.
pub(super) fn recall_or(
    game: &mut Game,
    call: &Call<'_>,
    run: impl FnOnce(&mut Game) -> Result<Value, Stop>,
) -> Result<Value, Stop> {
    let hook = game.library()[call.ability.script].functions[call.function].hook;
    // Inside another script, the steps are the meter's to count.
    if hook.kind() != HookKind::Modifier || frames::is_running() {
        return run(game);
    }
    let (key, steps_left) = (Key::of(game, call), game.steps_left());
    let kept = MEMO.with_borrow_mut(|memo| {
        if memo.library.as_ptr() != Arc::as_ptr(game.library()) || memo.results.len() > MAX_KEPT {
            *memo = Memo { library: Arc::downgrade(game.library()), ..Memo::default() };
        }
        memo.results.get(&key).copied()
    });
    if let Some((value, steps)) = kept.filter(|&(_, steps)| steps < steps_left) {
        return game.charge(steps).map(|()| value);
    }
    let looks = frames::looks();
    let value = run(game)?;
    if frames::looks() == looks && matches!(value, Value::Int(_) | Value::Bool(_)) {
        let steps = steps_left - game.steps_left();
        MEMO.with_borrow_mut(|memo| memo.results.insert(key, (value, steps)));
    }
    Ok(value)
}
