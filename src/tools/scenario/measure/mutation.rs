//! Whether the scenarios notice small mistakes, made on purpose in copies of the scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::share::Share;
use crate::base::Source;
use crate::base::text::{count, one_line};
use crate::content::{Form, Hook, Script, ScriptId, packs};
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

struct Trial<'a> {
    source: &'a Arc<Source>,
    /// The script that `source` is, or those that call it if it is a `_` file.
    users: Vec<ScriptId>,
    mutant: Mutant,
    /// The scenarios that run a hook which it could change.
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
                source: &script.source,
                users: vec![id],
                baselines: running(script, &mutant.functions),
                mutant,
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
                source,
                users: users.clone(),
                baselines: baselines.clone(),
                mutant,
            }));
        }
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
        let scripts = self.mutant.among(project.scripts(), self.source, &self.users)?;
        let changed = project.with_mutant(&self.source.path, &self.mutant.text, scripts);
        for baseline in &self.baselines {
            let (run, _) = runner.run(&changed, baseline.path, baseline.text, false)?;
            if run.stop.is_some() || run.transcript != baseline.transcript {
                return Some(true);
            }
        }
        Some(false)
    }

    fn survivor(&self) -> Survivor {
        let (source, line) = (self.source, self.mutant.line);
        let written = source.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        Survivor {
            file: source.path.clone(),
            line,
            change: self.mutant.description.clone(),
            source: written.trim().to_owned(),
            scenarios: self.baselines.len(),
        }
    }
}
