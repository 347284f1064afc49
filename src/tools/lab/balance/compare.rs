//! The same seeds under several variants. Each game is set against its twin in the baseline, so
//! the luck of the deal cancels out.

use serde::Serialize;

use super::ending::Ending;
use super::report::{Rate, Report};
use super::totals::{Scorer, Totals};
use super::verdict::{Change, Shift, headline};
use crate::base::stats::Threshold;
use crate::base::text::title;
use crate::engine::Fault;
use crate::language::say;
use crate::tools::lab::games::{Failure, Neutral, Plan, RunError, Study, Threads};
use crate::tools::lab::wording::Wording;

/// Variants differ only in their content.
pub(crate) struct Variant {
    pub label: String,
    pub plan: Plan,
}

/// The label of the side that has no change.
pub(crate) const AS_IT_IS: &str = "the project as it is";

#[derive(Serialize)]
pub(crate) struct Comparison {
    /// Under each variant.
    pub games: u64,
    games_planned: u64,
    seed: u64,
    pub command: String,
    pub baseline: Side,
    pub variants: Vec<Side>,
}

#[derive(Serialize)]
pub(crate) struct Side {
    pub label: String,
    /// In words. The baseline has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neutral: Option<Neutral>,
    pub factions: Vec<Row>,
    #[serde(skip)]
    pub report: Report,
    /// How many rows, from the first, its verdict speaks of.
    #[serde(skip)]
    judged: usize,
}

#[derive(Serialize)]
pub(crate) struct Row {
    id: String,
    pub label: String,
    #[serde(flatten)]
    pub rate: Rate,
    mean_score: f64,
    #[serde(flatten)]
    pub change: Option<Change>,
}

struct Worker<'a> {
    scorers: Vec<Scorer<'a>>,
    endings: Vec<Ending>,
    /// By variant, then by entrant.
    shifts: Vec<Vec<Shift>>,
}

impl Worker<'_> {
    /// A game counts under every variant, or under none.
    fn play(&mut self, plan: &Plan, number: u64) -> Result<(), (usize, Fault)> {
        let seating = plan.seating(number);
        self.endings.clear();
        for (at, scorer) in self.scorers.iter_mut().enumerate() {
            let Some(ending) = scorer.play(&seating, &mut ()).map_err(|fault| (at, fault))? else {
                return Ok(());
            };
            self.endings.push(ending);
        }
        let before = &self.endings[0];
        for ((scorer, after), shifts) in
            self.scorers.iter_mut().zip(&self.endings).zip(&mut self.shifts)
        {
            scorer.count(&seating, after);
            for (seat, &entrant) in seating.entrants().iter().enumerate() {
                shifts[entrant].add(Shift::of(before, after, seat));
            }
        }
        Ok(())
    }
}

/// `flags` are the words of the command line that named the variants.
pub(crate) fn compare(
    baseline: &Variant,
    variants: &[Variant],
    flags: &[String],
    threads: Threads<'_>,
) -> Result<Comparison, RunError> {
    let all: Vec<&Variant> = [baseline].into_iter().chain(variants).collect();
    let studies: Vec<Study> = all.iter().map(|variant| Study::of(&variant.plan)).collect();
    let plan = &baseline.plan;
    let unshifted = vec![Shift::default(); plan.factions.len()];
    let worker = || Worker {
        scorers: all.iter().zip(&studies).map(|(v, study)| Scorer::new(&v.plan, study)).collect(),
        endings: Vec::new(),
        shifts: vec![unshifted.clone(); all.len()],
    };
    let work = threads.run(0..plan.total(), worker, |worker, number| worker.play(plan, number))?;
    if let Some((number, (at, fault))) = work.stop {
        let mut failure = Failure::of(&all[at].plan, number, fault);
        failure.game = format!("{} ({})", failure.game, all[at].label);
        return Err(failure.into());
    }
    let mut shifts = vec![unshifted.clone(); all.len()];
    for worker in &work.workers {
        let more = worker.shifts.iter().flatten();
        shifts.iter_mut().flatten().zip(more).for_each(|(sum, more)| sum.add(*more));
    }
    let judge = Judge::new(&studies[0], &shifts);
    let side = |at: usize| {
        let mut totals = Totals::new(&studies[at]);
        work.workers.iter().for_each(|worker| totals.add(&worker.scorers[at].totals()));
        let mut side = Side::new(&all[at].label, Report::new(&studies[at], &totals));
        if at > 0 {
            judge.judge(&mut side, &shifts[at]);
        }
        side
    };
    let baseline = side(0);
    Ok(Comparison {
        games: baseline.report.games,
        games_planned: plan.total(),
        seed: plan.seed,
        command: studies[0].command("compare", flags),
        baseline,
        variants: (1..all.len()).map(side).collect(),
    })
}

impl Side {
    fn new(label: &str, report: Report) -> Side {
        let rows = report.factions.iter().map(|faction| Row {
            id: faction.id.clone(),
            label: faction.label.clone(),
            rate: faction.rate,
            mean_score: faction.mean_score,
            change: None,
        });
        let neutral = report.neutral.clone();
        Side {
            label: label.to_owned(),
            verdict: None,
            neutral,
            factions: rows.collect(),
            report,
            judged: 0,
        }
    }

    /// [`Side::verdict`], in any language.
    pub fn headline(&self, w: Wording<'_>) -> String {
        let names: Vec<String> = self.report.factions.iter().map(|row| row.called(w)).collect();
        let rows = names.iter().zip(&self.factions);
        let rows: Vec<_> = rows.filter_map(|(name, row)| Some((&**name, row.change?))).collect();
        headline(&rows, self.judged, self.report.games, self.report.study.players(), w)
    }

    pub fn called(&self, w: Wording<'_>) -> String {
        let own = say!(w, "lab-as-it-is");
        match &*self.label {
            AS_IT_IS => own,
            label if label == title(AS_IT_IS) => title(&own),
            label => label.to_owned(),
        }
    }
}

/// Judges each variant with all of them in mind, as each row is one more chance of a false alarm.
struct Judge {
    /// How many rows, from the first, a headline speaks of. The others only met those.
    judged: usize,
    for_judged: Threshold,
    for_rivals: Threshold,
}

impl Judge {
    /// `shifts` are by variant, then by entrant.
    fn new(study: &Study, shifts: &[Vec<Shift>]) -> Judge {
        let entrants = study.entrants.len();
        // One side of a duel mirrors the other.
        let distinct = if entrants == 2 { 1 } else { entrants };
        let judged = study.named().min(distinct);
        let among = |rows: usize| {
            let rows = shifts.iter().flat_map(|variant| &variant[..rows]);
            Threshold::among(rows.filter(|shift| shift.changed_a_win()).count())
        };
        Judge { judged, for_judged: among(judged), for_rivals: among(distinct) }
    }

    fn judge(&self, side: &mut Side, shifts: &[Shift]) {
        for (at, (row, &shift)) in side.factions.iter_mut().zip(shifts).enumerate() {
            let threshold = if at < self.judged { self.for_judged } else { self.for_rivals };
            row.change = Some(Change::new(shift, threshold));
        }
        side.judged = self.judged;
        side.verdict = Some(side.headline(Wording::english()));
    }
}

impl Comparison {
    fn varies_neutral(&self) -> bool {
        let id = |side: &Side| side.neutral.as_ref().map(|neutral| neutral.id.clone());
        self.variants.iter().any(|variant| id(variant) != id(&self.baseline))
    }

    pub fn summary(&self, w: Wording<'_>) -> String {
        let report = &self.baseline.report;
        let games = if self.varies_neutral() { report.games_played(w) } else { report.summary(w) };
        say!(w, "lab-under-each", text = games)
    }

    /// "Baseline: …", with its neutral side if a variant has another.
    pub fn baseline_label(&self, w: Wording<'_>) -> String {
        let text = say!(w, "lab-baseline", text = self.baseline.called(w));
        match &self.baseline.neutral {
            _ if !self.varies_neutral() => text,
            Some(Neutral { id, .. }) => {
                say!(w, "lab-with-neutral", text = text, name = w.faction(id, id))
            }
            None => say!(w, "lab-no-neutral", text = text),
        }
    }

    /// How to read the tables.
    pub fn reading(&self, w: Wording<'_>) -> String {
        let report = &self.baseline.report;
        let rivals = match (report.study.named(), report.study.players()) {
            (1, 2) => Some(say!(w, "lab-duel-only", names = report.factions[0].called(w))),
            _ => report.about_rivals(w),
        };
        [say!(w, "lab-reading")].into_iter().chain(rivals).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::stats::excludes;
    use crate::bots::Bot;
    use crate::project::Project;
    use crate::tools::lab::{Content, Pairing};

    /// Short games, so that there can be many.
    const FACTION: &str = "[units.spear]\ncount = 3\nline = 1\ndefence = 1\nicons.assault = 1\n\
        [units.wall]\ncount = 3\nline = 1\ndefence = 1\n\
        [cards.muster]\ninitiative = 0\nactions = ['reinforce 3']\n\
        [cards.raid]\ninitiative = 1\nactions = ['assault']";

    fn change(games: u64, seed: u64) -> Change {
        let files = [("factions/a.toml", FACTION), ("factions/b.toml", FACTION)];
        let project = Project::from_files(files);
        let variant = |icons: u32| {
            let overrides =
                vec!["rules.rounds=1".to_owned(), format!("a.spear.icons.assault={icons}")];
            let content = Content::new(project.clone(), overrides, Default::default()).unwrap();
            let ids = ["a".to_owned(), "b".to_owned()];
            let plan = Plan::new(content, Pairing::Table, &ids, &[Bot::Random], games, seed);
            Variant { label: String::new(), plan: plan.unwrap() }
        };
        let threads = Threads { count: 1, cancel: &Default::default(), progress: &|_| {} };
        let comparison = compare(&variant(0), &[variant(1)], &[], threads).ok().unwrap();
        comparison.variants[0].factions[0].change.unwrap()
    }

    #[test]
    fn paired_intervals_cover_the_true_difference_about_95_times_in_100() {
        let runs: Vec<Change> = (0..200).map(|seed| change(100, seed)).collect();
        // All 20,000 games together pin it down far more closely than any one run.
        let truth = runs.iter().map(|run| run.difference).sum::<f64>() / 200.0;
        assert!(truth > 0.05, "the change must matter, but it is {truth}");
        let covered = runs.iter().filter(|run| !excludes(run.difference_ci, truth)).count();
        assert!((181..=198).contains(&covered), "{covered} of 200");
    }
}
