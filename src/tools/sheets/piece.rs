//! A Unit, General or card as the values of one row.

use std::collections::BTreeMap;
use std::fmt;

use super::cell::{is_padding, unguard};
use super::column::{Column, Type};
use crate::base::{quotes, text};
use crate::content::{
    Ability, Action, CardDef, DeckId, Face, FactionId, HolderKind, IconId, Library, UnitDef,
};
use crate::project::Project;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(i64),
    Text(String),
    List(Vec<Item>),
    /// None is 0.
    Counters(BTreeMap<String, i64>),
}

/// An action, ability or tag. Two are equal if they mean the same, however they are written.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub written: String,
    meaning: String,
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.meaning == other.meaning
    }
}

impl Item {
    pub fn parse(
        written: &str,
        column: Column,
        of: Type,
        library: &Library,
    ) -> Result<Item, String> {
        let Library { rules, scripts, .. } = library;
        let holder = if of == Type::Card { HolderKind::Card } else { HolderKind::Unit };
        let meaning = match column {
            Column::Actions => Action::parse_in("", written, rules, scripts)
                .map(|a| a.spell_in_full(rules, scripts)),
            Column::Abilities => {
                Ability::parse_in("", written, scripts, holder).map(|a| a.spell_in_full(scripts))
            }
            _ if text::is_id(written) => Ok(text::fold(written)),
            _ => return Err(format!("`{written}` cannot be a tag; {}", text::ID_RULE)),
        };
        Ok(Item { written: written.to_owned(), meaning: meaning.map_err(|faults| faults.brief())? })
    }
}

impl Value {
    fn list(meanings: impl Iterator<Item = String>) -> Value {
        Value::List(meanings.map(|meaning| Item { written: meaning.clone(), meaning }).collect())
    }

    /// The value of a key that a file leaves out, if it may.
    pub fn default(column: Column, id: &str) -> Option<Value> {
        match column {
            Column::Name => Some(Value::Text(id.to_owned())),
            Column::Count => Some(Value::Number(1)),
            Column::Icon(_) | Column::Flags => Some(Value::Number(0)),
            Column::Actions | Column::Abilities | Column::Tags => Some(Value::List(Vec::new())),
            Column::Text | Column::Art => Some(Value::Text(String::new())),
            Column::Deck => Some(Value::Text(DeckId::BATTLE_NAME.to_owned())),
            Column::Counters => Some(Value::Counters(BTreeMap::new())),
            _ => None,
        }
    }

    /// Whether a cell that holds `self` may be `other` after a spreadsheet has had it.
    pub fn matches(&self, other: &Value) -> bool {
        fn words(text: &str) -> Vec<Vec<String>> {
            let lines = text.trim_matches(is_padding).lines();
            lines.map(|line| line.split_whitespace().map(text::composed).collect()).collect()
        }
        match (self, other) {
            // A workbook that was made from a CSV file still has its guards.
            (Value::Text(a), Value::Text(b)) => [a, unguard(a)].map(words).contains(&words(b)),
            _ => self == other,
        }
    }

    pub fn json(&self) -> serde_json::Value {
        match self {
            Value::Number(n) => (*n).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(|item| item.written.as_str()).collect(),
            Value::Counters(all) => all.iter().map(|(name, &n)| (name.clone(), n)).collect(),
        }
    }
}

/// As in a cell.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(n) => n.fmt(f),
            Value::Text(text) => text.fmt(f),
            Value::List(items) => {
                items.iter().map(|item| &*item.written).collect::<Vec<_>>().join("; ").fmt(f)
            }
            Value::Counters(all) => {
                let each = all.iter().map(|(name, n)| match text::is_id(name) {
                    true => format!("{name} {n}"),
                    false => format!("{} {n}", quotes::enclose(name)),
                });
                each.collect::<Vec<_>>().join("; ").fmt(f)
            }
        }
    }
}

/// What tells the rows of a faction apart. A card may have the id of a Unit, and a General may not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PieceId {
    pub is_card: bool,
    pub id: String,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub of: Type,
    pub id: String,
    pub values: BTreeMap<Column, Value>,
}

impl Piece {
    pub fn key(&self) -> PieceId {
        PieceId { is_card: self.of == Type::Card, id: self.id.clone() }
    }

    /// The name of its deck, if it has the column and is no Battle card.
    pub fn other_deck(&self) -> Option<&str> {
        match self.values.get(&Column::Deck)? {
            Value::Text(deck) if deck != DeckId::BATTLE_NAME => Some(deck),
            _ => None,
        }
    }

    /// A faction's Units, then its Generals, then its cards, each in the order of their files.
    pub fn all(project: &Project, library: &Library, faction: FactionId) -> Vec<Piece> {
        let faction = &library[faction];
        let units = faction.units.iter().map(|&unit| &library[unit]);
        let cards = faction.cards.iter().map(|&card| &library[card]);
        let mut all: Vec<(Piece, &Face)> = units
            .map(|unit| (Piece::of_unit(library, unit), &unit.face))
            .chain(cards.map(|card| (Piece::of_card(library, card), &card.face)))
            .collect();
        for (piece, _) in &mut all {
            piece.spell_as_written(project, library, &faction.key);
        }
        let own_file = faction.face.place.as_ref().map(|place| &place.source.path);
        all.sort_by_key(|&(ref piece, face)| {
            let place = face.place.as_ref().map(|place| (&place.source.path, place.span.start));
            (piece.of, place.map(|(file, at)| (Some(file) == own_file, file, at)))
        });
        all.into_iter().map(|(piece, _)| piece).collect()
    }

    fn new(of: Type, id: &str, face: &Face) -> Piece {
        let art = face.art.as_ref().map_or("", |(path, _)| path);
        let texts = [(Column::Name, &*face.name), (Column::Text, &face.text), (Column::Art, art)];
        let values = texts.map(|(column, text)| (column, Value::Text(text.into())));
        Piece { of, id: id.to_owned(), values: values.into() }
    }

    fn of_unit(library: &Library, unit: &UnitDef) -> Piece {
        let of = if unit.is_general { Type::General } else { Type::Unit };
        let mut piece = Piece::new(of, &unit.id, &unit.face);
        let abilities = unit.abilities.iter().map(|each| each.spell_in_full(&library.scripts));
        piece.values.extend([
            (Column::Count, Value::Number(unit.count as i64)),
            (Column::Line, Value::Number(unit.line.into())),
            (Column::Defence, Value::Number(unit.defence)),
            (Column::Flags, Value::Number(unit.flags)),
            (Column::Abilities, Value::list(abilities)),
            (Column::Tags, Value::list(unit.tags.iter().cloned())),
        ]);
        for (at, &icons) in (0..).zip(&unit.icons) {
            piece.values.insert(Column::Icon(IconId(at)), Value::Number(icons));
        }
        piece
    }

    fn of_card(library: &Library, card: &CardDef) -> Piece {
        let Library { rules, scripts, .. } = library;
        let mut piece = Piece::new(Type::Card, &card.id, &card.face);
        let abilities = card.abilities.iter().map(|each| each.spell_in_full(scripts));
        let actions = card.actions.iter().map(|each| each.spell_in_full(rules, scripts));
        piece.values.extend([
            (Column::Count, Value::Number(card.count as i64)),
            (Column::Deck, Value::Text(library[card.deck].clone())),
            (Column::Abilities, Value::list(abilities)),
            (Column::Actions, Value::list(actions)),
            (Column::Tags, Value::list(card.tags.iter().cloned())),
            (Column::Counters, Value::Counters(card.counters.iter().cloned().collect())),
        ]);
        if card.deck == DeckId::BATTLE {
            piece.values.insert(Column::Initiative, Value::Number(card.initiative));
        }
        piece
    }

    /// Gives each list the spelling of its file, unless an override has changed what it means.
    fn spell_as_written(&mut self, project: &Project, library: &Library, faction: &str) {
        for (&column, value) in &mut self.values {
            let Value::List(items) = value else { continue };
            let path = [self.of.section(), &self.id, column.key(&library.rules)];
            let parse = |each| Item::parse(each, column, self.of, library);
            let written: Vec<_> =
                project.written(faction, &path).into_iter().flat_map(parse).collect();
            if written == *items {
                *items = written;
            }
        }
    }

    /// The pieces of the faction with that key. One that is missing or broken has none.
    pub fn by_id(project: &Project, library: &Library, key: &str) -> BTreeMap<PieceId, Piece> {
        let faction = library.faction(key).ok().filter(|&faction| library[faction].key == key);
        let all = faction.map(|faction| Piece::all(project, library, faction));
        all.unwrap_or_default().into_iter().map(|piece| (piece.key(), piece)).collect()
    }
}
