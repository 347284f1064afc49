//! `kharnage lsp`

use super::common::Common;
use super::output::{Exit, Outcome};
use crate::front::lsp;

#[derive(clap::Args)]
#[command(after_help = "An editor starts this by itself. docs/editors.md says how to set one up.")]
pub(super) struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run(_: Args, common: &Common) -> Outcome {
    match lsp::serve(common.directory.as_deref(), &common.overrides) {
        true => Ok(()),
        false => Err(Exit::quiet(1)),
    }
}
