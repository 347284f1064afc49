//! Completion in a faction or in the settings.

use super::suggestion::{Offer, Sort, Suggestion, start_of_id};
use super::words::Writer;
use crate::base::Source;
use crate::content::keys::{Key, Kind};
use crate::content::outline::{self, Entry, Part};
use crate::content::packs;
use crate::language::Language;
use crate::tools::assist::catalogue::{Assistant, Slot, holds_cards};
use crate::tools::assist::passage;

impl Assistant<'_> {
    pub(super) fn in_toml(
        &self,
        source: &Source,
        keys: &'static [Key],
        at: usize,
    ) -> Option<Offer> {
        // With a letter at the cursor there is an entry there, even where nothing is written yet.
        let (before, after) = source.text.split_at(at);
        let entries = outline::entries(&[before, "x", after].concat());
        let entry = entries.iter().find(|entry| entry.span.contains(&at))?;
        let (key, typed) = (packs::key_of(&source.path), &before[entry.span.start..]);
        let writer = Writer { scope: packs::split(&key).0, homes: std::slice::from_ref(&key) };
        if entry.part != Part::Value {
            let is_last = after
                .lines()
                .next()
                .is_none_or(|rest| !rest.split(',').next().unwrap_or(rest).contains('='));
            let mut suggestions = self.keys_at(entry, keys, &entries, writer);
            for each in suggestions.iter_mut().filter(|it| it.sort != Sort::Content) {
                each.insert +=
                    if entry.part == Part::Key && is_last && !entry.is_quoted { " = " } else { "" };
            }
            return Some((entry.span.start, suggestions));
        }
        let (start, mut suggestions) = match Slot::at(&entry.path) {
            Some(slot) => self.in_phrase(typed, slot, writer),
            None => (start_of_id(typed, &[':']), self.values(Key::at(keys, &entry.path)?, writer)),
        };
        // After a string that has just been closed, nothing more fits.
        suggestions.retain(|_| entry.is_quoted || !before.ends_with(['"', '\'', ']']));
        for each in suggestions
            .iter_mut()
            .filter(|it| !entry.is_quoted && it.label.parse::<bool>().is_err())
        {
            each.insert = format!("\"{}\"", each.insert);
        }
        Some((entry.span.start + start, suggestions))
    }

    /// The keys that `entry` could be, without those that its table has.
    fn keys_at(
        &self,
        entry: &Entry,
        top: &'static [Key],
        entries: &[Entry],
        writer: Writer,
    ) -> Vec<Suggestion> {
        let table = &entry.path[..entry.path.len() - 1];
        let holder = Key::at(top, table);
        let is_section =
            holder.is_some_and(|key| table.last().is_some_and(|last| last == key.name));
        let known = |keys: &'static [Key]| -> Vec<Suggestion> {
            let is_table = |key: &Key| matches!(key.kind, Kind::Table(_) | Kind::Tables(_));
            let fits = keys.iter().filter(|key| is_table(key) == (entry.part == Part::Header));
            let first_sentence = |key: &Key| {
                key.about
                    .split_inclusive(". ")
                    .next()
                    .unwrap_or_default()
                    .trim_end()
                    .replace('`', "")
            };
            fits.map(|key| {
                Suggestion::new(key.name, Sort::Key)
                    .detail(first_sentence(key))
                    .about(passage::of_key(key))
            })
            .collect()
        };
        let rules = &self.library.rules;
        let mut all = match (holder.map(|key| key.kind), is_section) {
            (None, _) if table.is_empty() => known(top),
            (Some(Kind::Table(keys)), _) | (Some(Kind::Tables(keys)), false) => known(keys),
            (Some(Kind::Tables(_)), true) if let Some(is_card) = holds_cards(&table[0]) => {
                let parent =
                    Vec::from_iter(self.lineage(&writer.homes[0]).nth(1).map(str::to_owned));
                let inherited = self.ids("", is_card, Writer { homes: &parent, ..writer });
                if parent.is_empty() { Vec::new() } else { inherited }
            }
            (Some(Kind::Tables(_)), true) if table[0] == "rules" => {
                Suggestion::each(rules.attacks.iter().map(|kind| &kind.id), Sort::Content)
            }
            (Some(Kind::Icons), true) => Suggestion::each(&rules.icons, Sort::Key),
            (Some(Kind::Counters), true) => Suggestion::each(self.words("counters"), Sort::Key),
            _ => Vec::new(),
        };
        let is_written = |name: &str| {
            let mut others =
                entries.iter().filter(|it| it.part == Part::Key && it.span != entry.span);
            others.any(|it| {
                it.path.split_last().is_some_and(|(last, above)| last == name && above == table)
            })
        };
        all.retain(|it| entry.part == Part::Header || !is_written(&it.label));
        all
    }

    fn values(&self, key: &Key, writer: Writer) -> Vec<Suggestion> {
        match (key.name, key.kind) {
            (_, Kind::Bool) => Suggestion::each(["true", "false"], Sort::Value),
            (_, Kind::OneOf(words)) => Suggestion::each(words, Sort::Value),
            ("extends" | "neutral", _) => {
                let others = self.faction_names(writer.scope).into_iter();
                others.filter(|it| [writer.scope, &it.label].concat() != writer.homes[0]).collect()
            }
            ("tags" | "deck", _) => Suggestion::each(self.words(key.name), Sort::Value),
            ("icons", Kind::Texts) => Suggestion::each(&self.library.rules.icons, Sort::Value),
            ("language", _) => Suggestion::each(Language::built_in(), Sort::Value),
            _ => Vec::new(),
        }
    }
}
