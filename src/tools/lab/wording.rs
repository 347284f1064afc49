//! The language of a report. Only its page has another than English.

use crate::base::text::thousands;
use crate::content::Library;
use crate::language::{Language, Value, say};

#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub language: &'a Language,
    /// Where names are looked up. With none, an id or a name stays as the report has it.
    pub library: Option<&'a Library>,
}

impl Wording<'_> {
    pub fn english() -> Wording<'static> {
        Wording { language: Language::english(), library: None }
    }

    /// For [`say`].
    pub(super) fn say(self, id: &str, args: &[(&'static str, Value<'_>)]) -> String {
        self.language.say(id, args)
    }

    pub(super) fn and_list(self, items: impl IntoIterator<Item = String>) -> String {
        self.language.and_list(items)
    }

    /// A number as English writes it, with this language's marks.
    fn figure(self, english: &str) -> String {
        let mark = |c| match c {
            '.' => say!(self, "decimal-mark"),
            ',' => say!(self, "thousands-mark"),
            _ => c.to_string(),
        };
        english.chars().map(mark).collect()
    }

    pub(super) fn number(self, n: u64) -> String {
        self.figure(&thousands(n.try_into().unwrap_or(i64::MAX)))
    }

    pub(super) fn fixed(self, value: f64, decimals: usize) -> String {
        self.figure(&format!("{value:.decimals$}"))
    }

    /// With its sign, unless it rounds to nothing.
    pub(super) fn signed(self, value: f64, decimals: usize) -> String {
        let size = format!("{:.decimals$}", value.abs());
        let is_nothing = size.bytes().all(|byte| matches!(byte, b'0' | b'.'));
        self.figure(&if is_nothing { size } else { format!("{value:+.decimals$}") })
    }

    pub(super) fn percent(self, rate: f64) -> String {
        say!(self, "percent", n = self.fixed(rate * 100.0, 1))
    }

    pub(super) fn span(self, [low, high]: [f64; 2]) -> String {
        say!(self, "lab-span", low = self.fixed(low * 100.0, 1), high = self.fixed(high * 100.0, 1))
    }

    /// A difference of two rates, in percentage points.
    pub(super) fn points(self, change: f64) -> String {
        self.signed(change * 100.0, 1)
    }

    pub(super) fn points_span(self, [low, high]: [f64; 2]) -> String {
        say!(self, "lab-span", low = self.points(low), high = self.points(high))
    }

    /// The name of the faction `id`, or else `fallback`.
    pub(super) fn faction(self, id: &str, fallback: &str) -> String {
        let name = |lib: &Library| Some(self.language.faction(&lib[lib.faction(id).ok()?]).name);
        self.library.and_then(name).unwrap_or_else(|| fallback.to_owned())
    }

    /// The name of a faction's Unit, if it has one of that id.
    pub(super) fn unit(self, faction: &str, id: &str) -> Option<String> {
        let lib = self.library?;
        Some(self.language.unit(lib, &lib[lib.unit(lib.faction(faction).ok()?, id)?]).name)
    }

    pub(super) fn card(self, faction: &str, id: &str) -> Option<String> {
        let lib = self.library?;
        Some(self.language.card(lib, &lib[lib.card(lib.faction(faction).ok()?, id)?]).name)
    }

    /// The name of the script `id`, or of whatever else has that id.
    pub(super) fn ability(self, id: &str) -> String {
        let name = |lib: &Library| Some(self.language.title(&lib[lib.scripts.named(id).ok()??]));
        self.library.and_then(name).unwrap_or_else(|| self.phrase(id))
    }

    /// A question, or an option: a word, an action, or the id of a Unit, a card or a faction.
    pub(super) fn phrase(self, said: &str) -> String {
        let Some(lib) = self.library else { return said.to_owned() };
        match said {
            "pass" => say!(self, "verb-pass"),
            _ if lib.faction(said).is_ok() => self.faction(said, said),
            _ => self.language.option(lib, said, |_| None),
        }
    }
}
