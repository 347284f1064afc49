//! The search for one faction's edits: try each single step, and then sets of the best.

use super::arena::{Arena, Halt};
use super::knobs::{Edits, Knob};
use super::model::{MAX_EDITS, Measured, Model, Step, log_odds};
use super::outcome::{Edit, Effect, FAIR};
use crate::base::stats::Threshold;

/// The heats that single steps go through: the games that each has had by its end, in percent of
/// the usual number, and how many steps go on.
const HEATS: [(usize, usize); 3] = [(4, 36), (10, 14), (25, 14)];
/// The games of a first look at a set of edits, and of a close one.
const GLANCE: usize = 30;
const CLOSE: usize = 150;
/// The most looks at sets of edits, the most close ones, and how much less a new set must promise
/// to cost.
const LOOKS: usize = 14;
const CLOSE_LOOKS: usize = 4;
const WORTH_A_LOOK: f64 = 0.3;
/// Single steps are tried from the faction as it is, and then from the best edits so far, for as
/// long as those miss the target by more than this.
const RESTARTS: [f64; 3] = [FAIR, 0.018, 0.05];
/// Few games exaggerate the steps that come first, so an effect is pulled toward 0 as if most were
/// of about this size.
const USUAL_EFFECT: f64 = 0.04;

pub(super) struct Search<'a> {
    pub arena: Arena<'a>,
    pub knobs: &'a [Knob],
    /// The places of the faction's own.
    pub own: Vec<usize>,
    pub target: f64,
    /// The usual number.
    pub games: usize,
    /// The best so far.
    pub best: Edits,
    pub effects: Vec<Effect>,
}

/// About as many games as a search plays, for that usual number and so many knobs.
pub(super) fn length(games: u64, knobs: usize) -> u64 {
    let (mut steps, mut played, mut all) = (knobs, 0, CLOSE * 4 + GLANCE * 5);
    for (games, kept) in HEATS {
        all += steps * (games - played);
        (steps, played) = (steps.min(kept), games);
    }
    games * all as u64 / 100
}

/// A little over the standard error of a win rate.
fn error(rate: f64, games: usize) -> f64 {
    1.25 * (rate * (1.0 - rate) / games as f64).sqrt()
}

impl<'a> Search<'a> {
    fn part(&self, percent: usize) -> usize {
        (self.games * percent).div_ceil(100)
    }

    pub fn run(&mut self) -> Result<(), Halt> {
        self.arena.play(&[Edits::new()], self.part(CLOSE))?;
        for allowed in RESTARTS {
            let start = self.best.clone();
            if (self.arena.win_rate(&start) - self.target).abs()
                <= allowed.max(error(self.target, self.part(CLOSE)))
            {
                break;
            }
            let model = self.single_steps(start.clone())?;
            self.sets_of_steps(&model)?;
            if self.best == start {
                break;
            }
        }
        Ok(())
    }

    /// A knob and how far to turn it, for each step that might lead toward the target.
    fn candidates(&self, start: &Edits, gap: f64) -> Vec<(usize, i64)> {
        let both =
            self.own.iter().flat_map(|&at| [1, -1].map(|way| (at, way * self.knobs[at].step())));
        let is_hopeful = |&(at, by): &(usize, i64)| {
            let knob = &self.knobs[at];
            start.get(&at).unwrap_or(&knob.from) + by >= knob.least
                && (!knob.is_strength || (by > 0) == (gap > 0.0))
                && (start.len() < MAX_EDITS || start.contains_key(&at))
        };
        both.filter(is_hopeful).collect()
    }

    fn single_steps(&mut self, start: Edits) -> Result<Model<'a>, Halt> {
        let (knobs, rate) = (self.knobs, self.arena.win_rate(&start));
        let gap = self.target - rate;
        let after = |&(at, by): &(usize, i64)| {
            let mut edits = start.clone();
            *edits.entry(at).or_insert(knobs[at].from) += by;
            edits.retain(|&at, to| *to != knobs[at].from);
            edits
        };
        let all = self.candidates(&start, gap);
        let (threshold, mut field) = (Threshold::among(all.len()), all.clone());
        // Pulled toward 0, and with its variance.
        let effect = |arena: &Arena<'_>, step: &(usize, i64)| {
            let change = arena.change(&start, &after(step), threshold);
            let error = (change.difference_ci[1] - change.difference_ci[0]) / 4.0;
            let trust = USUAL_EFFECT.powi(2) / (USUAL_EFFECT.powi(2) + error * error);
            (change.difference * trust, error * error)
        };
        for (games, kept) in HEATS {
            self.arena.play(&field.iter().map(after).collect::<Vec<_>>(), self.part(games))?;
            field.retain(|step| self.arena.games(&after(step)) > 0);
            let miss = |step: &(usize, i64)| (gap - effect(&self.arena, step).0).abs();
            field.sort_by_cached_key(|step| miss(step).to_bits());
            field.truncate(kept);
            self.best =
                field.first().filter(|it| miss(it) < gap.abs()).map_or(start.clone(), after);
            if start.is_empty() {
                let played = all.iter().filter(|step| self.arena.games(&after(step)) > 0);
                let row = |step @ &(at, by): &(usize, i64)| {
                    let (edits, games) = (after(step), self.arena.games(&after(step)));
                    let change = self.arena.change(&start, &edits, threshold);
                    Effect::new(
                        Edit::of(&knobs[at], knobs[at].from + by),
                        change,
                        games,
                        field.contains(step),
                    )
                };
                self.effects = played.map(row).collect();
            }
        }
        let measured = |step @ &(knob, by): &(usize, i64)| {
            let (edits, (change, variance)) = (after(step), effect(&self.arena, step));
            let games = self.arena.games(&edits);
            let [old, new] = [&start, &edits].map(|it| self.arena.matchups(it, games));
            let slope = 1.0 / (rate * (1.0 - rate)).max(0.02);
            Step {
                knob,
                by,
                effect: log_odds(rate + change) - log_odds(rate),
                variance: variance * slope * slope,
                // Each rival has had only a few of the games, so half of what they show is trusted.
                matchups: old.iter().zip(new).map(|(old, new)| (new - old) / 2.0).collect(),
            }
        };
        let helps = |step: &&(usize, i64)| {
            let ends = self.arena.change(&start, &after(step), threshold).difference_ci;
            ends.iter().all(|end| end * gap > 0.0)
        };
        let steps = field.iter().filter(helps).map(measured).collect();
        let matchups = self.arena.matchups(&start, usize::MAX);
        Ok(Model {
            knobs,
            target: self.target,
            blur: error(self.target, self.part(CLOSE)),
            start,
            matchups,
            steps,
        })
    }

    fn sets_of_steps(&mut self, model: &Model<'_>) -> Result<(), Halt> {
        let (recipes, close) = (model.recipes(), self.part(CLOSE));
        let with_edits: Vec<_> = recipes.iter().map(|(recipe, _)| model.edits(recipe)).collect();
        for look in 0.. {
            let known = recipes.iter().zip(&with_edits).filter(|(_, it)| self.arena.games(it) > 0);
            let played = known.map(|((recipe, _), edits)| Measured {
                recipe: recipe.clone(),
                win_rate: self.arena.win_rate(edits),
                games: self.arena.games(edits),
            });
            let played: Vec<Measured> = played.collect();
            // A first look may be unlucky, so it has the benefit of the doubt.
            let cost = |it: &Measured| {
                let doubt = if it.games < close { error(model.target, it.games) } else { 0.0 };
                let hoped = model.target.clamp(it.win_rate - doubt, it.win_rate + doubt);
                model.price(&it.recipe) + model.cost_of_miss(hoped)
            };
            // At the end, only what has had a close look may be chosen.
            let close_looks = played.iter().filter(|it| it.games >= close).count() - 1;
            let goes_on = look <= LOOKS && close_looks < CLOSE_LOOKS;
            let eligible = played.iter().filter(|it| goes_on || it.games >= close);
            let Some(best) = eligible.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { break };
            self.best = model.edits(&best.recipe);

            let untried =
                recipes.iter().zip(&with_edits).filter(|(_, it)| !self.arena.has_tried(it));
            let hopes = untried.map(|((recipe, price), edits)| {
                (price + model.cost_of_miss(model.predict(recipe, &played)), edits)
            });
            let rival = hopes.min_by(|a, b| a.0.total_cmp(&b.0));
            match rival
                .filter(|(hope, _)| goes_on && look < LOOKS && hope + WORTH_A_LOOK < cost(best))
            {
                Some((_, edits)) => {
                    self.arena.play(std::slice::from_ref(edits), self.part(GLANCE))?
                }
                None if best.games < close => {
                    self.arena.play(std::slice::from_ref(&self.best), close)?
                }
                None => break,
            }
        }
        Ok(())
    }
}
