//! What a report says in words, for a terminal and for a page. `names` are by entrant.

use super::figures::percent;
use crate::base::text::{and_list, count};
use crate::tools::lab::balance::{Matchup, Report, number};
use crate::tools::lab::insight::{ChoiceRow, Detail};

/// The most things that one sentence names.
const MOST: usize = 6;
/// A last round that is idle in this part of the games is worth a warning.
const OFTEN_IDLE: f64 = 0.4;

pub(super) const ABOUT_KILLS: &str = "Kills and deaths are means for one game. The Units of an \
    attack share each of its kills by their printed icons.";

fn some_of(all: Vec<String>) -> String {
    let more = (all.len() > MOST).then(|| format!("{} more", all.len() - MOST));
    and_list(all.into_iter().take(MOST).chain(more))
}

/// Both sides of one matchup.
pub(super) struct Meeting<'a> {
    pub matchup: &'a Matchup,
    pub sides: [(usize, &'a Detail); 2],
}

impl Report {
    /// What needs attention, the most pressing first.
    pub(super) fn findings(&self, names: &[String]) -> Vec<String> {
        let lopsided = (self.factions.len() > 2).then(|| self.lopsided_words(names));
        let idle = self.pace.as_ref().map(|pace| pace.settled_before_last_round);
        let idle = idle.filter(|&rate| rate >= OFTEN_IDLE).map(|rate| {
            format!("The winner is known before the last round in {} of games.", percent(rate))
        });
        [Some(self.headline(names)), lopsided, self.guesses(), idle].into_iter().flatten().collect()
    }

    /// Who is clearly above or below an equal share.
    fn headline(&self, names: &[String]) -> String {
        let fair = self.fair_share();
        let clear = |above: bool| {
            let clear = names.iter().zip(&self.factions).filter(|(_, row)| row.stands_out);
            let side = clear.filter(|(_, row)| (row.rate.win_rate > fair) == above);
            and_list(side.map(|(name, row)| format!("{name} ({})", percent(row.rate.win_rate))))
        };
        let named = if self.about_rivals().is_some() { "named " } else { "" };
        let fair = percent(fair);
        match (clear(true), clear(false)) {
            (above, below) if above.is_empty() && below.is_empty() => {
                format!("No {named}faction is clearly above or below an equal share of {fair}.")
            }
            (above, below) if below.is_empty() => {
                format!("Above an equal share of {fair}: {above}.")
            }
            (above, below) if above.is_empty() => {
                format!("Below an equal share of {fair}: {below}.")
            }
            (above, below) => {
                format!("Above an equal share of {fair}: {above}. Below it: {below}.")
            }
        }
    }

    /// Even win rates can hide uneven matchups, as in rock, paper, scissors.
    fn lopsided_words(&self, names: &[String]) -> String {
        let named = self.lopsided().into_iter().map(|matchup| {
            let (winner, loser) = (&names[matchup.pair.0], &names[matchup.pair.1]);
            format!("{winner} over {loser} ({})", percent(matchup.rate.win_rate))
        });
        let named: Vec<String> = named.collect();
        match named.len() {
            0 => "No matchup is clearly lopsided.".to_owned(),
            1 => format!("A lopsided matchup: {}.", some_of(named)),
            _ => format!("Lopsided matchups: {}.", some_of(named)),
        }
    }

    fn guesses(&self) -> Option<String> {
        let rows = self.choices.iter().filter(|row| row.better_bot.is_some());
        let better = rows.clone().next()?.better_bot.as_ref()?;
        let mut sources: Vec<String> = rows.map(ChoiceRow::source).collect();
        sources.sort();
        sources.dedup();
        Some(format!(
            "The bot cannot tell apart the options of {}, so the win rates rest partly on chance. \
             The {better} bot can: try --bot {better} with fewer --games.",
            some_of(sources)
        ))
    }

    pub(super) fn pace_words(&self) -> Option<String> {
        let pace = self.pace.as_ref()?;
        let first = match pace.games < self.games {
            true => format!("In the first {} games, the", number(pace.games)),
            false => "The".to_owned(),
        };
        Some(format!(
            "{first} mean winning margin is {:.1} points. {} of games are drawn, {} are comebacks \
             from behind at half-way, and in {} the last round cannot change the winner.",
            pace.mean_margin,
            percent(pace.draws),
            percent(pace.comebacks),
            percent(pace.settled_before_last_round),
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
    pub fn title(&self, names: &[String]) -> String {
        let [one, other] = self.sides.map(|(at, _)| &names[at]);
        format!("{one} against {other}: {}", percent(self.matchup.rate.win_rate))
    }
}

impl Detail {
    /// It follows the faction's name.
    pub(super) fn words(&self) -> String {
        let counters = self.counters.iter().map(|(name, mean)| format!("{mean:.1} {name}"));
        let counters = Some(some_of(counters.collect())).filter(|it| !it.is_empty());
        format!(
            "first in {} of rounds, {:.1} points unspent a game{}.",
            percent(self.goes_first),
            self.unspent_points,
            counters.map(|it| format!(", ends with {it}")).unwrap_or_default()
        )
    }

    /// An id, its kills and its deaths, for at most so many Units, and then any other kills.
    pub(super) fn cells(&self, most: usize) -> Vec<[String; 3]> {
        let units = self.units.iter().take(most);
        let units = units
            .map(|it| [it.id.clone(), format!("{:.2}", it.kills), format!("{:.2}", it.deaths)]);
        let other =
            ["(abilities, bonus)".to_owned(), format!("{:.2}", self.other_kills), "-".to_owned()];
        units.chain((self.other_kills >= 0.005).then_some(other)).collect()
    }
}

impl ChoiceRow {
    pub(super) fn source(&self) -> String {
        match &self.question {
            Some(question) if self.id.is_empty() => format!("\"{question}\""),
            _ => self.id.clone(),
        }
    }

    /// What was asked and what was taken, with at most so many options.
    pub(super) fn words(&self, most: usize) -> String {
        let Some(question) = &self.question else {
            let rate = self.options.first().map_or(0.0, |it| it.rate);
            return format!(
                "Used in {} of the {} turns with it on offer.",
                percent(rate),
                number(self.asked)
            );
        };
        let options =
            self.options.iter().take(most).map(|it| format!("{} {}", it.option, percent(it.rate)));
        let more =
            (self.options.len() > most).then(|| format!("{} more", self.options.len() - most));
        let options = options.chain(more).collect::<Vec<_>>().join(", ");
        format!(
            "\"{question}\" Asked {}; taken when on offer: {options}.",
            count(self.asked, "time")
        )
    }

    pub(super) fn doubt(&self) -> Option<String> {
        self.better_bot.as_ref().map(|bot| format!("The bot cannot tell these apart; {bot} can."))
    }
}
