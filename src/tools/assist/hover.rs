//! What the word at a place means.

use std::ops::Range;
use std::sync::Arc;

use super::catalogue::Assistant;
use super::names::lines;
use super::passage::{self, Block, Passage};
use crate::base::{Place, Source};
use crate::command::Verb;
use crate::content::keys::{self, Key};
use crate::content::outline::{self, Part};
use crate::content::{Hook, packs};
use crate::project::Purpose;
use crate::render;
use crate::script::Member;
use crate::script::outline::{Kind, Site, Token, declarations, tokens};
use crate::session::takes_expression;

/// A cursor just after a word is still on it.
pub(super) fn touches(span: &Range<usize>, at: usize) -> bool {
    (span.start..=span.end).contains(&at)
}

/// The word of Rhai at `at`, and the token before it.
pub(super) fn word_at(code: &str, at: usize) -> Option<(Token<'_>, &str)> {
    let mut tokens = tokens(code);
    tokens.retain(|token| token.kind != Kind::Comment);
    let index = tokens.iter().position(|it| it.kind == Kind::Word && touches(&it.span(), at))?;
    let is_range =
        matches!(tokens[..index], [.., first, second] if [first.text, second.text] == [".", "."]);
    Some((
        tokens[index],
        tokens[..index].last().filter(|_| !is_range).map_or("", |before| before.text),
    ))
}

impl Assistant<'_> {
    /// The reference for what is at byte `at`, and the stretch that it is about.
    pub fn hover(&self, path: &str, at: usize) -> Option<(Place, Passage)> {
        let source = self.source(path)?;
        let (span, passage) = self.of_name(&source, at).or_else(|| match Purpose::of(path)? {
            Purpose::Script => self.of_code(&source, 0..source.text.len(), at, false),
            Purpose::Scenario => self.of_command(&source, at),
            Purpose::Faction => of_key(&source.text, keys::FACTION, at),
            Purpose::Settings => of_key(&source.text, keys::PROJECT, at),
            Purpose::Translation => None,
        })?;
        (!passage.is_empty()).then(|| (Place::new(&source, span), passage))
    }

    fn of_name(&self, source: &Arc<Source>, at: usize) -> Option<(Range<usize>, Passage)> {
        let found = self.names_in(source);
        let name = found.occurrences.iter().find(|it| touches(&it.span, at));
        let is_command = Purpose::of(&source.path) == Some(Purpose::Scenario);
        let scope = Some(packs::scope_of(&source.path)).filter(|_| !is_command);
        // A name among its parameters has a reference of its own.
        let call = found.calls.iter().rfind(|(span, _)| {
            touches(span, at) && name.is_none_or(|name| name.span.start <= span.start + 1)
        });
        let of_call = call.and_then(|(span, slot)| {
            Some((span.clone(), self.of_call(scope.as_deref(), &source.text[span.clone()], *slot)?))
        });
        of_call.or_else(|| {
            Some((
                name?.span.clone(),
                name?.symbols.iter().flat_map(|it| self.of_symbol(it)).collect(),
            ))
        })
    }

    fn of_command(&self, source: &Source, at: usize) -> Option<(Range<usize>, Passage)> {
        let line = lines(&source.text).find(|line| touches(&line.span, at))?;
        let (first, last) = (line.words.first()?, line.words.last()?);
        let verb_in = |word: &Range<usize>| Verb::named(&source.text[word.clone()]);
        let verbs = if matches!(verb_in(first)?, Verb::Reject | Verb::Why) { 2 } else { 1 };
        match line.words.iter().take(verbs).find(|word| touches(word, at)) {
            Some(word) => Some((word.clone(), passage::of_verb(verb_in(word)?))),
            None if takes_expression(&source.text[first.start..last.end]) => {
                self.of_code(source, first.end..last.end, at, true)
            }
            None => None,
        }
    }

    /// For the Rhai in `span`.
    fn of_code(
        &self,
        source: &Source,
        span: Range<usize>,
        at: usize,
        is_expression: bool,
    ) -> Option<(Range<usize>, Passage)> {
        let code = &source.text[span.clone()];
        let (word, before) = word_at(code, at.checked_sub(span.start)?)?;
        let holders = self.holders(&packs::key_of(&source.path));
        let site = Site {
            path: &source.path,
            text: code,
            word: word.span(),
            helpers: &self.library.scripts.helpers,
            holders: (!is_expression).then_some(&holders),
        };
        let named = |members: Vec<_>| -> Passage {
            let same = members.into_iter().filter(|it: &&Member| it.name() == word.text);
            same.flat_map(passage::of_member).collect()
        };
        let passage = match before {
            "." => named(site.members().of_the_game),
            "fn" => {
                let (hook, form) = Hook::of_function(word.text)?;
                passage::of_hook(hook, form)
            }
            _ if code[word.span().end..].starts_with('(') => named(Site::functions().collect()),
            _ => of_variable(&site, word.text, self)?,
        };
        Some((span.start + word.start..span.start + word.span().end, passage))
    }
}

fn of_variable(site: &Site, name: &str, assistant: &Assistant) -> Option<Passage> {
    if let Some((_, types)) = site.variables().into_iter().find(|it| it.0 == name) {
        let is = format!("`{name}` is {}.", types.join(" or "));
        return (!types.is_empty()).then(|| vec![Block::Prose(is)]);
    }
    if declarations(site.text, "const").iter().any(|it| it.text == name) {
        let script = assistant.script(&packs::key_of(site.path))?;
        let param = script.params.iter().find(|param| param.name == name)?;
        let about = "A parameter, with its default. A card can give it another value.";
        let code = format!("const {};", passage::assignment(name, &param.default));
        return Some(vec![Block::Rhai(code), Block::Prose(about.to_owned())]);
    }
    let (_, about) = render::VARIABLES.iter().find(|it| it.0 == name)?;
    Some(vec![Block::Rhai(name.to_owned()), Block::Prose((*about).to_owned())])
}

fn of_key(toml: &str, keys: &'static [Key], at: usize) -> Option<(Range<usize>, Passage)> {
    let entry = outline::entries(toml)
        .into_iter()
        .find(|it| it.part != Part::Value && touches(&it.span, at))?;
    Some((entry.span, passage::of_key(Key::at(keys, &entry.path)?)))
}
