//! The values that modifiers change. Each is worked out afresh whenever it is read, by the same
//! code whether or not `why` is taking notes.

use crate::content::{AttackId, Hook, IconId, Reach, Zone};
use crate::engine::game::Game;
use crate::engine::model::{
    AttackOrder, CardId, Holder, Seat, Seats, Stat, StepKind, Stop, UnitId, Value,
};
use crate::engine::state::Subject;

/// The Destruction points of a Unit that no modifier speaks of (rule 25).
pub(in crate::engine) const PLAIN_WORTH: i64 = 1;

impl Game {
    /// Against the attack under way, if any.
    #[inline(always)]
    pub fn defence(&mut self, unit: UnitId) -> Result<i64, Stop> {
        let printed = self.state[unit].printed_defence.into();
        match self.is_as_printed(unit, Hook::Defence) {
            true => Ok(printed),
            false => self.stat(unit, Stat::Defence, printed),
        }
    }

    #[inline]
    pub fn icons(&mut self, unit: UnitId, kind: IconId) -> Result<i64, Stop> {
        let printed = self.unit(unit).icons[usize::from(kind.0)];
        match self.is_as_printed(unit, Hook::Icons) {
            true => Ok(printed),
            false => self.stat(unit, Stat::Icon(kind), printed),
        }
    }

    /// A Unit's icons of every kind, if nothing can have changed them.
    #[inline(always)]
    pub fn untouched_icons(&self, unit: UnitId) -> Option<&[i64]> {
        self.is_as_printed(unit, Hook::Icons).then(|| &self.unit(unit).icons[..])
    }

    #[inline(always)]
    fn is_as_printed(&self, unit: UnitId, hook: Hook) -> bool {
        self.state[unit].marks == 0
            && !self.is_heard(hook, Subject::Unit(unit))
            && !self.is_noting()
    }

    #[inline(never)]
    fn stat(&mut self, unit: UnitId, stat: Stat, printed: i64) -> Result<i64, Stop> {
        let (hook, arg, floor) = match stat {
            Stat::Defence => (Hook::Defence, Value::Attack, 1),
            Stat::Icon(kind) => (Hook::Icons, Value::Icon(kind), 0),
        };
        self.note(|_| StepKind::Printed, Value::Int(printed));
        let mut value = printed;
        if self.state[unit].marks != 0 {
            if let Some(last) = self.last_stand(unit, stat) {
                return Ok(last);
            }
            value = self.boosted(unit, stat, printed);
        }
        if self.state[unit].zone == Zone::Army {
            value = self.modify_number(hook, Subject::Unit(unit), value, Some(arg))?;
        }
        Ok(self.floor(value, floor))
    }

    fn last_stand(&mut self, unit: UnitId, stat: Stat) -> Option<i64> {
        let last = self.marks(Holder::Unit(unit)).last_stand.as_ref()?;
        let value = match stat {
            Stat::Defence => last.defence,
            Stat::Icon(kind) => last.icons[usize::from(kind.0)],
        };
        self.note(|_| StepKind::LastStood, Value::Int(value));
        Some(value)
    }

    fn boosted(&mut self, unit: UnitId, stat: Stat, mut value: i64) -> i64 {
        for at in 0..self.boosts(unit).len() {
            let boost = self.boosts(unit)[at];
            if boost.stat == stat {
                value = value.saturating_add(boost.amount);
                self.note(|_| StepKind::Boost(boost), Value::Int(value));
            }
        }
        value
    }

    #[inline]
    fn floor(&mut self, value: i64, floor: i64) -> i64 {
        if value < floor {
            self.note(|_| StepKind::Floor, Value::Int(floor));
        }
        value.max(floor)
    }

    /// What a Unit's icons add to that kind of attack.
    pub fn unit_points(&mut self, unit: UnitId, kind: AttackId) -> Result<i64, Stop> {
        (0..self.state.lib[kind].icons.len()).try_fold(0i64, |sum, at| {
            Ok(sum.saturating_add(self.icons(unit, self.state.lib[kind].icons[at])?))
        })
    }

    /// Rule 15.
    pub(in crate::engine) fn count_points(&mut self, order: &AttackOrder) -> Result<i64, Stop> {
        if let Some(points) = order.points {
            self.note(|_| StepKind::Given, Value::Int(points));
            return Ok(points);
        }
        let mut points = 0i64;
        let mut next = 0;
        let all_differ =
            self.is_noting() || self.is_heard(Hook::Icons, Subject::Player(order.attacker));
        loop {
            let army = &self.army(order.attacker)[next..];
            let (count, printed) =
                if all_differ { (0, 0) } else { self.untouched_points(army, order.kind) };
            (next, points) = (next + count, points + printed);
            let Some(&unit) = army.get(count) else { break };
            points = self.add_icons(points, unit, order.kind)?;
            next += 1;
        }
        if order.bonus != 0 {
            points = points.saturating_add(order.bonus);
            self.note(|_| StepKind::Bonus, Value::Int(points));
        }
        let subject = Subject::Player(order.attacker);
        let points = self.modify_number(Hook::Points, subject, points, Some(Value::Attack))?;
        Ok(self.floor(points, 0))
    }

    /// How many of these Units have their printed icons, from the first on, and what those add up to.
    #[inline(always)]
    fn untouched_points(&self, army: &[UnitId], kind: AttackId) -> (usize, i64) {
        let (units, defs) = (&self.state.units[..], &self.state.lib.units[..]);
        let (kinds, mut points) = (&self.state.lib[kind].icons[..], 0);
        for (count, unit) in army.iter().map(|id| &units[id.0 as usize]).enumerate() {
            match defs.get(unit.def.0 as usize) {
                Some(def) if unit.is_untouched(Hook::Icons.into()) => points += def.points(kinds),
                _ => return (count, points),
            }
        }
        (army.len(), points)
    }

    #[inline(never)]
    fn add_icons(&mut self, mut points: i64, unit: UnitId, kind: AttackId) -> Result<i64, Stop> {
        for at in 0..self.state.lib[kind].icons.len() {
            let (icon, start) = (self.state.lib[kind].icons[at], self.notes_taken());
            points = points.saturating_add(self.icons(unit, icon)?).min(i64::MAX / 2);
            self.nest_notes(start, Value::Int(points), |game, steps| {
                StepKind::Icons(game.tag(unit), icon, steps)
            });
        }
        Ok(points)
    }

    /// The Destruction points that a Unit would give now.
    #[inline(always)]
    pub fn worth(&mut self, unit: UnitId) -> Result<i64, Stop> {
        self.note(|_| StepKind::Start, Value::Int(PLAIN_WORTH));
        let worth = self.modify_number(Hook::Worth, Subject::Unit(unit), PLAIN_WORTH, None)?;
        Ok(self.floor(worth, 0))
    }

    #[inline]
    pub(in crate::engine) fn blocks(&mut self, unit: UnitId) -> Result<bool, Stop> {
        self.note(|_| StepKind::Start, Value::Bool(true));
        self.modify_truth(Hook::Blocks, Subject::Unit(unit), true, &[Value::Attack])
    }

    /// The first Unit in a nearer line that covers this one (rule 19).
    pub(in crate::engine) fn blocker(&mut self, unit: UnitId) -> Result<Option<UnitId>, Stop> {
        let (owner, line) = (self.owner(unit), self.line(unit));
        for at in 0..self.army(owner).len() {
            let other = self.army(owner)[at];
            if self.line(other) >= line {
                break;
            }
            if self.unnoted(|game| game.blocks(other))? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// Whether the attack under way may destroy a Unit, given the points.
    pub(in crate::engine) fn exposed(&mut self, unit: UnitId) -> Result<bool, Stop> {
        let blocker = self.blocker(unit)?;
        let start = |game: &Game| StepKind::Cover(blocker.map(|it| (game.tag(it), game.line(it))));
        self.note(start, Value::Bool(blocker.is_none()));
        self.exposed_if(unit, blocker.is_none())
    }

    #[inline]
    pub(in crate::engine) fn exposed_if(&mut self, unit: UnitId, open: bool) -> Result<bool, Stop> {
        self.modify_truth(Hook::Exposed, Subject::Unit(unit), open, &[Value::Attack])
    }

    /// Rule 17, before any modifier.
    #[inline(always)]
    pub(in crate::engine) fn usual_reach(&self, attacker: Seat, kind: AttackId) -> Seats {
        match self.state.lib[kind].reach {
            Reach::Any => self.sides(),
            Reach::Neighbours => self.neighbours(attacker).with(Seat::NEUTRAL),
        }
    }

    /// Whether the attack under way reaches an opponent (rule 17).
    #[inline(always)]
    pub(in crate::engine) fn in_reach(&mut self, opponent: Seat) -> Result<bool, Stop> {
        let Some(attack) = self.attack() else { return Ok(false) };
        let attacker = attack.attacker;
        if let Some(targets) = attack.targets {
            self.note(|_| StepKind::Given, Value::Bool(targets.has(opponent)));
            return Ok(targets.has(opponent));
        }
        let near = self.usual_reach(attacker, attack.kind).has(opponent);
        self.note(|_| StepKind::Start, Value::Bool(near));
        let args = [Value::Player(opponent), Value::Attack];
        self.modify_truth(Hook::Reach, Subject::Player(attacker), near, &args)
    }

    #[inline]
    pub(in crate::engine) fn count_reinforcements(
        &mut self,
        seat: Seat,
        printed: i64,
    ) -> Result<i64, Stop> {
        let count =
            self.modify_number(Hook::Reinforcements, Subject::Player(seat), printed, None)?;
        Ok(self.floor(count, 0))
    }

    #[inline]
    pub(in crate::engine) fn count_initiative(
        &mut self,
        seat: Seat,
        card: CardId,
    ) -> Result<i64, Stop> {
        let printed = self.state[card].initiative;
        self.note(|_| StepKind::Printed, Value::Int(printed));
        self.modify_number(Hook::Initiative, Subject::Player(seat), printed, None)
    }

    /// This round's Destruction points so far (rule 25).
    #[inline]
    pub fn destruction(&mut self, seat: Seat) -> Result<i64, Stop> {
        self.total(Hook::Destruction, seat, self.state[seat].worth)
    }

    /// Rule 32.
    #[inline]
    pub fn score(&mut self, seat: Seat) -> Result<i64, Stop> {
        let tokens = self.tokens(seat).saturating_mul(self.state.lib.rules.token_value);
        self.total(Hook::Score, seat, self.domination(seat).saturating_add(tokens))
    }

    #[inline(always)]
    fn total(&mut self, hook: Hook, seat: Seat, start: i64) -> Result<i64, Stop> {
        self.note(|_| StepKind::Start, Value::Int(start));
        let total = self.modify_number(hook, Subject::Player(seat), start, None)?;
        Ok(self.floor(total, 0))
    }
}
