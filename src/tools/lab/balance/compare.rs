//! The same seeds under several variants. Each game is set against its twin in the baseline, so
//! the luck of the deal cancels out.

use serde::Serialize;

use super::report::{Rate, Report};
use super::stats::{Changes, WIN, excludes};
use super::totals::{Ending, Scorer, Totals};
use crate::base::text::and_list;
use crate::engine::Fault;
use crate::tools::lab::games::{Failure, Pairing, Plan, RunError, Study, Threads};

/// With fewer games whose winner changed, the interval itself is not to be trusted.
const ENOUGH_CHANGES: u64 = 10;

/// Variants differ only in their content.
pub(crate) struct Variant {
    pub label: String,
    pub plan: Plan,
}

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
    pub factions: Vec<Row>,
    #[serde(skip)]
    pub report: Report,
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

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Change {
    pub difference: f64,
    pub difference_ci: [f64; 2],
    pub score_difference: f64,
    pub score_difference_ci: [f64; 2],
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Real,
    Noise,
    TooFewGames,
    /// No game gave this faction another result.
    Identical,
}

impl Change {
    fn new(Shift { wins, scores }: Shift) -> Change {
        let (rate, score) = (wins.mean(WIN), scores.mean(1));
        let verdict = match excludes(rate.interval, 0.0) {
            _ if wins.changed + scores.changed == 0 => Verdict::Identical,
            true if wins.changed < ENOUGH_CHANGES => Verdict::TooFewGames,
            true => Verdict::Real,
            false => Verdict::Noise,
        };
        Change {
            difference: rate.value,
            difference_ci: rate.interval,
            score_difference: score.value,
            score_difference_ci: score.interval,
            verdict,
        }
    }

    pub fn words(self) -> &'static str {
        match self.verdict {
            Verdict::Real if self.difference > 0.0 => "real: stronger",
            Verdict::Real => "real: weaker",
            Verdict::Noise => "noise",
            Verdict::TooFewGames => "too few games",
            Verdict::Identical => "identical",
        }
    }
}

/// What a variant changed for one entrant.
#[derive(Clone, Copy, Default)]
struct Shift {
    wins: Changes,
    scores: Changes,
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
            let Some(ending) = scorer.play(&seating).map_err(|fault| (at, fault))? else {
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
                let Shift { wins, scores } = &mut shifts[entrant];
                wins.add(Changes::of(before.shares[seat] as i64, after.shares[seat] as i64));
                scores.add(Changes::of(before.scores[seat], after.scores[seat]));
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
    let side = |at: usize| {
        let (mut totals, mut shifts) = (Totals::new(&studies[at]), unshifted.clone());
        for worker in &work.workers {
            totals.add(&worker.scorers[at].totals);
            for (sum, more) in shifts.iter_mut().zip(&worker.shifts[at]) {
                sum.wins.add(more.wins);
                sum.scores.add(more.scores);
            }
        }
        let report = Report::new(&studies[at], &totals);
        Side::new(&all[at].label, report, Some(&*shifts).filter(|_| at > 0))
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
    fn new(label: &str, report: Report, shifts: Option<&[Shift]>) -> Side {
        let rows = report.factions.iter().enumerate().map(|(at, faction)| Row {
            id: faction.id.clone(),
            label: faction.label.clone(),
            rate: faction.rate,
            mean_score: faction.mean_score,
            change: shifts.map(|shifts| Change::new(shifts[at])),
        });
        let factions: Vec<Row> = rows.collect();
        // Where the others only met the first, their rates just mirror its own.
        let mirrored = report.study.field == Pairing::Gauntlet || factions.len() == 2;
        let judged = if mirrored { &factions[..1] } else { &factions[..] };
        let verdict = shifts.map(|_| verdict(judged, report.games));
        Side { label: label.to_owned(), verdict, factions, report }
    }
}

fn verdict(rows: &[Row], games: u64) -> String {
    let changes = || rows.iter().filter_map(|row| Some((&row.label, row.change?)));
    let with = |verdict| changes().filter(move |(_, change)| change.verdict == verdict);
    let real: Vec<String> = with(Verdict::Real)
        .map(|(label, change)| {
            let way = if change.difference > 0.0 { "up" } else { "down" };
            format!("{way} {:.1} points for {label}", change.difference.abs() * 100.0)
        })
        .collect();
    if !real.is_empty() {
        format!("A real difference: the win rate is {}.", and_list(real))
    } else if games > 0 && with(Verdict::Identical).count() == rows.len() {
        "No difference: every game ended as it did in the baseline.".to_owned()
    } else if games < 10 * ENOUGH_CHANGES || with(Verdict::TooFewGames).next().is_some() {
        "Too few games to tell a real difference from noise. Try more --games.".to_owned()
    } else {
        // What happens in under 3 games of a run may well not be seen at all.
        let unseen = rows.iter().map(|row| 3.0 / row.rate.games.max(1) as f64);
        let bounds = changes().flat_map(|(_, change)| change.difference_ci).chain(unseen);
        let bound = (bounds.map(f64::abs).fold(0.0, f64::max) * 1000.0).ceil() / 10.0;
        format!("Noise: if there is a difference, it is likely under {bound:.1} points.")
    }
}

impl Comparison {
    pub fn summary(&self) -> String {
        format!("{}, under each variant", self.baseline.report.summary())
    }

    /// How to read the tables.
    pub fn reading(&self) -> String {
        let Report { study, factions, .. } = &self.baseline.report;
        let rivals = (study.field == Pairing::Gauntlet)
            .then(|| format!(" The other factions duel only {}.", factions[0].label));
        format!(
            "Changes are in percentage points. One is called real when its 95% interval leaves \
             out 0, which chance alone does about once in 20.{}",
            rivals.unwrap_or_default()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Bot;
    use crate::project::Project;
    use crate::tools::lab::Content;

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
