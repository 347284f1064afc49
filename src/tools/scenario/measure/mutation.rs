//! Whether the scenarios notice small mistakes, made on purpose in copies of the scripts and
//! of the counters that are printed on cards.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::share::Share;
use crate::base::text::{count, one_line};
use crate::base::{Place, Source};
use crate::content::{Form, Hook, Library, Script, ScriptId, packs};
use crate::project::Project;
use crate::script::{Mutant, helper_mutants, mutants};
use crate::tools::scenario::plan::Progress;
use crate::tools::scenario::runner::Runner;
use crate::tools::scenario::style::{FAINT, STRONG, paint};
use crate::tools::scenario::verdict::Outcome;

/// A scenario as it runs on the scripts as they are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Baseline<'a> {
    /// First, so that the quickest is tried first.
    length: usize,
    path: &'a str,
    text: &'a str,
    transcript: &'a str,
}

enum Mistake<'a> {
    Script {
        source: &'a Arc<Source>,
        /// The script that `source` is, or those that call it if it is a `_` file.
        users: Vec<ScriptId>,
        mutant: Mutant,
    },
    /// A printed counter is 1 more.
    Counter { card: &'a str, place: &'a Place, name: &'a str, set: String },
}

struct Trial<'a> {
    mistake: Mistake<'a>,
    /// The scenarios that it could change.
    baselines: BTreeSet<&'a Baseline<'a>>,
}

#[derive(serde::Serialize)]
struct Survivor {
    file: String,
    line: usize,
    change: String,
    /// The line as it is written.
    source: String,
    /// How many scenarios reach it.
    scenarios: usize,
}

pub(crate) struct Mutation {
    pub share: Share,
    survivors: Vec<Survivor>,
}

impl Mutation {
    /// Unless the outcomes are of the `whole` suite, a change that none reaches is left out.
    pub fn of(
        project: &Project,
        runner: &Runner,
        outcomes: &[Outcome],
        whole: bool,
        progress: Progress,
    ) -> Mutation {
        let baselines: Vec<_> = outcomes.iter().filter_map(Baseline::of).collect();
        let mut by_hook = BTreeMap::<_, Vec<_>>::new();
        for (outcome, baseline) in &baselines {
            for hook in &outcome.usage.hooks {
                by_hook.entry(hook).or_default().push(baseline);
            }
        }
        let running = |script: &Script, hooks: &[(Hook, Form)]| -> BTreeSet<_> {
            let hooks = hooks.iter().map(|(hook, form)| (script.id.clone(), hook.function(*form)));
            hooks.filter_map(|hook| by_hook.get(&hook)).flatten().copied().collect()
        };
        let scripts = project.scripts();
        let mut trials = Vec::new();
        let mut callers = BTreeMap::<_, Vec<_>>::new();
        for (id, script) in (0..).map(ScriptId).zip(&scripts.list).filter(|(_, it)| it.is_own()) {
            trials.extend(mutants(script).into_iter().map(|mutant| Trial {
                baselines: running(script, &mutant.functions),
                mistake: Mistake::Script { source: &script.source, users: vec![id], mutant },
            }));
            for helper in script.helpers.iter().filter(|_| script.faults.is_empty()) {
                callers.entry(&helper.path).or_default().push(id);
            }
        }
        for source in scripts.helpers.iter().filter(|it| packs::folder_of(&it.path).is_empty()) {
            let users = callers.remove(&source.path).unwrap_or_default();
            let baselines = users.iter().map(|&id| &scripts[id]).flat_map(|script| {
                let hooks = script.functions.iter().map(|each| (each.hook, each.form));
                running(script, &hooks.collect::<Vec<_>>())
            });
            let baselines: BTreeSet<_> = baselines.collect();
            trials.extend(helper_mutants(source).into_iter().map(|mutant| Trial {
                mistake: Mistake::Script { source, users: users.clone(), mutant },
                baselines: baselines.clone(),
            }));
        }
        let (library, _) = project.loaded(&runner.overrides);
        trials.extend(counter_trials(&library, &baselines));
        trials.retain(|trial| whole || !trial.baselines.is_empty());
        let verdicts = runner.each(&trials, |trial| {
            let caught = trial.is_caught(project, runner);
            progress("changes", trials.len());
            caught.map(|caught| (!caught).then(|| trial.survivor()))
        });
        let whole = verdicts.len();
        let mut survivors: Vec<_> = verdicts.into_iter().flatten().collect();
        survivors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Mutation { share: Share { part: whole - survivors.len(), whole }, survivors }
    }

    pub fn render(&self) -> String {
        let mut lines = Vec::new();
        for Survivor { file, line, change, source, scenarios } in &self.survivors {
            let tried = match scenarios {
                0 => "no scenario runs it".to_owned(),
                _ => format!("not caught by {}", count(*scenarios, "scenario")),
            };
            lines.push(one_line(&format!("{file}:{line}: {change}: {tried}")).into_owned());
            lines.push(paint(FAINT, format_args!("    {}", one_line(source))));
        }
        lines.push(format!("{} {}", paint(STRONG, "changes caught:"), self.share));
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        json!({
            "caught": self.share.part,
            "total": self.share.whole,
            "percent": self.share.percent(),
            "missed": self.survivors,
        })
    }
}

/// One for each printed counter. That of an inherited card is tried in the parent.
fn counter_trials<'a>(
    library: &'a Library,
    baselines: &'a [(&Outcome, Baseline<'a>)],
) -> Vec<Trial<'a>> {
    let mut trials = Vec::new();
    for card in library.cards.iter().filter(|card| card.count > 0) {
        let faction = &library[card.faction];
        let Some(place) = card.face.place.as_ref().filter(|_| packs::is_own(&faction.key)) else {
            continue;
        };
        let parent = faction.extends.as_ref().and_then(|key| library.faction(key).ok());
        let original = parent.and_then(|parent| library.card(parent, &card.id));
        let is_own = |it: &&_| original.is_none_or(|card| !library[card].counters.contains(it));
        for (name, value) in card.counters.iter().filter(is_own) {
            // An expression can read it while the card is still in its pile.
            let reaching = baselines.iter().filter(|(outcome, baseline)| {
                outcome.usage.cards.iter().any(|(_, id)| *id == card.id)
                    || baseline.transcript.contains(name)
            });
            let set = format!("{}.cards.{}.counters.{name}={}", faction.key, card.id, value + 1);
            trials.push(Trial {
                mistake: Mistake::Counter { card: &card.id, place, name, set },
                baselines: reaching.map(|(_, baseline)| baseline).collect(),
            });
        }
    }
    trials
}

impl Baseline<'_> {
    fn of(outcome: &Outcome) -> Option<(&Outcome, Baseline<'_>)> {
        let (text, transcript) = outcome.baseline.as_ref()?;
        let path = &outcome.case.path;
        Some((outcome, Baseline { length: transcript.len(), path, text, transcript }))
    }
}

impl Trial<'_> {
    /// `None` after Ctrl-C, and for a change that does not load: that says nothing of the tests.
    fn is_caught(&self, project: &Project, runner: &Runner) -> Option<bool> {
        let (changed, overrides) = match &self.mistake {
            Mistake::Script { source, users, mutant } => {
                let scripts = mutant.among(project.scripts(), source, users)?;
                (project.with_mutant(&source.path, &mutant.text, scripts), &[][..])
            }
            Mistake::Counter { set, .. } => {
                let overrides = std::slice::from_ref(set);
                project.rules(overrides).ok()?;
                (project.clone(), overrides)
            }
        };
        for baseline in &self.baselines {
            let (run, _) =
                runner.run_under(overrides, &changed, (baseline.path, baseline.text), false)?;
            if run.stop.is_some() || run.transcript != baseline.transcript {
                return Some(true);
            }
        }
        Some(false)
    }

    fn survivor(&self) -> Survivor {
        let (source, line, change) = match &self.mistake {
            Mistake::Script { source, mutant, .. } => {
                (*source, mutant.line, mutant.description.clone())
            }
            Mistake::Counter { card, place, name, .. } => (
                &place.source,
                place.line(),
                format!("the counter `{name}` of `{card}` raised by 1"),
            ),
        };
        let written = source.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        Survivor {
            file: source.path.clone(),
            line,
            change,
            source: written.trim().to_owned(),
            scenarios: self.baselines.len(),
        }
    }
}
