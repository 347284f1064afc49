//! A game for people: each sees only what the seat may see.

use std::io;

use super::console::{Console, Input};
use super::keeper::Keeper;
use crate::base::paths::shell_word;
use crate::base::text;
use crate::bots::Bot;
use crate::engine::{Prompt, PromptKind, Seat};
use crate::language::say;
use crate::session::{Bookmark, RealGame, Reply};
use crate::table::{Failure, Menu};

/// Clears the screen and what has scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

/// The first `humans` seats are people's, and `bot` has the others.
pub(crate) struct Seating {
    pub humans: usize,
    pub bot: Bot,
    /// The language, if it was asked for.
    pub lang: Option<String>,
}

impl Seating {
    /// The first line of a game that is kept as it is played.
    fn comment(&self) -> String {
        let lang = self.lang.iter().map(|code| format!(" --lang {code}")).collect::<String>();
        format!("# kharnage play --humans {} --bot {}{lang}\n", self.humans, self.bot)
    }

    /// That of a saved game, if it begins with [`Seating::comment`].
    pub fn of_saved(game: &str) -> Option<Seating> {
        let flags = game.lines().next()?.strip_prefix("# kharnage play --humans ")?;
        let (humans, bot) = flags.split_once(" --bot ")?;
        let (bot, lang) =
            bot.split_once(" --lang ").map_or((bot, None), |(a, b)| (a, Some(b.into())));
        Some(Seating { humans: humans.parse().ok()?, bot: bot.trim().parse().ok()?, lang })
    }
}

struct Match {
    keeper: Keeper,
    console: Console<RealGame>,
    seating: Seating,
    /// Whose secrets are on the screen.
    viewer: Seat,
    /// For each person, or for the onlooker if there is none, how much they have been told.
    told: Vec<Bookmark>,
}

/// Plays a game to its end, or until the players leave. A script's fault ends it too.
pub(crate) fn play(mut game: RealGame, seating: Seating) -> io::Result<Option<Failure>> {
    let asked = game.view().and_then(|view| view.prompt()).map(|prompt| prompt.seat);
    let viewer = asked.filter(|seat| seat.index() < seating.humans).unwrap_or(Seat(0));
    let told = vec![Bookmark::default(); seating.humans.max(1)];
    let is_resumed = game.saved_game().is_some_and(|text| text.lines().count() > 1);
    let keeper = Keeper::new(game.project(), seating.comment());
    if seating.humans > 0 {
        game.hand_to(viewer);
    }
    let mut game = Match { keeper, console: Console::new(game)?, seating, viewer, told };
    game.console.forget();
    if is_resumed && game.seating.humans > 1 && game.console.on_terminal && !game.call(viewer)? {
        return Ok(None);
    }
    game.catch_up()?;
    game.console.aside(&game.said("welcome"))?;
    game.keeper.keep(&game.console)?;
    let fault = game.run()?;
    game.finish()?;
    Ok(fault)
}

impl Match {
    fn said(&self, id: &str) -> String {
        say!(self.console.session().language(), id)
    }

    /// A message about a seat, as a prompt.
    fn said_to(&self, id: &str, seat: Seat) -> String {
        let game = self.console.session();
        let said = game.worded(|voice, _| say!(voice.language, id, seat = voice.seat(seat)));
        said.unwrap_or_default() + " "
    }

    fn prompt(&self) -> Option<Prompt> {
        self.console.session().view()?.prompt()
    }

    /// Shows the viewer what has happened since they were last told.
    fn catch_up(&mut self) -> io::Result<()> {
        let news = self.console.session().news(&mut self.told[self.viewer.index()]);
        self.console.write(&news)
    }

    fn run(&mut self) -> io::Result<Option<Failure>> {
        while let Some(Prompt { seat, kind, .. }) = self.prompt() {
            if seat.index() < self.seating.humans {
                if !self.hand_over(seat)? || !self.take_answer(kind)? {
                    break;
                }
                continue;
            }
            let outcome = self.console.session().let_answer(self.seating.bot);
            self.keeper.keep(&self.console)?;
            match outcome {
                Ok(()) => self.catch_up()?,
                Err(Failure::Interrupted) => break,
                Err(failure) => return Ok(Some(failure)),
            }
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
            let prompt = self.said_to("hide-cards", self.viewer);
            if let Input::End = self.console.read(&prompt)? {
                return Ok(false);
            }
            // It must work with colours off too, and a Windows console must be told to obey it.
            io::Write::write_all(
                &mut anstream::AutoStream::always_ansi(io::stdout()),
                WIPE.as_bytes(),
            )?;
            self.console.write("")?;
            if !self.call(seat)? {
                return Ok(false);
            }
        }
        self.viewer = seat;
        self.console.session().hand_to(seat);
        self.catch_up().map(|()| true)
    }

    /// Waits for the person of that seat, and returns whether they came.
    fn call(&mut self, seat: Seat) -> io::Result<bool> {
        let input = self.console.read(&self.said_to("pass-keyboard", seat))?;
        Ok(!matches!(input, Input::End))
    }

    /// Reads commands until one is an answer. Returns `false` if the player leaves instead.
    fn take_answer(&mut self, kind: PromptKind) -> io::Result<bool> {
        let before = self.console.session().now();
        if kind == PromptKind::Play {
            self.obey("show")?;
        }
        let menu = self.console.session().worded(|voice, view| voice.menu(view));
        self.console.write(&menu.ok().flatten().unwrap_or_default())?;
        let offers = self.console.session().view().and_then(Menu::of).map(|menu| menu.offers);
        let offers = offers.unwrap_or_default();
        while self.console.session().now() == before {
            let line = match self.console.ask_command()? {
                Input::Line(line) => line,
                Input::Dropped => continue,
                Input::End => return Ok(false),
            };
            let picked = line.trim().parse::<usize>().ok().map(|n| offers.get(n.wrapping_sub(1)));
            let stays = match picked {
                Some(Some(offer)) => self.obey(&offer.command.line)?,
                Some(None) => {
                    let range =
                        say!(self.console.session().language(), "pick-a-number", n = offers.len());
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

    /// Returns `false` for `quit`.
    fn obey(&mut self, line: &str) -> io::Result<bool> {
        let reply = self.console.session().execute(line);
        self.console.recover();
        self.keeper.keep(&self.console)?;
        self.catch_up()?;
        match reply {
            Ok(Reply::Quit) => return Ok(false),
            Ok(Reply::Said { events, text }) => self.console.write(&[events, text].concat())?,
            Ok(Reply::Test { .. }) => {}
            Err(failure) => self.console.complain(&failure)?,
        }
        Ok(true)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.console.recover();
        if self.prompt().is_some() {
            let advice = |path: &str| {
                let game = self.console.session();
                let command = format!("kharnage play --resume {}", shell_word(path));
                say!(game.language(), "to-resume", command = command)
            };
            self.keeper.leave(&self.console, advice)?;
            if self.console.on_terminal {
                self.console.aside(&self.said("save-too"))?;
            }
        } else {
            // An answer that is left over is no name for a file.
            self.console.drop_paste();
            let scores = self.console.session().score_table().unwrap_or_default();
            self.console.write(&format!("\n{scores}\n"))?;
        }
        loop {
            let name = match self.console.ask(&(self.said("ask-save") + " "))? {
                Input::Line(name) => name.trim().to_owned(),
                Input::Dropped | Input::End => return Ok(()),
            };
            let is = |english: &str| {
                let (name, own) = (text::fold(&name), self.said(&format!("word-{english}")));
                [english, &own]
                    .iter()
                    .any(|it| *it == name || it.starts_with(&name) && name.chars().count() == 1)
            };
            if name.is_empty() || is("no") {
                return Ok(());
            }
            let name = if is("yes") { self.free_name() } else { name };
            let saved = self.console.session().save(&name);
            match saved {
                Ok(text) => return self.console.write(&text),
                Err(failure) => self.console.complain(&failure)?,
            }
        }
    }

    fn free_name(&self) -> String {
        let names = (1..).map(|n| format!("game-{n}.scenario"));
        names.into_iter().find(|name| !std::path::Path::new(name).exists()).unwrap_or_default()
    }
}
