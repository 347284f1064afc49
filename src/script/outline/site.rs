//! What could stand at one place in a script, as far as the types that `check` works out can tell.

use std::ops::Range;
use std::sync::Arc;

use super::repair::repaired;
use crate::base::Source;
use crate::content::{HolderKind, packs};
use crate::script::api::{API, ATTACK_OPTIONS, Member, Type, Word};
use crate::script::lint::findings::CURSOR;
use crate::script::lint::probe::{self, Met};
use crate::script::syntax::builtins;
use crate::script::syntax::file::File;

/// A word of a script or of an expression. It may be empty.
pub(crate) struct Site<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub word: Range<usize>,
    /// The project's `_` files.
    pub helpers: &'a [Arc<Source>],
    /// What is known to hold the script. `None` for an expression.
    pub holders: Option<&'a [HolderKind]>,
}

/// What can follow a dot.
pub(crate) struct Members {
    pub of_the_game: Vec<&'static Member>,
    /// The names of Rhai's own methods.
    pub of_lists: Vec<&'static str>,
}

pub(crate) fn attack_options() -> [&'static str; 3] {
    ATTACK_OPTIONS
}

impl Site<'_> {
    /// For a word after a dot. A value of unknown type may have any member.
    pub fn members(&self) -> Members {
        let mut types = self.follow(self.cut(CURSOR)).receivers;
        types.retain(|of| !matches!(of, Type::Any | Type::Nothing));
        let suits = |member: &&Member| match &types[..] {
            [] => member.on != Type::Nothing,
            types => types.iter().any(|&of| member.is_on(of)),
        };
        let is_list = types.is_empty() || types.iter().any(|of| of.name() == Type::List.name());
        Members {
            of_the_game: API.iter().filter(suits).collect(),
            of_lists: builtins::list_methods().into_iter().filter(|_| is_list).collect(),
        }
    }

    /// The functions of the game that need no dot.
    pub fn functions() -> impl Iterator<Item = &'static Member> {
        API.iter().filter(|member| member.on == Type::Nothing)
    }

    /// The variables in scope, each with what it may be, such as "a Unit".
    pub fn variables(&self) -> Vec<(String, Vec<&'static str>)> {
        let mut all = Vec::<(String, Vec<_>)>::new();
        for (name, of) in self.follow(self.cut(CURSOR)).variables {
            let at = all.iter().position(|known| known.0 == name).unwrap_or_else(|| {
                all.push((name, Vec::new()));
                all.len() - 1
            });
            if of != Type::Any && !all[at].1.contains(&of.with_article()) {
                all[at].1.push(of.with_article());
            }
        }
        all
    }

    /// For a word that is a whole string with its quotes: what it must name.
    pub fn words(&self) -> Vec<Word> {
        let string = format!("\"{CURSOR}\"");
        // A variable's use comes after its string.
        let whole = [&self.text[..self.word.start], &string, &self.text[self.word.end..]].concat();
        let whole = Some(File::script(&Source::new(self.path, whole)));
        let whole = whole.filter(|file| file.parsed.is_ok());
        // Which method is meant depends on the arguments that are still to come.
        let cut = (0..3).map(|more| self.cut(&[&*string, &", 0".repeat(more)].concat()));
        let mut tries = [whole].into_iter().chain(cut).map(|file| self.follow(file).words);
        tries.find(|words| !words.is_empty()).unwrap_or_default()
    }

    fn cut(&self, cursor: &str) -> Option<File> {
        let before = [&self.text[..self.word.start], cursor].concat();
        repaired(self.path, &before, &self.text[self.word.end..])
    }

    fn follow(&self, file: Option<File>) -> Met {
        let Some(file) = file else { return Met::default() };
        let Some(holders) = self.holders else { return probe::in_expression(&file) };
        let is_beside = |helper: &&Arc<Source>| {
            helper.path != self.path
                && packs::folder_of(&helper.path) == packs::folder_of(self.path)
        };
        let helpers: Vec<_> = self.helpers.iter().filter(is_beside).map(File::script).collect();
        probe::in_script(&file, &Vec::from_iter(&helpers), holders)
    }
}
