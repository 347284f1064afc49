//! What a script can do to the game. Names are as the script wrote them, in any letter case.

use super::attack::AttackOrder;
use super::budget::bounded;
use super::flow::Item;
use super::marks::{Loan, Marks};
use super::state::Unit;
use super::zones::End;
use super::{
    Boost, CardId, EventKind, Game, Holder, Seat, Seats, Stat, StepKind, Stop, UnitId, Until,
};
use crate::content::{Ability, FactionId, HolderKind, UnitDefId, Zone, text};

const MAX_LOG: usize = 1_000;

fn one_of<T: Copy>(
    what: &str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Stop> {
    let found = all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(word));
    found.ok_or_else(|| Stop::misuse(text::unknown(what, word, all.iter().copied().map(name))))
}

fn end_named(word: Option<&str>) -> Result<End, Stop> {
    let name = |end| if end == End::Top { "top" } else { "bottom" };
    word.map_or(Ok(End::Bottom), |word| {
        one_of("end of a pile", word, &[End::Top, End::Bottom], name)
    })
}

fn not_negative(what: &str, number: i64) -> Result<i64, Stop> {
    if bounded(number)? < 0 {
        return Err(Stop::misuse(format!("`{what}` needs 0 or more, not {number}")));
    }
    Ok(number)
}

/// Adds without going below 0. Returns the change and the total.
fn add(total: i64, amount: i64) -> Result<(i64, i64), Stop> {
    let now = total.saturating_add(bounded(amount)?).max(0);
    Ok((now - total, now))
}

impl Game {
    /// Whom `destroy()` credits: the owner of the running ability, which for a lent one is its
    /// lender's.
    pub fn ability_owner(&self) -> Option<Seat> {
        let call = self.running.calls.last()?;
        self.owner_of(call.source.unwrap_or(call.holder))
    }

    fn running_holder(&self) -> Holder {
        self.running.calls.last().map_or(Holder::House, |call| call.holder)
    }

    /// Starts an effect that moves a Unit, and charges for the lists that it goes through.
    fn begin_move(&mut self, name: &str, unit: UnitId) -> Result<(), Stop> {
        self.begin_effect(name)?;
        if self.zone(unit) == Zone::Gone {
            return Err(Stop::misuse(format!("cannot `{name}` a Unit that an edit removed")));
        }
        self.peek(self.owner(unit), self.zone(unit));
        self.charge(self.state.units.len() as u64 / 32)
    }

    /// Whether an effect finds its holder: a Unit must be in an army, or the log says so.
    fn takes_hold(&mut self, name: &'static str, holder: Holder) -> Result<bool, Stop> {
        self.begin_effect(name)?;
        match holder {
            Holder::Unit(unit) if !self.in_army(unit) => {
                self.emit(|game| EventKind::Fizzles(name, game.tag(unit)));
                Ok(false)
            }
            Holder::House => Err(Stop::misuse(format!("the game itself has no `{name}`"))),
            _ => Ok(true),
        }
    }

    fn until(&mut self, word: &str) -> Result<Until, Stop> {
        let until = one_of("duration", word, &Until::ALL, Until::name)?;
        self.state.timed |= until != Until::Game;
        Ok(if until == Until::Turn && self.active().is_none() { Until::Round } else { until })
    }

    /// `by` is [`Game::ability_owner`] unless the script names someone.
    pub fn destroy(&mut self, unit: UnitId, by: Option<Seat>) -> Result<bool, Stop> {
        self.begin_effect("destroy")?;
        self.charge(self.state.units.len() as u64 / 32)?;
        Ok(self.in_army(unit) && self.strike_down(unit, by, None)?)
    }

    pub fn discard_unit(&mut self, unit: UnitId) -> Result<(), Stop> {
        self.begin_move("discard", unit)?;
        if self.zone(unit) != Zone::Hill {
            self.emit(|game| EventKind::Discards(game.who(Holder::Unit(unit))));
            self.move_unit(unit, self.owner(unit), Zone::Hill, End::Top);
        }
        Ok(())
    }

    pub fn discard_card(&mut self, card: CardId) -> Result<(), Stop> {
        self.begin_effect("discard")?;
        if !matches!(self.card_zone(card), Zone::Spent | Zone::Gone) {
            self.emit(|game| EventKind::Discards(game.who(Holder::Card(card))));
            self.move_card(card, Zone::Spent, End::Top);
        }
        Ok(())
    }

    pub fn deploy(&mut self, seat: Seat, unit: UnitId) -> Result<UnitId, Stop> {
        self.begin_move("deploy", unit)?;
        Ok(self.deploy_now(seat, unit))
    }

    pub fn summon(&mut self, seat: Seat, id: &str) -> Result<UnitId, Stop> {
        self.begin_effect("summon")?;
        let unit = self.make_unit(self.script_def(id, seat, &[])?, seat)?;
        self.charge(self.army(seat).len() as u64 / 32)?;
        Ok(self.deploy_now(seat, unit))
    }

    /// A bare id that the player's faction lacks is looked for in the holder's, so that a Unit
    /// which changed sides can still call its own kind, and then in the `others`.
    fn script_def(
        &self,
        id: &str,
        seat: Seat,
        others: &[Option<FactionId>],
    ) -> Result<UnitDefId, Stop> {
        self.find_def(id, &[seat]).or_else(|message| {
            let home = match self.running_holder() {
                Holder::Unit(unit) => self.unit(unit).faction,
                Holder::Card(card) => Some(self.card(card).faction),
                _ => None,
            };
            let mut factions = home.iter().chain(others.iter().flatten());
            let def = factions.find_map(|&faction| self.lib.unit(faction, &text::fold(id)));
            def.ok_or_else(|| Stop::misuse(message))
        })
    }

    fn deploy_now(&mut self, seat: Seat, unit: UnitId) -> UnitId {
        self.unlist_unit(unit);
        let cause = self.enter_army(seat, unit, Some(self.zone(unit)));
        self.state.queue.push(Item::Placement { unit, since: self.state[unit].since }, cause);
        unit
    }

    pub fn take(&mut self, seat: Seat, unit: UnitId) -> Result<(), Stop> {
        let holder = Holder::Unit(unit);
        if !self.takes_hold("take", holder)? || self.owner(unit) == seat {
            return Ok(());
        }
        self.charge(self.state.units.len() as u64 / 32)?;
        self.emit(|game| EventKind::Takes { seat, unit: game.tag(unit) });
        self.unlist_unit(unit);
        self.deafen(holder);
        self.marks_mut(holder).lose_favours();
        let arrival = self.state.tick();
        (self.state[unit].owner, self.state[unit].arrival) = (seat, arrival);
        self.line_up(unit);
        self.retune(holder);
        Ok(())
    }

    pub fn move_to(&mut self, unit: UnitId, line: i64) -> Result<(), Stop> {
        let stands = self.takes_hold("move_to", Holder::Unit(unit))?;
        let lines = self.lib.rules.lines;
        let Some(line) = u16::try_from(line).ok().filter(|line| (1..=lines).contains(line)) else {
            return Err(Stop::misuse(format!("there is no line {line}: lines are 1 to {lines}")));
        };
        if stands {
            self.emit(|game| EventKind::Moves { unit: game.tag(unit), line });
            self.change_line(unit, line)?;
        }
        Ok(())
    }

    fn change_line(&mut self, unit: UnitId, line: u16) -> Result<(), Stop> {
        self.state[unit].line = line;
        if self.in_army(unit) {
            self.unlist_unit(unit);
            self.line_up(unit);
        }
        self.charge(self.army(self.owner(unit)).len() as u64 / 8)
    }

    pub fn transform(&mut self, unit: UnitId, id: &str) -> Result<(), Stop> {
        self.begin_move("transform", unit)?;
        let (holder, owner) = (Holder::Unit(unit), self.owner(unit));
        let caster = self.ability_owner().map(|seat| self.faction_id(seat));
        let into = self.script_def(id, owner, &[self.unit(unit).faction, caster])?;
        self.emit(|game| EventKind::Transforms { unit: game.tag(unit), into });
        let Unit { zone, hooks, marks, arrival, since, .. } = self.state[unit];
        self.state[unit] =
            Unit { zone, hooks, marks, arrival, since, ..self.fresh_unit(into, owner) };
        let marks = self.marks_mut(holder);
        *marks = Marks { name: marks.name.take(), ..Marks::default() };
        self.retune(holder);
        if self.in_army(unit) {
            self.count(|tally| tally.fielded.push((owner, into)));
        }
        self.change_line(unit, self.unit(unit).line)
    }

    pub fn skip_actions(&mut self, seat: Seat) -> Result<(), Stop> {
        self.begin_effect("skip_actions")?;
        self.state[seat].skips_actions = true;
        self.emit(|_| EventKind::SkipsActions(seat));
        Ok(())
    }

    pub fn put_unit(&mut self, unit: UnitId, zone: &str, end: Option<&str>) -> Result<(), Stop> {
        self.begin_move("put", unit)?;
        let zone = one_of("zone for a Unit", zone, &[Zone::Reserve, Zone::Generals], Zone::name)?;
        let end = end_named(end)?;
        let top = end == End::Top;
        self.emit(|game| EventKind::Puts { what: game.who(Holder::Unit(unit)), zone, top });
        self.move_unit(unit, self.owner(unit), zone, end);
        Ok(())
    }

    pub fn put_card(&mut self, card: CardId, zone: &str, end: Option<&str>) -> Result<(), Stop> {
        self.begin_effect("put")?;
        let zone = one_of("zone for a card", zone, &[Zone::Deck, Zone::Hand], Zone::name)?;
        let end = end_named(end)?;
        let top = end == End::Top;
        self.charge(self.state.cards.len() as u64 / 32)?;
        if self.card_zone(card) != Zone::Gone {
            self.emit(|game| EventKind::Puts { what: game.who(Holder::Card(card)), zone, top });
            self.move_card(card, zone, end);
        }
        Ok(())
    }

    pub fn shuffle(&mut self, seat: Seat, zone: &str) -> Result<(), Stop> {
        self.begin_effect("shuffle")?;
        let zone = one_of("pile", zone, &[Zone::Reserve, Zone::Deck], Zone::name)?;
        let seen = &mut self.running.attempt.seen;
        seen.shuffles = seen.shuffles.with(seat);
        let player = &mut self.state[seat];
        let size = player.zones.reserve.len() + player.zones.deck.len();
        match zone {
            Zone::Reserve => player.chance.shuffle(&mut player.zones.reserve),
            _ => player.chance.shuffle(&mut player.zones.deck),
        }
        self.emit(|_| EventKind::Shuffles(seat, zone));
        self.charge(size as u64 / 4)
    }

    pub fn draw(&mut self, seat: Seat, count: i64) -> Result<(), Stop> {
        self.begin_effect("draw")?;
        let drawn = self.draw_cards(seat, not_negative("draw", count)? as usize);
        self.emit(|_| EventKind::DrawsCards(seat, drawn));
        self.charge(drawn as u64)
    }

    pub fn reinforce(&mut self, seat: Seat, count: i64) -> Result<(), Stop> {
        self.begin_effect("reinforce")?;
        let count = not_negative("reinforce", count)?;
        self.state.queue.push(Item::Reinforce(seat, count), self.state.cause);
        Ok(())
    }

    /// `player.attack(kind, #{ points, targets })`.
    pub fn order_attack(
        &mut self,
        seat: Seat,
        kind: &str,
        points: Option<i64>,
        targets: Option<Seats>,
    ) -> Result<(), Stop> {
        self.begin_effect("attack")?;
        let order = AttackOrder {
            points: points.map(bounded).transpose()?.map(|points| points.max(0)),
            targets,
            source: self.me(self.running_holder()),
            ..AttackOrder::new(seat, self.attack_named(kind)?)
        };
        self.state.queue.push(Item::Attack(order), self.state.cause);
        self.charge(self.army(seat).len() as u64 * 4)
    }

    pub fn add_tokens(&mut self, seat: Seat, amount: i64) -> Result<(), Stop> {
        self.begin_effect("add_tokens")?;
        let (change, now) = add(self.tokens(seat), amount)?;
        self.state[seat].tokens = now;
        self.emit(|_| EventKind::Tokens { seat, change, now });
        Ok(())
    }

    pub fn add_domination(&mut self, seat: Seat, amount: i64) -> Result<(), Stop> {
        self.begin_effect("add_domination")?;
        let (change, now) = add(self.domination(seat), amount)?;
        self.state[seat].domination = now;
        self.emit(|_| EventKind::Domination { seat, change, now });
        Ok(())
    }

    pub fn add_points(&mut self, amount: i64) -> Result<(), Stop> {
        self.begin_effect("add_points")?;
        let (change, now) = add(self.points(), amount)?;
        let (Some(_), Some(call)) = (self.attack(), self.running.calls.last()) else {
            return Err(Stop::misuse("`add_points` needs an attack under way"));
        };
        let (holder, hook) = (call.holder, call.hook);
        self.set_points(now, |game| StepKind::Added(game.who(holder), hook));
        self.emit(|_| EventKind::Points { change, now });
        Ok(())
    }

    pub fn add_counter(&mut self, holder: Holder, name: &str, amount: i64) -> Result<(), Stop> {
        if self.takes_hold("add_counter", holder)? {
            self.charge(name.len() as u64 / 2)?;
            let (change, now) = add(self.counter(holder, name), amount)?;
            let name = text::folded(name);
            self.marks_mut(holder).set_counter(&name, now);
            self.emit(|game| {
                let name = text::one_line(&name).into_owned();
                EventKind::Counter { who: game.who(holder), name, change, now }
            });
        }
        Ok(())
    }

    pub fn boost(
        &mut self,
        unit: UnitId,
        stat: &str,
        amount: i64,
        until: &str,
    ) -> Result<(), Stop> {
        let stands = self.takes_hold("boost", Holder::Unit(unit))?;
        let stat = match &*text::folded(stat) {
            "defence" | "defense" => Stat::Defence,
            word => Stat::Icon(self.lib.rules.icon(word).ok_or_else(|| {
                let icons = self.lib.rules.icons.iter().map(String::as_str);
                Stop::misuse(text::unknown("stat", stat, icons.chain(["defence"])))
            })?),
        };
        let boost = Boost { stat, until: self.until(until)?, amount: bounded(amount)? };
        if stands {
            self.marks_mut(Holder::Unit(unit)).add_boost(boost);
            self.emit(|game| EventKind::Boosts(game.tag(unit), boost));
        }
        Ok(())
    }

    /// `holder` is a Unit or a Player.
    pub fn attach(&mut self, holder: Holder, ability: &str, until: &str) -> Result<(), Stop> {
        let stands = self.takes_hold("attach", holder)?;
        let kind = if let Holder::Unit(_) = holder { HolderKind::Unit } else { HolderKind::Player };
        self.charge(ability.len() as u64 + self.marks(holder).lent.len() as u64)?;
        let parsed = Ability::parse(ability, &self.lib.scripts, kind);
        let ability = parsed.map_err(|faults| Stop::misuse(faults.brief()))?;
        let until = self.until(until)?;
        if stands {
            self.emit(|game| EventKind::Attaches {
                who: game.who(holder),
                ability: ability.clone(),
                until,
            });
            // An edit may hand a card's number to another player's card.
            let source = match self.running_holder() {
                Holder::Card(card) => Holder::Player(self.card_owner(card)),
                holder => holder,
            };
            self.marks_mut(holder).lent.push(Loan { ability, source, until });
            self.retune(holder);
        }
        Ok(())
    }

    /// Takes back every loan of that ability. Printed and given abilities stay.
    pub fn detach(&mut self, holder: Holder, id: &str) -> Result<(), Stop> {
        let stands = self.takes_hold("detach", holder)?;
        let scripts = &self.lib.scripts;
        let script = scripts.find(&text::folded(id)).ok_or_else(|| {
            Stop::misuse(text::unknown("ability", id, scripts.list.iter().map(|each| &each.id)))
        })?;
        self.charge(self.marks(holder).lent.len() as u64)?;
        if stands && self.marks(holder).lent.iter().any(|loan| loan.ability.script == script) {
            self.marks_mut(holder).lent.retain(|loan| loan.ability.script != script);
            self.retune(holder);
            self.emit(|game| EventKind::Detaches(game.who(holder), script));
        }
        Ok(())
    }

    pub fn silence(&mut self, unit: UnitId, until: &str) -> Result<(), Stop> {
        let holder = Holder::Unit(unit);
        let stands = self.takes_hold("silence", holder)?;
        let until = self.until(until)?;
        if stands {
            let marks = self.marks_mut(holder);
            marks.silenced = marks.silenced.max(Some(until));
            self.retune(holder);
            self.emit(|game| EventKind::Silences(game.tag(unit), until));
        }
        Ok(())
    }

    pub fn roll(&mut self, sides: i64) -> Result<i64, Stop> {
        self.begin_effect("roll")?;
        if bounded(sides)? < 1 {
            return Err(Stop::misuse(format!("`roll` needs 1 side or more, not {sides}")));
        }
        let result = match self.state.pinned_rolls.pop_front() {
            Some(pinned) if pinned > sides => {
                let message =
                    format!("`set rolls` pinned {pinned}, but this die has {sides} sides");
                return Err(Stop::fault(message));
            }
            Some(pinned) => pinned,
            None => self.state.rolls.below(sides as usize) as i64 + 1,
        };
        self.running.attempt.seen.rolls.push(result);
        self.emit(|_| EventKind::Rolls { sides, result });
        Ok(result)
    }

    /// How often a modifier runs is no part of the rules, so each of its lines is reported once.
    pub fn log(&mut self, line: &str) -> Result<(), Stop> {
        if line.chars().count() > MAX_LOG {
            return Err(Stop::fault("a `log` line is longer than 1,000 characters"));
        }
        self.charge(20 + line.len() as u64 / 4)?;
        let line = text::one_line(line).into_owned();
        if !self.is_reading() {
            self.announce();
            self.emit(|_| EventKind::Log(line));
        } else if self.is_read() && self.notes.logged.insert(line.clone()) {
            self.report(0, EventKind::Log(line));
        }
        Ok(())
    }
}
