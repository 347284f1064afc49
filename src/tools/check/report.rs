//! What `check` found, for people and for programs.

use serde_json::{Value, json};

use crate::base::text::count;
use crate::base::{Diagnostic, Diagnostics, Severity};

pub(crate) struct Report {
    /// By file and line.
    pub findings: Diagnostics,
    pub factions: usize,
    pub scripts: usize,
    pub scenarios: usize,
}

impl Report {
    fn count(&self, severity: Severity) -> usize {
        self.findings.0.iter().filter(|finding| finding.severity == severity).count()
    }

    /// If `strict`, a warning fails it too.
    pub fn passed(&self, strict: bool) -> bool {
        self.count(Severity::Error) == 0 && !(strict && self.count(Severity::Warning) > 0)
    }

    pub fn text(&self) -> String {
        let checked = format!(
            "Checked {}, {} and {}",
            count(self.factions, "faction"),
            count(self.scripts, "script"),
            count(self.scenarios, "scenario"),
        );
        if self.findings.0.is_empty() {
            return format!("{checked}: all is well.");
        }
        let errors = count(self.count(Severity::Error), "error");
        let warnings = count(self.count(Severity::Warning), "warning");
        format!("{}\n\n{checked}: {errors} and {warnings}.", self.findings.render(true))
    }

    pub fn json(&self, strict: bool) -> Value {
        json!({
            "passed": self.passed(strict),
            "errors": self.count(Severity::Error),
            "warnings": self.count(Severity::Warning),
            "diagnostics": self.findings.0.iter().map(to_json).collect::<Vec<_>>(),
        })
    }
}

fn to_json(finding: &Diagnostic) -> Value {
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
