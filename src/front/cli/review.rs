//! `kharnage review`

use std::io::{self, IsTerminal};

use super::common::{Common, Format};
use super::output::{Exit, Outcome, say_json};
use crate::base::{Diagnostic, Diagnostics};
use crate::tools::scenario;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Review only the scenarios whose path holds one of these [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let (project, filters) = super::test::open(common, &args.filters)?;
    let mut review = scenario::Review::new(&project, &filters)?;
    if common.format == Format::Json {
        say_json(&review.json())?;
    } else {
        let is_piped = !io::stdin().is_terminal();
        review.run(io::stdin().lock(), anstream::stdout(), is_piped).map_err(Exit::from_output)?;
    }
    match review.errors.is_empty() {
        true => Ok(()),
        false => Err(Diagnostics(review.errors.iter().map(Diagnostic::error).collect()).into()),
    }
}
