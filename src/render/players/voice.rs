//! What players call a seat, a Unit, a card or a place.

use crate::content::{Ability, Action, Arg, CardDefId, DeckId, Library, UnitDefId, Zone};
use crate::engine::{Area, Position, Seat, Tag, Who};
use crate::language::{Language, say};
use crate::naming::Trait;

/// The engine's own question, at an action with a choice.
const WHICH_ACTION: &str = "Which action?";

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

    pub(super) fn area(self, area: Area, how: &str) -> String {
        self.place(area.zone, area.deck, how)
    }

    pub(super) fn points(self, n: i64) -> String {
        say!(self.language, "points", n = n)
    }

    /// An icon kind, or else Defence.
    pub(super) fn stat(self, icon: Option<&str>) -> String {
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
        say!(self.language, "counter", name = self.language.word(name), n = value)
    }

    pub(super) fn traits(self, traits: &[Trait]) -> Vec<String> {
        let word = |each: &Trait| match each {
            Trait::Ability { ability, .. } => self.ability(ability),
            Trait::Counter { name, value } => self.counter(name, *value),
            Trait::Boost { amount, icon } => format!("{amount:+} {}", self.stat(icon.as_deref())),
            Trait::Silenced => say!(self.language, "silenced"),
        };
        traits.iter().map(word).collect()
    }

    /// What a script has said.
    pub(super) fn phrase(self, said: &str) -> String {
        if said == WHICH_ACTION {
            return say!(self.language, "which-action");
        }
        let seat = |word: &str| self.position.sides().find(|seat| seat.to_string() == word);
        self.language.phrase(self.lib(), said, |word| seat(word).map(|it| self.seat(it)))
    }

    /// The action that an option is, if some card offers it in a choice.
    pub(super) fn alternative(self, option: &str) -> Option<&'a Action> {
        let actions = self.lib().cards.iter().flat_map(|card| &card.actions);
        let mut all = actions.flat_map(|action| match action {
            Action::Choice(all) => &all[..],
            _ => &[],
        });
        all.find(|each| each.label == option).map(|each| &each.action)
    }

    pub(super) fn option(self, option: &str) -> String {
        match self.alternative(option) {
            Some(action) => self.language.action(self.lib(), action).name,
            None => self.phrase(option),
        }
    }
}
