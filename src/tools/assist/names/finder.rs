//! From a word that should be a name to what it names.

use std::ops::Range;

use crate::base::{Source, text};
use crate::content::{Action, Hook, Script, outline, packs};
use crate::script::outline::{Literal, Role, literals};
use crate::script::{Origin, Word};
use crate::tools::assist::catalogue::{Assistant, Slot, Symbol};

pub(in crate::tools::assist) struct Occurrence {
    pub span: Range<usize>,
    /// Never empty. With more than one, the text does not tell which is meant.
    pub symbols: Vec<Symbol>,
    pub is_definition: bool,
    /// Whether the word could also be something with no [`Symbol`], such as a tag or an option.
    pub is_unsure: bool,
}

#[derive(Default)]
pub(in crate::tools::assist) struct Found {
    /// Each word has one at most.
    pub occurrences: Vec<Occurrence>,
    /// Each ability and action, with its parameters.
    pub calls: Vec<(Range<usize>, Slot)>,
}

/// Lists of factions' keys. A bare id is of the first list in which some faction has it.
pub(super) type Homes<'a> = &'a [&'a [String]];

pub(super) struct Finder<'a> {
    pub assistant: &'a Assistant<'a>,
    pub source: &'a Source,
    pub scope: String,
    /// In a command, the bare id of a script may be a pack's.
    is_command: bool,
    pub found: Found,
}

impl<'a> Finder<'a> {
    pub fn new(assistant: &'a Assistant, source: &'a Source, is_command: bool) -> Finder<'a> {
        let scope = packs::scope_of(&source.path);
        Finder { assistant, source, scope, is_command, found: Found::default() }
    }

    /// Folded.
    pub fn word(&self, span: &Range<usize>) -> String {
        text::fold(&self.source.text[span.clone()])
    }

    /// `span` without the spaces at its ends.
    pub fn trimmed(&self, span: Range<usize>) -> Range<usize> {
        let written = &self.source.text[span.clone()];
        let start = span.end - written.trim_start().len();
        start..start + written.trim().len()
    }

    pub fn unquoted(&self, span: &Range<usize>) -> Range<usize> {
        let word = &self.source.text[span.clone()];
        let is_quoted = word.len() > 1
            && ['"', '\''].iter().any(|&it| word.starts_with(it) && word.ends_with(it));
        if is_quoted { span.start + 1..span.end - 1 } else { span.clone() }
    }

    /// What comes before the first `sign`, and what comes after it.
    pub fn split(&self, span: &Range<usize>, sign: char) -> Option<(Range<usize>, Range<usize>)> {
        let at = span.start + self.source.text[span.clone()].find(sign)?;
        Some((span.start..at, at + sign.len_utf8()..span.end))
    }

    /// Returns whether there is anything to note.
    pub fn note(&mut self, span: Range<usize>, symbols: Vec<Symbol>, is_definition: bool) -> bool {
        let is_named = !symbols.is_empty();
        let occurrence = Occurrence { span, symbols, is_definition, is_unsure: false };
        self.found.occurrences.extend(is_named.then_some(occurrence));
        is_named
    }

    /// Returns its key.
    pub fn faction(&mut self, span: Range<usize>) -> Option<String> {
        let span = self.trimmed(span);
        let key = self.assistant.library.faction_key(&self.scope, &self.word(&span))?.to_owned();
        self.note(span, vec![Symbol::Faction(key.clone())], false);
        Some(key)
    }

    pub fn script_id(&mut self, span: Range<usize>) -> Option<&'a Script> {
        let (scripts, word) = (&self.assistant.library.scripts, self.word(&span));
        let id = match self.is_command {
            true => scripts.named(&word).ok()?,
            false => scripts.find_in(&self.scope, &word),
        };
        let script = &scripts[id?];
        self.note(span, vec![Symbol::Script(script.key.clone())], false);
        Some(script)
    }

    /// `id` or `faction.id`. `is_card` is `None` where either will do. Returns the factions that
    /// may be meant.
    pub fn piece(
        &mut self,
        span: Range<usize>,
        is_card: Option<bool>,
        homes: Homes,
    ) -> Vec<String> {
        if let Some((faction, id)) = self.split(&span, '.') {
            let home = Vec::from_iter(self.faction(faction));
            return if self.split(&id, '.').is_none() {
                self.piece(id, is_card, &[&home])
            } else {
                Vec::new()
            };
        }
        let (assistant, id) = (self.assistant, self.word(&span));
        for home in homes {
            let (mut factions, mut symbols, mut origins) = (Vec::new(), Vec::new(), Vec::new());
            let kinds =
                [false, true].into_iter().filter(|&kind| is_card.is_none_or(|it| it == kind));
            for (is_card, faction) in kinds.flat_map(|kind| home.iter().map(move |key| (kind, key)))
            {
                let Some((first, _)) = assistant.written(faction, is_card, &id).pop() else {
                    continue;
                };
                if !origins.contains(&(first, is_card)) {
                    origins.push((first, is_card));
                    factions.push(faction.clone());
                    symbols.push(Symbol::Piece {
                        faction: faction.clone(),
                        is_card,
                        id: id.clone(),
                    });
                }
            }
            if self.note(span.clone(), symbols, false) {
                return factions;
            }
        }
        Vec::new()
    }

    /// An ability or an action. A parameter names what its script uses it for.
    pub fn phrase(&mut self, span: Range<usize>, slot: Slot, homes: Homes) {
        for call in outline::calls(&self.source.text, span) {
            self.found.calls.push((self.trimmed(call.span), slot));
            if slot == Slot::Action && self.is_of_the_rules(&self.word(&call.head)) {
                continue;
            }
            let Some(script) = self.script_id(call.head) else { continue };
            let mut in_order = script.params.iter().map(|param| param.name.clone());
            for (name, value) in call.given {
                if let Some(name) = name.map(|name| self.word(&name)).or_else(|| in_order.next()) {
                    self.parameter(script, &name, value, homes);
                }
            }
        }
    }

    fn is_of_the_rules(&self, word: &str) -> bool {
        let library = &self.assistant.library;
        let is_script = || {
            library
                .scripts
                .find_in(&self.scope, word)
                .is_some_and(|id| library[id].hooks.has(Hook::Action))
        };
        let is_attack = library.rules.attack(word).is_some_and(|kind| {
            let homes = &library[kind].homes;
            homes.is_empty() || homes.contains(&self.scope) || !is_script()
        });
        Action::WORDS.contains(&word) || is_attack
    }

    pub fn parameter(&mut self, script: &Script, name: &str, value: Range<usize>, homes: Homes) {
        if self.source.text[value.clone()].contains(char::is_alphabetic)
            && let Some(default) = Literal::of_constant(&script.source.text, name)
        {
            self.string_like(value, &default, homes);
        }
    }

    /// A string that is used as `literal` is. Where that use is not known, it may name anything.
    pub fn string_like(&mut self, span: Range<usize>, literal: &Literal, homes: Homes) {
        let before = self.found.occurrences.len();
        if !literal.is_guess || matches!(literal.role, Role::Names(_)) && !self.is_tag(&span) {
            self.string(span.clone(), literal.role, homes);
        }
        if literal.is_guess
            && self.found.occurrences.len() == before
            && text::is_id(&self.word(&span))
        {
            self.piece(span.clone(), None, &[&self.assistant.factions(&self.scope)]);
            self.script_id(span.clone());
            let symbols =
                self.found.occurrences.drain(before..).flat_map(|it| it.symbols).collect();
            self.note(span, symbols, false);
            self.found.occurrences[before..].iter_mut().for_each(|it| it.is_unsure = true);
        }
    }

    fn is_tag(&self, span: &Range<usize>) -> bool {
        self.assistant.words("tags").contains(&self.word(span))
    }

    pub fn string(&mut self, span: Range<usize>, role: Role, homes: Homes) {
        match role {
            Role::Names(Word::UnitId) => drop(self.piece(span, Some(false), homes)),
            Role::Names(word) => match word.origin() {
                Origin::Scripts => drop(self.script_id(span)),
                Origin::Phrases(holder) => self.phrase(span, Slot::Ability(holder), homes),
                Origin::Actions => self.phrase(span, Slot::Action, homes),
                _ => {}
            },
            Role::Piece => drop(self.piece(span, None, homes)),
            Role::Faction => drop(self.faction(span)),
            Role::TagOrAbility => {
                let is_tag = self.is_tag(&span);
                if self.script_id(span).is_some()
                    && let Some(last) = self.found.occurrences.last_mut()
                {
                    last.is_unsure = is_tag;
                }
            }
            Role::Answer => {
                if self.piece(span.clone(), None, homes).is_empty() {
                    self.phrase(span, Slot::Action, homes);
                }
            }
            Role::Tag | Role::Counter | Role::Other => {}
        }
    }

    /// Each string of the Rhai in `span`, with its place in the file.
    pub fn literals(&self, span: Range<usize>) -> Vec<Literal> {
        let mut all = literals(&self.source.text[span.clone()]);
        for Literal { span: inner, .. } in &mut all {
            *inner = span.start + inner.start..span.start + inner.end;
        }
        all
    }

    /// The start of a string that is worked out. Only a word that has ended there is a name.
    pub fn start_of_string(&mut self, span: Range<usize>, role: Role) {
        let is_phrase = |word: Word| matches!(word.origin(), Origin::Phrases(_) | Origin::Actions);
        match (role, self.split(&span, ' '), self.split(&span, '.')) {
            (Role::Names(word), Some((head, _)), _) if is_phrase(word) => {
                self.script_id(head);
            }
            (Role::Names(Word::UnitId), _, Some((faction, _))) => drop(self.faction(faction)),
            _ => {}
        }
    }
}
