//! Which faction a row belongs to.

use std::collections::BTreeSet;

use super::column::{Column, bare};
use super::line::Line;
use super::names;
use crate::base::text::{self, slug};
use crate::content::{Library, packs};

#[derive(Clone, Copy)]
pub(super) struct FactionFinder<'a> {
    pub library: &'a Library,
    /// The file's name without the extension.
    pub stem: &'a str,
    /// From `--faction`.
    pub given: Option<&'a str>,
}

impl FactionFinder<'_> {
    /// Its id, and whether only a part of the sheet's or the file's name gave it.
    pub fn find(&self, line: Line) -> Result<(String, bool), String> {
        let written = line.cell(Column::Faction).word()?;
        if let Some(word) = Some(&*written).filter(|word| !word.is_empty()).or(self.given) {
            return Ok((self.id(word)?, false));
        }
        let sheet = line.sheet.name.as_deref().filter(|name| !names::telling(name).is_empty());
        let name = match sheet {
            Some(sheet) if self.named_in(sheet)?.is_some() => sheet,
            _ if line.header.has(Column::Faction) => {
                return Err(
                    "the faction is missing; fill it in on every row, or give --faction".into()
                );
            }
            Some(sheet) if line.has_whole_units() || self.named_in(self.stem)?.is_none() => sheet,
            _ => self.stem,
        };
        let id = match (self.named_in(name)?, names::telling(name).join(" ")) {
            (Some(known), _) => known,
            (None, telling) => self.id(if telling.is_empty() { name } else { &telling })?,
        };
        let is_whole = id == slug(name) || self.known(name).is_some();
        Ok((id, !is_whole))
    }

    fn id(&self, word: &str) -> Result<String, String> {
        let id = self.known(word).unwrap_or_else(|| slug(word));
        if text::is_id(packs::split(&id).1) && !word.contains(['/', '\\']) {
            Ok(id)
        } else {
            Err(format!("`{word}` cannot be the id of a faction; {}", text::ID_RULE))
        }
    }

    /// The faction that the name of a sheet or a file is, or else has as a part.
    fn named_in(&self, name: &str) -> Result<Option<String>, String> {
        let parts = names::telling(name);
        if let Some(whole) = self.known(name).or_else(|| self.known(&parts.join(" "))) {
            return Ok(Some(whole));
        }
        let mut found: BTreeSet<_> = parts.iter().filter_map(|part| self.known(part)).collect();
        if found.len() > 1 {
            let all = text::and_list(found.iter().map(|id| format!("`{id}`")));
            return Err(format!("`{name}` names the factions {all}; give --faction"));
        }
        Ok(found.pop_first())
    }

    /// What to do if a new faction was not meant, to follow a message. `None` if it is not new.
    pub fn advice_on_new(&self, line: Line, faction: &str) -> Option<String> {
        let ids = || self.library.faction_keys();
        let is_named = self.given.is_some() || !line.cell(Column::Faction).is_blank();
        Some(match text::nearest(faction, ids()) {
            _ if ids().any(|id| id == faction) => return None,
            _ if let Some(key) = self.library.faction_key("", faction) => {
                format!("; it is the project's own, and `{key}` is left as it is")
            }
            Some(near) => format!("; did you mean the faction `{near}`?"),
            None if is_named || ids().next().is_none() => String::new(),
            None => "; if another faction is meant, give --faction".to_owned(),
        })
    }

    /// The faction that has `word` for its id or its name, or would but for accents and spaces.
    fn known(&self, word: &str) -> Option<String> {
        let exact = self.library.faction_keys().find(|id| *id == text::fold(word));
        let word = bare(word);
        let mut alike = self.library.factions.iter().filter(|faction| {
            packs::is_own(&faction.key)
                && !word.is_empty()
                && (bare(&faction.id) == word || bare(&faction.face.name) == word)
        });
        let only = || alike.next().filter(|_| alike.next().is_none()).map(|faction| &*faction.id);
        exact.or_else(only).map(str::to_owned)
    }
}
