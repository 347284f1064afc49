//! Keeps the game at a terminal on the disk, so that it outlives a crash and `quit`.

use std::io;
use std::path::{Path, PathBuf};

use super::console::{Console, Prompted};
use crate::language::say;
use crate::project::Project;
use crate::project::write::{Autosave, write_new_scenario};

pub(super) struct Keeper {
    autosave: Autosave,
    /// The first line of each file, or nothing.
    comment: String,
    has_warned: bool,
}

impl Keeper {
    pub fn new(project: &Project, comment: String) -> Keeper {
        Keeper { autosave: Autosave::new(project), comment, has_warned: false }
    }

    /// The project's game that was played last.
    pub fn latest(&self) -> Option<PathBuf> {
        self.autosave.latest()
    }

    /// Saves the game as it is now. Only the first failure is told.
    pub fn keep<S: Prompted + 'static>(&mut self, console: &Console<S>) -> io::Result<()> {
        let Some(game) = game(console) else { return Ok(()) };
        match self.autosave.keep(&self.comment, &game) {
            Err(why) if !std::mem::replace(&mut self.has_warned, true) => {
                let warning = say!(console.session().language(), "not-kept", why = why);
                console.aside(&warning)
            }
            _ => Ok(()),
        }
    }

    /// Saves the game for the last time, in the working directory if need be. Says where it is,
    /// and then the `advice` for that path.
    pub fn leave<S: Prompted + 'static>(
        &mut self,
        console: &Console<S>,
        advice: impl Fn(&str) -> String,
    ) -> io::Result<()> {
        let Some(game) = game(console) else { return Ok(()) };
        let kept = self.autosave.keep(&self.comment, &game).map(Path::to_owned);
        let text = [&*self.comment, &game].concat();
        match kept.or_else(|_| write_new_scenario(Path::new(""), "game", &text)) {
            Ok(path) => {
                let path = path.to_string_lossy();
                let saved = say!(console.session().language(), "saved-in", path = &*path);
                console.aside(&format!("{saved}\n{}", advice(&path)))
            }
            Err(why) => {
                let why = say!(console.session().language(), "not-saved", why = why);
                console.complain(&why.into())
            }
        }
    }
}

/// Piped commands are on record already, and would crowd out the games that people played.
fn game<S: Prompted + 'static>(console: &Console<S>) -> Option<String> {
    console.session().saved_game().filter(|_| console.on_terminal)
}
