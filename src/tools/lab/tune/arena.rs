//! Plays one faction against the field under many sets of edits, all on the same seeds.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::knobs::{Edits, Knob};
use crate::base::stats::{Threshold, WIN, mean};
use crate::engine::{Fault, Game};
use crate::tools::lab::balance::{Change, Ending, Shift};
use crate::tools::lab::games::{Content, Failure, Plan, RunError, Seating, Threads, game_seed};

/// With more ways than this to seat the field, a short trial could not go through them in turn.
const SEATINGS_IN_TURN: u64 = 200;

/// Why a search ended early.
pub(super) enum Halt {
    CtrlC,
    Failed(RunError),
}

impl From<RunError> for Halt {
    fn from(error: RunError) -> Halt {
        Halt::Failed(error)
    }
}

/// `content` with those edits, unless they make it unfit to load.
pub(super) fn edited(content: &Content, knobs: &[Knob], edits: &Edits) -> Option<Content> {
    let more = edits.iter().map(|(&at, to)| format!("{}={to}", knobs[at].path));
    let overrides = content.overrides.iter().cloned().chain(more).collect();
    let edited = Content::new(content.project.clone(), overrides, content.cancel.clone()).ok()?;
    (edited.library.factions.len() == content.library.factions.len()).then_some(edited)
}

struct Trial {
    plan: Plan,
    endings: Vec<Ending>,
}

pub(super) struct Arena<'a> {
    /// The faction is its first entrant.
    plan: Plan,
    knobs: &'a [Knob],
    threads: Threads<'a>,
    /// `None` where the edits cannot be loaded, or make a script fault.
    trials: BTreeMap<Edits, Option<Trial>>,
}

impl<'a> Arena<'a> {
    pub fn new(plan: Plan, knobs: &'a [Knob], threads: Threads<'a>) -> Arena<'a> {
        Arena { plan, knobs, threads, trials: BTreeMap::new() }
    }

    /// The number in the plan of a trial's `at`-th game.
    fn number(&self, at: usize) -> u64 {
        match self.plan.lineups() * self.plan.players() {
            ..=SEATINGS_IN_TURN => at as u64,
            _ => game_seed(!self.plan.seed, at as u64),
        }
    }

    /// With the faction's seat.
    fn seating(&self, at: usize) -> (Seating, usize) {
        let seating = self.plan.seating(self.number(at));
        (seating, seating.entrants().iter().position(|&entrant| entrant == 0).unwrap_or(0))
    }

    /// Plays until each of `all` has had so many games. A fault is an error only with no edits.
    pub fn play(&mut self, all: &[Edits], games: usize) -> Result<(), Halt> {
        for edits in all {
            self.trials.entry(edits.clone()).or_insert_with(|| {
                let mut plan = self.plan.clone();
                plan.content = edited(&plan.content, self.knobs, edits)?;
                Some(Trial { plan, endings: Vec::new() })
            });
        }
        let trials: Vec<(&Edits, &Trial)> =
            all.iter().filter_map(|it| Some((it, self.trials[it].as_ref()?))).collect();
        let jobs = trials
            .iter()
            .enumerate()
            .flat_map(|(at, (_, trial))| (trial.endings.len()..games).map(move |game| (at, game)));
        let jobs: Vec<(usize, usize)> = jobs.collect();
        let has_faulted: Vec<AtomicBool> = trials.iter().map(|_| AtomicBool::new(false)).collect();
        type Worker = (Option<(usize, Game)>, Vec<(u64, Ending)>);
        let play = |(kept, endings): &mut Worker, job: u64| -> Result<(), Fault> {
            let (at, number) = jobs[job as usize];
            let (edits, Trial { plan, .. }) = trials[at];
            if has_faulted[at].load(Relaxed) {
                return Ok(());
            }
            kept.take_if(|(of, _)| *of != at);
            let (_, game) = kept.get_or_insert_with(|| (at, plan.content.game()));
            match plan.play(game, &self.seating(number).0, &mut ()).and_then(|()| Ending::of(game))
            {
                Ok(ending) => endings.push((job, ending)),
                Err(fault) if edits.is_empty() => return Err(fault),
                Err(_) => {
                    has_faulted[at].store(true, Relaxed);
                    *kept = None;
                }
            }
            Ok(())
        };
        let work = self.threads.run(0..jobs.len() as u64, Worker::default, play)?;
        if self.threads.cancel.is_raised() {
            return Err(Halt::CtrlC);
        }
        if let Some((job, fault)) = work.stop {
            return Err(Halt::Failed(
                Failure::of(&self.plan, self.number(jobs[job as usize].1), fault).into(),
            ));
        }
        let names: Vec<Edits> = trials.iter().map(|&(edits, _)| edits.clone()).collect();
        let mut endings: Vec<(u64, Ending)> =
            work.workers.into_iter().flat_map(|it| it.1).collect();
        endings.sort_by_key(|&(job, _)| job);
        for (job, ending) in endings {
            if let Some(Some(trial)) = self.trials.get_mut(&names[jobs[job as usize].0]) {
                trial.endings.push(ending);
            }
        }
        let faulted = names.into_iter().zip(has_faulted).filter(|(_, it)| it.load(Relaxed));
        self.trials.extend(faulted.map(|(edits, _)| (edits, None)));
        Ok(())
    }

    fn endings(&self, edits: &Edits) -> &[Ending] {
        self.trials.get(edits).and_then(Option::as_ref).map_or(&[], |trial| &trial.endings)
    }

    /// 0 if the edits are unfit.
    pub fn games(&self, edits: &Edits) -> usize {
        self.endings(edits).len()
    }

    pub fn has_tried(&self, edits: &Edits) -> bool {
        self.trials.contains_key(edits)
    }

    pub fn win_rate(&self, edits: &Edits) -> f64 {
        let endings = self.endings(edits);
        let shares = endings.iter().enumerate().map(|(at, it)| it.shares[self.seating(at).1]);
        mean(shares.sum::<u64>().into(), endings.len() as u64 * WIN)
    }

    /// How often it ended ahead of each rival, in at most so many games.
    pub fn matchups(&self, edits: &Edits, games: usize) -> Vec<f64> {
        let mut sums = vec![(0, 0); self.plan.factions.len()];
        for (at, ending) in self.endings(edits).iter().enumerate().take(games) {
            let (seating, seat) = self.seating(at);
            for (other, &rival) in seating.entrants().iter().enumerate() {
                sums[rival].0 += ending.against(seat, other);
                sums[rival].1 += WIN;
            }
        }
        let rate = |&(sum, most): &(u64, u64)| if most == 0 { 0.5 } else { mean(sum.into(), most) };
        sums[1..].iter().map(rate).collect()
    }

    /// Each game against its twin.
    pub fn change(&self, before: &Edits, after: &Edits, threshold: Threshold) -> Change {
        let mut shift = Shift::default();
        for (at, (before, after)) in
            self.endings(before).iter().zip(self.endings(after)).enumerate()
        {
            shift.add(Shift::of(before, after, self.seating(at).1));
        }
        Change::new(shift, threshold)
    }
}
