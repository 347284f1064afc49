//! Cards as their players would read them, a line for each rule.

use super::voice::Voice;
use crate::content::{Ability, CardDef, Face, UnitDef};
use crate::language::{Passage, say};
use crate::naming::Printed;
use crate::render::layout::hang;

fn with_rules(first: Vec<String>, rules: Vec<Passage>) -> Vec<String> {
    [first.join(", ")].into_iter().chain(rules.iter().map(Passage::to_string)).collect()
}

impl Voice<'_> {
    /// Its numbers, and then its rules.
    pub(super) fn unit_lines(self, def: &UnitDef) -> Vec<String> {
        let (language, lib) = (self.language, self.lib());
        with_rules(language.unit_numbers(lib, def), language.unit_rules(lib, def))
    }

    /// Its initiative or its deck, and then its rules.
    pub(super) fn card_lines(self, def: &CardDef) -> Vec<String> {
        let (language, lib) = (self.language, self.lib());
        with_rules(language.card_numbers(lib, def), language.card_rules(lib, def))
    }

    pub(super) fn printed(self, out: &mut String, what: Printed) {
        let (language, lib) = (self.language, self.lib());
        let (face, lines) = match what {
            Printed::Unit(def) => {
                let def = self.position.unit_def(def);
                (language.unit(lib, def), self.unit_lines(def))
            }
            Printed::Card(def) => (language.card(lib, &lib[def]), self.card_lines(&lib[def])),
            Printed::Faction(id) => {
                let rules =
                    lib[id].abilities.iter().map(|it| language.ability(lib, it).to_string());
                (language.faction(&lib[id]), rules.collect())
            }
            Printed::Script(script) => {
                let args = lib[script].params.iter().map(|param| param.default.clone()).collect();
                let usual = Ability { script, args, author: 0 };
                let Passage { name, text } = language.ability(lib, &usual);
                (Face { name, ..Face::default() }, vec![text])
            }
        };
        hang(out, "", &face.name);
        let flavour = (!face.text.is_empty()).then(|| say!(language, "quoted", text = face.text));
        lines.into_iter().chain(flavour).for_each(|line| hang(out, "  ", &line));
    }
}
