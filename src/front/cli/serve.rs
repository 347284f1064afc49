//! `kharnage serve`

use super::common::Common;
use super::output::{Exit, Outcome, note, say};
use super::play::started;
use super::run::session;
use crate::base::text;
use crate::front::web::{PublicUrl, Server, Settings};
use crate::project::files;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Start your own game with these factions [default: go on with the last one]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// The port to listen on; 0 takes any free one [default: the last one, else 7447]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Let other computers on this network in, with their links
    #[arg(long)]
    share: bool,
    /// The address at which a tunnel or a reverse proxy offers this server
    #[arg(long, value_name = "URL")]
    url: Option<PublicUrl>,
}

pub(super) fn run(args: Args, common: &Common) -> Outcome {
    let session = match args.factions.is_empty() {
        true => session(common, None, true)?,
        false => started(args.factions, 0, None, common)?,
    };
    let project = session.project();
    // A broken file is shown on the page, where it can be watched as it is mended. A flag cannot be.
    if project.library(&[]).is_ok() {
        project.library(&common.overrides)?;
    }
    if common.lang.is_some() {
        project.language(&project.loaded(&common.overrides).0, common.lang.as_deref())?;
    }
    let settings = Settings {
        port: args.port,
        is_shared: args.share,
        public: args.url,
        overrides: common.overrides.clone(),
        lang: common.lang.clone(),
        outputs: common.outputs(),
        tell: |said| note(text::printable(said)),
    };
    let server = Server::open(session, settings).map_err(Exit::usage)?;
    let link = server.designers_link();
    say(&link)?;
    note("That is your seat. It sees and edits everything, so give it to nobody.");
    note(match server.outside() {
        Some(base) => format!("Playtesters' links begin with {base}"),
        None if args.share => "This computer is on no network, so nobody else can reach it.".into(),
        None => "Only this computer can reach it; `--share` or `--url` lets playtesters in.".into(),
    });
    note("Ctrl-C stops the server. Every game is kept.");
    if !args.no_open && open::that_detached(&link).is_err() {
        note("No browser could be started, so open that address yourself.");
    }
    Err(Exit::usage(format!("cannot listen: {}", files::reason(&server.run()))))
}
