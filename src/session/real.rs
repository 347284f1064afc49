//! A game for people, in which each learns only what the seat may know.

use super::state::{Reply, Session};
use super::typed;
use crate::base::{Cancel, text};
use crate::bots::Bot;
use crate::command::{Command, Move, Span, Verb, verb_of};
use crate::engine::{PromptKind, Seat, View, Viewer};
use crate::language::{Language, say};
use crate::project::Project;
use crate::render::Voice;
use crate::table::{Entry, Failure, Menu};

/// It gives out one seat's [`View`], and never the true game.
pub(crate) struct RealGame {
    session: Session,
    language: Language,
}

/// How far into the game someone has been told.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bookmark(usize);

impl RealGame {
    /// An onlooker has it first.
    pub fn new(session: Session, language: Language) -> RealGame {
        RealGame { session: Session { viewer: Viewer::Onlooker, ..session }, language }
    }

    pub fn hand_to(&mut self, seat: Seat) {
        self.session.viewer = Viewer::Seat(seat);
    }

    pub fn view(&self) -> Option<View<'_>> {
        self.session.view()
    }

    pub fn cancel(&self) -> &Cancel {
        self.session.cancel()
    }

    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let labels = self.worded(|voice, view| {
            let offers = Menu::of(view).into_iter().flat_map(|menu| menu.offers);
            offers.map(|offer| voice.label(&offer)).collect::<Vec<_>>()
        });
        let mut labels = labels.unwrap_or_default();
        labels.retain(|label| typed::plain(label).starts_with(&typed::plain(line)));
        labels.dedup();
        match self.session.complete(line) {
            english if labels.is_empty() || self.language.is_english() && !english.1.is_empty() => {
                english
            }
            _ => (0, labels),
        }
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    /// Words the game as the one who has it sees it.
    pub fn worded<T>(&self, words: impl FnOnce(Voice<'_>, View<'_>) -> T) -> Result<T, Failure> {
        let view = self.session.table()?.view(self.session.viewer);
        Ok(words(Voice { language: &self.language, position: &view }, view))
    }

    /// Runs one line, in the players' language or in English. An answer's events are left to
    /// [`RealGame::news`].
    pub fn execute(&mut self, typed: &str) -> Result<Reply, Failure> {
        let line = self.worded(|voice, view| typed::command(voice, view, typed))??;
        let typed = text::one_line(typed.trim());
        // These are the designer's tools, or speak of files.
        let is_english =
            verb_of(&line).is_ok_and(|it| matches!(it.0, Verb::Why | Verb::Eval | Verb::Save));
        self.obey(&line).or_else(|failure| {
            Err(match failure {
                Failure::Refused(refused) => {
                    self.worded(|voice, _| voice.refusal(&typed, &refused))?.into()
                }
                Failure::Interrupted => say!(self.language, "interrupted").into(),
                Failure::Usage(_) if !is_english && !self.language.is_english() => {
                    say!(self.language, "not-understood", typed = &*typed).into()
                }
                other => other,
            })
        })
    }

    fn obey(&mut self, line: &str) -> Result<Reply, Failure> {
        let (viewer, table) = (self.session.viewer, self.session.table_mut()?);
        let text = match Command::parse(line) {
            // Several kills are played one by one, and those before a refusal stand: to take them
            // back would let a player try a kill, and learn what it turns over.
            Ok(Some(Command::Move(Move::Answer(kind @ PromptKind::Kill, words))))
                if words.len() > 1 =>
            {
                table.check_spelling(kind, &words)?;
                let mut kills = words.into_iter().map(|word| Move::Answer(kind, vec![word]));
                kills.try_for_each(|kill| table.play(viewer, kill.into())).map(|()| String::new())
            }
            Ok(Some(Command::Move(_))) => self.session.execute(line).map(|_| String::new()),
            Ok(Some(Command::Show(word))) => {
                let board = match word {
                    Some(word) => table.show(viewer, &word)?,
                    None => table.board(viewer),
                };
                self.worded(|voice, _| voice.board(&board))
            }
            Ok(Some(Command::Log(count))) => {
                let log = table.log(viewer, count);
                self.worded(|voice, _| log.iter().map(|it| voice.chronicle(&it.events)).collect())
            }
            Ok(Some(Command::Hint)) => {
                let hint = table.hint(viewer)?;
                let offers =
                    |view: View<'_>| Menu::of(view).map(|menu| menu.offers).unwrap_or_default();
                self.worded(|voice, view| voice.hint(&hint, &offers(view)))
            }
            Ok(Some(Command::Help(topic))) if topic.is_empty() || !self.language.is_english() => {
                match self.worded(|voice, _| typed::id_of(voice, &topic))? {
                    Some(id) => return self.obey(&format!("show {id}")),
                    None => Ok(say!(self.language, "help") + "\n"),
                }
            }
            Ok(Some(Command::Save(name))) => self.save(&name),
            _ => return self.session.execute(line),
        };
        text.map(Reply::text)
    }

    /// Lets a bot answer one prompt, whoever has the game.
    pub fn let_answer(&mut self, bot: Bot) -> Result<(), Failure> {
        self.session.table_mut()?.auto("auto", Span::Prompt, bot)
    }

    pub fn now(&self) -> Bookmark {
        Bookmark(self.session.table().map_or(0, |table| table.history().entries.len()))
    }

    /// What has happened since the bookmark, which moves on to now.
    pub fn news(&self, since: &mut Bookmark) -> String {
        let (Ok(table), viewer) = (self.session.table(), self.session.viewer) else {
            return String::new();
        };
        let (history, told) = (table.history(), std::mem::replace(since, self.now()).0);
        let words = |entries: &[Entry]| {
            let events = viewer.events(entries.iter().flat_map(Entry::events));
            Voice { language: &self.language, position: &table.view(viewer) }.chronicle(&events)
        };
        // The new entries may go on with a command whose start has been told.
        let first = history.start_of_command(viewer, told.min(history.moves()));
        let all: String = history.commands(viewer, first).map(words).collect();
        all[words(&history.entries[first..told]).len()..].to_owned()
    }

    /// Each player's Domination by round, tokens and score.
    pub fn score_table(&mut self) -> Result<String, Failure> {
        let scores = self.session.table_mut()?.scores();
        self.worded(|voice, _| voice.score_table(&scores))
    }

    pub fn project(&self) -> &Project {
        self.session.project()
    }

    /// It holds every secret, so it is for a file and never for the screen.
    pub fn saved_game(&self) -> Option<String> {
        self.session.saved_game()
    }

    /// Returns what to tell the players.
    pub fn save(&self, name: &str) -> Result<String, Failure> {
        let (commands, kept) = self.session.write_game(name)?;
        let saved = [say!(self.language, "saved", n = commands, path = name)].into_iter();
        Ok(saved.chain(kept).map(|line| format!("{}\n", text::one_line(&line))).collect())
    }
}
