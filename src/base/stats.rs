//! Sums that can be added in any order, and the 95% intervals that they give.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A whole win, which any number of winners up to six divides exactly.
pub(crate) const WIN: u64 = 60;
/// The normal distribution has 95% of its weight within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;
/// Fewer games than this, or fewer whose winner changed, are too few to call anything clear.
pub(crate) const ENOUGH: u64 = 10;

/// How strong the evidence for a claim must be. Every word of a report that calls a figure real,
/// or better or worse than another, goes through one of these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold {
    /// In standard deviations.
    z: f64,
}

impl Threshold {
    /// Chance alone passes it for any of so many `claims` at most once in 20 (Bonferroni's rule).
    pub fn among(claims: usize) -> Threshold {
        let chance = 0.05 / claims.max(1) as f64;
        let (mut low, mut high) = (Z, 10.0);
        while high - low > 1e-9 {
            let z = low.midpoint(high);
            if libm::erfc(z / std::f64::consts::SQRT_2) > chance { low = z } else { high = z }
        }
        Threshold { z: low }
    }
}

/// An estimate and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// The difference of two independent rates, by Newcombe's method.
    pub fn minus(self, other: Estimate) -> Estimate {
        let below = |rate: Estimate| rate.value - rate.interval[0];
        let above = |rate: Estimate| rate.interval[1] - rate.value;
        let reach = |a: f64, b: f64| (a * a + b * b).sqrt();
        let value = self.value - other.value;
        let interval =
            [value - reach(below(self), above(other)), value + reach(above(self), below(other))];
        Estimate { value, interval }
    }
}

pub(crate) fn excludes([low, high]: [f64; 2], value: f64) -> bool {
    low > value || high < value
}

pub(crate) fn mean(sum: i128, games: u64) -> f64 {
    sum as f64 / games.max(1) as f64
}

/// Shares of a win, each from 0 to [`WIN`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wins {
    pub games: u64,
    sum: u64,
    squares: u64,
}

impl Wins {
    pub fn of(share: u64) -> Wins {
        Wins { games: 1, sum: share, squares: share * share }
    }

    #[inline]
    pub fn add(&mut self, other: Wins) {
        self.games = self.games.saturating_add(other.games);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// Adds one game, if it `counts`. It has no branch, as that would be wrongly guessed too often.
    #[inline]
    pub fn add_if(&mut self, counts: bool, share: u64) {
        let share = share * u64::from(counts);
        self.games += u64::from(counts);
        self.sum += share;
        self.squares += share * share;
    }

    pub fn without(self, part: Wins) -> Wins {
        Wins {
            games: self.games.saturating_sub(part.games),
            sum: self.sum.saturating_sub(part.sum),
            squares: self.squares.saturating_sub(part.squares),
        }
    }

    pub fn rate(self) -> Estimate {
        self.within(Z)
    }

    /// Whether the rate is clearly above or below `rate`.
    pub fn differs_from(self, rate: f64, threshold: Threshold) -> bool {
        self.games >= ENOUGH && excludes(self.within(threshold.z).interval, rate)
    }

    /// Whether the rates of two separate sets of games clearly differ.
    pub fn differs_from_other(self, other: Wins, Threshold { z }: Threshold) -> bool {
        self.games.min(other.games) >= ENOUGH
            && excludes(self.within(z).minus(other.within(z)).interval, 0.0)
    }

    /// With Wilson's interval. Shared wins vary less than whole ones, so they count as more games.
    fn within(self, z: f64) -> Estimate {
        if self.games == 0 {
            return Estimate { value: 0.0, interval: [0.0, 1.0] };
        }
        let games = self.games as f64;
        let rate = (self.sum as f64 / (WIN as f64 * games)).min(1.0);
        let all_or_nothing = rate * (1.0 - rate);
        let seen = (self.squares as f64 / (WIN * WIN) as f64 / games - rate * rate).max(0.0);
        // Two imagined games of the widest kind keep a short run of draws from seeming certain.
        let variance = (seen * games + 2.0 * all_or_nothing) / (games + 2.0);
        let weight = if variance > 0.0 { games * all_or_nothing / variance } else { games };
        let pull = z * z / weight;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let reach = z * ((all_or_nothing + pull / 4.0) / weight).sqrt() / (1.0 + pull);
        let interval = [(centre - reach).max(0.0).min(rate), (centre + reach).min(1.0).max(rate)];
        Estimate { value: rate, interval }
    }
}

/// What changed in each of many pairs of games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    pub games: u64,
    /// The pairs that differed.
    pub changed: u64,
    sum: i128,
    squares: u128,
}

impl Changes {
    pub fn of(before: i64, after: i64) -> Changes {
        let sum = i128::from(after) - i128::from(before);
        Changes { games: 1, changed: (sum != 0).into(), sum, squares: sum.unsigned_abs().pow(2) }
    }

    pub fn add(&mut self, other: Changes) {
        self.games += other.games;
        self.changed += other.changed;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// Whether they lean one way by more than chance would, were each as likely up as down.
    pub fn lean(self, Threshold { z }: Threshold) -> bool {
        (self.sum as f64).abs() > z * (self.squares as f64).sqrt()
    }

    /// The mean change of a win rate. A few changes say little of how rare changes are, so the
    /// interval then allows for some that were not seen, as Wilson's does.
    pub fn of_rate(self) -> Estimate {
        let Estimate { value, mut interval } = self.mean(WIN);
        if self.changed < ENOUGH {
            let seen = self.squares as f64 / (WIN * WIN) as f64;
            let reach = Z * (seen + Z * Z).sqrt() / self.games.max(1) as f64;
            interval = [value - reach, value + reach];
        }
        Estimate { value, interval: interval.map(|end| end.clamp(-1.0, 1.0)) }
    }

    /// The mean change, in multiples of `unit`.
    pub fn mean(self, unit: u64) -> Estimate {
        let (games, mean) = (self.games as f64, mean(self.sum, self.games));
        let variance =
            (self.squares as f64 - games * mean * mean).max(0.0) / (games - 1.0).max(1.0);
        let reach = Z * (variance / games.max(1.0)).sqrt();
        let unit = unit as f64;
        Estimate { value: mean / unit, interval: [(mean - reach) / unit, (mean + reach) / unit] }
    }
}

/// What an expression came to. A condition is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Figure {
    pub value: i64,
    pub is_condition: bool,
}

/// How often each figure came up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spread {
    pub games_by_value: BTreeMap<i64, u64>,
    has_number: bool,
}

impl Spread {
    pub fn count(&mut self, figure: Figure) {
        *self.games_by_value.entry(figure.value).or_default() += 1;
        self.has_number |= !figure.is_condition;
    }

    pub fn plus(mut self, other: Spread) -> Spread {
        for (value, games) in other.games_by_value {
            *self.games_by_value.entry(value).or_default() += games;
        }
        Spread { has_number: self.has_number || other.has_number, ..self }
    }

    pub fn is_condition(&self) -> bool {
        !self.has_number
    }

    pub fn games(&self) -> u64 {
        self.games_by_value.values().sum()
    }

    pub fn mean(&self) -> Estimate {
        let games = self.games();
        if self.is_condition() {
            let held = self.games_by_value.get(&1).map_or(0, |&held| held);
            return Wins { games, sum: held * WIN, squares: held * WIN * WIN }.rate();
        }
        let mut all = Changes { games, ..Changes::default() };
        for (&value, &times) in &self.games_by_value {
            let one = Changes::of(0, value);
            all.sum += one.sum * i128::from(times);
            all.squares = all.squares.saturating_add(one.squares.saturating_mul(times.into()));
        }
        all.mean(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws a number below its argument.
    fn dice(seed: u64) -> impl FnMut(usize) -> usize {
        use rand::Rng;
        let mut stream = rand_pcg::Pcg64Mcg::new(u128::from(seed) * 0x9e37_79b9_7f4a_7c15);
        move |sides| ((u128::from(stream.next_u64()) * sides as u128) >> 64) as usize
    }

    fn wins(shares: impl IntoIterator<Item = u64>) -> Wins {
        let mut wins = Wins::default();
        shares.into_iter().for_each(|share| wins.add(Wins::of(share)));
        wins
    }

    #[test]
    fn whole_wins_give_wilsons_interval() {
        let [low, high] = wins((0..10).map(|game| if game < 8 { WIN } else { 0 })).rate().interval;
        assert!((low - 0.4902).abs() < 1e-4 && (high - 0.9433).abs() < 1e-4, "{low} {high}");
    }

    #[test]
    fn more_claims_need_stronger_evidence() {
        for (claims, z) in [(0, 1.96), (1, 1.96), (2, 2.2414), (6, 2.6383), (50, 3.2905)] {
            assert!((Threshold::among(claims).z - z).abs() < 1e-4, "{claims}");
        }
    }

    #[test]
    fn a_rare_change_is_inside_its_interval_even_if_a_run_misses_it() {
        let mut roll = dice(2);
        let covered = (0..1_000).filter(|_| {
            let mut changes = Changes::default();
            for _ in 0..200 {
                changes.add(Changes::of(0, if roll(100) == 0 { WIN as i64 } else { 0 }));
            }
            !excludes(changes.of_rate().interval, 0.01)
        });
        assert!(covered.count() >= 950);
    }

    #[test]
    fn a_few_games_that_all_end_alike_prove_little() {
        assert!(wins([WIN; 5]).rate().interval[0] < 0.6);
        assert!(wins([WIN / 2; 5]).rate().interval[0] < 0.35);
    }

    #[test]
    fn intervals_cover_about_95_percent_when_wins_are_shared() {
        let mut roll = dice(1);
        let shares = [0, WIN / 2, WIN / 2, WIN, WIN];
        let covered = (0..2_000)
            .filter(|_| !excludes(wins((0..200).map(|_| shares[roll(5)])).rate().interval, 0.6));
        let covered = covered.count();
        assert!((1_870..=1_930).contains(&covered), "{covered} of 2,000");
    }
}
