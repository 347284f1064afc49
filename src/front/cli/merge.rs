//! `kharnage merge`

use std::path::PathBuf;

use super::Common;
use super::output::{Exit, Outcome};
use super::sim::Showing;
use crate::tools::lab;

#[derive(clap::Args)]
pub(super) struct Args {
    /// What `kharnage sim --shard I/N` printed, for each I
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    showing: Showing,
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    args.showing.show(&lab::merge(&args.shards).map_err(Exit::usage)?, common)
}
