//! A report as JUnit XML, which CI services read.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::report::Report;
use super::style::plain;
use super::verdict::{Outcome, Status};
use crate::base::text::one_line;

fn failure(kind: NonSuccessKind, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(one_line(message).into_owned());
    status
}

fn case(name: &str, class: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(one_line(name).into_owned(), status);
    case.set_classname(one_line(class).into_owned()).set_time(Duration::ZERO);
    case
}

fn scenario(outcome: &Outcome) -> TestCase {
    let mut status = match outcome.status {
        Status::Passed | Status::Updated => TestCaseStatus::success(),
        Status::Error => failure(NonSuccessKind::Error, &outcome.message),
        _ => failure(NonSuccessKind::Failure, &outcome.message),
    };
    if !outcome.is_fine() {
        status.set_description(plain(&outcome.render(usize::MAX)));
    }
    let path = &outcome.case.path;
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut case = case(outcome.case.name(), &folder.replace('/', "."), status);
    case.set_time(outcome.time);
    case.extra.insert("file".into(), one_line(path).into_owned().into());
    case
}

impl Report {
    /// One test case for each scenario, and one for each other reason that the run failed.
    pub fn junit(&self) -> Result<String, String> {
        let mut suite = TestSuite::new("scenarios");
        suite.add_test_cases(self.outcomes.iter().map(scenario));
        let other = |why: &String| case(why, "kharnage", failure(NonSuccessKind::Error, why));
        suite.add_test_cases(self.errors().iter().map(other));
        if !self.warnings().is_empty() {
            suite.set_system_err(self.warnings().join("\n"));
        }
        let mut report = quick_junit::Report::new("kharnage");
        let time = self.outcomes.iter().map(|outcome| outcome.time).sum();
        suite.set_time(time);
        report.set_time(time).add_test_suite(suite);
        report.to_string().map_err(|error| format!("cannot write JUnit XML: {error}"))
    }
}
