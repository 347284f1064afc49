//! The numbers of a faction that may be changed.

use std::collections::BTreeMap;

use crate::base::text;
use crate::content::keys::{self, Key};
use crate::content::{Ability, Action, Arg, Faction, Library};

/// New values, by the place of their knob in a list.
pub(super) type Edits = BTreeMap<usize, i64>;

#[derive(Clone)]
pub(super) struct Knob {
    /// As `--set` takes it.
    pub path: String,
    pub from: i64,
    pub least: i64,
    /// Whether more of it is taken to be stronger, so that only one way need be tried.
    pub is_strength: bool,
    /// The faction's key.
    pub faction: String,
    /// The section and the id. `None` is the faction itself.
    pub piece: Option<(&'static str, String)>,
    pub what: What,
    /// Whether it gives an armed Unit a new kind of icon, which must be asked for by name.
    is_new_icon: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum What {
    Key(&'static str),
    Icon(String),
    /// In the list `abilities` or `actions`.
    Phrase {
        list: &'static str,
        subject: String,
        param: Option<String>,
    },
}

impl What {
    fn words(&self) -> Vec<&str> {
        match self {
            What::Key(key) => vec![key],
            What::Icon(kind) => vec!["icons", kind],
            What::Phrase { subject, param, .. } => {
                [subject].into_iter().chain(param).map(|it| &**it).collect()
            }
        }
    }
}

impl Knob {
    /// One, or a tenth of a large number.
    pub fn step(&self) -> i64 {
        (self.from.abs() / 10).max(1)
    }

    /// How much of a change a designer would call it: its part of the smaller number, and more for
    /// each step after the first, and for a thing that comes or goes.
    pub fn size(&self, to: i64) -> f64 {
        let change = (to - self.from).abs();
        let part = change as f64 / self.from.abs().min(to.abs()).max(1) as f64;
        part + (change / self.step() - 1) as f64 / 2.0 + f64::from(self.from == 0 || to == 0)
    }

    /// Whether a path of `--only` covers it. `*` is any one word.
    pub fn is_under(&self, path: &str, library: &Library) -> bool {
        let path = text::fold(path);
        let mut wanted: Vec<&str> = path.split('.').map(str::trim).collect();
        if wanted[0] != "*" && library.faction_key("", wanted[0]) != Some(&self.faction) {
            return false;
        }
        wanted.remove(0);
        let (section, id) = self.piece.as_ref().map(|(section, id)| (*section, &**id)).unzip();
        let list = if let What::Phrase { list, .. } = self.what { Some(list) } else { None };
        let names = [(None, None), (section, None), (None, list), (section, list)];
        names.into_iter().any(|(section, list)| {
            let words: Vec<&str> =
                [section, id, list].into_iter().flatten().chain(self.what.words()).collect();
            let is_same = |(&wanted, &word): (&&str, &&str)| {
                wanted == "*" || wanted == word || (wanted, word) == ("defense", "defence")
            };
            wanted.len() <= words.len()
                && wanted.iter().zip(&words).all(is_same)
                && (!self.is_new_icon || wanted.last() == words.last())
        })
    }

    pub fn is_usual(&self) -> bool {
        !self.is_new_icon
    }
}

struct Finder<'a> {
    library: &'a Library,
    faction: &'a Faction,
    piece: Option<(&'static str, String)>,
    found: Vec<Knob>,
}

pub(super) fn knobs_of(library: &Library, faction: &Faction) -> Vec<Knob> {
    let mut finder = Finder { library, faction, piece: None, found: Vec::new() };
    faction.abilities.iter().for_each(|ability| finder.ability("abilities", ability));
    for unit in faction.units.iter().map(|&unit| &library[unit]) {
        finder.piece = Some((if unit.is_general { "generals" } else { "units" }, unit.id.clone()));
        if unit.count > 0 && !unit.is_general {
            finder.add(What::Key("count"), unit.count as i64, 1, false);
        }
        finder.add(What::Key("defence"), unit.defence, 1, true);
        for (kind, &icons) in library.rules.icons.iter().zip(&unit.icons) {
            let is_new = icons == 0 && unit.icons.iter().any(|&other| other > 0);
            finder.add(What::Icon(kind.clone()), icons, 0, true).is_new_icon = is_new;
        }
        finder.add(What::Key("flags"), unit.flags, 0, true);
        unit.abilities.iter().for_each(|ability| finder.ability("abilities", ability));
    }
    for card in faction.cards.iter().map(|&card| &library[card]).filter(|card| card.count > 0) {
        finder.piece = Some(("cards", card.id.clone()));
        if !card.is_setup() {
            finder.add(What::Key("count"), card.count as i64, 1, false);
        }
        card.actions.iter().flat_map(Action::alternatives).for_each(|it| finder.action(it));
        card.abilities.iter().for_each(|ability| finder.ability("abilities", ability));
    }
    // One path sets an action each time that a card has it, which will do if they are equal.
    let all = finder.found;
    let is_clear = |(at, knob): &(usize, &Knob)| {
        let mut twins = all.iter().enumerate().filter(|(_, other)| other.path == knob.path);
        twins.all(|(place, other)| other.from == knob.from && place >= *at)
    };
    all.iter().enumerate().filter(is_clear).map(|(_, knob)| knob.clone()).collect()
}

impl Finder<'_> {
    fn add(&mut self, what: What, from: i64, least: i64, is_strength: bool) -> &mut Knob {
        let Finder { library, faction, .. } = *self;
        let mut words = vec![library.faction_name(&faction.key)];
        if let Some((section, id)) = &self.piece {
            let is_shared = faction.units.iter().any(|&unit| library[unit].id == *id)
                && faction.cards.iter().any(|&card| library[card].id == *id);
            words.extend((is_shared || Key::find(keys::FACTION, id).is_some()).then_some(*section));
            words.push(id);
        }
        words.extend(what.words());
        let (path, faction, piece) = (words.join("."), faction.key.clone(), self.piece.clone());
        self.found.push_mut(Knob {
            path,
            from,
            least,
            is_strength,
            faction,
            piece,
            what,
            is_new_icon: false,
        })
    }

    fn action(&mut self, action: &Action) {
        let number = |subject: &str| What::Phrase {
            list: "actions",
            subject: subject.to_owned(),
            param: None,
        };
        match *action {
            Action::Reinforce(count) => _ = self.add(number("reinforce"), count, 1, true),
            Action::Attack { kind, bonus } => {
                _ = self.add(number(&self.library[kind].id), bonus, bonus.min(0), true)
            }
            Action::Script(ref ability) => self.ability("actions", ability),
            Action::BlackFlag | Action::Choice(_) => {}
        }
    }

    /// A parameter that is above 0 stays so, as 0 would turn most abilities off.
    fn ability(&mut self, list: &'static str, ability: &Ability) {
        let (script, faction) = (&self.library[ability.script], self.faction);
        let is_piece = faction.units.iter().any(|&unit| self.library[unit].id == script.id)
            || faction.cards.iter().any(|&card| self.library[card].id == script.id);
        let is_key = [keys::FACTION, keys::UNIT, keys::CARD]
            .iter()
            .any(|keys| Key::find(keys, &script.id).is_some());
        // No path would reach it.
        if is_key || is_piece && self.piece.is_none() {
            return;
        }
        for (param, arg) in script.params.iter().zip(&*ability.args) {
            if let Arg::Int(from) = *arg {
                let (subject, param) = (script.id.clone(), Some(text::fold(&param.name)));
                let least = if from < 0 { from * 4 } else { from.min(1) };
                self.add(What::Phrase { list, subject, param }, from, least, false);
            }
        }
    }
}
