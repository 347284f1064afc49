//! The limits on scripts: just inside each works, and beyond it gets a clear refusal.

use rayon::prelude::*;

use crate::support::kharnage;

#[path = "../limits/mod.rs"]
mod cases;

#[test]
fn each_case_ends_as_it_should() {
    let disagreement = |trial: &cases::Trial| {
        let run = kharnage(trial.project().path(), &[], &trial.commands);
        let start: String = run.stderr.chars().take(400).collect();
        (!trial.agrees(Some(run.code), &run.stderr))
            .then(|| format!("{}: exit {}\n{start}", trial.name, run.code))
    };
    let wrong: Vec<_> = cases::trials(true).par_iter().filter_map(disagreement).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
