//! The command line: flags in, an exit code out. Each subcommand has a file.

mod check;
mod common;
mod completions;
mod files;
mod lab;
mod lsp;
mod output;
mod piped;
mod play;
mod replay;
mod review;
mod run;
mod serve;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use common::Common;
use files::{add, export, import, init, new, print, schema, translate};
use lab::{compare, find, fuzz, merge, odds, sim, tune};
use output::{Exit, Outcome};

/// Design, test, balance and print cards for the battle game Kharnage.
///
/// With no command, opens the prompt. Input that is piped in runs as a scenario.
#[derive(Parser)]
#[command(name = "kharnage", version)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game against bots, or at one keyboard, with hands hidden
    Play(play::Args),
    /// Open the table in a browser, for you and for playtesters
    Serve(serve::Args),
    /// Write a scenario or a saved game as one web page, to step through
    Replay(replay::Args),
    /// Run scenarios or saved games, and print their transcripts
    Run(run::Args),
    /// Find the mistakes that can be found without playing
    Check(check::Args),
    /// Run scenarios against their snapshots
    Test(test::Args),
    /// Step through the pending snapshots, to accept or reject each
    Review(review::Args),
    /// Play many games between bots, and report who wins and with what
    Sim(sim::Args),
    /// Play the same seeds with and without a change, and say whether it matters
    Compare(compare::Args),
    /// Find the fewest and smallest edits that make factions fair
    Tune(tune::Args),
    /// Play many games, and say how often a condition holds, or what a number comes to
    Odds(odds::Args),
    /// Play until an expression holds, and save that game as a scenario
    Find(find::Args),
    /// Play random answers in search of a fault, and shrink it to a short scenario
    Fuzz(fuzz::Args),
    /// Add up the shards of `sim --shard`
    Merge(merge::Args),
    /// Print cards: a PDF, images, or decks for Tabletop Simulator
    Print(print::Args),
    /// Write factions to a spreadsheet
    Export(export::Args),
    /// Update or create factions from a spreadsheet
    Import(import::Args),
    /// Write or refresh the file that translates the cards into a language
    Translate(translate::Args),
    /// Start a project: a small one, or a copy of the starter set
    Init(init::Args),
    /// Add a commented faction, script or scenario to the project
    New(new::Args),
    /// Copy another project in as a pack, to play against its factions and use its scripts
    Add(add::Args),
    /// Print the JSON Schemas from which editors complete a TOML file's keys
    Schema(schema::Args),
    /// Serve an editor, on standard input and output: mistakes as you type, completion and more
    Lsp(lsp::Args),
    /// Print a shell's tab completions
    Completions(completions::Args),
}

/// Runs the `kharnage` program on this process's arguments.
pub fn main() -> ExitCode {
    super::ctrl_c::install();
    let outcome = crate::script::on_large_stack(|| run(parse()));
    output::finish(
        outcome.unwrap_or_else(|error| Err(Exit::usage(format!("cannot start: {error}")))),
    )
}

/// The main thread has only 1 MiB of stack on Windows, so even this is done on the large one.
fn parse() -> Cli {
    // The shells of Windows leave `shard-*.json` for the program to expand.
    #[cfg(windows)]
    let words = wild::args_os();
    #[cfg(not(windows))]
    let words = std::env::args_os();
    let matches = Cli::command().get_matches_from(words);
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.common.command = matches.subcommand_name().unwrap_or_default().to_owned();
    cli
}

fn run(cli: Cli) -> Outcome {
    match cli.command {
        None => run::alone(&cli.common),
        Some(Command::Play(args)) => play::run(args, &cli.common),
        Some(Command::Serve(args)) => serve::run(args, &cli.common),
        Some(Command::Replay(args)) => replay::run(args, &cli.common),
        Some(Command::Run(args)) => run::run(args, &cli.common),
        Some(Command::Check(args)) => check::run(args, &cli.common),
        Some(Command::Test(args)) => test::run(args, &cli.common),
        Some(Command::Review(args)) => review::run(args, &cli.common),
        Some(Command::Sim(args)) => sim::run(args, &cli.common),
        Some(Command::Compare(args)) => compare::run(args, &cli.common),
        Some(Command::Tune(args)) => tune::run(args, &cli.common),
        Some(Command::Odds(args)) => odds::run(args, &cli.common),
        Some(Command::Find(args)) => find::run(args, &cli.common),
        Some(Command::Fuzz(args)) => fuzz::run(args, &cli.common),
        Some(Command::Merge(args)) => merge::run(args, &cli.common),
        Some(Command::Print(args)) => print::run(args, &cli.common),
        Some(Command::Export(args)) => export::run(args, &cli.common),
        Some(Command::Import(args)) => import::run(args, &cli.common),
        Some(Command::Translate(args)) => translate::run(args, &cli.common),
        Some(Command::Init(args)) => init::run(args, &cli.common),
        Some(Command::New(args)) => new::run(args, &cli.common),
        Some(Command::Add(args)) => add::run(args, &cli.common),
        Some(Command::Schema(args)) => schema::run(args, &cli.common),
        Some(Command::Lsp(args)) => lsp::run(args, &cli.common),
        Some(Command::Completions(args)) => completions::run(args, Cli::command()),
    }
}
