//! The flags that every command takes.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::output::note;
use crate::base::{Cancel, text};
use crate::project::write::Outputs;

/// The flags that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// The project's folder [default: the nearest with a kharnage.toml, else the starter set]
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// Override a value for this run, as in rules.shout=true or dwarves.thane.defence=4
    #[arg(long = "set", global = true, value_name = "PATH=VALUE")]
    pub overrides: Vec<String>,
    /// The language of all that players read, such as fr [default: the project's, else en]
    #[arg(long, global = true, value_name = "CODE")]
    pub lang: Option<String>,
    /// How to report
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// What Ctrl-C raises, in the commands that catch it.
    #[arg(skip)]
    pub cancel: Cancel,
    /// The name of the subcommand.
    #[arg(skip)]
    pub command: String,
}

impl Common {
    pub fn outputs(&self) -> Outputs {
        Outputs::new(&self.command, |kept| note(format!("note: {}", text::one_line(kept))))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}
