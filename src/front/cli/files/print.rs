//! `kharnage print`

use std::path::PathBuf;

use clap::{ArgGroup, ValueEnum};
use serde_json::json;

use crate::base::text::{count, fold, one_line};
use crate::base::{Diagnostic, Diagnostics};
use crate::front::cli::common::{Common, Format};
use crate::front::cli::output::{Exit, Outcome, note, say, say_json};
use crate::project::Project;
use crate::project::write::Outputs;
use crate::tools::print::{self, CardSet, Paper, Request};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("where").required(true).multiple(true)))]
pub(in crate::front::cli) struct Args {
    /// The factions to print, with the project's neutral side [default: the project's own]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// Write a PDF
    #[arg(short, long, value_name = "FILE", group = "where")]
    output: Option<PathBuf>,
    /// Write one image for each card
    #[arg(long, value_name = "DIR", group = "where")]
    png: Option<PathBuf>,
    /// Write deck sheets and a saved object for Tabletop Simulator
    #[arg(long, value_name = "DIR", group = "where")]
    tts: Option<PathBuf>,
    /// The size of the PDF's pages; `card` is one face to a page
    #[arg(long, value_enum, ignore_case = true, default_value_t = PaperName::A4)]
    paper: PaperName,
    /// The size of a card: 63 × 88 mm, or the 2.5 × 3.5 inches of poker cards
    #[arg(long, value_enum, ignore_case = true, default_value_t = Size::Standard)]
    size: Size,
    /// Extend each face and back this far beyond the cut, up to 10
    #[arg(long, value_name = "MM", default_value = "0", value_parser = bleed)]
    bleed: f32,
    /// The pixels to an inch of images, from 30 to 1200
    #[arg(long, value_name = "N", default_value_t = print::Format::USUAL_DPI)]
    #[arg(value_parser = clap::value_parser!(u32).range(30..=1200))]
    dpi: u32,
    /// Add the backs, mirrored for duplex printing on the long edge
    #[arg(long)]
    backs: bool,
    /// Draw outlines on white, and leave out art
    #[arg(long)]
    ink_saver: bool,
    /// Add the Domination cards, Kharnage tokens, tokens for counters, the hill and a rules aid
    #[arg(long)]
    extras: bool,
    /// Print only the cards that differ from those of a git revision
    #[arg(long, value_name = "REV")]
    changed_since: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
    Card,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Size {
    Standard,
    Poker,
}

/// `3`, `3.175`, `3,175` or `3mm`.
fn bleed(written: &str) -> Result<f32, &'static str> {
    let number = written.trim().trim_end_matches("mm").trim().replace(',', ".").parse().ok();
    number.filter(|mm| (0.0..=10.0).contains(mm)).ok_or("give millimetres, from 0 to 10")
}

pub(in crate::front::cli) fn run(args: Args, common: &Common) -> Outcome {
    let is_pdf = |path: &&PathBuf| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("pdf"));
    if let Some(path) = args.output.as_ref().filter(|path| !is_pdf(path)) {
        let message = format!("{} does not end in .pdf; for images, use --png DIR", path.display());
        return Err(Exit::usage(message));
    }
    let project = Project::open(common.directory.as_deref(), None)?;
    let library = project.library(&common.overrides)?;
    let ids = match args.factions.is_empty() {
        true => library.own_faction_ids().map(str::to_owned).collect(),
        false => {
            let neutral = library.neutral.map(|faction| library[faction].key.clone());
            args.factions.iter().cloned().chain(neutral).collect::<Vec<_>>()
        }
    };
    let factions = library.factions_named(&ids)?;
    let old =
        args.changed_since.as_ref().map(|revision| project.at_revision(revision)).transpose()?;
    let (extras, ink_saver, since) = (args.extras, args.ink_saver, old.as_ref());
    let backs = args.backs || args.tts.is_some();
    let (project, library, dpi) = (&project, &*library, args.dpi);
    let language = project.language(library, common.lang.as_deref())?;
    let untranslated = project.untranslated(library, language.code())?;
    let gaps = (!untranslated.is_empty()).then(|| {
        let message = format!("{} is incomplete, or out of date", language.code().content_path());
        Diagnostic::warning(message).hint("`kharnage check` says where".to_owned())
    });
    let request = Request {
        project,
        library,
        language,
        asked_language: common.lang.as_deref(),
        dpi,
        factions,
        extras,
        ink_saver,
        backs,
        since,
    };
    let mut set = CardSet::new(request)?;
    set.warnings.extend(gaps);
    if extras && args.output.is_some() && matches!(args.paper, PaperName::Card) {
        note("note: the rules aid is larger than a card, so `--paper card` leaves it out");
    }
    if let Some((old, revision)) = since.zip(args.changed_since.as_ref()) {
        old.check_whole(revision)?;
        let broken = |id: &String| old.loaded(&[]).0.broken.iter().any(|(each, _)| each == id);
        for id in ids.iter().map(|id| fold(id)).filter(broken) {
            let why = format!("`{id}` cannot be loaded at `{revision}`, so all its cards are new");
            note(Diagnostic::warning(why).render(true) + "\n");
        }
    }
    for warning in &set.warnings {
        note(warning.render(true) + "\n");
    }
    if set.is_empty() && old.is_none() {
        return Err(Exit::usage("there are no cards to print"));
    }
    let written = if set.is_empty() {
        Vec::new()
    } else {
        write(&set, &args, &common.outputs()).map_err(Diagnostics::from)?
    };
    report(&set, &args, &written, common.format)
}

/// Each output, with a number and what that counts.
fn write<'a>(
    set: &CardSet,
    args: &'a Args,
    outputs: &Outputs,
) -> Result<Vec<(&'a PathBuf, usize, &'a str)>, Diagnostic> {
    let mut written = Vec::new();
    let format =
        print::Format { is_poker: args.size == Size::Poker, bleed: args.bleed, dpi: args.dpi };
    if let Some(path) = &args.output {
        let paper = match args.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
            PaperName::Card => Paper::Card,
        };
        written.push((path, set.write_pdf(outputs, path, paper, format, args.backs)?, "page"));
    }
    if let Some(folder) = &args.png {
        written.push((folder, set.write_images(outputs, folder, format, args.backs)?, "image"));
    }
    if let Some(folder) = &args.tts {
        written.push((folder, set.write_tts(outputs, folder)?, "deck sheet"));
    }
    Ok(written)
}

fn report(
    set: &CardSet,
    args: &Args,
    written: &[(&PathBuf, usize, &str)],
    format: Format,
) -> Outcome {
    let cards = set.cards();
    let copies: usize = cards.iter().map(|card| card.copies).sum();
    if format == Format::Json {
        let written = written.iter().map(|(path, number, noun)| {
            json!({ "path": path.to_string_lossy(), noun.replace(' ', "_") + "s": number })
        });
        let warnings: Vec<_> = set.warnings.iter().map(|warning| &warning.message).collect();
        return say_json(&json!({
            "copies": copies,
            "cards": cards,
            "removed": set.removed,
            "written": written.collect::<Vec<_>>(),
            "warnings": warnings,
        }));
    }
    if let Some(revision) = &args.changed_since {
        for (verb, cards) in [("print", &cards), ("take out", &set.removed)] {
            for card in cards {
                say(format_args!("{verb} {} × {}", card.copies, one_line(&card.id)))?;
            }
        }
        if set.is_empty() {
            let revision = one_line(revision);
            return say(format_args!(
                "no card is new or changed since {revision}: nothing written"
            ));
        }
    }
    for (path, number, noun) in written {
        let (path, cards) = (path.to_string_lossy(), count(copies, "card"));
        say(format_args!("{}: {cards}, {}", one_line(&path), count(*number, noun)))?;
    }
    Ok(())
}
