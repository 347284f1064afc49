//! `why`: the steps that the engine itself took, in words.

use std::fmt::Write;

use super::cards::hang;
use super::command::{Move, Query};
use super::failure::{Failure, rule_note};
use super::history::{History, Played, replay};
use super::{View, answers, board, help, refusal, transcript, wording};
use crate::content::{HookKind, IconId, Ties, Zone, text};
use crate::engine::{
    Answer, Attack, Fate, Game, Holder, HookRef, Lookup, Outcome, PromptKind, Refusal, Rejection,
    Seat, Step, StepKind, Stop, UnitId, Value, Who,
};

pub(super) fn explain(history: &History, view: View, query: &Query) -> Result<String, Failure> {
    let mut why = Why { history, game: history.game.clone(), view, out: String::new() };
    why.game.inspect(|_| ());
    match query {
        Query::Unit(word) => why.unit(word)?,
        Query::Points => why.points(),
        Query::Score(Some(seat)) => why.score(answers::seated(&why.game, *seat)?)?,
        Query::Score(None) => why.game.seats().try_for_each(|seat| why.score(seat))?,
        Query::Order => why.order(),
        Query::Move(line, played) => why.command(line, played)?,
    }
    Ok(why.out)
}

struct Why<'a> {
    history: &'a History,
    /// A copy, so that nothing here can change the game.
    game: Game,
    view: View,
    out: String,
}

fn shown(value: Value) -> String {
    match value {
        Value::Int(number) => number.to_string(),
        Value::Bool(true) => "yes".to_owned(),
        _ => "no".to_owned(),
    }
}

impl Why<'_> {
    fn say(&mut self, indent: usize, line: impl AsRef<str>) {
        hang(&mut self.out, &" ".repeat(indent), line.as_ref());
    }

    /// "shield 2 of p1's wall, scripts/shield.rhai:4".
    fn credit(&self, name: &str, who: Who, hook: HookRef) -> String {
        if wording::keeper(who).is_some_and(|keeper| !self.view.sees(keeper)) {
            return "a hidden card".to_owned();
        }
        let place = &self.game.library()[hook.script].functions[hook.function].place;
        format!("{name} of {}, {place}", self.game.describe(who))
    }

    /// `start` says what the rules start from.
    fn steps(&mut self, indent: usize, steps: &[Step], start: &str) {
        let mut before = Value::Int(0);
        for step in steps {
            let added = match (before, step.value) {
                (Value::Int(a), Value::Int(b)) => format!("{:+}", b.saturating_sub(a)),
                (a, b) => if a == b { "same" } else { "changed" }.to_owned(),
            };
            let lib = self.game.library().clone();
            let what = match &step.kind {
                StepKind::Icons(_, _, inner) if inner.iter().all(|s| s.value == Value::Int(0)) => {
                    continue;
                }
                StepKind::Printed => "printed".to_owned(),
                StepKind::Start => start.to_owned(),
                StepKind::Given => "given by the ability that started the attack".to_owned(),
                StepKind::LastStood => "as it last stood".to_owned(),
                StepKind::Boost(boost) => {
                    format!("{added}, a boost {}", wording::span(boost.until))
                }
                StepKind::Hook(who, hook, ability) => {
                    format!("{added}, {}", self.credit(&ability.spell(&lib.scripts), *who, *hook))
                }
                StepKind::Floor => "the least that it can be".to_owned(),
                StepKind::Cover(None) => "no Unit in a nearer line blocks (rule 19)".to_owned(),
                StepKind::Cover(Some(unit)) => {
                    let line = self.game.line(unit.id);
                    format!("{} blocks from line {line} (rule 19)", self.game.unit_name(*unit))
                }
                StepKind::Icons(unit, kind, _) => {
                    format!("{added}, {} of {} {}", lib[*kind], self.game.unit_name(*unit), unit.id)
                }
                StepKind::Bonus => format!("{added}, the action's bonus"),
                StepKind::Added(who, hook) => {
                    format!("{added}, {}", self.credit(&lib[hook.script].id, *who, *hook))
                }
                StepKind::Paid(unit) => {
                    format!("{added}, spent on {}", self.game.describe(Who::Unit(*unit)))
                }
            };
            hang(&mut self.out, &format!("{:indent$}{:>3}  ", "", shown(step.value)), &what);
            if let StepKind::Icons(_, _, inner) = &step.kind
                && inner.len() > 1
            {
                self.steps(indent + 5, inner, "");
            }
            before = step.value;
        }
    }

    /// Reads a value, and shows its steps under a title, if `worth_showing` says so.
    fn value<T: Copy + std::fmt::Display>(
        &mut self,
        title: &str,
        start: &str,
        read: impl FnOnce(&mut Game) -> Result<T, Stop>,
        worth_showing: impl FnOnce(&[Step]) -> bool,
    ) -> Result<T, Failure> {
        let (value, steps) = self.game.explained(read)?;
        if worth_showing(&steps) {
            let last = steps.last().map_or_else(|| value.to_string(), |step| shown(step.value));
            self.say(0, format!("{title}: {last}"));
            self.steps(2, &steps, start);
        }
        Ok(value)
    }

    fn find(&self, word: &str) -> Result<UnitId, Failure> {
        let game = &self.game;
        let generals: Vec<UnitId> =
            game.seats().flat_map(|seat| game.generals(seat)).copied().collect();
        let mut found = game.any_unit(word);
        for units in [game.destroyed(), game.hill(), &generals] {
            if let Err(Lookup::Absent(_)) = found {
                found = game.find_unit(word, units.iter().copied(), "on the table");
            }
        }
        board::visible(game, self.view, found?)
    }

    fn unit(&mut self, word: &str) -> Result<(), Failure> {
        let unit = self.find(word)?;
        let (game, zone) = (&self.game, self.game.zone(unit));
        let place = match zone {
            Zone::Army => format!("in line {}", game.line(unit)),
            _ => wording::within(zone),
        };
        let printed = game.unit(unit).face.place.as_ref().map(|at| format!(", printed at {at}"));
        let name = game.describe(Who::Unit(game.tag(unit)));
        self.say(0, format!("{name} {unit}, {place}{}", printed.unwrap_or_default()));
        let against = self.game.attack().map(|attack| self.game.library()[attack.kind].id.clone());
        let title =
            against.map_or("Defence".to_owned(), |kind| format!("Defence against this {kind}"));
        let defence = self.value(&title, "", |game| game.defence(unit), |_| true)?;
        for (at, kind) in self.game.library().rules.icons.clone().iter().enumerate() {
            let ever = |steps: &[Step]| steps.iter().any(|step| step.value != Value::Int(0));
            self.value(kind, "", |game| game.icons(unit, IconId(at as u16)), ever)?;
        }
        if zone == Zone::Army {
            let modified = |steps: &[Step]| steps.len() > 1;
            self.value("Worth", "as every Unit (rule 25)", |game| game.worth(unit), modified)?;
            self.value("Blocks", "as every Unit (rule 19)", |game| game.blocks(unit), modified)?;
            let exposed = self.value("Exposed", "", |game| game.exposed(unit), |_| true)?;
            let verdict = self.verdict(unit, exposed, defence)?;
            self.say(0, format!("Can be destroyed now: {verdict}"));
        } else {
            self.say(0, "Can be destroyed now: no, it is in no army");
        }
        self.abilities(unit)
    }

    fn verdict(&mut self, unit: UnitId, exposed: bool, defence: i64) -> Result<String, Failure> {
        let price = text::count(defence, "point");
        if self.game.prompt().is_none_or(|prompt| prompt.kind != PromptKind::Kill) {
            let then =
                if exposed { format!("it would cost {price}") } else { "it is not exposed".into() };
            return Ok(format!("no, nobody is choosing a kill; {then}"));
        }
        match self.game.check(Answer::Kill(unit)) {
            Ok(()) => Ok(format!("yes, for {price} of {}", self.game.points())),
            Err(Rejection::Fault(fault)) => Err(Failure::Fault(fault)),
            Err(Rejection::Refused(refusal)) => {
                let (_, rule, why) = refusal::grounds(&self.game, refusal);
                Ok(format!("no, {why}{}", rule_note(rule)))
            }
        }
    }

    /// What became of a Unit's hooks, seen by playing the last command again.
    fn fates(&self, unit: UnitId) -> Result<Vec<Fate>, Failure> {
        let mut game = self.history.position(self.history.moves().saturating_sub(1))?;
        game.watch(unit);
        if self.history.moves() == 0 {
            History::deal(&self.history.setup, &mut game)?;
        } else {
            for played in &self.history.last().played {
                replay(&mut game, &played.line)?;
            }
        }
        Ok(game.fates().to_vec())
    }

    fn abilities(&mut self, unit: UnitId) -> Result<(), Failure> {
        let (game, holder) = (self.game.clone(), Holder::Unit(unit));
        let lib = game.library();
        let fates = self.fates(unit)?;
        let mut triggers: Vec<(HookRef, Option<Outcome>)> = Vec::new();
        for (ability, lender) in game.abilities_of(holder) {
            let off = game.why_off(holder, ability, lender.is_some());
            let lent =
                lender.map(|lender| format!(", lent by {}", game.describe(game.who(lender))));
            let state = off.map(|off| format!(", off: {}", reason(off))).unwrap_or_default();
            let (name, says) = (ability.spell(&lib.scripts), ability.card_text(&lib.scripts));
            let lent = lent.filter(|_| self.view.sees(None)).unwrap_or_default();
            self.say(0, format!("Ability {name}{lent}{state}"));
            self.say(2, text::one_line(&says));
            let hooks = 0..lib[ability.script].functions.len();
            triggers
                .extend(hooks.map(|function| (HookRef { script: ability.script, function }, off)));
        }
        triggers.extend(fates.iter().map(|fate| (fate.hook, None)));
        let mut listed = Vec::new();
        for (hook, off) in triggers {
            let declared = &lib[hook.script].functions[hook.function];
            if declared.hook.kind() == HookKind::Modifier || listed.contains(&hook) {
                continue;
            }
            if listed.is_empty() {
                let command =
                    if self.view.sees(None) { &*self.history.last().command } else { "…" };
                self.say(0, format!("Triggers, in the last command ({command}):"));
            }
            listed.push(hook);
            let outcomes: Vec<Outcome> =
                fates.iter().filter(|f| f.hook == hook).map(|f| f.outcome).collect();
            let name = wording::function(&game, hook);
            self.say(2, format!("{name} of {}, {}", lib[hook.script].id, declared.place));
            self.say(4, fate(&outcomes, off));
        }
        Ok(())
    }

    fn points(&mut self) {
        let ended = self.history.played().rev().find_map(|played| played.attack.as_deref());
        let (attack, state): (Attack, _) = match (self.game.attack(), ended) {
            (Some(attack), _) => (attack.clone(), "left"),
            (None, Some(attack)) => {
                self.say(0, "No attack is under way. This was the last:");
                (attack.clone(), "unspent")
            }
            (None, None) => return self.say(0, "No attack is under way, and none has been made."),
        };
        let kind = &self.game.library()[attack.kind].id;
        let points = text::count(attack.points, "point");
        self.say(0, format!("{kind} by {} (rule 15): {points} {state}", attack.attacker));
        let start = self.out.len();
        self.steps(2, &attack.steps(), "");
        if self.out.len() == start {
            self.say(2, "no Unit has an icon that counts");
        }
    }

    fn score(&mut self, seat: Seat) -> Result<(), Failure> {
        let game = &self.game;
        let each = game.library().rules.token_value;
        let tokens = text::count(game.tokens(seat), "token");
        let start =
            format!("{} Domination, and {tokens} at {each} each (rule 32)", game.domination(seat));
        let rounds: Vec<_> =
            game.standings().iter().filter(|row| row.seat == seat).copied().collect();
        let kills = format!("from {} (rule 25)", text::count(game.kills(seat).len(), "kill"));
        self.value(&format!("Score of {seat}"), &start, |game| game.score(seat), |_| true)?;
        let mut other = self.game.domination(seat);
        for row in rounds {
            other = other.saturating_sub(row.prize);
            let (round, place) = (row.round, wording::ordinal(row.place));
            let (destruction, prize) = (row.destruction, row.prize);
            self.say(7, format!("round {round}: {place} with {destruction} Destruction, +{prize} Domination (rule 27)"));
        }
        if other != 0 {
            self.say(7, format!("abilities and edits: {other:+} Domination"));
        }
        let ever = |steps: &[Step]| steps.iter().any(|step| step.value != Value::Int(0));
        let title = format!("Destruction of {seat} this round");
        self.value(&title, &kills, |game| game.destruction(seat), ever).map(drop)
    }

    fn order(&mut self) {
        let game = self.game.clone();
        if game.order().is_empty() {
            return self
                .say(0, "There is no turn order until this round's cards are revealed (rule 9).");
        }
        self.say(0, "Turns go from the lowest initiative to the highest (rule 10).");
        let mut before = None;
        for (turn, &seat) in game.order().iter().enumerate() {
            let place = wording::ordinal(turn + 1);
            let Some(((initiative, steps), card)) = game.initiative(seat).zip(game.played(seat))
            else {
                self.say(0, format!("{place}: {seat}, with no card, so by seat (rule 11)"));
                continue;
            };
            let tied = before.replace(initiative) == Some(initiative);
            let tie = if tied { "; on a tie the lower seat goes first (rule 11)" } else { "" };
            let card = &game.card(card).id;
            self.say(0, format!("{place}: {seat}, with {card} at initiative {initiative}{tie}"));
            if steps.len() > 1 {
                self.steps(2, steps, "");
            }
        }
        if game.library().rules.ties == Ties::Initiative {
            self.say(0, "The earlier player also wins a tie for Destruction (rule 28).");
        }
    }

    fn command(&mut self, line: &str, played: &Move) -> Result<(), Failure> {
        let mut trial = self.game.clone();
        let refused = match answers::apply(&mut trial, played) {
            Err(Failure::Refused(refused)) => refused,
            Err(failure) => return Err(failure),
            // What it would do could turn a hidden card over.
            Ok(()) if !self.view.sees(None) => {
                self.say(0, format!("`{line}` is allowed."));
                return Ok(());
            }
            Ok(()) => {
                let events = Played::new(&mut trial, String::new()).events;
                let then =
                    if events.is_empty() { "It causes no event." } else { "This would happen:" };
                self.say(0, format!("`{line}` is allowed. {then}"));
                self.out += &transcript::chronicle(&events, self.view);
                return Ok(());
            }
        };
        let _ =
            writeln!(self.out, "{}\nThe reason is `{}`.", refused.message, refused.reason.name());
        if let Some(rule) = refused.rule.and_then(|rule| help::rule(rule.into())) {
            self.out += &rule;
        }
        match refused.refusal {
            Some(Refusal::Reach(seat)) if trial.attack().is_some_and(|a| a.attacker != seat) => {
                self.game = trial;
                let modified = |steps: &[Step]| steps.len() > 1;
                self.value("In reach", "by rule 17", |game| game.in_reach(seat), modified)?;
            }
            Some(Refusal::Front { unit, .. }) => {
                self.game = trial;
                self.value("Exposed", "", |game| game.exposed(unit), |steps| steps.len() > 1)?;
            }
            Some(Refusal::Points { unit, .. }) => {
                self.game = trial;
                self.value("Defence", "", |game| game.defence(unit), |steps| steps.len() > 1)?;
            }
            _ => {}
        }
        let _ = writeln!(self.out, "{}", refused.instead);
        Ok(())
    }
}

fn reason(outcome: Outcome) -> String {
    match outcome {
        Outcome::Acted => "fired".to_owned(),
        Outcome::DidNothing => "fired, and chose to do nothing".to_owned(),
        Outcome::Asking => "fired, and asked a question".to_owned(),
        Outcome::Dropped => "dropped: it was queued, but the Unit changed zone first".to_owned(),
        Outcome::Silenced => "silenced".to_owned(),
        Outcome::WrongZone(zone) => {
            format!("wrong zone, as the Unit is {}", wording::within(zone))
        }
    }
}

/// `off` is why the ability is off now.
fn fate(outcomes: &[Outcome], off: Option<Outcome>) -> String {
    if outcomes.is_empty() {
        let also = off.map(|off| format!("; it is also off now: {}", reason(off)));
        return format!("did not fire: its event did not happen{}", also.unwrap_or_default());
    }
    let mut kinds: Vec<(Outcome, usize)> = Vec::new();
    for &outcome in outcomes {
        match kinds.iter_mut().find(|(kind, _)| *kind == outcome) {
            Some((_, times)) => *times += 1,
            None => kinds.push((outcome, 1)),
        }
    }
    let told = kinds.into_iter().map(|(outcome, times)| {
        let off = matches!(outcome, Outcome::Silenced | Outcome::WrongZone(_));
        let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
        format!("{}{}{times}", if off { "did not fire: " } else { "" }, reason(outcome))
    });
    told.collect::<Vec<_>>().join("; ")
}
