//! Every fault that can be found without playing. Nothing here stops a game from loading.

mod announcements;
mod counters;
mod decks;
mod encodings;
mod factions;
mod languages;
mod names;
mod repertoire;
mod report;
mod scenarios;
mod scripts;
mod silence;
mod subject;

use crate::base::{Diagnostic, Diagnostics, Severity};
use crate::content::packs;
use crate::project::Project;
use crate::script;
use report::Report;
use subject::Subject;

/// With `speed`, it also names the hooks that are left to Rhai.
pub(crate) fn check(project: &Project, overrides: &[String], speed: bool) -> Report {
    let mut findings = project.faults_with(overrides).0;
    let scenarios = scenarios::read(project, overrides);
    let (library, fatal) = project.loaded(overrides);
    let subject = Subject::new(&library, fatal);
    let inspection = script::inspect(&library.scripts, |id| {
        subject.uses_of(id).iter().map(|each| each.holder).collect()
    });
    findings.extend(names::check(&subject, &inspection, &scenarios));
    // These say what no script does, and one that does not load may be the one that does it.
    if !subject.has_broken_script() {
        findings.extend(counters::check(&subject, &inspection, &scenarios));
        findings.extend(announcements::check(&subject, &inspection, &scenarios));
        findings.extend(decks::check(&subject, &inspection, &scenarios));
    }
    findings.extend(scripts::check(&subject, &scenarios));
    findings.extend(languages::check(project, &library));
    findings.extend(encodings::check(project));
    findings.extend_from_slice(&inspection.faults);
    findings.extend(scenarios.faults);
    if speed {
        findings.extend(script::uncompiled(&library.scripts));
    }
    findings.extend(project.oversights());
    findings.retain(|finding| finding.severity == Severity::Error || !is_in_a_pack(finding));
    // These are about the project's own factions, even where they point at what one inherits.
    findings.extend(factions::check(&subject, &inspection, project));
    Report {
        findings: Diagnostics(silence::apply(findings)).tidy(),
        factions: library.own_faction_ids().count(),
        scripts: library.scripts.list.iter().filter(|script| script.is_own()).count(),
        scenarios: scenarios.count,
    }
}

fn is_in_a_pack(finding: &Diagnostic) -> bool {
    finding.place.as_ref().is_some_and(|place| !packs::folder_of(&place.source.path).is_empty())
}
