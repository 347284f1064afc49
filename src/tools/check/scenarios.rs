//! The lines of scenarios that cannot be run, and the names that the others use.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::subject::words;
use crate::base::{Diagnostic, Diagnostics, Place, Source, text};
use crate::command::{Command, Edit, Move, Odds, Setup, Spot};
use crate::content::{Ability, Action, HolderKind, Rules};
use crate::engine::{PromptKind, Seat};
use crate::project::Project;
use crate::script::Expr;

#[derive(Default)]
pub(super) struct Scenarios {
    pub count: usize,
    /// The words of the commands that can bring a script into play.
    pub named: BTreeSet<String>,
    /// The words of those that can make up a Unit, an icon or an attack kind.
    pub invented: BTreeSet<String>,
    /// The counters that they set.
    pub counters: BTreeSet<String>,
    /// The ids of the Units and cards that they put in a zone.
    pub placed: BTreeSet<String>,
    /// The words of their expressions, which can name a counter to read.
    pub read: BTreeSet<String>,
    pub faults: Vec<Diagnostic>,
}

pub(super) fn read(project: &Project, overrides: &[String]) -> Scenarios {
    let mut found = Scenarios::default();
    for path in project.scenarios() {
        found.count += 1;
        match project.read_text(&path) {
            Ok(text) => Reader { project, overrides, rules: None, decks: None, found: &mut found }
                .file(&Source::new(path, text)),
            Err(why) => found.faults.push(Diagnostic::error(why)),
        }
    }
    found
}

struct Reader<'a> {
    project: &'a Project,
    overrides: &'a [String],
    /// Those of the game under way, if they are known.
    rules: Option<Rules>,
    decks: Option<Arc<[String]>>,
    found: &'a mut Scenarios,
}

impl Reader<'_> {
    fn file(&mut self, source: &Arc<Source>) {
        let limit = self.found.faults.len() + Diagnostics::MOST;
        let mut start = 0;
        for line in source.text.split('\n') {
            let fault = match Command::parse(line) {
                Ok(command) => command.and_then(|command| self.command(&command)),
                Err(message) => {
                    // What the line was meant to use should not also be reported as unused.
                    self.found.named.extend(words(line));
                    Some(Diagnostic::error(message))
                }
            };
            if let Some(fault) = fault.filter(|_| self.found.faults.len() <= limit) {
                // A mistake in an expression has its place in that expression.
                let inner = fault.place.as_ref().and_then(|place| {
                    let at = line.find(&place.source.text)?;
                    Some(at + place.span.start..at + place.span.end)
                });
                let span =
                    inner.unwrap_or(line.len() - line.trim_start().len()..line.trim_end().len());
                self.found
                    .faults
                    .push(fault.at(Place::new(source, start + span.start..start + span.end)));
            }
            start += line.len() + 1;
        }
    }

    fn command(&mut self, command: &Command) -> Option<Diagnostic> {
        match command {
            Command::Expect(expression)
            | Command::Eval(expression)
            | Command::Solve(expression)
            | Command::Odds(Odds { expression, .. }) => {
                self.found.read.extend(words(expression));
                Expr::mistake(expression)
            }
            Command::New(setup) => self.start(setup),
            Command::Move(played) => self.play(played),
            Command::Reject(refused, _) => self.command(refused),
            Command::Load(_) => {
                (self.rules, self.decks) = (None, None);
                None
            }
            _ => None,
        }
    }

    fn start(&mut self, setup: &Setup) -> Option<Diagnostic> {
        let set = || setup.overrides.iter().flat_map(|each| words(each));
        self.found.named.extend(set());
        self.found.invented.extend(set());
        // Faults in the project's own files are reported where they are.
        (self.rules, self.decks) = (None, None);
        let plain = self.project.library(self.overrides).ok()?;
        self.rules = Some(match &setup.overrides[..] {
            [] => plain.rules.clone(),
            own => match self.project.rules(&[self.overrides, own].concat()) {
                Ok(rules) => rules,
                Err(faults) => return Some(Diagnostic::error(faults.brief())),
            },
        });
        let changes = |key: &str| setup.overrides.iter().any(|it| text::fold(it).contains(key));
        if plain.broken.is_empty() && !changes("deck") {
            self.decks = Some(plain.decks.clone());
        }
        let may_be_seated = changes(".neutral") || changes(".extends");
        let cannot_sit = |id: &&String| match plain.faction(id) {
            Ok(faction) => plain[faction].is_neutral && !may_be_seated,
            Err(_) => plain.faction_key("", id).is_none(),
        };
        own_fault(plain.seated_faction(setup.factions.iter().find(cannot_sit)?))
    }

    fn unknown_deck(&self, spot: &Spot) -> Option<Diagnostic> {
        let (name, decks) = (spot.deck.as_ref()?, self.decks.as_deref()?);
        let fault = Diagnostic::error(format!("unknown deck `{name}`"));
        (!decks.contains(name)).then(|| fault.hint(text::suggestion(name, decks)))
    }

    fn play(&mut self, played: &Move) -> Option<Diagnostic> {
        match played {
            Move::Do(_, action) => {
                self.found.named.extend(words(action));
                own_fault(Action::parse(action, self.rules.as_ref()?, self.project.scripts()))
                    .filter(|_| !action.eq_ignore_ascii_case(PromptKind::Use.name()))
            }
            Move::Edit(Edit::Give { holder, ability }) => {
                self.found.named.extend(words(ability));
                let fault = |kind| own_fault(Ability::parse(ability, self.project.scripts(), kind));
                match Seat::side_named(holder) {
                    // With no neutral side, a Unit may have that name.
                    Some(Seat::NEUTRAL) => fault(HolderKind::Unit).and(fault(HolderKind::Player)),
                    Some(_) => fault(HolderKind::Player),
                    None => fault(HolderKind::Unit),
                }
            }
            Move::Edit(Edit::Fill { spot, items, .. }) => {
                self.found.placed.extend(items.iter().filter_map(|item| words(&item.id).last()));
                self.unknown_deck(spot)
            }
            Move::Edit(Edit::Remove(spot, _)) => self.unknown_deck(spot),
            Move::Edit(Edit::Counter { name, .. }) => {
                self.found.counters.insert(text::fold(name));
                None
            }
            Move::Edit(Edit::Define(id, values)) => {
                self.found.invented.insert(text::fold(id));
                self.found.named.extend(values.iter().flat_map(|(_, value)| words(value)));
                None
            }
            _ => None,
        }
    }
}

/// The fault of a phrase itself, and not of a file that it names.
fn own_fault<T>(parsed: Result<T, Diagnostics>) -> Option<Diagnostic> {
    parsed.err()?.0.into_iter().find(|fault| fault.place.is_none())
}
