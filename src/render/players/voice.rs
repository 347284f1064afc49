//! What players call a seat, a Unit, a card or a place.

use crate::content::{Ability, Arg, CardDefId, DeckId, Library, UnitDefId, Zone};
use crate::engine::{Area, Position, Seat, Tag, Who};
use crate::language::{Language, say};
use crate::naming::Trait;

/// Words one position in one language.
#[derive(Clone, Copy)]
pub(crate) struct Voice<'a> {
    pub language: &'a Language,
    pub position: &'a Position,
}

impl<'a> Voice<'a> {
    pub(super) fn lib(self) -> &'a Library {
        self.position.library()
    }

    pub fn seat(self, seat: Seat) -> String {
        match seat {
            Seat::NEUTRAL => say!(self.language, "seat-neutral"),
            _ => say!(self.language, "seat", n = seat.index() + 1),
        }
    }

    pub(super) fn seats(self, seats: impl IntoIterator<Item = Seat>) -> String {
        self.language.and_list(seats.into_iter().map(|seat| self.seat(seat)))
    }

    pub fn faction(self, seat: Seat) -> String {
        self.language.faction(self.position.faction(seat)).name
    }

    pub fn unit(self, def: UnitDefId) -> String {
        self.language.unit(self.lib(), self.position.unit_def(def)).name
    }

    pub(super) fn gender(self, def: UnitDefId) -> &'a str {
        self.language.gender(self.lib(), self.position.unit_def(def))
    }

    pub fn card(self, def: CardDefId) -> String {
        self.language.card(self.lib(), &self.lib()[def]).name
    }

    /// "p2's Cannon".
    pub(super) fn owned(self, unit: &Tag) -> String {
        let (name, gender) = (self.unit(unit.def), self.gender(unit.def));
        say!(
            self.language,
            "owned-unit",
            seat = self.seat(unit.owner),
            unit = name,
            gender = gender
        )
    }

    pub(super) fn who(self, who: &Who) -> String {
        match who {
            Who::Unit(unit) => self.owned(unit),
            Who::Card { def, owner, .. } => {
                say!(self.language, "owned-card", seat = self.seat(*owner), card = self.card(*def))
            }
            Who::Player(seat) => self.seat(*seat),
            Who::House => say!(self.language, "the-game"),
            Who::Hidden => say!(self.language, "a-hidden-card"),
        }
    }

    /// "the hill". `how` is `from`, `to` or `in`, for a language that joins it to the article.
    pub(super) fn place(self, zone: Zone, deck: DeckId, how: &str) -> String {
        let id = match zone {
            Zone::Deck if deck != DeckId::BATTLE => {
                let deck = self.language.word(&self.lib()[deck]);
                return say!(self.language, "place-pile", deck = deck, how = how);
            }
            Zone::Generals => "hand".to_owned(),
            _ => zone.name().replace('_', "-"),
        };
        say!(self.language, &format!("place-{id}"), how = how)
    }

    pub fn area(self, area: Area, how: &str) -> String {
        self.place(area.zone, area.deck, how)
    }

    pub(super) fn points(self, n: i64) -> String {
        say!(self.language, "points", n = n)
    }

    /// An icon kind, or else Defence.
    pub fn stat(self, icon: Option<&str>) -> String {
        icon.map_or_else(|| say!(self.language, "defence"), |icon| self.language.word(icon))
    }

    /// "Shield 2": its name, and the numbers that differ from the usual.
    pub(super) fn ability(self, ability: &Ability) -> String {
        let script = &self.lib()[ability.script];
        let args = ability.args.iter().zip(&script.params);
        let numbers = args.filter(|(arg, it)| matches!(arg, Arg::Int(_)) && **arg != it.default);
        let words =
            [self.language.title(script)].into_iter().chain(numbers.map(|it| it.0.to_string()));
        words.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn counter(self, name: &str, value: i64) -> String {
        self.language.counter(name, value)
    }

    pub fn traits(self, traits: &[Trait]) -> Vec<String> {
        let word = |each: &Trait| match each {
            Trait::Ability { ability, .. } => self.ability(ability),
            Trait::Counter { name, value } => self.counter(name, *value),
            Trait::Boost { amount, icon } => format!("{amount:+} {}", self.stat(icon.as_deref())),
            Trait::Silenced => say!(self.language, "silenced"),
        };
        traits.iter().map(word).collect()
    }

    /// `text` with each `[icon]` of a card's text in this language.
    pub(super) fn with_icons(self, text: String) -> String {
        let (language, rules) = (self.language, &self.lib().rules);
        let words = rules
            .kinds()
            .chain(self.lib().look.counters.keys())
            .map(|id| (&**id, language.word(id)));
        let own = [
            ("flag", say!(language, "flags-short", n = 1)),
            ("black_flag", say!(language, "black-flag-name")),
            ("defence", say!(language, "defence")),
        ];
        words
            .chain(own)
            .fold(text, |text, (id, word)| text.replace(&format!("[{id}]"), &format!("[{word}]")))
    }

    /// What a script has said.
    pub fn phrase(self, said: &str) -> String {
        let seat = |word: &str| self.position.sides().find(|seat| seat.to_string() == word);
        self.language.option(self.lib(), said, |word| seat(word).map(|it| self.seat(it)))
    }
}
