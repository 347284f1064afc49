//! The sums as means and rates. Their fields are in the JSON report.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::sums::{Asked, Insight, KILL};
use crate::base::stats::ENOUGH;
use crate::bots::Bot;

/// A bot that has no reason at this part of the prompts is taken to have none.
const MOSTLY: f64 = 0.75;

#[derive(Serialize)]
pub(crate) struct Pace {
    pub games: u64,
    /// The winner's score, less the next best.
    pub mean_margin: f64,
    pub draws: f64,
    pub comebacks: f64,
    pub settled_before_last_round: f64,
}

/// One side of a matchup, in means for one game.
#[derive(Serialize)]
pub(crate) struct Detail {
    pub games: u64,
    /// The part of the rounds in which its turn came before the rival's.
    pub goes_first: f64,
    pub unspent_points: f64,
    /// Those that kill most are first.
    pub units: Vec<UnitRow>,
    /// By an ability, or by an attack with no printed icons.
    pub other_kills: f64,
    pub counters: BTreeMap<String, f64>,
}

#[derive(Serialize)]
pub(crate) struct UnitRow {
    pub id: String,
    pub kills: f64,
    pub deaths: f64,
}

#[derive(Serialize)]
pub(crate) struct ChoiceRow {
    pub faction: String,
    /// The script or card that asks. Empty for a replacement.
    pub id: String,
    /// `None` for a power.
    pub question: Option<String>,
    pub asked: u64,
    /// Those that are taken most are first.
    pub options: Vec<OptionRow>,
    /// The part of the prompts at which the bot saw no difference. `None` if that is not known.
    pub tied: Option<f64>,
    /// A bot that can tell the options apart, if this one cannot.
    pub better_bot: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct OptionRow {
    pub option: String,
    pub offered: u64,
    pub taken: u64,
    pub rate: f64,
}

fn per(sum: u64, count: u64) -> f64 {
    sum as f64 / count.max(1) as f64
}

impl Insight {
    /// `None` for the shards of a release that watched no game.
    pub fn pace(&self) -> Option<Pace> {
        let games = self.games;
        (games > 0).then(|| Pace {
            games,
            mean_margin: per(self.margins, games),
            draws: per(self.draws, games),
            comebacks: per(self.comebacks, games),
            settled_before_last_round: per(self.settled_early, games),
        })
    }

    pub fn detail(&self, entrant: usize, rival: usize) -> Option<Detail> {
        let met = self.meetings.get(&entrant)?.get(&rival)?;
        let mean = |sum: Option<&u64>| per(sum.map_or(0, |&sum| sum), met.games);
        let ids: BTreeSet<&String> = met.kills.keys().chain(met.deaths.keys()).collect();
        let row = |id: &String| UnitRow {
            id: id.clone(),
            kills: mean(met.kills.get(id)) / KILL as f64,
            deaths: mean(met.deaths.get(id)),
        };
        let mut units: Vec<UnitRow> = ids.into_iter().map(row).collect();
        units.sort_by(|a, b| b.kills.total_cmp(&a.kills));
        Some(Detail {
            games: met.games,
            goes_first: per(met.rounds_first, met.rounds),
            unspent_points: per(met.unspent, met.games),
            units,
            other_kills: per(met.other_kills, met.games),
            counters: met
                .counters
                .iter()
                .map(|(name, sum)| (name.clone(), mean(Some(sum))))
                .collect(),
        })
    }

    /// Those of one entrant, which has that label and that bot.
    pub fn choices(&self, entrant: usize, label: &str, bot: &str) -> Vec<ChoiceRow> {
        let row = |id: &String, question: &String, asked: &Asked| {
            let tied = match bot.parse() {
                Ok(Bot::Random) => Some(1.0),
                _ => (asked.weighed >= ENOUGH).then(|| per(asked.tied, asked.weighed)),
            };
            ChoiceRow {
                faction: label.to_owned(),
                id: id.clone(),
                question: Some(question.clone()).filter(|it| !it.is_empty()),
                asked: asked.times,
                options: options(asked),
                tied,
                better_bot: tied.filter(|&tied| tied >= MOSTLY).map(|_| Bot::SEARCH.to_string()),
            }
        };
        let sources = self.choices.get(&entrant).into_iter().flatten();
        sources
            .flat_map(|(id, all)| all.iter().map(|(question, asked)| row(id, question, asked)))
            .collect()
    }
}

fn options(asked: &Asked) -> Vec<OptionRow> {
    let rows = asked.offered.iter().map(|(option, &offered)| {
        let taken = asked.taken.get(option).map_or(0, |&taken| taken);
        OptionRow { option: option.clone(), offered, taken, rate: per(taken, offered) }
    });
    let mut rows: Vec<OptionRow> = rows.collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.taken));
    rows
}
