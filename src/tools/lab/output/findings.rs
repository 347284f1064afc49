//! What a report says in words, for a terminal and for a page. `names` are by entrant.

use crate::language::say;
use crate::tools::lab::balance::{Matchup, Report};
use crate::tools::lab::insight::{ChoiceRow, Detail};
use crate::tools::lab::wording::Wording;

/// The most things that one sentence names.
const MOST: usize = 6;
/// A last round that is idle in this part of the games is worth a warning.
const OFTEN_IDLE: f64 = 0.5;
/// Fewer games say too little of that.
const ENOUGH_GAMES: u64 = 50;

fn some_of(all: Vec<String>, w: Wording<'_>) -> String {
    let more = (all.len() > MOST).then(|| say!(w, "lab-more", n = all.len() - MOST));
    w.and_list(all.into_iter().take(MOST).chain(more))
}

/// Both sides of one matchup.
pub(super) struct Meeting<'a> {
    pub matchup: &'a Matchup,
    pub sides: [(usize, &'a Detail); 2],
}

impl Report {
    /// What needs attention, the most pressing first.
    pub(super) fn findings(&self, names: &[String], w: Wording<'_>) -> Vec<String> {
        let lopsided = (self.factions.len() > 2).then(|| self.lopsided_words(names, w));
        let idle = self.pace.as_ref().filter(|pace| pace.games >= ENOUGH_GAMES);
        let idle = idle.map(|pace| pace.settled_before_last_round);
        let idle = idle
            .filter(|&rate| rate >= OFTEN_IDLE)
            .map(|rate| say!(w, "lab-idle", rate = w.percent(rate)));
        [Some(self.headline(names, w)), lopsided, self.guesses(w), idle]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Who is clearly above or below an equal share.
    fn headline(&self, names: &[String], w: Wording<'_>) -> String {
        let fair = self.fair_share();
        let clear = |above: bool| {
            let clear = names.iter().zip(&self.factions).filter(|(_, row)| row.stands_out);
            let side = clear.filter(|(_, row)| (row.rate.win_rate > fair) == above);
            w.and_list(side.map(|(name, row)| format!("{name} ({})", w.percent(row.rate.win_rate))))
        };
        let (above, below) = (clear(true), clear(false));
        let id = match (above.is_empty(), below.is_empty()) {
            (true, true) => "lab-even",
            (false, true) => "lab-above",
            (true, false) => "lab-below",
            (false, false) => "lab-above-below",
        };
        let rivals = if self.about_rivals(w).is_some() { "some" } else { "none" };
        say!(w, id, fair = w.percent(fair), above = above, below = below, rivals = rivals)
    }

    /// Even win rates can hide uneven matchups, as in rock, paper, scissors.
    fn lopsided_words(&self, names: &[String], w: Wording<'_>) -> String {
        let named = self.lopsided().into_iter().map(|matchup| {
            let (winner, loser) = (&names[matchup.pair.0], &names[matchup.pair.1]);
            say!(
                w,
                "lab-over",
                one = winner,
                other = loser,
                rate = w.percent(matchup.rate.win_rate)
            )
        });
        let named: Vec<String> = named.collect();
        match named.len() {
            0 => say!(w, "lab-none-lopsided"),
            n => say!(w, "lab-lopsided", n = n, list = some_of(named, w)),
        }
    }

    fn guesses(&self, w: Wording<'_>) -> Option<String> {
        let rows = self.choices.iter().filter(|row| row.better_bot.is_some());
        let better = rows.clone().next()?.better_bot.as_ref()?;
        let mut sources: Vec<String> = rows.map(|row| row.source(w)).collect();
        sources.sort();
        sources.dedup();
        Some(say!(w, "lab-guesses", list = some_of(sources, w), bot = better))
    }

    pub(super) fn pace_words(&self, w: Wording<'_>) -> Option<String> {
        let pace = self.pace.as_ref()?;
        let id = if pace.games < self.games { "lab-margin-first" } else { "lab-margin" };
        let margin =
            say!(w, id, count = w.number(pace.games), points = w.fixed(pace.mean_margin, 1));
        let [draws, comebacks, idle] =
            [pace.draws, pace.comebacks, pace.settled_before_last_round].map(|it| w.percent(it));
        Some(format!(
            "{margin} {}",
            say!(w, "lab-pace", draws = draws, comebacks = comebacks, idle = idle)
        ))
    }

    /// Each pair that was watched, from the stronger side, the most uneven first.
    pub(super) fn meetings(&self) -> Vec<Meeting<'_>> {
        let all = self.matchups.iter().filter_map(|matchup| {
            let (row, column) = matchup.pair;
            let other = self.matchup(column, row)?;
            let is_stronger = (matchup.rate.win_rate, column) > (other.rate.win_rate, row);
            let sides = [(row, matchup.why.as_ref()?), (column, other.why.as_ref()?)];
            is_stronger.then_some(Meeting { matchup, sides })
        });
        let mut all: Vec<Meeting<'_>> = all.collect();
        all.sort_by(|a, b| b.matchup.rate.win_rate.total_cmp(&a.matchup.rate.win_rate));
        all
    }
}

impl Meeting<'_> {
    pub fn title(&self, names: &[String], w: Wording<'_>) -> String {
        let [one, other] = self.sides.map(|(at, _)| &names[at]);
        let pair = say!(w, "lab-against", one = one, other = other);
        say!(w, "labelled", label = pair, text = w.percent(self.matchup.rate.win_rate))
    }
}

impl Detail {
    /// It follows the faction's name.
    pub(super) fn words(&self, w: Wording<'_>) -> String {
        let counters = self.counters.iter();
        let counters =
            counters.map(|(name, mean)| format!("{} {}", w.fixed(*mean, 1), w.language.word(name)));
        let id = if self.counters.is_empty() { "lab-detail" } else { "lab-detail-counters" };
        let (rate, points) = (w.percent(self.goes_first), w.fixed(self.unspent_points, 1));
        say!(w, id, rate = rate, points = points, list = some_of(counters.collect(), w))
    }

    /// A Unit of `faction`, its kills and its deaths, for at most so many, and then any other kills.
    pub(super) fn cells(&self, faction: &str, most: usize, w: Wording<'_>) -> Vec<[String; 3]> {
        let name = |id| w.unit(faction, id).unwrap_or_else(|| w.phrase(id));
        let units = self.units.iter().take(most);
        let units = units.map(|it| [name(&it.id), w.fixed(it.kills, 2), w.fixed(it.deaths, 2)]);
        let other = [say!(w, "lab-other-kills"), w.fixed(self.other_kills, 2), "-".to_owned()];
        units.chain((self.other_kills >= 0.005).then_some(other)).collect()
    }
}

impl ChoiceRow {
    pub(super) fn source(&self, w: Wording<'_>) -> String {
        match &self.question {
            Some(question) if self.id.is_empty() => say!(w, "quoted", text = w.phrase(question)),
            _ => w.ability(&self.id),
        }
    }

    /// What was asked and what was taken, with at most so many options.
    pub(super) fn words(&self, most: usize, w: Wording<'_>) -> String {
        let Some(question) = &self.question else {
            let rate = self.options.first().map_or(0.0, |it| it.rate);
            return say!(w, "lab-used", rate = w.percent(rate), count = w.number(self.asked));
        };
        let options = self.options.iter().take(most);
        let options =
            options.map(|it| format!("{} ({})", w.phrase(&it.option), w.percent(it.rate)));
        let more =
            (self.options.len() > most).then(|| say!(w, "lab-more", n = self.options.len() - most));
        let options = options.chain(more).collect::<Vec<_>>().join(", ");
        say!(w, "lab-asked", text = w.phrase(question), n = self.asked, list = options)
    }

    pub(super) fn doubt(&self, w: Wording<'_>) -> Option<String> {
        self.better_bot.as_ref().map(|bot| say!(w, "lab-doubt", bot = bot))
    }
}
