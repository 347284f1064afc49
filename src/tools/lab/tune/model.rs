//! Which set of edits is worth playing next. Steps are taken to add up, in log-odds.

use super::knobs::{Edits, Knob};

pub(super) const MAX_EDITS: usize = 4;
/// Of one knob, and of all, from where the steps were measured.
const MAX_STEPS_OF_ONE: i64 = 3;
const MAX_STEPS: i64 = 6;

/// What a set of edits costs: for each edit, for its size, for each point by which the win rate
/// misses the target, for each point beyond [`NEAR`], and for each by which a matchup is uneven.
const EDIT: f64 = 1.0;
const SIZE: f64 = 0.5;
const MISS: f64 = 0.3;
const WIDE_MISS: f64 = 2.5;
const NEAR: f64 = 0.8;
const UNEVEN: f64 = 0.15;

pub(super) fn log_odds(rate: f64) -> f64 {
    let rate = rate.clamp(0.002, 0.998);
    libm::log(rate / (1.0 - rate))
}

/// One step of one knob, as it was measured.
pub(super) struct Step {
    pub knob: usize,
    pub by: i64,
    /// In log-odds, with its variance.
    pub effect: f64,
    pub variance: f64,
    /// On the rate against each rival.
    pub matchups: Vec<f64>,
}

/// How many times each of the steps is taken.
pub(super) type Recipe = Vec<i64>;

/// A recipe that has been played.
pub(super) struct Measured {
    pub recipe: Recipe,
    pub win_rate: f64,
    pub games: usize,
}

pub(super) struct Model<'a> {
    pub knobs: &'a [Knob],
    pub target: f64,
    /// A miss that the games of a close look cannot tell from none.
    pub blur: f64,
    /// Where the steps were measured from, and its rate against each rival.
    pub start: Edits,
    pub matchups: Vec<f64>,
    pub steps: Vec<Step>,
}

impl Model<'_> {
    pub fn edits(&self, recipe: &Recipe) -> Edits {
        let mut edits = self.start.clone();
        for (step, &times) in self.steps.iter().zip(recipe).filter(|(_, times)| **times > 0) {
            *edits.entry(step.knob).or_insert(self.knobs[step.knob].from) += step.by * times;
        }
        edits.retain(|&knob, to| *to != self.knobs[knob].from);
        edits
    }

    /// Every recipe that stays within the limits, with what it costs before any miss.
    pub fn recipes(&self) -> Vec<(Recipe, f64)> {
        let mut all: Vec<Recipe> = vec![vec![0; self.steps.len()]];
        for (at, step) in self.steps.iter().enumerate() {
            for index in 0..all.len() {
                let taken = || self.steps.iter().zip(&all[index]).filter(|(_, times)| **times > 0);
                if taken().count() == MAX_EDITS || taken().any(|(other, _)| other.knob == step.knob)
                {
                    continue;
                }
                for times in 1..=MAX_STEPS_OF_ONE.min(MAX_STEPS - all[index].iter().sum::<i64>()) {
                    let mut recipe = all[index].clone();
                    recipe[at] = times;
                    all.push(recipe);
                }
            }
        }
        let priced = all.into_iter().filter_map(|recipe| {
            let edits = self.edits(&recipe);
            let is_sound = |(&knob, &to): (&usize, &i64)| to >= self.knobs[knob].least;
            let price = self.price(&recipe);
            (edits.len() <= MAX_EDITS && edits.iter().all(is_sound)).then_some((recipe, price))
        });
        priced.collect()
    }

    /// For its edits, and for the matchups that it would leave uneven.
    pub fn price(&self, recipe: &Recipe) -> f64 {
        let edits = self.edits(recipe);
        let edits: f64 = edits.iter().map(|(&at, &to)| EDIT + SIZE * self.knobs[at].size(to)).sum();
        let mut rates = self.matchups.clone();
        for (step, &times) in self.steps.iter().zip(recipe).filter(|(_, times)| **times > 0) {
            rates
                .iter_mut()
                .zip(&step.matchups)
                .for_each(|(rate, more)| *rate += more * times as f64);
        }
        let rivals = rates.len() as f64;
        let mean = rates.iter().sum::<f64>() / rivals;
        let variance = rates.iter().map(|rate| (rate - mean) * (rate - mean)).sum::<f64>() / rivals;
        edits + UNEVEN * 100.0 * variance.sqrt()
    }

    pub fn cost_of_miss(&self, win_rate: f64) -> f64 {
        let miss = (win_rate - self.target).abs() * 100.0;
        MISS * miss + WIDE_MISS * (miss - NEAR.max(self.blur * 100.0)).max(0.0)
    }

    /// Reckoned from each recipe that has been played. The nearer ones count for more.
    pub fn predict(&self, recipe: &Recipe, played: &[Measured]) -> f64 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for known in played {
            let rate = known.win_rate.clamp(0.002, 0.998);
            let (mut odds, mut variance) =
                (log_odds(rate), 1.0 / (known.games as f64 * rate * (1.0 - rate)));
            for ((step, times), known) in self.steps.iter().zip(recipe).zip(&known.recipe) {
                let more = (times - known) as f64;
                odds += more * step.effect;
                variance += more * more * step.variance;
            }
            (sum, weights) =
                (sum + odds / (variance * variance), weights + 1.0 / (variance * variance));
        }
        1.0 / (1.0 + libm::exp(-sum / weights))
    }
}
