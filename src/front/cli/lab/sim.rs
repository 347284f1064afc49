//! `kharnage sim`

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::shared::{
    Bots, Effort, Page, Tables, content, exit_for, games, note_speed, write_scenario,
};
use crate::base::paths::shown;
use crate::base::text::{and_list, one_line};
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, say, say_json};
use crate::tools::lab::{self, Content, Depth, Part, Plan, Playtests, Rematch, Report, Wording};

#[derive(clap::Args)]
pub(in crate::front::cli) struct Args {
    /// Two to six factions; with --field, --matrix or --players, any number [default with those: all that are not neutral]
    #[arg(value_name = "FACTION", required_unless_present_any = ["field", "matrix", "players", "playtests"])]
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
    /// Report on people's games in playtests/, beside bots in the same seats; only those with the factions, if any are named
    #[arg(long, conflicts_with_all = ["field", "matrix", "players", "game", "shard"])]
    playtests: bool,
}

#[derive(clap::Args)]
pub(super) struct Showing {
    /// Show only what needs attention, and the win rates
    #[arg(long)]
    brief: bool,
    /// Also show the details of every matchup, and every question and power
    #[arg(long, conflicts_with = "brief")]
    why: bool,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Showing {
    /// Before a run, so that a page which cannot be written costs no games.
    pub fn page(&self, common: &Common) -> Result<Option<Page<'_>>, Exit> {
        Page::prepare(self.html.as_deref(), common)
    }

    pub fn show(&self, report: &Report, page: Option<Page<'_>>, common: &Common) -> Outcome {
        self.show_any(report, Report::text, |it, wording| Some(it.html(wording)), page, common)
    }

    /// The page is written even if the terminal has gone, and the reverse: a run may be long.
    fn show_any<R: Serialize>(
        &self,
        report: &R,
        text: fn(&R, Depth) -> String,
        html: fn(&R, Wording<'_>) -> Option<String>,
        page: Option<Page<'_>>,
        common: &Common,
    ) -> Outcome {
        let depth = match (self.brief, self.why) {
            (true, _) => Depth::Brief,
            (_, true) => Depth::Why,
            _ => Depth::Usual,
        };
        let said = match common.format {
            Format::Text => say(text(report, depth)),
            Format::Json => say_json(report),
        };
        if let Some(page) = page
            && let Some(html) = html(report, page.wording())
        {
            page.write(&html, common)?;
        }
        said
    }
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let (content, page) = (content(common)?, args.showing.page(common)?);
    if args.playtests {
        return playtests(&args, &content, page, common);
    }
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
    args.showing.show(&report, page, common)
}

fn playtests(args: &Args, content: &Content, page: Option<Page<'_>>, common: &Common) -> Outcome {
    let [bot] = args.bots.list[..] else {
        return Err(Exit::usage("with --playtests, --bot names one bot for all seats"));
    };
    let stopped = |error| exit_for(error, None, common);
    let wanted = content.library.lineup(&args.factions)?;
    let rematch = Rematch::new(content, &wanted, bot, args.games, args.effort.seed);
    let rematch = rematch.map_err(stopped)?;
    let (report, time) = args.effort.spend(rematch.total(), common, |it| rematch.play(it));
    let report = report.map_err(stopped)?;
    if report.games > 0 {
        note_speed(report.tables.iter().map(|table| table.bots.games).sum(), time, common);
    }
    args.showing.show_any(&report, Playtests::text, Playtests::html, page, common)?;
    if report.games > 0 { Ok(()) } else { Err(Exit::failed("no playtest can be counted")) }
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
