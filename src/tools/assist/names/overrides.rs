//! The names in a scenario's `--set PATH=VALUE`.

use std::ops::Range;

use super::finder::Finder;
use crate::content::HolderKind;
use crate::tools::assist::catalogue::{Slot, holds_cards};

type Span = Range<usize>;

impl Finder<'_> {
    /// `PATH=VALUE`. Returns the key of the faction that it makes the neutral side.
    pub fn overriding(&mut self, span: &Span) -> Option<String> {
        let span = &self.unquoted(span);
        let (mut path, value) = self.split(span, '=').unwrap_or((span.clone(), span.end..span.end));
        let mut steps = Vec::new();
        while let Some((step, rest)) = self.split(&path, '.') {
            steps.push(self.unquoted(&step));
            path = rest;
        }
        steps.push(self.unquoted(&path));
        let names: Vec<_> = steps.iter().map(|step| self.word(step)).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let value = self.unquoted(&value);
        match names[..] {
            ["house"] => self.phrases(value, Slot::Ability(HolderKind::House), &[]),
            ["neutral"] => return self.faction(value),
            ["scripts", _, ..] => self.value_of(&steps[1..], value, &[]),
            _ => {
                let home = [self.faction(steps[0].clone())?];
                let is_card = names.get(1).and_then(|section| holds_cards(section));
                let at = 1 + usize::from(is_card.is_some());
                let is_piece = steps.get(at).is_some_and(|id| {
                    (is_card.is_some() || steps.len() > 2)
                        && !self.piece(id.clone(), is_card, &[&home]).is_empty()
                });
                let rest = at + usize::from(is_piece || is_card.is_some());
                match names.get(rest..).unwrap_or_default() {
                    ["abilities"] => self.phrases(value, Slot::Ability(HolderKind::Unit), &home),
                    ["actions"] => self.phrases(value, Slot::Action, &home),
                    ["extends"] => drop(self.faction(value)),
                    [] => {}
                    _ => self.value_of(&steps[rest..], value, &home),
                }
            }
        }
        None
    }

    /// `steps` are a script's id, and the name of any parameter but the first.
    fn value_of(&mut self, steps: &[Span], value: Span, home: &[String]) {
        let Some(script) = self.script_id(steps[0].clone()) else { return };
        let first = || Some(script.params.first()?.name.clone());
        if let Some(name) = steps.get(1).map(|step| self.word(step)).or_else(first) {
            self.parameter(script, &name, value, &[home, &self.assistant.factions("")]);
        }
    }

    /// A list, with or without its brackets and quotes.
    fn phrases(&mut self, list: Span, slot: Slot, home: &[String]) {
        let mut start = list.start;
        for item in self.source.text[list].split([',', '[', ']', '"', '\\']) {
            self.phrase(start..start + item.len(), slot, &[home, &self.assistant.factions("")]);
            start += item.len() + 1;
        }
    }
}
