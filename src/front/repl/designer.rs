//! The designer's prompt, which sees everything.

use std::io;

use super::console::{Console, Input};
use super::keeper::Keeper;
use crate::base::text;
use crate::command::words;
use crate::session::{Reply, Session};
use crate::tools::scenario::Plan as Tests;

/// Reads commands until `quit` or Ctrl-D.
pub(crate) fn open(session: Session) -> io::Result<()> {
    let mut keeper = Keeper::new(session.project(), String::new());
    let mut console = Console::new(session)?;
    let greeting = greeting(&console.session());
    console.aside(&greeting)?;
    let has_game = console.session().game().is_some();
    if let Some(path) = keeper.latest().filter(|_| console.on_terminal && !has_game) {
        console
            .aside(&format!("To go on with your last game: {}", load(&path.to_string_lossy())))?;
    }
    let outcome = converse(&mut console, &mut keeper);
    outcome.and(keeper.leave(&console, |path| format!("To go on with it here: {}", load(path))))
}

/// The command that loads the file at `path`.
fn load(path: &str) -> String {
    let is_plain = words::tidy(path) == path;
    format!("load {}", if is_plain { path.to_owned() } else { words::quoted(path) })
}

fn converse(console: &mut Console<Session>, keeper: &mut Keeper) -> io::Result<()> {
    let (mut offered, mut stale) = (String::new(), Vec::new());
    loop {
        let changed = console.session().project().changed();
        if changed != stale && !changed.is_empty() {
            let files = text::and_list(&changed);
            console
                .aside(&format!("Changed on disk: {files}. `reload` replays this game on it."))?;
        }
        stale = changed;
        let menu = console.menu();
        if menu != offered {
            console.write(&menu)?;
        }
        offered = menu;
        let line = match console.ask_command()? {
            Input::Line(line) => line,
            Input::Dropped => continue,
            Input::End => return Ok(()),
        };
        let reply = console.session().execute(&line);
        keeper.keep(console)?;
        match reply {
            Ok(Reply::Said { events, text }) => console.write(&[events, text].concat())?,
            Ok(Reply::Test { filters, update }) => test(console, filters, update)?,
            Ok(Reply::Quit) => return Ok(()),
            Err(failure) => console.complain(&failure)?,
        }
    }
}

fn greeting(session: &Session) -> String {
    let project = session.project();
    let place = project.root().map_or("the starter set".into(), |root| root.to_string_lossy());
    let mut greeting = format!("kharnage {}, on {place}\n", env!("CARGO_PKG_VERSION"));
    let library = project.library(&[]);
    let ids: Vec<&str> = library.iter().flat_map(|lib| lib.seated_faction_ids()).take(2).collect();
    if let (None, Some(first), Some(last)) = (session.game(), ids.first(), ids.last()) {
        greeting += &format!("Try `new {first} {last}`, then `show`.\n");
    }
    greeting += "`help` lists the commands; Tab completes.";
    if !project.faults().0.is_empty() {
        greeting += "\nSome files cannot be loaded; `kharnage check` says why.";
    }
    greeting
}

/// Tests the files as they are now, and leaves the game on the content that it has.
fn test(console: &Console<Session>, filters: Vec<String>, update: bool) -> io::Result<()> {
    let project = console.session().project().reopen();
    let cancel = console.session().cancel().clone();
    let plan = Tests { filters, update, cancel, ..Tests::default() };
    match project.and_then(|project| plan.run(&project, &|_, _| {})) {
        Ok(report) => console.write(&format!("{}\n", report.render().trim_end())),
        Err(faults) => console.complain(&faults.into()),
    }
}
