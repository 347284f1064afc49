//! Every fault that can be found without playing. Nothing here stops a game from loading.

mod counters;
mod encodings;
mod factions;
mod names;
mod report;
mod scenarios;
mod scripts;
mod silence;
mod subject;

use crate::base::Diagnostics;
use crate::project::Project;
use crate::script;
use report::Report;
use subject::Subject;

pub(crate) fn check(project: &Project, overrides: &[String]) -> Report {
    let mut findings = project.faults_with(overrides).0;
    let scenarios = scenarios::read(project, overrides);
    let (library, fatal) = project.loaded(overrides);
    let subject = Subject::new(&library, fatal);
    let inspection = script::inspect(&library.scripts, |id| {
        subject.uses_of(id).iter().map(|each| each.holder).collect()
    });
    findings.extend(names::check(&subject, &inspection, &scenarios));
    findings.extend(counters::check(&subject, &inspection, &scenarios));
    findings.extend(scripts::check(&subject, &scenarios));
    findings.extend(factions::check(&subject, &inspection, project));
    findings.extend(encodings::check(project));
    findings.extend(inspection.faults);
    findings.extend(scenarios.faults);
    findings.extend(project.oversights());
    Report {
        findings: Diagnostics(silence::apply(findings)).tidy(),
        factions: subject.rosters.len(),
        scripts: library.scripts.list.len(),
        scenarios: scenarios.count,
    }
}
