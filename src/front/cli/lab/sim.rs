//! `kharnage sim`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::shared::{
    Bots, Effort, Page, Tables, content, exit_for, games, note_speed, shown, write_scenario,
};
use crate::base::text::{and_list, one_line};
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Outcome, say, say_json};
use crate::tools::lab::{self, Depth, Part, Plan, Report};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// Two to six factions; with --field, --matrix or --players, any number [default with those: all that are not neutral]
    #[arg(value_name = "FACTION", required_unless_present_any = ["field", "matrix", "players"])]
    factions: Vec<String>,
    #[command(flatten)]
    tables: Tables,
    /// How many games to play at each table
    #[arg(long, value_name = "N", default_value = "2000", value_parser = games)]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    showing: Showing,
    /// Play only game K, counted from 0, and print it as a scenario
    #[arg(long, value_name = "K", conflicts_with_all = ["shard", "html"])]
    game: Option<u64>,
    /// Write that game to a file instead
    #[arg(long, value_name = "FILE", requires = "game")]
    save: Option<PathBuf>,
    /// Play only the I-th of N parts, from 1, and print it as JSON for `kharnage merge`
    #[arg(long, value_name = "I/N", conflicts_with = "html")]
    shard: Option<Part>,
}

#[derive(clap::Args)]
pub(super) struct Showing {
    /// Show only what needs attention, and the win rates
    #[arg(long)]
    brief: bool,
    /// Also show the inside of every matchup, and every question and power
    #[arg(long, conflicts_with = "brief")]
    why: bool,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Showing {
    /// The page is written even if the terminal has gone, and the reverse: a run may be long.
    pub fn show(&self, report: &Report, common: &Common) -> Outcome {
        let depth = match (self.brief, self.why) {
            (true, _) => Depth::Brief,
            (_, true) => Depth::Why,
            _ => Depth::Usual,
        };
        let said = match common.format {
            Format::Text => say(report.text(depth)),
            Format::Json => say_json(report),
        };
        if let Some(page) = Page::prepare(self.html.as_deref(), common)? {
            page.write(|wording| report.html(wording), common)?;
        }
        said
    }
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let content = content(common)?;
    Page::prepare(args.showing.html.as_deref(), common)?;
    let (field, ids) = args.tables.seat(&args.factions, content.faction_ids(), &content, false);
    let plan = Plan::new(content, field, &ids, &args.bots.list, args.games, args.effort.seed)?;
    let stopped = |error| exit_for(error, None, common);
    if let Some(number) = args.game {
        return one_game(&plan, number, args.save.as_deref(), common);
    }
    if let Some(part) = args.shard {
        let numbers = part.numbers(plan.total());
        let games = numbers.end - numbers.start;
        let (shard, time) =
            args.effort.spend(games, common, |threads| lab::shard(&plan, part, threads));
        let shard = shard.map_err(stopped)?;
        note_speed(shard.report.games, time, common);
        return say_json(&shard);
    }
    let (report, time) =
        args.effort.spend(plan.total(), common, |threads| lab::simulate(&plan, threads));
    let report = report.map_err(stopped)?;
    note_speed(report.games, time, common);
    args.showing.show(&report, common)
}

fn one_game(plan: &Plan, number: u64, save: Option<&Path>, common: &Common) -> Outcome {
    let game = lab::record(plan, number).map_err(|error| exit_for(error, save, common))?;
    if let Some(path) = save {
        write_scenario(path, &game.scenario, common)?;
    }
    match (common.format, save.map(shown)) {
        (Format::Json, saved) => say_json(&json!({
            "game": number, "players": game.players, "saved": saved, "scenario": game.scenario,
        })),
        (Format::Text, None) => say(game.scenario.trim_end()),
        (Format::Text, Some(saved)) => {
            let scores =
                game.players.iter().map(|p| format!("{} {} {}", p.seat, p.faction, p.score));
            say(format!("Saved game {number} as {saved}: {}.", one_line(&and_list(scores))))
        }
    }
}
