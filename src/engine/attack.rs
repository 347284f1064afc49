//! An attack: rules 15 to 22.

use std::sync::Arc;

use super::events::Cause;
use super::flow::{Frame, Item, Task};
use super::hooks::Subject;
use super::{
    Answer, EventKind, Game, Payment, PromptKind, Refusal, Seat, Seats, Step, StepKind, Stop,
    UnitId, Value,
};
use crate::content::{AttackId, Hook, HookSet};

/// The most steps of a ledger that a copy of the position pays for.
const RECENT_STEPS: usize = 256;

/// An attack that has not begun.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackOrder {
    pub attacker: Seat,
    pub kind: AttackId,
    pub bonus: i64,
    /// Replaces the count.
    pub points: Option<i64>,
    /// Replaces the reach.
    pub targets: Option<Seats>,
    pub source: Value,
}

impl AttackOrder {
    pub fn new(attacker: Seat, kind: AttackId) -> AttackOrder {
        AttackOrder {
            attacker,
            kind,
            bonus: 0,
            points: None,
            targets: None,
            source: Value::Nothing,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Target,
    Kill(Seat),
    End,
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Attack {
    pub attacker: Seat,
    pub kind: AttackId,
    pub points: i64,
    /// The `me` of the ability that started it.
    pub source: Value,
    /// The latest of [`Attack::steps`].
    ledger: Vec<Step>,
    pub(super) targets: Option<Seats>,
    targeted: Seats,
    stage: Stage,
    first_kill: usize,
    pub(super) cause: Cause,
    /// The steps before `ledger`, shared among copies.
    earlier: Option<Arc<Vec<Step>>>,
}

impl Attack {
    /// How `points` came about, if anyone is reading.
    pub fn steps(&self) -> Vec<Step> {
        self.earlier.iter().flat_map(|steps| steps.iter()).chain(&self.ledger).cloned().collect()
    }

    /// Whether a script named the opponents that it reaches.
    pub fn has_given_targets(&self) -> bool {
        self.targets.is_some()
    }

    pub fn target(&self) -> Option<Seat> {
        if let Stage::Kill(target) = self.stage { Some(target) } else { None }
    }
}

/// What a look through an army found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prey {
    Covered,
    TooTough,
    Killable,
}

impl Game {
    /// The innermost attack under way.
    pub fn attack(&self) -> Option<&Attack> {
        self.state.attacks.last()
    }

    /// The Units that the attack under way paid for, and that died.
    pub fn attack_kills(&self) -> &[UnitId] {
        self.attack().map_or(&[], |attack| &self.state.attack_kills[attack.first_kill..])
    }

    /// The points left in the attack under way, or 0.
    pub fn points(&self) -> i64 {
        self.attack().map_or(0, |attack| attack.points)
    }

    fn set_stage(&mut self, stage: Stage) -> Stage {
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.stage = stage;
        }
        stage
    }

    #[inline(always)]
    pub(super) fn begin_attack(&mut self, order: AttackOrder) -> Result<(), Stop> {
        let AttackOrder { attacker, kind, source, targets, .. } = order;
        self.check_attack_depth()?;
        self.state.stack.push(Frame::Attack);
        self.state.attacks.push(Attack {
            attacker,
            kind,
            points: 0,
            source,
            ledger: Vec::new(),
            targets,
            targeted: Seats::default(),
            stage: Stage::Target,
            first_kill: self.state.attack_kills.len(),
            cause: self.state.cause,
            earlier: None,
        });
        let (points, ledger) = self.noted(|game| game.count_points(&order))?;
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.points = points;
            if !ledger.is_empty() {
                attack.ledger = ledger;
            }
        }
        let cause = self.emit(|_| EventKind::Attacks { seat: attacker, kind, points });
        self.fire(Hook::OnAttack, Subject::Player(attacker), Some(Value::Attack), cause);
        Ok(())
    }

    /// Goes through the stages until one asks, or queues a trigger.
    #[inline(never)]
    pub(super) fn step_attack(&mut self) -> Result<(), Stop> {
        let Some(&Attack { attacker, points, mut stage, targeted, cause, first_kill, .. }) =
            self.attack()
        else {
            return Ok(());
        };
        self.state.cause = cause;
        if let Stage::Kill(target) = stage {
            self.state.prices.clear();
            if points > 0 && self.survey::<true>(target)? == Prey::Killable {
                self.ask_seat(attacker, PromptKind::Kill, true);
                return Ok(());
            }
            stage = self.set_stage(Stage::Target);
        }
        if stage == Stage::Target && points > 0 && targeted.len() < self.lib.rules.max_targets {
            for opponent in self.opponents(attacker) {
                if self.may_target(opponent)? {
                    self.state.answers.push(Answer::Target(opponent));
                }
            }
            if !self.state.answers.is_empty() {
                self.ask_seat(attacker, PromptKind::Target, true);
                return Ok(());
            }
        }
        if stage != Stage::Over {
            let top = self.state.attacks.len() - 1;
            let ends =
                |game: &Game| EventKind::AttackEnds(Box::new(game.state.attacks[top].clone()));
            let cause = self.emit(ends);
            self.fire(Hook::OnAttackEnd, Subject::Player(attacker), Some(Value::Attack), cause);
            self.set_stage(Stage::Over);
        }
        if self.state.queue.is_empty() {
            self.state.attack_kills.truncate(first_kill);
            self.state.attacks.pop();
            self.state.stack.pop();
        }
        Ok(())
    }

    /// Tests the cheap reasons first, so that scripts are asked no more than they must be.
    fn may_target(&mut self, opponent: Seat) -> Result<bool, Stop> {
        let spared = self.attack().is_none_or(|attack| attack.targeted.has(opponent));
        Ok(!spared && !self.army(opponent).is_empty() && self.refuse_target(opponent)?.is_none())
    }

    /// Rules 17 and 21.
    #[inline(always)]
    pub(super) fn refuse_target(&mut self, opponent: Seat) -> Result<Option<Refusal>, Stop> {
        let Some(&Attack { attacker, targeted, .. }) = self.attack() else {
            return Ok(Some(Refusal::Prompt));
        };
        Ok(if opponent == attacker || !self.in_reach(opponent)? {
            Some(Refusal::Reach(opponent))
        } else if targeted.has(opponent) {
            Some(Refusal::Targeted(opponent))
        } else if self.army(opponent).is_empty() {
            Some(Refusal::Empty(opponent))
        } else if targeted.is_empty() {
            None
        } else {
            match self.survey::<false>(opponent)? {
                Prey::Covered => Some(Refusal::NoneExposed(opponent)),
                Prey::TooTough => Some(Refusal::NoneAffordable(opponent)),
                Prey::Killable => None,
            }
        })
    }

    /// Looks for Units that rules 18 and 19 allow: all of them to `OFFER` them, or else the first.
    #[inline(never)]
    fn survey<const OFFER: bool>(&mut self, seat: Seat) -> Result<Prey, Stop> {
        let points = self.points();
        let modifiers = HookSet::from(Hook::Defence) | Hook::Blocks | Hook::Exposed;
        let has_auras = self.state[seat].audience.meets(modifiers);
        let mut found = Prey::Covered;
        let (mut covered, mut blocked) = (false, false);
        let mut line = self.army(seat).first().map_or(0, |&unit| self.line(unit));
        for at in 0..self.army(seat).len() {
            let id = self.army(seat)[at];
            let unit = &self.state[id];
            if unit.line != line {
                (line, covered) = (unit.line, blocked);
                if covered && !self.state.hooks.has(Hook::Exposed) {
                    break;
                }
            }
            let price = if !has_auras && unit.is_untouched(modifiers) {
                blocked = true;
                (!covered).then_some(unit.printed_defence.into())
            } else {
                self.appraise(id, covered, &mut blocked, OFFER)?
            };
            match price {
                None => {}
                Some(price) if price > points => found = found.max(Prey::TooTough),
                Some(_) if !OFFER => return Ok(Prey::Killable),
                Some(_) if self.is_offered(id) => {}
                Some(price) => {
                    found = Prey::Killable;
                    self.state.answers.push(Answer::Kill(id));
                    self.state.prices.push(price);
                }
            }
        }
        Ok(found)
    }

    /// A Unit's price, if it is exposed and is no copy of one on offer.
    #[inline(never)]
    fn appraise(
        &mut self,
        unit: UnitId,
        covered: bool,
        blocked: &mut bool,
        offering: bool,
    ) -> Result<Option<i64>, Stop> {
        *blocked = *blocked || self.blocks(unit)?;
        if offering && self.is_offered(unit) || !self.exposed_if(unit, !covered)? {
            return Ok(None);
        }
        self.defence(unit).map(Some)
    }

    /// The price of destroying a Unit, or why the attack cannot.
    pub(super) fn price(&mut self, unit: UnitId) -> Result<Result<i64, Refusal>, Stop> {
        let target = self.attack().and_then(Attack::target);
        if !self.in_army(unit) || target != Some(self.owner(unit)) {
            return Ok(Err(Refusal::Absent));
        }
        if !self.exposed(unit)? {
            return Ok(Err(Refusal::Front { unit, blocker: self.blocker(unit)? }));
        }
        let (defence, points) = (self.defence(unit)?, self.points());
        Ok(if defence <= points { Ok(defence) } else { Err(Refusal::Points { unit, defence }) })
    }

    pub(super) fn choose_target(&mut self, seat: Seat, target: Seat) {
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.targeted = attack.targeted.with(target);
            attack.stage = Stage::Kill(target);
        }
        let cause = self.emit(|_| EventKind::Targets { seat, target });
        self.fire(Hook::OnAttacked, Subject::Player(target), Some(Value::Attack), cause);
    }

    /// Rule 20.
    pub(super) fn hold_back(&mut self, seat: Seat) {
        match self.attack().and_then(Attack::target) {
            Some(target) => {
                self.emit(|_| EventKind::Spares { seat, target });
                self.set_stage(Stage::Target)
            }
            None => self.set_stage(Stage::End),
        };
    }

    /// Rule 18.
    pub(super) fn pay_for(&mut self, unit: UnitId, price: i64) -> Result<(), Stop> {
        let left = self.points() - price;
        self.set_points(left, |game| StepKind::Paid(game.tag(unit)));
        let payment = Payment { price, left };
        if self.is_heard(Hook::PreventDestroy, Subject::Unit(unit)) {
            // A replacement may ask, which only a task can.
            self.state.queue.push(Item::Task(Task::Kill(unit, payment)), self.state.cause);
            return Ok(());
        }
        self.kill(unit, payment)
    }

    pub(super) fn kill(&mut self, unit: UnitId, payment: Payment) -> Result<(), Stop> {
        let attacker = self.attack().map(|attack| attack.attacker);
        if self.strike_down(unit, attacker, Some(payment))? {
            self.state.attack_kills.push(unit);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn set_points(&mut self, points: i64, why: impl FnOnce(&Game) -> StepKind) {
        let step = self.is_read().then(|| Step { kind: why(self), value: Value::Int(points) });
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.points = points;
            if let Some(step) = step {
                attack.ledger.push(step);
                if attack.ledger.len() > RECENT_STEPS {
                    Arc::make_mut(attack.earlier.get_or_insert_default())
                        .append(&mut attack.ledger);
                }
            }
        }
    }
}
