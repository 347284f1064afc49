//! `kharnage merge`

use std::path::PathBuf;

use super::sim::Showing;
use crate::front::cli::common::Common;
use crate::front::cli::output::{Exit, Outcome, note};
use crate::tools::lab;

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// What `kharnage sim --shard I/N` printed, for each I
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    showing: Showing,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let report = lab::merge(&args.shards).map_err(Exit::usage)?;
    let shown = match args.showing.page(common) {
        Ok(page) => args.showing.show(&report, page, common),
        // The report is shown even if there can be no page.
        Err(exit) => args.showing.show(&report, None, common).and(Err(exit)),
    };
    if let Some(caveat) = report.caveat {
        note(caveat);
    }
    shown
}
