//! Tunes factions one after another, the furthest from the target first, and checks the result.

use super::arena::{Arena, Halt, edited};
use super::knobs::{Edits, Knob, knobs_of};
use super::outcome::{Edit, Effect, FAIR, Tuning};
use super::search::{self, Search};
use super::write::write;
use crate::base::stats::Threshold;
use crate::base::{Diagnostic, Diagnostics, text};
use crate::bots::Bot;
use crate::content::packs;
use crate::tools::lab::balance::{Report, simulate};
use crate::tools::lab::games::{Content, Pairing, Plan, RunError, Threads, game_seed};

/// Another faction's edits may undo a faction's, so it may be tuned again.
const VISITS: usize = 2;
/// The second opinion has this bot, and this many times fewer games.
const SECOND_BOT: Bot = Bot::Search(24);
const SECOND_FEWER: u64 = 20;

pub(crate) struct Goal {
    /// None is all of the project's own.
    pub factions: Vec<String>,
    /// `None` is an equal share.
    pub target: Option<f64>,
    pub players: usize,
    pub only: Vec<String>,
    pub bot: Bot,
    /// For each faction, before and after. The search plays parts of this number.
    pub games: u64,
    pub seed: u64,
}

pub(crate) struct Tuner {
    content: Content,
    goal: Goal,
    target: f64,
    /// Those that are to be tuned, and the key of each.
    ids: Vec<String>,
    keys: Vec<String>,
    knobs: Vec<Knob>,
}

impl Tuner {
    pub fn new(content: Content, goal: Goal) -> Result<Tuner, Diagnostics> {
        let library = content.library.clone();
        let mut named = goal.factions.clone();
        if named.is_empty() {
            named = content.faction_ids();
            named.retain(|id| library.own_faction_ids().any(|own| own == id));
        }
        let (mut ids, _) = content.field_of(&named, Vec::new());
        let mut knobs = Vec::new();
        for faction in library.lineup(&ids)? {
            knobs.extend(knobs_of(&library, &library[faction]));
        }
        if let Some(path) =
            goal.only.iter().find(|path| !knobs.iter().any(|it| it.is_under(path, &library)))
        {
            let hint = text::nearest(path, knobs.iter().map(|knob| &knob.path))
                .map(|near| format!("did you mean `{near}`?"))
                .or_else(|| {
                    Some(format!("write a path such as `{}`, or its start", knobs.last()?.path))
                });
            let fault = Diagnostic::error(format!(
                "`--only {path}` names no number that `tune` can change"
            ));
            return Err(fault.hint(hint).into());
        }
        knobs.retain(|knob| match &goal.only[..] {
            [] => knob.is_usual(),
            only => only.iter().any(|path| knob.is_under(path, &library)),
        });
        let key_of = |id: &String| library.faction_key("", id).unwrap_or_default().to_owned();
        ids.retain(|id| {
            !goal.factions.is_empty() || knobs.iter().any(|it| it.faction == key_of(id))
        });
        if ids.is_empty() {
            return Err(Diagnostic::error("the project has no faction of its own to tune").into());
        }
        let (keys, target) =
            (ids.iter().map(key_of).collect(), goal.target.unwrap_or(1.0 / goal.players as f64));
        let tuner = Tuner { content, goal, target, ids, keys, knobs };
        tuner.plan(&Edits::new(), &tuner.ids, tuner.goal.bot, 1, 0)?;
        Ok(tuner)
    }

    /// The field of `named`, with at least so many games for each of them.
    fn plan(
        &self,
        edits: &Edits,
        named: &[String],
        bot: Bot,
        games: u64,
        seed: u64,
    ) -> Result<Plan, Diagnostics> {
        let unfit = || Diagnostic::error("the edits that were found cannot be loaded together");
        let content = edited(&self.content, &self.knobs, edits).ok_or_else(unfit)?;
        let ((ids, named), players) =
            (content.field_of(named, content.faction_ids()), self.goal.players);
        let mut plan =
            Plan::new(content, Pairing::Field { named, players }, &ids, &[bot], 1, seed)?;
        let tables = Pairing::Field { named: 1, players }.tables(ids.len());
        plan.games = games.div_ceil(tables).next_multiple_of(players as u64);
        Ok(plan)
    }

    /// About as many games as [`Tuner::tune`] plays, if half of the factions need edits.
    pub fn length(&self) -> u64 {
        let (games, ids) = (self.goal.games, self.ids.len());
        let survey =
            self.plan(&Edits::new(), &self.ids, self.goal.bot, games, 0).map_or(0, |it| it.total());
        let others = if ids > 1 { survey } else { 0 };
        2 * survey
            + ids.div_ceil(2) as u64 * (search::length(games, self.knobs.len() / ids) + others)
    }

    /// A seed that is no other part's, and short enough to type.
    fn seed(&self, part: u64) -> u64 {
        let seed = self.goal.seed % 1_000_000;
        part * 1_000_000 + (seed + 1 + game_seed(self.goal.seed, part) % 999_999) % 1_000_000
    }

    pub fn tune(&self, threads: Threads<'_>) -> Result<Tuning, RunError> {
        let (before, after, second_opinion, changes, effects) = Default::default();
        let (out_of_reach, unsure, disputed, edits) = Default::default();
        let (target, ids) = (self.target, self.ids.clone());
        let mut tuning = Tuning {
            target,
            changes,
            before,
            after,
            second_opinion,
            effects,
            out_of_reach,
            unsure,
            disputed,
            stopped: false,
            ids,
            edits,
        };
        match self.search(&mut tuning, threads).and_then(|()| self.check(&mut tuning, threads)) {
            Ok(()) => {}
            Err(Halt::Failed(error)) if !threads.cancel.is_raised() => return Err(error),
            Err(_) => tuning.stopped = true,
        }
        tuning.changes =
            tuning.edits.iter().map(|(&at, &to)| Edit::of(&self.knobs[at], to)).collect();
        tuning.effects.sort_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        Ok(tuning)
    }

    fn survey(&self, edits: &Edits, seed: u64, threads: Threads<'_>) -> Result<Report, Halt> {
        measure(self.plan(edits, &self.ids, self.goal.bot, self.goal.games, seed), threads)
    }

    /// How far each faction that is being tuned is from the target.
    fn misses(&self, report: &Report) -> Vec<f64> {
        let rows = report.factions.iter().take(self.ids.len());
        rows.map(|row| (row.rate.win_rate - self.target).abs()).collect()
    }

    fn search(&self, tuning: &mut Tuning, threads: Threads<'_>) -> Result<(), Halt> {
        let before = tuning.before.insert(self.survey(&Edits::new(), self.goal.seed, threads)?);
        let mut misses = self.misses(before);
        let (mut visits, mut effects) = (vec![0; self.ids.len()], Vec::new());
        effects.resize_with(self.ids.len(), Vec::<Effect>::new);
        // Those that have been searched since the last change.
        let mut settled = Vec::new();
        let outcome = loop {
            let open = (0..self.ids.len())
                .filter(|at| misses[*at] > FAIR && visits[*at] < VISITS && !settled.contains(at));
            let Some(at) = open.min_by(|&a, &b| misses[b].total_cmp(&misses[a])) else {
                break Ok(());
            };
            visits[at] += 1;
            let old = tuning.edits.clone();
            if let Err(halt) = self.visit(at, &mut tuning.edits, &mut effects[at], threads) {
                break Err(halt);
            }
            if tuning.edits != old && self.ids.len() > 1 {
                settled.clear();
                match self.survey(&tuning.edits, self.goal.seed, threads) {
                    Ok(report) => misses = self.misses(&report),
                    Err(halt) => break Err(halt),
                }
            }
            settled.push(at);
        };
        tuning.effects = effects.into_iter().flatten().collect();
        outcome
    }

    /// Works out one faction's edits afresh, beside those of the others.
    fn visit(
        &self,
        at: usize,
        edits: &mut Edits,
        effects: &mut Vec<Effect>,
        threads: Threads<'_>,
    ) -> Result<(), Halt> {
        let own: Vec<usize> =
            (0..self.knobs.len()).filter(|&it| self.knobs[it].faction == self.keys[at]).collect();
        let mut others = edits.clone();
        others.retain(|knob, _| !own.contains(knob));
        let plan = self
            .plan(&others, &self.ids[at..=at], self.goal.bot, 1, self.seed(1))
            .map_err(refused)?;
        let mut search = Search {
            arena: Arena::new(plan, &self.knobs, threads),
            knobs: &self.knobs,
            own,
            target: self.target,
            games: self.goal.games as usize,
            best: Edits::new(),
            effects: Vec::new(),
        };
        let outcome = search.run();
        if outcome.is_ok() || others == *edits {
            *edits = others.into_iter().chain(search.best).collect();
            *effects = search.effects;
        }
        outcome
    }

    fn check(&self, tuning: &mut Tuning, threads: Threads<'_>) -> Result<(), Halt> {
        let after = tuning.after.insert(self.survey(&tuning.edits, self.seed(2), threads)?);
        let is_changed =
            |at: usize| tuning.edits.keys().any(|&it| self.knobs[it].faction == self.keys[at]);
        for (row, _) in after.factions.iter().zip(self.misses(after)).filter(|it| it.1 > FAIR) {
            let [low, high] = row.rate.win_rate_ci;
            let is_clear = low > self.target + FAIR || high < self.target - FAIR;
            (if is_clear { &mut tuning.out_of_reach } else { &mut tuning.unsure })
                .push(row.id.clone());
        }
        let changed: Vec<usize> = (0..self.ids.len()).filter(|&at| is_changed(at)).collect();
        if changed.is_empty() || matches!(self.goal.bot, Bot::Search(_)) {
            return Ok(());
        }
        let ids: Vec<String> = changed.iter().map(|&at| self.ids[at].clone()).collect();
        let games = self.goal.games.div_ceil(SECOND_FEWER);
        let plan = self.plan(&tuning.edits, &ids, SECOND_BOT, games, self.seed(3));
        let second = tuning.second_opinion.insert(measure(plan, threads)?);
        let threshold = Threshold::among(changed.len());
        let rows = changed.iter().map(|&at| &after.factions[at]).zip(&second.factions);
        let disputed =
            rows.filter(|(first, second)| first.wins.differs_from_other(second.wins, threshold));
        tuning.disputed = disputed.map(|(row, _)| row.id.clone()).collect();
        Ok(())
    }

    /// Refuses, before any game is played, what [`Tuner::write`] could not do.
    pub fn check_writable(&self) -> Result<(), Diagnostics> {
        self.content.project.writable()?;
        let Some(key) = self.keys.iter().find(|key| !packs::is_own(key)) else { return Ok(()) };
        let fault =
            Diagnostic::error(format!("`{key}` is a pack's faction, and a pack is not edited"));
        Err(fault.hint(format!("tune a faction of your own that has `extends = \"{key}\"`")).into())
    }

    /// Returns the paths of the files that changed.
    pub fn write(&self, tuning: &Tuning) -> Result<Vec<String>, String> {
        write(&self.content, &self.knobs, &tuning.edits)
    }
}

fn refused(faults: Diagnostics) -> Halt {
    RunError::Usage(faults.brief()).into()
}

fn measure(plan: Result<Plan, Diagnostics>, threads: Threads<'_>) -> Result<Report, Halt> {
    let report = simulate(&plan.map_err(refused)?, threads)?;
    if threads.cancel.is_raised() { Err(Halt::CtrlC) } else { Ok(report) }
}
