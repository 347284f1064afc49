//! What a script declares: its text, parameters and hooks. Nothing here runs one.

use std::fmt;
use std::sync::Arc;

use super::hooks::{Form, Hook, HookSet};
use super::packs;
use crate::base::{Diagnostic, Place, Source, text};

/// A parameter's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arg {
    Int(i64),
    Bool(bool),
    Text(String),
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Arg::Int(n) => n.fmt(f),
            Arg::Bool(b) => b.fmt(f),
            Arg::Text(text) => text.fmt(f),
        }
    }
}

/// Where a Unit or a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Zone {
    Reserve,
    Generals,
    Drawn,
    Army,
    Destroyed,
    Hill,
    Deck,
    Hand,
    Played,
    Spent,
    FaceDown,
    FaceUp,
    /// Taken out of the game by an edit.
    Gone,
}

impl Zone {
    pub const OF_UNITS: [Zone; 6] =
        [Zone::Reserve, Zone::Generals, Zone::Drawn, Zone::Army, Zone::Destroyed, Zone::Hill];
    pub const OF_CARDS: [Zone; 6] =
        [Zone::Deck, Zone::Hand, Zone::Played, Zone::Spent, Zone::FaceDown, Zone::FaceUp];
    /// Those of which a player has one for each deck.
    pub const OF_EACH_DECK: [Zone; 3] = [Zone::Deck, Zone::Hand, Zone::Spent];

    /// Whether some seat cannot see the faces there.
    #[inline]
    pub fn is_hidden(self) -> bool {
        matches!(self, Zone::Reserve | Zone::Drawn | Zone::Deck | Zone::Hand | Zone::FaceDown)
    }

    /// Whether no seat can see the faces there.
    pub fn is_pile(self) -> bool {
        matches!(self, Zone::Reserve | Zone::Drawn | Zone::Deck)
    }

    pub fn name(self) -> &'static str {
        match self {
            Zone::Reserve => "reserve",
            Zone::Generals => "generals",
            Zone::Drawn => "drawn",
            Zone::Army => "army",
            Zone::Destroyed => "destroyed",
            Zone::Hill => "hill",
            Zone::Deck => "deck",
            Zone::Hand => "hand",
            Zone::Played => "played",
            Zone::Spent => "spent",
            Zone::FaceDown => "face_down",
            Zone::FaceUp => "face_up",
            Zone::Gone => "removed",
        }
    }

    pub fn named(name: &str) -> Option<Zone> {
        let mut zones = Zone::OF_UNITS.into_iter().chain(Zone::OF_CARDS);
        zones.find(|zone| zone.name().eq_ignore_ascii_case(name))
    }
}

/// An index into [`Scripts::list`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ScriptId(pub u32);

/// A top-level `const`.
#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub name: String,
    pub default: Arg,
    pub place: Place,
}

/// One hook in one form, as a script wrote it.
#[derive(Clone, Debug)]
pub(crate) struct HookFn {
    pub hook: Hook,
    pub form: Form,
    /// How many arguments it takes: a hook may leave out the trailing ones.
    pub arity: usize,
    /// Its name.
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub id: String,
    /// Its id, after the scope of its pack.
    pub key: String,
    pub source: Arc<Source>,
    /// Its printed name, from a first line `//! # Title`.
    pub title: Option<String>,
    /// The other `//!` lines, with their `{placeholders}`.
    pub text: String,
    pub params: Vec<Param>,
    /// Sorted by hook, then by form.
    pub functions: Vec<HookFn>,
    /// The hooks of `functions`.
    pub hooks: HookSet,
    /// `None` is the usual: `army` for a Unit, and `played`, `face_down` and `face_up` for a card.
    pub active_in: Option<Vec<Zone>>,
    /// Whether it, or a helper that it uses, might ask a question.
    pub asks: bool,
    /// Whether it, or a helper that it uses, might call what runs replacements, which may ask.
    pub runs_replacements: bool,
    /// The `_` files that it calls, however indirectly.
    pub helpers: Vec<Arc<Source>>,
    /// Why it cannot be used, if it cannot.
    pub faults: Vec<Diagnostic>,
}

impl Script {
    /// The strings in a script's or a `_` file's text, which is how it would name another script.
    pub fn strings(text: &str) -> impl Iterator<Item = &str> {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        code.flat_map(|line| line.split(['"', '`']).skip(1).step_by(2))
    }

    /// Its own file, and the `_` files that it calls.
    pub fn files(&self) -> impl Iterator<Item = &Source> + Clone {
        [&self.source].into_iter().chain(&self.helpers).map(|file| &**file)
    }

    /// Whether it might lend or perform another script.
    pub fn may_bring_others(&self) -> bool {
        self.files().any(|file| file.text.contains("attach") || file.text.contains("perform"))
    }

    /// That of its pack, in which the names that it writes are looked up.
    pub fn scope(&self) -> &str {
        &self.key[..self.key.len() - self.id.len()]
    }

    pub fn is_own(&self) -> bool {
        self.scope().is_empty()
    }

    /// Whether a Unit or card in `zone` has this ability on.
    #[inline]
    pub fn is_on_in(&self, zone: Zone) -> bool {
        match &self.active_in {
            Some(zones) => zones.contains(&zone),
            None => matches!(zone, Zone::Army | Zone::Played | Zone::FaceDown | Zone::FaceUp),
        }
    }

    /// The place of `action` among its functions.
    pub fn action(&self) -> Option<usize> {
        self.functions.iter().position(|each| each.hook == Hook::Action)
    }
}

/// Every script of a project and of its packs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts {
    /// Sorted by key.
    pub list: Vec<Arc<Script>>,
    /// The `_` files.
    pub helpers: Vec<Arc<Source>>,
    /// Faults that belong to no one script.
    pub faults: Vec<Diagnostic>,
}

impl Scripts {
    /// `key` is folded.
    pub fn find(&self, key: &str) -> Option<ScriptId> {
        let found = self.list.binary_search_by(|script| script.key.as_str().cmp(key));
        found.ok().map(|at| ScriptId(at as u32))
    }

    /// The script that the folded `word` names in a file of that scope.
    pub fn find_in(&self, scope: &str, word: &str) -> Option<ScriptId> {
        if scope.is_empty() { self.find(word) } else { self.find(&[scope, word].concat()) }
    }

    /// The scripts that `phrase` could bring into play, if `attach` or `perform` were given it:
    /// that of each alternative, and any among its parameters.
    pub fn brought_by(&self, scope: &str, phrase: &str) -> Vec<ScriptId> {
        let ends_word = |c: char| c != ':' && !text::is_id(c.encode_utf8(&mut [0; 4]));
        let each = phrase.split('|').filter_map(|alternative| {
            let words = alternative.split(ends_word).map(|word| word.trim_matches(['\'', ':']));
            let words = words.filter(|word| !word.is_empty());
            let mut scripts = words.map(|word| self.find_in(scope, &text::folded(word)));
            Some([scripts.next()??].into_iter().chain(scripts.flatten()))
        });
        each.flatten().collect()
    }

    /// The script that the folded `word` names in a command, where a bare id may be a pack's.
    pub fn named(&self, word: &str) -> Result<Option<ScriptId>, Diagnostic> {
        match self.find(word) {
            Some(own) => Ok(Some(own)),
            None => Ok(packs::find("script", "", word, self.keys())?.and_then(|it| self.find(it))),
        }
    }

    /// The shortest word that names it in a command.
    pub fn name_of<'a>(&'a self, script: &'a Script) -> &'a str {
        packs::shortest(&script.key, self.keys())
    }

    /// The project's own, and those of the packs that it lists.
    pub fn on_offer(&self) -> impl Iterator<Item = &Script> {
        self.list.iter().map(|script| &**script).filter(|it| packs::depth(it.scope()) <= 1)
    }

    fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(|script| script.key.as_str())
    }
}

impl std::ops::Index<ScriptId> for Scripts {
    type Output = Script;

    fn index(&self, id: ScriptId) -> &Script {
        &self.list[id.0 as usize]
    }
}
