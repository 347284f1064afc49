//! `kharnage completions`

use super::output::{Outcome, say};

#[derive(clap::Args)]
#[command(after_help = "For bash, add this to ~/.bashrc: source <(kharnage completions bash)")]
pub(super) struct Args {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args, mut program: clap::Command) -> Outcome {
    // The generator panics on a closed pipe, so it is given a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "kharnage", &mut script);
    say(String::from_utf8_lossy(&script).trim_end())
}
