//! `kharnage check`

use serde_json::json;

use super::output::{Exit, Outcome, say, say_json};
use super::{Common, Format};
use crate::check::{Report, check};
use crate::content::text::count;
use crate::content::{Diagnostic, Severity};
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let project = Project::open(common.directory.as_deref(), None)?;
    let report = check(&project, &common.overrides);
    let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
    let passed = errors == 0 && (warnings == 0 || !args.strict);
    match common.format {
        Format::Text => say(text(&report, errors, warnings))?,
        Format::Json => say_json(&json!({
            "passed": passed,
            "errors": errors,
            "warnings": warnings,
            "diagnostics": report.findings.0.iter().map(to_json).collect::<Vec<_>>(),
        }))?,
    }
    if passed { Ok(()) } else { Err(Exit::quiet(1)) }
}

fn text(report: &Report, errors: usize, warnings: usize) -> String {
    let checked = format!(
        "Checked {}, {} and {}",
        count(report.factions, "faction"),
        count(report.scripts, "script"),
        count(report.scenarios, "scenario"),
    );
    if report.findings.0.is_empty() {
        return format!("{checked}: all is well.");
    }
    let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
    format!("{}\n\n{checked}: {errors} and {warnings}.", report.findings.render(true))
}

fn to_json(finding: &Diagnostic) -> serde_json::Value {
    let place = finding.place.as_ref();
    json!({
        "severity": match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        },
        "message": finding.message,
        "hint": finding.hint,
        "file": place.map(|place| &place.source.path),
        "line": place.map(|place| place.line()),
        "column": place.map(|place| place.column()),
    })
}
