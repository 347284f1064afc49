//! `why`: the steps that the engine itself took, in words.

mod steps;
mod unit;

use std::fmt::Write;

use super::cards::hang;
use super::command::{Move, Query};
use super::failure::Failure;
use super::history::{History, Played};
use super::{View, answers, help, transcript, wording};
use crate::content::{Ties, text};
use crate::engine::{Attack, Game, Refusal, Seat};
use steps::{is_ever_nonzero, is_modified};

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

impl Why<'_> {
    fn say(&mut self, indent: usize, line: impl AsRef<str>) {
        hang(&mut self.out, &" ".repeat(indent), line.as_ref());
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
            let won = format!("{place} with {destruction} Destruction, +{prize} Domination");
            self.say(7, format!("round {round}: {won} (rule 27)"));
        }
        if other != 0 {
            self.say(7, format!("abilities and edits: {other:+} Domination"));
        }
        let title = format!("Destruction of {seat} this round");
        self.value(&title, &kills, |game| game.destruction(seat), is_ever_nonzero).map(drop)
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
            if is_modified(steps) {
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
                self.value("In reach", "by rule 17", |game| game.in_reach(seat), is_modified)?;
            }
            Some(Refusal::Front { unit, .. }) => {
                self.game = trial;
                self.value("Exposed", "", |game| game.exposed(unit), is_modified)?;
            }
            Some(Refusal::Points { unit, .. }) => {
                self.game = trial;
                self.value("Defence", "", |game| game.defence(unit), is_modified)?;
            }
            _ => {}
        }
        let _ = writeln!(self.out, "{}", refused.instead);
        Ok(())
    }
}
