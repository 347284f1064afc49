//! The rules text of cards: the same on paper, in `play` and in a spreadsheet.

use std::fmt;

use serde::Serialize;

use super::speaker::{Language, say};
use crate::base::text::title;
use crate::content::{
    Ability, Action, AttackKind, CardDef, DeckId, Form, Hook, Library, Reach, Script, UnitDef,
};

/// A name in bold, and what it does.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Passage {
    pub name: String,
    pub text: String,
}

impl Passage {
    /// A name with the stop and the space that come before its text.
    pub fn lead(name: &str) -> String {
        match name.chars().last() {
            None => String::new(),
            Some('.' | '!' | '?' | '…') => format!("{name} "),
            Some(_) => format!("{name}. "),
        }
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str([&*Passage::lead(&self.name), &self.text].concat().trim_end())
    }
}

/// Who may use a power.
#[derive(Clone, Copy, Serialize)]
pub(crate) enum Users {
    Owner,
    Opponents,
    Everyone,
}

impl Users {
    /// `None` for a script that is no power.
    pub fn of(script: &Script) -> Option<Users> {
        let powers = script.functions.iter().filter(|function| function.hook == Hook::Power);
        match powers.map(|function| function.form).collect::<Vec<_>>()[..] {
            [] => None,
            [Form::Own] => Some(Users::Owner),
            [Form::Enemy] => Some(Users::Opponents),
            _ => Some(Users::Everyone),
        }
    }

    /// Every player is an opponent of the neutral side.
    pub fn on_a_card(script: &Script, is_neutral: bool) -> Option<Users> {
        Users::of(script).map(|users| match users {
            Users::Opponents if is_neutral => Users::Everyone,
            _ => users,
        })
    }
}

impl Language {
    /// What marks a power on a card.
    pub fn power_mark(&self, users: Users) -> String {
        match users {
            Users::Owner => say!(self, "power-own"),
            Users::Opponents => say!(self, "power-opponents"),
            Users::Everyone => say!(self, "power-everyone"),
        }
    }

    /// With no text, its parameters follow its name.
    pub fn ability(&self, lib: &Library, ability: &Ability) -> Passage {
        let (name, text) = (self.title(&lib[ability.script]), self.card_text(lib, ability));
        let args = ability.args.iter().filter(|_| text.is_empty()).map(|it| self.argument(lib, it));
        Passage { name: [name].into_iter().chain(args).collect::<Vec<_>>().join(" "), text }
    }

    pub fn flags(&self, count: i64) -> Passage {
        let name = say!(self, "flags-name", n = count);
        Passage { name, text: say!(self, "flags-text", n = count) }
    }

    pub fn action(&self, lib: &Library, action: &Action) -> Passage {
        let (name, text) = match action {
            Action::Reinforce(n) => {
                (say!(self, "reinforce-name", n = *n), say!(self, "reinforce-text", n = *n))
            }
            Action::BlackFlag => (say!(self, "black-flag-name"), say!(self, "black-flag-text")),
            Action::Attack { kind, bonus } => {
                let name = title(&self.word(&lib[*kind].id));
                let name = if *bonus == 0 { name } else { format!("{name} {bonus:+}") };
                (name, self.attack(lib, &lib[*kind], *bonus))
            }
            Action::Script(ability) => return self.ability(lib, ability),
            Action::Choice(all) => {
                let each: Vec<_> = all.iter().map(|it| self.action(lib, &it.action)).collect();
                let names: Vec<&str> = each.iter().map(|it| &*it.name).collect();
                let texts: Vec<String> = each
                    .iter()
                    .map(|it| say!(self, "labelled", label = &it.name, text = &it.text))
                    .collect();
                let or = format!(" {} ", say!(self, "choice-or"));
                (names.join(&or), texts.join(" "))
            }
        };
        Passage { name, text }
    }

    /// [`Language::phrase`], which also knows the question and the options of an action's choice.
    pub fn option(
        &self,
        lib: &Library,
        said: &str,
        name: impl Fn(&str) -> Option<String>,
    ) -> String {
        match lib.alternative(said) {
            Some(action) => self.action(lib, action).name,
            None if said == "Which action?" => say!(self, "which-action"),
            None => self.phrase(lib, said, name),
        }
    }

    fn attack(&self, lib: &Library, kind: &AttackKind, bonus: i64) -> String {
        let reach = match kind.reach {
            Reach::Neighbours => say!(self, "reach-neighbours"),
            Reach::Any => say!(self, "reach-any"),
        };
        let icons = self.and_list(kind.icons.iter().map(|&icon| self.word(&lib[icon])));
        match (icons.is_empty(), bonus) {
            (true, _) => say!(self, "attack-points", reach = reach, n = bonus),
            (false, 0) => say!(self, "attack-icons", reach = reach, icons = icons),
            (false, _) => {
                say!(
                    self,
                    "attack-bonus",
                    reach = reach,
                    icons = icons,
                    bonus = format!("{bonus:+}")
                )
            }
        }
    }

    fn marked(&self, lib: &Library, ability: &Ability, is_neutral: bool) -> Passage {
        let passage = self.ability(lib, ability);
        match Users::on_a_card(&lib[ability.script], is_neutral) {
            None => passage,
            Some(users) => Passage {
                name: format!("[{}] {}", self.power_mark(users), passage.name),
                ..passage
            },
        }
    }

    /// All the rules that are printed on a Unit.
    pub fn unit_rules(&self, lib: &Library, unit: &UnitDef) -> Vec<Passage> {
        let is_neutral = unit.faction.is_some_and(|faction| lib[faction].is_neutral);
        let abilities = unit.abilities.iter().map(|it| self.marked(lib, it, is_neutral));
        (unit.flags > 0).then(|| self.flags(unit.flags)).into_iter().chain(abilities).collect()
    }

    /// All the rules that are printed on a card.
    pub fn card_rules(&self, lib: &Library, card: &CardDef) -> Vec<Passage> {
        let is_neutral = lib[card.faction].is_neutral;
        let abilities = card.abilities.iter().map(|it| self.marked(lib, it, is_neutral));
        card.actions.iter().map(|action| self.action(lib, action)).chain(abilities).collect()
    }

    /// "worth 2".
    pub fn counter(&self, name: &str, value: i64) -> String {
        say!(self, "counter", name = self.word(name), n = value)
    }

    /// Its line, its Defence, its icons and its tags.
    pub fn unit_numbers(&self, lib: &Library, unit: &UnitDef) -> Vec<String> {
        let icons = lib.rules.icons.iter().zip(&unit.icons).filter(|(_, count)| **count > 0);
        let mut all = vec![say!(self, "board-line", n = unit.line)];
        all.push(format!("{} {}", say!(self, "defence"), unit.defence));
        all.extend(icons.map(|(kind, count)| format!("{} {count}", self.word(kind))));
        all.extend(unit.tags.iter().map(|tag| self.word(tag)));
        all
    }

    /// Its initiative or its deck, its counters and its tags.
    pub fn card_numbers(&self, lib: &Library, card: &CardDef) -> Vec<String> {
        let mut all = vec![match card.deck {
            DeckId::BATTLE => say!(self, "board-initiative", n = card.initiative),
            deck => self.word(&lib[deck]),
        }];
        all.extend(card.counters.iter().map(|(name, value)| self.counter(name, *value)));
        all.extend(card.tags.iter().map(|tag| self.word(tag)));
        all
    }
}
