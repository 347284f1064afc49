//! `why UNIT`: its values, whether it can be destroyed, and what its abilities did.

use super::Why;
use super::steps::{is_ever_nonzero, is_modified};
use crate::content::{Hook, HookKind, IconId, Zone, text};
use crate::engine::{
    Answer, Fate, Holder, HookRef, Lookup, Outcome, PromptKind, Rejection, UnitId, Who,
};
use crate::table::failure::{Failure, rule_note};
use crate::table::history::{History, replay};
use crate::table::{board, refusal, wording};

impl Why<'_> {
    fn find(&self, word: &str) -> Result<UnitId, Failure> {
        let game = &self.game;
        if !game.knows_id(word) && game.library().scripts.find(word).is_some() {
            return Err(format!(
                "`{word}` is an ability: ask `why` of a Unit that has it, or try `help {word}`"
            )
            .into());
        }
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

    pub(super) fn unit(&mut self, word: &str) -> Result<(), Failure> {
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
            self.value(kind, "", |game| game.icons(unit, IconId(at as u16)), is_ever_nonzero)?;
        }
        if zone == Zone::Army {
            self.value("Worth", "as every Unit (rule 25)", |game| game.worth(unit), is_modified)?;
            self.value("Blocks", "as every Unit (rule 19)", |game| game.blocks(unit), is_modified)?;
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
            let is_set_up =
                self.history.moves() == 0 && declared.hook == Hook::OnDeploy && outcomes.is_empty();
            let told = if is_set_up {
                "did not fire: no ability works during set-up (rule 7)".to_owned()
            } else {
                fate(&outcomes, off)
            };
            self.say(4, told);
        }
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
