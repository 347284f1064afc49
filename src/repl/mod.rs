//! The prompt, on rustyline: the designer's workbench, and a game for people.

mod console;
mod play;

use std::io;

use crate::interrupt;
use crate::table::{Reply, Table};
use console::{Console, Input};

pub(crate) use play::{Seating, play};

/// Reads commands until `quit` or Ctrl-D.
pub(crate) fn open(table: Table) -> io::Result<()> {
    let mut console = Console::new(table)?;
    let greeting = greeting(&console.table());
    console.aside(&greeting)?;
    let (mut offered, mut stale) = (String::new(), Vec::new());
    loop {
        let changed = console.table().project().changed();
        if changed != stale && !changed.is_empty() {
            let files = crate::content::text::and_list(&changed);
            console
                .aside(&format!("Changed on disk: {files}. `reload` replays this game on it."))?;
        }
        stale = changed;
        let menu = console.menu(false);
        if menu != offered {
            console.write(&menu)?;
        }
        offered = menu;
        let line = match console.ask_command()? {
            Input::Line(line) => line,
            Input::Dropped => continue,
            Input::End => return Ok(()),
        };
        let reply = console.table().execute(&line);
        match reply {
            Ok(Reply::Said { events, text }) => console.write(&[events, text].concat())?,
            Ok(Reply::Test { filters, update }) => test(&console, &filters, update)?,
            Ok(Reply::Quit) => return Ok(()),
            Err(failure) => console.complain(&failure)?,
        }
        interrupt::clear();
    }
}

fn greeting(table: &Table) -> String {
    let project = table.project();
    let place = project.root().map_or("the starter set".into(), |root| root.to_string_lossy());
    let mut greeting = format!("kharnage {}, on {place}\n", env!("CARGO_PKG_VERSION"));
    let library = project.library(&[]);
    let ids: Vec<&str> = library.iter().flat_map(|lib| lib.faction_ids()).take(2).collect();
    if let (None, Some(first), Some(last)) = (table.game(), ids.first(), ids.last()) {
        greeting += &format!("Try `new {first} {last}`, then `show`.\n");
    }
    greeting += "`help` lists the commands; Tab completes.";
    if !project.faults().0.is_empty() {
        greeting += "\nSome files cannot be loaded; `kharnage check` says why.";
    }
    greeting
}

/// Tests the files as they are now, and leaves the game on the content that it has.
fn test(console: &Console, filters: &[String], update: bool) -> io::Result<()> {
    let project = console.table().project().reopen();
    match project.and_then(|project| crate::scenario::test(&project, filters, update)) {
        Ok(report) => console.write(&format!("{}\n", report.render().trim_end())),
        Err(faults) => console.complain(&faults.into()),
    }
}
