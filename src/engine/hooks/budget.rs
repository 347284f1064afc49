//! The limits that stop a game which would never end. All are counts, so they are the same on
//! every machine and in every build.

use crate::base::text;
use crate::content::ScriptId;
use crate::engine::game::Game;
use crate::engine::model::{MAX_VALUE, Stop};
use crate::engine::state::Position;

const MAX_STEPS: u64 = 10_000_000;
/// Each answer has steps of its own, so a turn that never ends needs a limit too.
pub(crate) const MAX_TURN_STEPS: u64 = 30_000_000;
const MAX_TRIGGERS: u32 = 10_000;
const MAX_ANSWERS: u32 = 100_000;
/// Ten times what can run before the next prompt.
const MAX_QUEUED: usize = 100_000;
const MAX_NESTED_ATTACKS: usize = 10_000;
impl Position {
    /// The answers that a `choose` counts as beyond its own. Each copies the position, so an endless
    /// chain that also made the position grow would otherwise take minutes to reach its limit.
    pub(in crate::engine) fn surcharge(&self) -> u32 {
        let copied =
            self.stack.len() + self.queue.size() + self.marks.len() + self.units.len() / 16;
        (copied / 256) as u32
    }
}

impl Game {
    /// Reads from outside any hook, as an expression, a bot or the board does: with a budget of
    /// its own. Effects are refused there.
    #[inline]
    pub fn inspect<T>(&mut self, read: impl FnOnce(&mut Game) -> T) -> T {
        self.refresh_budget();
        read(self)
    }

    #[inline]
    pub(in crate::engine) fn refresh_budget(&mut self) {
        self.budget.steps = 0;
        self.budget.triggers = 0;
    }

    /// The steps that scripts may still take before the next prompt.
    #[inline]
    pub fn steps_left(&self) -> u64 {
        MAX_STEPS.saturating_sub(self.budget.steps)
    }

    /// Spends steps: a script's own, or the engine's work on its behalf.
    #[inline]
    pub fn charge(&mut self, steps: u64) -> Result<(), Stop> {
        self.budget.steps = self.budget.steps.saturating_add(steps);
        if self.budget.steps > MAX_STEPS {
            return Err(Stop::fault(
                "scripts took more than 10,000,000 steps without a prompt; is a loop endless?",
            ));
        }
        Ok(())
    }

    /// The steps that the answers of this turn have taken. Between turns, those since the last.
    pub fn turn_steps(&self) -> u64 {
        self.budget.turn_steps
    }

    /// Adds an answer's steps to its turn's.
    #[inline]
    pub(in crate::engine) fn charge_turn(&mut self) -> Result<(), Stop> {
        self.budget.turn_steps += self.budget.steps;
        if self.budget.turn_steps > MAX_TURN_STEPS {
            return Err(self.endless("scripts took more than 30,000,000 steps in one turn"));
        }
        Ok(())
    }

    #[inline]
    fn chain_is_long(&self) -> bool {
        self.budget.triggers > MAX_TRIGGERS / 2
            || self.state.answered.this_round > MAX_ANSWERS / 2
            || self.state.attacks.len() > MAX_NESTED_ATTACKS / 2
            || self.budget.turn_steps > MAX_TURN_STEPS / 2
    }

    pub(in crate::engine) fn charge_trigger(&mut self, script: ScriptId) -> Result<(), Stop> {
        self.budget.triggers += 1;
        let crowded = self.state.queue.size() > MAX_QUEUED / 2;
        if !crowded && !self.chain_is_long() {
            self.budget.suspects.clear();
        } else if !self.budget.suspects.contains(&script) {
            self.budget.suspects.push(script);
        }
        if self.budget.triggers > MAX_TRIGGERS {
            return Err(self.endless("more than 10,000 triggers ran without a prompt"));
        }
        self.check_queue()
    }

    #[inline]
    pub(in crate::engine) fn check_queue(&self) -> Result<(), Stop> {
        if self.state.queue.size() > MAX_QUEUED {
            return Err(self.endless("more than 100,000 triggers and effects are waiting"));
        }
        Ok(())
    }

    #[inline]
    pub(in crate::engine) fn charge_answer(&mut self) -> Result<(), Stop> {
        self.state.answered.all += 1;
        self.state.answered.this_round += 1;
        if self.state.answered.this_round > MAX_ANSWERS {
            return Err(self.endless("this round took more than 100,000 answers"));
        }
        Ok(())
    }

    #[inline]
    pub(in crate::engine) fn check_attack_depth(&self) -> Result<(), Stop> {
        if self.state.attacks.len() > MAX_NESTED_ATTACKS {
            return Err(self.endless("more than 10,000 attacks began inside one another"));
        }
        Ok(())
    }

    #[cold]
    fn endless(&self, what: &str) -> Stop {
        let scripts = self.budget.suspects.iter().map(|&script| &self.state.lib[script]);
        let named = scripts.map(|script| format!("`{}` ({})", script.id, script.source.path));
        match text::and_list(named) {
            list if list.is_empty() => Stop::fault(what),
            list => Stop::fault(format!("{what}: an endless chain of {list}")),
        }
    }
}

/// A number from a script, if it is within the limit.
#[inline]
pub(in crate::engine) fn bounded(number: i64) -> Result<i64, Stop> {
    if number.unsigned_abs() > MAX_VALUE.unsigned_abs() {
        let limit = "a script may hand the game a number up to 1,000,000,000 either way";
        return Err(Stop::misuse(format!("{number} is too large: {limit}")));
    }
    Ok(number)
}
