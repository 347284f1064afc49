//! An attack: rules 15 to 22.

use crate::content::{Hook, HookSet};
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, Attack, AttackOrder, EventKind, Payment, PromptKind, Refusal, Seat, Seats, Stage, Step,
    StepKind, Stop, UnitId, Value,
};
use crate::engine::state::{Deed, Frame, Item, Position, Subject, Task};

/// What a look through an army found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Victims {
    Covered,
    TooTough,
    Killable,
}

impl Game {
    fn set_stage(&mut self, stage: Stage) -> Stage {
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.stage = stage;
        }
        stage
    }

    #[inline(always)]
    pub(in crate::engine) fn begin_attack(&mut self, order: AttackOrder) -> Result<(), Stop> {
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
        let keep = |state: &mut Position, ledger| {
            if let Some(attack) = state.attacks.last_mut() {
                attack.ledger = ledger;
            }
        };
        let points = self.noted(|game| game.count_points(&order), keep)?;
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.points = points;
        }
        let cause = self.emit(move |_| EventKind::Attacks { seat: attacker, kind, points });
        self.fire(Hook::OnAttack, Subject::Player(attacker), Some(Value::Attack), cause);
        Ok(())
    }

    /// Goes through the stages until one asks, or queues a trigger.
    #[inline(always)]
    pub(in crate::engine) fn step_attack(&mut self) -> Result<(), Stop> {
        let Some(&Attack { attacker, points, mut stage, targeted, cause, .. }) = self.attack()
        else {
            return Ok(());
        };
        self.state.cause = cause;
        if let Stage::Kill(target) = stage {
            self.state.prices.clear();
            if points > 0 && self.search_army::<true>(target, points)? == Victims::Killable {
                self.ask_seat(attacker, PromptKind::Kill, true);
                return Ok(());
            }
            stage = self.set_stage(Stage::Target);
        }
        if stage == Stage::Target && points > 0 && targeted.len() < self.state.lib.rules.max_targets
        {
            self.offer_targets()?;
            if !self.state.answers.is_empty() {
                self.ask_seat(attacker, PromptKind::Target, true);
                return Ok(());
            }
        }
        self.end_attack(attacker, stage);
        Ok(())
    }

    #[inline(never)]
    fn end_attack(&mut self, attacker: Seat, stage: Stage) {
        if stage != Stage::Over {
            let top = self.state.attacks.len() - 1;
            let ends =
                move |game: &Game| EventKind::AttackEnds(Box::new(game.state.attacks[top].clone()));
            self.count_deed(|state| Some(Deed::AttackEnds { attacker, points: state.points() }));
            let cause = self.emit(ends);
            self.fire(Hook::OnAttackEnd, Subject::Player(attacker), Some(Value::Attack), cause);
        }
        if !self.state.queue.is_empty() {
            self.set_stage(Stage::Over);
        } else if let Some(attack) = self.state.attacks.pop() {
            self.state.attack_kills.truncate(attack.first_kill);
            self.state.stack.pop();
        }
    }

    /// Offers each opponent that [`Game::refuse_target`] would allow. It tests the cheap reasons
    /// first, so that scripts are asked no more than they must be.
    #[inline(never)]
    fn offer_targets(&mut self) -> Result<(), Stop> {
        let Some(&Attack { attacker, kind, points, targets, targeted, .. }) = self.attack() else {
            return Ok(());
        };
        let is_modified = self.is_heard(Hook::Reach, Subject::Player(attacker));
        let mut open = self.enemies(attacker).except(targeted);
        if !is_modified {
            open = open.among(targets.unwrap_or_else(|| self.usual_reach(attacker, kind)));
        }
        for opponent in open {
            if !self.army(opponent).is_empty()
                && (!is_modified || self.in_reach(opponent)?)
                && (targeted.is_empty()
                    || self.search_army::<false>(opponent, points)? == Victims::Killable)
            {
                self.state.answers.push(Answer::Target(opponent));
            }
        }
        Ok(())
    }

    /// Rules 17 and 21.
    pub(in crate::engine) fn refuse_target(
        &mut self,
        opponent: Seat,
    ) -> Result<Option<Refusal>, Stop> {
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
            match self.search_army::<false>(opponent, self.points())? {
                Victims::Covered => Some(Refusal::NoneExposed(opponent)),
                Victims::TooTough => Some(Refusal::NoneAffordable(opponent)),
                Victims::Killable => None,
            }
        })
    }

    /// Looks for Units that rules 18 and 19 allow: all of them to `OFFER` them, or else the first.
    #[inline(always)]
    fn search_army<const OFFER: bool>(&mut self, seat: Seat, points: i64) -> Result<Victims, Stop> {
        let modifiers = HookSet::from(Hook::Defence) | Hook::Blocks | Hook::Exposed;
        let has_auras = self.state[seat].heard.meets(modifiers);
        let mut found = Victims::Covered;
        let (mut covered, mut blocked) = (false, false);
        let (mut line, mut at) = (0, 0);
        while let Some(&id) = self.army(seat).get(at) {
            at += 1;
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
                blocked = blocked || self.blocks(id)?;
                self.appraise(id, covered, OFFER)?
            };
            match price {
                None => {}
                Some(price) if price > points => found = found.max(Victims::TooTough),
                Some(_) if !OFFER => return Ok(Victims::Killable),
                Some(_) if self.is_offered(id) => {}
                Some(price) => {
                    found = Victims::Killable;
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
        offering: bool,
    ) -> Result<Option<i64>, Stop> {
        if offering && self.is_offered(unit) || !self.exposed_if(unit, !covered)? {
            return Ok(None);
        }
        self.defence(unit).map(Some)
    }

    /// The price of destroying a Unit, or why the attack cannot.
    pub(in crate::engine) fn price(&mut self, unit: UnitId) -> Result<Result<i64, Refusal>, Stop> {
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

    #[inline]
    pub(in crate::engine) fn choose_target(&mut self, seat: Seat, target: Seat) {
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.targeted = attack.targeted.with(target);
            attack.stage = Stage::Kill(target);
        }
        let cause = self.emit(move |_| EventKind::Targets { seat, target });
        self.fire(Hook::OnAttacked, Subject::Player(target), Some(Value::Attack), cause);
    }

    /// Rule 20.
    pub(in crate::engine) fn hold_back(&mut self, seat: Seat) {
        match self.attack().and_then(Attack::target) {
            Some(target) => {
                self.emit(move |_| EventKind::Spares { seat, target });
                self.set_stage(Stage::Target)
            }
            None => self.set_stage(Stage::End),
        };
    }

    /// Rule 18.
    #[inline(always)]
    pub(in crate::engine) fn pay_for(&mut self, unit: UnitId, price: i64) -> Result<(), Stop> {
        let left = self.points() - price;
        self.set_points(left, move |game| StepKind::Paid(game.tag(unit)));
        let payment = Payment { price, left };
        if self.is_heard(Hook::PreventDestroy, Subject::Unit(unit)) {
            // A replacement may ask, which only a task can.
            self.state.queue.push(Item::Task(Task::Kill(unit, payment)), self.state.cause);
            return Ok(());
        }
        self.kill(unit, payment)
    }

    #[inline(never)]
    pub(in crate::engine) fn kill(&mut self, unit: UnitId, payment: Payment) -> Result<(), Stop> {
        let attacker = self.attack().map(|attack| attack.attacker);
        if self.strike_down(unit, attacker, Some(payment))? {
            self.state.attack_kills.push(unit);
        }
        Ok(())
    }

    #[inline]
    pub(in crate::engine) fn set_points(
        &mut self,
        points: i64,
        why: impl FnOnce(&Game) -> StepKind,
    ) {
        if self.is_read() {
            self.add_to_ledger(why, points);
        }
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.points = points;
        }
    }

    #[cold]
    #[inline(never)]
    fn add_to_ledger(&mut self, why: impl FnOnce(&Game) -> StepKind, points: i64) {
        let step = Step { kind: why(self), value: Value::Int(points) };
        if let Some(attack) = self.state.attacks.last_mut() {
            attack.add_step(step);
        }
    }
}
