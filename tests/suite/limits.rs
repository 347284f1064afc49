//! The limits on scripts: just inside each works, and beyond it gets a clear refusal.

use rayon::prelude::*;

use crate::support::{Run, kharnage};

#[path = "../limits/mod.rs"]
pub mod cases;

/// Whether a refused `end round` left the table as the `show` before it drew it.
fn changed_nothing(run: &Run) -> bool {
    let before = run.stdout.split("> show\n").nth(1).and_then(|rest| rest.split("> end").next());
    !run.stderr.contains(": end round") || before.is_some_and(|it| run.stderr.ends_with(it))
}

#[test]
fn each_case_ends_as_it_should_and_a_refusal_changes_nothing() {
    let disagreement = |trial: &cases::Trial| {
        let args: Vec<&str> = trial.args.iter().map(String::as_str).collect();
        let run = kharnage(trial.project().path(), &args, &trial.commands);
        let start: String = run.stderr.chars().take(800).collect();
        (!trial.agrees(Some(run.code), &run.stderr) || !changed_nothing(&run))
            .then(|| format!("{}: exit {}\n{start}", trial.name, run.code))
    };
    let wrong: Vec<_> = cases::trials(true).par_iter().filter_map(disagreement).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn sixteen_threads_start_under_a_limit_of_two_gigabytes_on_data() {
    let folder = crate::testing::pinned(&[("quiet", crate::testing::QUIET)]);
    for line in ["sim red blue --games 32 --bot random --threads 16", "test --mutate"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -d 2000000 && exec \"$0\" {line}")]);
        shell.arg(crate::support::BINARY).current_dir(folder.path()).env("RAYON_NUM_THREADS", "16");
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
