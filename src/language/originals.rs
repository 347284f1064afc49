//! Every text of a project that players read, under the key that a translation gives it.

use std::collections::BTreeSet;

use super::phrases;
use crate::base::text;
use crate::content::{Action, Arg, Face, Faction, FactionId, Library, Rules, Script, packs};

pub(super) const WORDS: &str = "words";
pub(super) const PHRASES: &str = "phrases";

/// The tables that lead to a text, and its own key, as `factions.dwarves.units.thane.name`.
pub(super) type Key = Vec<String>;

pub(super) fn key(parts: &[&str]) -> Key {
    parts.iter().map(|&part| part.to_owned()).collect()
}

pub(super) struct Original {
    pub key: Key,
    pub text: String,
    /// Whether it is the project's, and no pack's.
    pub is_own: bool,
}

pub(super) fn section(is_general: bool) -> &'static str {
    if is_general { "generals" } else { "units" }
}

pub(super) fn title(script: &Script) -> String {
    script.title.clone().unwrap_or_else(|| text::title(&script.id))
}

/// A script's lines break where its author's editor did; only an empty line means a break.
pub(super) fn card_text(script: &Script) -> String {
    let paragraphs = script.text.trim().split("\n\n").map(|it| it.replace('\n', " "));
    paragraphs.collect::<Vec<_>>().join("\n")
}

/// In the order of a file of translations.
pub(super) fn all(lib: &Library) -> Vec<Original> {
    let mut all = Vec::new();
    let mut add = |table: &[&str], last: &str, text: &str, is_own| {
        let key = key(&[table, &[last]].concat());
        let text = text.trim().to_owned();
        all.extend((!text.is_empty()).then_some(Original { key, text, is_own }));
    };
    // Each with whether it is the project's own.
    let mut words: Vec<(String, bool)> = Vec::new();
    let mut abilities: Vec<_> = lib.house.iter().map(|it| (it, true)).collect();
    for faction in lib.factions.iter() {
        let is_own = packs::is_own(&faction.key);
        let mut face = |table: &[&str], face: &Face| {
            let table = [&["factions", &faction.key], table].concat();
            add(&table, "name", &face.name, is_own);
            add(&table, "text", &face.text, is_own);
        };
        face(&[], &faction.face);
        let (mut own_words, mut listed) = (Vec::new(), Vec::from_iter(&faction.abilities));
        for unit in faction.units.iter().map(|&unit| &lib[unit]) {
            face(&[section(unit.is_general), &unit.id], &unit.face);
            own_words.extend(&unit.tags);
            listed.extend(&unit.abilities);
        }
        for card in faction.cards.iter().map(|&card| &lib[card]) {
            face(&["cards", &card.id], &card.face);
            own_words.extend(card.tags.iter().chain(card.counters.iter().map(|(name, _)| name)));
            own_words.extend((card.deck.0 > 0).then(|| &lib[card.deck]));
            listed
                .extend(card.abilities.iter().chain(card.actions.iter().flat_map(Action::scripts)));
        }
        words.extend(own_words.into_iter().map(|word| (word.clone(), is_own)));
        abilities.extend(listed.into_iter().map(|it| (it, is_own)));
    }
    for script in &lib.scripts.list {
        let table = ["scripts", &script.key];
        add(&table, "name", &title(script), script.is_own());
        add(&table, "text", &card_text(script), script.is_own());
    }

    let usual = Rules::default().icons;
    let kinds = lib.rules.icons.iter().chain(lib.rules.attacks.iter().map(|kind| &kind.id));
    words.extend(kinds.map(|kind| (kind.clone(), true)));
    for (ability, is_own) in abilities {
        let script = &lib[ability.script];
        for (arg, param) in ability.args.iter().zip(&script.params) {
            let is_shown = script.text.contains(&format!("{{{}}}", param.name));
            let is_counted = script.source.text.contains(&format!("counter({}", param.name));
            if let Arg::Text(word) = arg
                && (is_counted || is_shown && name_key(lib, word).is_none())
            {
                words.push((text::fold(word), is_own));
            }
        }
    }
    let files = lib.scripts.list.iter().map(|it| &it.source).chain(&lib.scripts.helpers);
    let is_own = |path: &str| packs::folder_of(path).is_empty();
    for file in files.clone() {
        let counters =
            file.text.split("add_counter(\"").skip(1).filter_map(|it| it.split_once('"'));
        words.extend(counters.map(|(name, _)| (text::fold(name), is_own(&file.path))));
    }
    words.sort_by_key(|(word, is_own)| (word.clone(), !is_own));
    words.dedup_by(|a, b| a.0 == b.0);
    for (word, is_own) in words.iter().filter(|(word, _)| !usual.contains(word)) {
        add(&[WORDS], word, word, *is_own);
    }
    let mut seen = BTreeSet::new();
    for file in files {
        for said in phrases::in_code(&file.text) {
            if seen.insert(said.clone()) {
                add(&[PHRASES], said.trim(), &said, is_own(&file.path));
            }
        }
    }
    all
}

/// The key and the text of the name of the Unit, card or script that has the id `word`.
pub(super) fn name_key(lib: &Library, word: &str) -> Option<(Key, String)> {
    let word = text::fold(word);
    let (home, id) = word.split_once('.').map_or((None, &*word), |(home, id)| (Some(home), id));
    let is_home =
        |faction: FactionId| home.is_none_or(|home| packs::split(home).1 == lib[faction].id);
    let of_face = |faction: &Faction, section, face: &Face| {
        (key(&["factions", &faction.key, section, id, "name"]), face.name.clone())
    };
    let units = lib.units.iter().filter(|it| it.id == id).filter_map(|it| {
        let faction = it.faction.filter(|&faction| is_home(faction))?;
        Some(of_face(&lib[faction], section(it.is_general), &it.face))
    });
    let cards = lib.cards.iter().filter(|it| it.id == id && is_home(it.faction));
    let cards = cards.map(|it| of_face(&lib[it.faction], "cards", &it.face));
    let scripts = lib.scripts.list.iter().filter(|it| it.id == word);
    let scripts = scripts.map(|it| (key(&["scripts", &it.key, "name"]), title(it)));
    units.chain(cards).chain(scripts).next()
}
