//! One language, ready to word a message or a piece of content.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::catalogue::{self, Catalogue, Messages, Value};
use super::code::Code;
use super::originals::{self, Key, PHRASES, WORDS, key};
use super::translation::{GENDERS, Translation};
use super::{phrases, typography};
use crate::base::{Source, text};
use crate::content::{Ability, Arg, CardDef, Face, Faction, Library, Script, UnitDef};

/// A message of the catalogue, with its variables: `say!(language, "points", n = 3)`.
macro_rules! say {
    ($language:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $language.say($id, &[$((stringify!($name), ($value).into())),*])
    };
}
pub(crate) use say;

/// What a project and its packs have for one language. The first of each list wins.
#[derive(Default)]
pub(crate) struct Files {
    pub messages: Vec<Messages>,
    pub content: Vec<Translation>,
}

impl Files {
    /// Adds the starter set's translation, which also serves a project that was copied from it.
    pub fn with_starter(mut self, code: &Code) -> Files {
        if code.base() == "fr" {
            let source = Source::new("the starter set", include_str!("../../languages/fr.toml"));
            self.content.extend(Translation::parse(source));
        }
        self
    }
}

/// Whatever it lacks is given in English, or as the project wrote it.
pub(crate) struct Language {
    code: Code,
    catalogue: Catalogue,
    content: Vec<Translation>,
}

impl Language {
    pub fn new(code: Code, files: Files) -> Language {
        let catalogue = Catalogue::new(&code, &files.messages);
        Language { code, catalogue, content: files.content }
    }

    /// As it is built in.
    pub fn english() -> &'static Language {
        static ENGLISH: LazyLock<Language> =
            LazyLock::new(|| Language::new(Code::english(), Files::default()));
        &ENGLISH
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn is_english(&self) -> bool {
        self.code.base() == "en"
    }

    /// For [`say`].
    pub fn say(&self, id: &str, args: &[(&'static str, Value<'_>)]) -> String {
        let said = self.catalogue.say(id, args);
        debug_assert!(said.is_some(), "`{id}` is no message, or lacks a variable");
        said.unwrap_or_else(|| id.to_owned())
    }

    /// Each message whose id begins with `prefix`, by the rest of its id, for a page to fill in.
    /// `{name}` stands where a value goes.
    pub fn patterns(&self, prefix: &str) -> BTreeMap<&'static str, String> {
        let pattern = |(id, names): (&'static str, BTreeSet<&'static str>)| {
            let gaps = names.into_iter().map(|name| (name, format!("{{{name}}}").into()));
            Some((id.strip_prefix(prefix)?, self.say(id, &gaps.collect::<Vec<_>>())))
        };
        catalogue::offered().into_iter().filter_map(pattern).collect()
    }

    /// The codes that need no file.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        catalogue::BUILT_IN.iter().map(|(code, _)| *code)
    }

    /// "a, b and c".
    pub fn and_list(&self, items: impl IntoIterator<Item = String>) -> String {
        let items: Vec<String> = items.into_iter().collect();
        match items.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                say!(self, "and", first = rest.join(", "), last = last)
            }
            _ => items.concat(),
        }
    }

    fn typeset(&self, text: &str) -> String {
        typography::of(&self.code).map_or(text.into(), |typeset| typeset(text)).into_owned()
    }

    fn find(&self, key: &[String], original: &str) -> Option<&str> {
        self.content.iter().find_map(|file| Some(file.find(key, original)?.1))
    }

    fn translated(&self, key: &[String], original: &str) -> String {
        self.typeset(self.find(key, original).unwrap_or(original))
    }

    fn face(&self, table: &[&str], face: &Face) -> Face {
        let field = |name, original| self.translated(&key(&[table, &[name]].concat()), original);
        let name = text::one_line(&field("name", &face.name)).into_owned();
        Face { name, text: field("text", &face.text), ..face.clone() }
    }

    pub fn faction(&self, faction: &Faction) -> Face {
        self.face(&["factions", &faction.key], &faction.face)
    }

    pub fn unit(&self, lib: &Library, unit: &UnitDef) -> Face {
        self.face(&unit_table(lib, unit), &unit.face)
    }

    pub fn card(&self, lib: &Library, card: &CardDef) -> Face {
        self.face(&["factions", &lib[card.faction].key, "cards", &card.id], &card.face)
    }

    /// That of its name, for a message's `$gender`.
    pub fn gender(&self, lib: &Library, unit: &UnitDef) -> &str {
        let name: Key = key(&[&unit_table(lib, unit)[..], &["name"]].concat());
        let mut given = self.content.iter().filter_map(|file| {
            file.gender(&name).or_else(|| file.gender(file.find(&name, &unit.face.name)?.0))
        });
        given.next().unwrap_or(GENDERS[0])
    }

    /// The printed name of an ability.
    pub fn title(&self, script: &Script) -> String {
        let name =
            self.translated(&key(&["scripts", &script.key, "name"]), &originals::title(script));
        text::one_line(&name).into_owned()
    }

    /// An ability's card text, with its parameters filled in.
    pub fn card_text(&self, lib: &Library, ability: &Ability) -> String {
        let script = &lib[ability.script];
        let pattern =
            self.translated(&key(&["scripts", &script.key, "text"]), &originals::card_text(script));
        self.filled(&pattern, |name| {
            let at = script.params.iter().position(|param| param.name == name)?;
            Some(self.argument(lib, ability.args.get(at)?))
        })
    }

    pub fn argument(&self, lib: &Library, arg: &Arg) -> String {
        match arg {
            Arg::Text(word) => self.value(lib, word),
            _ => arg.to_string(),
        }
    }

    /// A text that a script was given or has worked out: a word, an id, or anything else.
    fn value(&self, lib: &Library, value: &str) -> String {
        let name = || {
            let (key, name) =
                originals::name_key(lib, value).filter(|_| !self.content.is_empty())?;
            self.find(&key, &name).map(|name| self.typeset(name))
        };
        self.known_word(value).or_else(name).unwrap_or_else(|| value.to_owned())
    }

    fn filled(&self, pattern: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
        text::fill(pattern, value_of, |n| say!(self, "plural-form", n = n).parse().ok())
    }

    fn known_word(&self, word: &str) -> Option<String> {
        let folded = text::fold(word);
        let own = self.find(&key(&[WORDS, &folded]), word);
        own.map(|it| self.typeset(&text::one_line(it))).or_else(|| {
            let usual = ["assault", "shoot", "magic", "yes", "no"].contains(&&*folded);
            let said = usual.then(|| self.say(&format!("word-{folded}"), &[]))?;
            Some(said).filter(|said| *said != folded)
        })
    }

    /// A tag, a counter, a deck, or a kind of icon or of attack.
    pub fn word(&self, word: &str) -> String {
        self.known_word(word).unwrap_or_else(|| word.to_owned())
    }

    /// A question, an option or a note, as a script has said it. `name` may word what it filled in.
    pub(super) fn phrase(
        &self,
        lib: &Library,
        said: &str,
        name: impl Fn(&str) -> Option<String>,
    ) -> String {
        let value = |value: &str| name(value).unwrap_or_else(|| self.value(lib, value));
        if let Some(exact) = self.find(&key(&[PHRASES, said.trim()]), said) {
            return self.typeset(exact);
        }
        let patterns = self.content.iter().flat_map(Translation::phrases);
        let fitting =
            patterns.filter_map(|(from, to)| Some((phrases::matching(from, said.trim())?, to)));
        // The pattern that leaves the least to its gaps is the closest.
        let gap_length = |gaps: &[(&str, &str)]| gaps.iter().map(|it| it.1.len()).sum::<usize>();
        match fitting.min_by_key(|(gaps, _)| gap_length(gaps)) {
            Some((gaps, to)) => self.filled(&self.typeset(to), |name| {
                gaps.iter().find(|(each, _)| *each == name).map(|(_, it)| value(it))
            }),
            None => self.typeset(&value(said)),
        }
    }
}

fn unit_table<'a>(lib: &'a Library, unit: &'a UnitDef) -> [&'a str; 4] {
    let faction = unit.faction.map_or("", |faction| &lib[faction].key);
    ["factions", faction, originals::section(unit.is_general), &unit.id]
}
