//! A game for people: each sees only what the seat may see.

use std::io;

use super::console::{Console, Input};
use crate::bots::Bot;
use crate::engine::{Game, PromptKind, Seat};
use crate::interrupt;
use crate::table::{Failure, Reply, Table, View};

/// Clears the screen and what has scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

/// The first `humans` seats are people's, and `bot` has the others.
pub(crate) struct Seating {
    pub humans: usize,
    pub bot: Bot,
}

struct Match {
    console: Console,
    seating: Seating,
    /// Whose secrets are on the screen.
    viewer: Seat,
    /// For each person, what has happened since they had the keyboard.
    missed: Vec<String>,
}

/// Plays the table's game to its end, or until the players leave. A script's fault ends it too.
pub(crate) fn play(table: Table, seating: Seating) -> io::Result<Option<Failure>> {
    let missed = vec![String::new(); seating.humans];
    let mut game = Match { console: Console::new(table)?, seating, viewer: Seat(0), missed };
    game.console.table().set_view(View::Seat(Some(game.viewer)));
    game.console.forget();
    game.tell_all()?;
    game.console
        .aside("Answer by number or by command. `show` draws the table; `help` has more.")?;
    let fault = game.run()?;
    game.finish()?;
    Ok(fault)
}

impl Match {
    fn answered(&self) -> u64 {
        self.console.table().game().map_or(0, Game::answered)
    }

    fn asked(&self) -> Option<Seat> {
        self.console.table().game()?.prompt().map(|prompt| prompt.seat)
    }

    fn is_picking(&self) -> bool {
        let table = self.console.table();
        table.game().and_then(Game::prompt).is_some_and(|prompt| prompt.kind == PromptKind::Play)
    }

    /// Shows the last events to the viewer, and keeps them for the others.
    fn tell_all(&mut self) -> io::Result<()> {
        for (seat, missed) in self.missed.iter_mut().enumerate() {
            missed.push_str(&self.console.table().last_events(View::Seat(Some(Seat(seat as u8)))));
        }
        self.catch_up()
    }

    fn catch_up(&mut self) -> io::Result<()> {
        let missed = self.missed.get_mut(self.viewer.index()).map(std::mem::take);
        self.console
            .write(&missed.unwrap_or_else(|| self.console.table().last_events(View::Seat(None))))
    }

    fn run(&mut self) -> io::Result<Option<Failure>> {
        while let Some(seat) = self.asked() {
            if seat.index() < self.seating.humans {
                if !self.hand_over(seat)? || !self.take_answer()? {
                    break;
                }
            } else {
                let outcome = self.console.table().let_answer(self.seating.bot);
                match outcome {
                    Ok(_) => {}
                    Err(Failure::Interrupted) => break,
                    Err(failure) => return Ok(Some(failure)),
                }
            }
            self.tell_all()?;
        }
        Ok(None)
    }

    /// Returns whether the next person sat down.
    fn hand_over(&mut self, seat: Seat) -> io::Result<bool> {
        if seat == self.viewer {
            return Ok(true);
        }
        self.console.forget();
        if self.console.on_terminal {
            // The last player reads the outcome, and the next sees none of their cards.
            let prompt = format!("{}, press Enter to hide your cards. ", self.viewer);
            if let Input::End = self.console.ask(&prompt)? {
                return Ok(false);
            }
            // Not a colour, so it must get past the stream that strips them.
            io::Write::write_all(&mut io::stdout(), WIPE.as_bytes())?;
            self.console.write("")?;
            if let Input::End =
                self.console.ask(&format!("Pass the keyboard to {seat}, then press Enter. "))?
            {
                return Ok(false);
            }
        }
        self.viewer = seat;
        self.console.table().set_view(View::Seat(Some(seat)));
        self.catch_up().map(|()| true)
    }

    /// Reads commands until one is an answer. Returns `false` if the player leaves instead.
    fn take_answer(&mut self) -> io::Result<bool> {
        let before = self.answered();
        if self.is_picking() {
            self.obey("show")?;
        }
        self.console.write(&self.console.menu(true))?;
        while self.answered() == before {
            let line = match self.console.ask_command()? {
                Input::Line(line) => line,
                Input::Dropped => continue,
                Input::End => return Ok(false),
            };
            let menu = self.console.table().menu();
            let picked = line.trim().parse::<usize>().ok().map(|n| menu.get(n.wrapping_sub(1)));
            let stays = match picked {
                Some(Some(item)) => self.obey(&item.command)?,
                Some(None) => {
                    let range = format!("pick a number from 1 to {}", menu.len());
                    self.console.complain(&range.into()).map(|()| true)?
                }
                None => self.obey(&line)?,
            };
            if !stays {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns `false` for `quit`. An answer's events are left to [`Match::tell_all`].
    fn obey(&self, line: &str) -> io::Result<bool> {
        let before = self.answered();
        let reply = self.console.table().execute(line);
        interrupt::clear();
        match reply {
            Ok(Reply::Quit) => return Ok(false),
            Ok(Reply::Said { events, text }) if self.answered() == before => {
                self.console.write(&[events, text].concat())?;
            }
            Ok(_) => {}
            Err(failure) => self.console.complain(&failure)?,
        }
        Ok(true)
    }

    fn finish(&mut self) -> io::Result<()> {
        interrupt::clear();
        if self.asked().is_none() {
            let scores = self.console.table().score_table();
            self.console.write(&format!("\n{scores}\n"))?;
        }
        loop {
            let name =
                match self.console.ask("Save the game? Type a file name, or Enter for no: ")? {
                    Input::Line(name) => name.trim().to_owned(),
                    Input::Dropped | Input::End => return Ok(()),
                };
            let name = match &*name.to_lowercase() {
                "" | "n" | "no" => return Ok(()),
                "y" | "yes" => self.free_name(),
                _ => name,
            };
            let saved = self.console.table().save(&name);
            match saved {
                Ok(Reply::Said { text, .. }) => return self.console.write(&text),
                Ok(_) => return Ok(()),
                Err(failure) => self.console.complain(&failure)?,
            }
        }
    }

    fn free_name(&self) -> String {
        let names = (1..).map(|n| format!("game-{n}.scenario"));
        names.into_iter().find(|name| !std::path::Path::new(name).exists()).unwrap_or_default()
    }
}
