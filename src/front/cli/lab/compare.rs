//! `kharnage compare`

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::shared::{Bots, Effort, Page, Tables, content, exit_for, games, note_speed};
use crate::base::Diagnostic;
use crate::base::paths::shown;
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, note, say, say_json};
use crate::project::Project;
use crate::tools::lab::{self, Content, Pairing, Plan, Variant, Vary};

/// Enough to show a change of about two points, in a few seconds.
const GAMES_IN_ALL: u64 = 1_200;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("change").required(true).multiple(true)))]
pub(in crate::front::cli) struct Args {
    /// Two to six factions at one table, or one to duel each of the others [default: the faction
    /// that is varied, or else every pair]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// Try each value, as in dwarves.ironbreaker.defence=2,3,4; repeat it for every combination
    #[arg(long, value_name = "PATH=A,B,…", group = "change")]
    vary: Vec<Vary>,
    /// Take the baseline from a folder or a git revision [default: the project as it is]
    #[arg(long, value_name = "DIR|REV", group = "change")]
    against: Option<String>,
    #[command(flatten)]
    tables: Tables,
    /// How many games to play under each variant, at each table [default: 1200 in all]
    #[arg(long, value_name = "N", value_parser = games)]
    games: Option<u64>,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    effort: Effort,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let (now, page) = (content(common)?, Page::prepare(args.html.as_deref(), common)?);
    let (label, before) = match &args.against {
        Some(other) => (other.clone(), other_content(&now, other)?),
        None => (lab::AS_IT_IS.to_owned(), now.clone()),
    };
    let (field, ids) = entrants(&args, &now, &before);
    let (games, seed) = (args.games.unwrap_or(GAMES_IN_ALL), args.effort.seed);
    let variant = |label, content| -> Result<Variant, Exit> {
        let mut plan = Plan::new(content, field, &ids, &args.bots.list, games, seed)?;
        if args.games.is_none() {
            plan.games = games.div_ceil(plan.lineups()).next_multiple_of(plan.players());
        }
        Ok(Variant { label, plan })
    };
    let mut variants = Vec::new();
    for overrides in Vary::combine(&args.vary).map_err(Exit::usage)? {
        let label =
            if overrides.is_empty() { "The project as it is".into() } else { overrides.join(" ") };
        let content = Content::new(
            now.project.clone(),
            [&now.overrides[..], &overrides].concat(),
            now.cancel.clone(),
        )?;
        variants.push(variant(label, content)?);
    }
    let baseline = variant(label, before).inspect_err(|_| blame(args.against.as_deref()))?;
    args.vary.iter().for_each(|vary| note_if_absent(vary, &variants));

    let varied = args.vary.iter().flat_map(|vary| ["--vary".to_owned(), vary.to_string()]);
    let against = args.against.iter().flat_map(|other| ["--against".to_owned(), other.clone()]);
    let flags: Vec<String> = varied.chain(against).collect();
    let job = |threads: lab::Threads<'_>| lab::compare(&baseline, &variants, &flags, threads);
    let (comparison, time) = args.effort.spend(baseline.plan.total(), common, job);
    let comparison = comparison.map_err(|error| exit_for(error, None, common))?;
    note_speed(comparison.games * (variants.len() as u64 + 1), time, common);
    let said = match common.format {
        Format::Text => say(comparison.text()),
        Format::Json => say_json(&comparison),
    };
    if let Some(page) = page {
        page.write(&comparison.html(page.wording()), common)?;
    }
    said
}

/// To vary a neutral faction does not put it on the table.
fn note_if_absent(vary: &Vary, variants: &[Variant]) {
    let id = vary.subject();
    let is_absent = |variant: &Variant| {
        let library = &variant.plan.content.library;
        library.neutral.is_none() && library.faction(&id).is_ok_and(|it| library[it].is_neutral)
    };
    if variants.iter().all(is_absent) {
        let warning = Diagnostic::warning(format!("`{id}` is neutral, and is not on the table"));
        note(warning.hint(format!("add `--set neutral={id}`")).render(true));
    }
}

/// Says that the errors to come are not in the files that the user has open.
fn blame(against: Option<&str>) {
    if let Some(other) = against {
        note(format!("The baseline, {}, cannot be played:", shown(Path::new(other))));
    }
}

/// A folder that is a project comes before a revision of the same name.
fn other_content(now: &Content, other: &str) -> Result<Content, Exit> {
    let folder = Path::new(other);
    let project = match Project::open(Some(folder), None) {
        Ok(project) => project,
        Err(no_project) => now.project.at_revision(other).map_err(|mut no_revision| {
            no_revision.0.splice(0..0, no_project.0.into_iter().map(|fault| fault.hint(None)));
            no_revision
        })?,
    };
    Ok(Content::new(project, now.overrides.clone(), now.cancel.clone())
        .inspect_err(|_| blame(Some(other)))?)
}

fn entrants(args: &Args, now: &Content, before: &Content) -> (Pairing, Vec<String>) {
    let mut all = now.faction_ids();
    all.retain(|id| match before.library.faction(id) {
        Ok(faction) => !before.library[faction].is_neutral,
        Err(_) => before.library.faction_key("", id).is_some(),
    });
    let varied = args.vary.first().map(|vary| now.name_of(&vary.subject()));
    let varied = varied.filter(|id| all.contains(id));
    let named = match varied.filter(|_| args.factions.is_empty() && !args.tables.matrix) {
        Some(varied) => vec![varied],
        None => args.factions.clone(),
    };
    args.tables.seat(&named, all, now, named.len() == 1)
}
