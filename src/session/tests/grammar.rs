//! Text drawn from `grammar.toml`, and damage done to it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::engine::Chance;

static RULES: LazyLock<BTreeMap<String, Vec<String>>> =
    LazyLock::new(|| toml::from_str(include_str!("grammar.toml")).unwrap());

pub(super) struct Writer {
    chance: Chance,
    /// The rules that depend on the game.
    rules: BTreeMap<&'static str, Vec<String>>,
}

impl Writer {
    pub fn new(seed: u64) -> Writer {
        Writer { chance: Chance::new(seed, 0), rules: BTreeMap::new() }
    }

    pub fn rule<S: ToString>(&mut self, name: &'static str, entries: impl IntoIterator<Item = S>) {
        self.rules.insert(name, entries.into_iter().map(|entry| entry.to_string()).collect());
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.chance.below(bound)
    }

    /// `template`, with each `$rule` filled in. A rule with no entry gives nothing.
    pub fn write(&mut self, template: &str) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| {
                c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_'
            });
            match &piece[..piece.len() - rest.len()] {
                "" => text.push('$'),
                name => {
                    let entries = self.rules.get(name).or(RULES.get(name)).expect(name);
                    let entry = entries.get(self.chance.below(entries.len())).cloned();
                    text += &self.write(&entry.unwrap_or_default());
                }
            }
            text += rest;
        }
        text
    }

    /// `template`, filled in and then damaged up to three times.
    pub fn mangle(&mut self, template: &str) -> String {
        let mut text: Vec<char> = self.write(template).chars().collect();
        for _ in 0..self.below(6).saturating_sub(2) {
            let start = self.below(text.len() + 1);
            let end = text.len().min(start + self.below(6));
            let old: String = text[start..end].iter().collect();
            let new = match self.below(7) {
                0 => String::new(),
                1 => old.repeat(2),
                2 => old.to_uppercase(),
                3 => self.write(template).chars().skip(self.below(12)).collect(),
                4 => char::from_u32(self.below(0x3000) as u32).unwrap().to_string() + old.as_str(),
                5 => self.write("$oddity"),
                _ => self.write("$oddity") + old.as_str(),
            };
            text.splice(start..end, new.chars());
        }
        text.into_iter().collect()
    }
}
