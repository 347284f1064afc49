//! Where a name is defined, and where else it is written.

use std::sync::Arc;

use super::catalogue::{Assistant, Symbol};
use super::hover::{touches, word_at};
use super::names::Occurrence;
use crate::base::{Place, Source, text};
use crate::content::{Hook, packs};
use crate::project::Purpose;
use crate::script::outline::declarations;

impl Assistant<'_> {
    pub(super) fn name_at(&self, source: &Arc<Source>, at: usize) -> Option<Occurrence> {
        self.names_in(source).occurrences.into_iter().find(|it| touches(&it.span, at))
    }

    /// What is named at byte `at`. At a hook of a script, or between its words, it is that script,
    /// which has no other place to be asked from.
    pub(super) fn subject(&self, source: &Arc<Source>, at: usize) -> Vec<Symbol> {
        let key = packs::key_of(&source.path);
        let is_script = Purpose::of(&source.path) == Some(Purpose::Script)
            && self.script(&key).is_some()
            && word_at(&source.text, at)
                .is_none_or(|(word, _)| Hook::of_function(word.text).is_some());
        match self.name_at(source, at) {
            Some(name) => name.symbols.iter().map(|symbol| self.origin(symbol)).collect(),
            None => Vec::from_iter(is_script.then_some(Symbol::Script(key))),
        }
    }

    /// There are several where the text does not tell which is meant.
    pub fn definitions(&self, path: &str, at: usize) -> Vec<Place> {
        let Some(source) = self.source(path) else { return Vec::new() };
        match self.name_at(&source, at) {
            Some(name) => {
                let here = Place::new(&source, name.span);
                name.symbols
                    .iter()
                    .filter_map(|symbol| self.definition(symbol, Some(&here)))
                    .collect()
            }
            None if Purpose::of(path) == Some(Purpose::Script) => {
                Vec::from_iter(self.declaration(&source, at))
            }
            None => Vec::new(),
        }
    }

    /// From a table that overrides an inherited piece, it leads on to the parent's.
    fn definition(&self, symbol: &Symbol, from: Option<&Place>) -> Option<Place> {
        match symbol {
            Symbol::Script(key) => Some(Place::new(&self.script(key)?.source, 0..0)),
            Symbol::Faction(key) => {
                Some(Place::new(&self.source(&self.project.faction_file(key).0)?, 0..0))
            }
            Symbol::Piece { faction, is_card, id } => {
                let written = self.written(faction, *is_card, id);
                let other = written.iter().find(|(_, place)| Some(*place) != from);
                other.or(written.first()).map(|(_, place)| (*place).clone())
            }
            Symbol::Local { path, .. } => {
                let source = self.source(path)?;
                let all = self.names_in(&source).occurrences.into_iter();
                let mut all = all.filter(|it| it.is_definition && it.symbols.contains(symbol));
                let last =
                    all.rfind(|it| from.is_none_or(|from| it.span.start <= from.span.start))?;
                Some(Place::new(&source, last.span))
            }
        }
    }

    /// That of a helper, a constant or a variable: the nearest above, or else any that can be reached.
    fn declaration(&self, source: &Arc<Source>, at: usize) -> Option<Place> {
        let (word, before) = word_at(&source.text, at)?;
        let is_call = source.text[word.span().end..].starts_with('(');
        let named = |file: &Arc<Source>, keyword| -> Vec<Place> {
            let same =
                declarations(&file.text, keyword).into_iter().filter(|it| it.text == word.text);
            same.map(|it| Place::new(file, it.span())).collect()
        };
        let function = declarations(&source.text, "fn").into_iter().rfind(|it| it.start <= at);
        let inside = function.map_or(0, |name| name.start)..=at;
        let locals = ["let", "for"].into_iter().flat_map(|keyword| named(source, keyword));
        let local =
            locals.filter(|it| inside.contains(&it.span.start)).max_by_key(|it| it.span.start);
        let helpers = self.library.scripts.helpers.iter();
        let helpers =
            helpers.filter(|it| packs::folder_of(&it.path) == packs::folder_of(&source.path));
        let mut files = [source].into_iter().chain(helpers);
        match (is_call, before) {
            (true, _) => files.find_map(|file| named(file, "fn").pop()),
            (false, ".") => None,
            (false, _) => local.or_else(|| named(source, "const").pop()),
        }
    }

    /// Each place that names what is at byte `at`, or may.
    pub fn references(&self, path: &str, at: usize, with_definition: bool) -> Vec<Place> {
        let mut places = Vec::new();
        for symbol in self.source(path).map(|source| self.subject(&source, at)).unwrap_or_default()
        {
            let is_file = matches!(symbol, Symbol::Script(_) | Symbol::Faction(_));
            places.extend(self.definition(&symbol, None).filter(|_| is_file && with_definition));
            let all = self.occurrences(&symbol, path).into_iter();
            let all = all.filter(|(_, it)| with_definition || !it.is_definition);
            places.extend(all.map(|(source, it)| Place::new(&source, it.span)));
        }
        places.sort_by(|a, b| (&a.source.path, a.span.start).cmp(&(&b.source.path, b.span.start)));
        places.dedup();
        places
    }

    /// `symbol` is its own [`Assistant::origin`]. `also` is a file that the project may not list.
    pub(super) fn occurrences(
        &self,
        symbol: &Symbol,
        also: &str,
    ) -> Vec<(Arc<Source>, Occurrence)> {
        let (mut paths, id) = match symbol {
            Symbol::Local { path, id } => (vec![path.clone()], id.as_str()),
            Symbol::Piece { id, .. } => (self.project.text_files(), id.as_str()),
            Symbol::Faction(key) | Symbol::Script(key) => {
                (self.project.text_files(), packs::split(key).1)
            }
        };
        if paths.iter().all(|path| text::fold(path) != text::fold(also)) {
            paths.push(also.to_owned());
        }
        let sources = paths
            .iter()
            .filter(|path| Purpose::of(path).is_some())
            .filter_map(|path| self.source(path));
        let mut found = Vec::new();
        for source in sources.filter(|source| text::fold(&source.text).contains(id)) {
            let all = self.names_in(&source).occurrences.into_iter();
            let all = all.filter(|it| it.symbols.iter().any(|each| self.origin(each) == *symbol));
            found.extend(all.map(|occurrence| (source.clone(), occurrence)));
        }
        found
    }
}
