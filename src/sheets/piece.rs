//! A Unit, General or Battle card as the values of one row.

use std::collections::BTreeMap;
use std::fmt;

use super::column::{Column, Type};
use crate::content::{Ability, Action, Face, FactionId, HolderKind, IconId, Library, text};
use crate::project::Project;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(i64),
    Text(String),
    List(Vec<Item>),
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
            Column::Actions => {
                Action::parse(written, rules, scripts).map(|a| a.spell(rules, scripts))
            }
            Column::Abilities => Ability::parse(written, scripts, holder).map(|a| a.spell(scripts)),
            _ if text::is_id(written) => Ok(text::fold(written)),
            _ => return Err(format!("`{written}` cannot be a tag; {}", text::ID_RULE)),
        };
        Ok(Item { written: written.to_owned(), meaning: meaning.map_err(|faults| faults.brief())? })
    }
}

impl Value {
    /// The value of a key that a file leaves out, if it may.
    pub fn default(column: Column, id: &str) -> Option<Value> {
        match column {
            Column::Name => Some(Value::Text(id.to_owned())),
            Column::Count => Some(Value::Number(1)),
            Column::Icon(_) | Column::Flags => Some(Value::Number(0)),
            Column::Actions | Column::Abilities | Column::Tags => Some(Value::List(Vec::new())),
            Column::Text | Column::Art => Some(Value::Text(String::new())),
            _ => None,
        }
    }

    /// Whether a cell that holds `self` may be `other` after a spreadsheet has had it.
    pub fn matches(&self, other: &Value) -> bool {
        fn words(text: &str) -> impl Iterator<Item = Vec<&str>> {
            super::cell::unguard(text.trim()).lines().map(|line| line.split_whitespace().collect())
        }
        match (self, other) {
            (Value::Text(a), Value::Text(b)) => words(a).eq(words(b)),
            _ => self == other,
        }
    }

    pub fn json(&self) -> serde_json::Value {
        match self {
            Value::Number(n) => (*n).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(|item| item.written.as_str()).collect(),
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

    /// A faction's Units, then its Generals, then its cards, each in the order of their files.
    pub fn all(project: &Project, library: &Library, faction: FactionId) -> Vec<Piece> {
        let Library { rules, scripts, .. } = library;
        let own_file = library[faction].face.place.as_ref().map(|place| &place.source.path);
        let abilities = |all: &[Ability]| all.iter().map(|each| each.spell(scripts)).collect();
        let mut all = Vec::new();
        let mut add = |of: Type,
                       id: &str,
                       face: &Face,
                       numbers: Vec<_>,
                       lists: [(Column, Vec<String>); 2]| {
            let art = face.art.as_ref().map_or("", |(path, _)| path);
            let texts =
                [(Column::Name, &*face.name), (Column::Text, &face.text), (Column::Art, art)];
            let mut values: BTreeMap<_, _> = texts
                .into_iter()
                .map(|(column, text)| (column, Value::Text(text.into())))
                .collect();
            values.extend(numbers.into_iter().map(|(column, n)| (column, Value::Number(n))));
            for (column, meanings) in lists {
                let path = [of.section(), id, column.key(rules)];
                let written = project.written(&library[faction].id, &path);
                let written: Vec<_> = written
                    .iter()
                    .flat_map(|each| Item::parse(each, column, of, library))
                    .collect();
                let meant =
                    meanings.into_iter().map(|meaning| Item { written: meaning.clone(), meaning });
                let meant: Vec<_> = meant.collect();
                // They differ under an override.
                values.insert(column, Value::List(if written == meant { written } else { meant }));
            }
            let place = face.place.as_ref().map(|place| {
                (Some(&place.source.path) == own_file, place.source.path.clone(), place.span.start)
            });
            all.push(((of, place), Piece { of, id: id.to_owned(), values }));
        };
        for unit in library[faction].units.iter().map(|&unit| &library[unit]) {
            let mut numbers = vec![
                (Column::Count, unit.count as i64),
                (Column::Line, unit.line.into()),
                (Column::Defence, unit.defence),
                (Column::Flags, unit.flags),
            ];
            numbers.extend((0..).zip(&unit.icons).map(|(at, &n)| (Column::Icon(IconId(at)), n)));
            let lists = [
                (Column::Abilities, abilities(&unit.abilities)),
                (Column::Tags, unit.tags.clone()),
            ];
            add(
                if unit.is_general { Type::General } else { Type::Unit },
                &unit.id,
                &unit.face,
                numbers,
                lists,
            );
        }
        for card in library[faction].cards.iter().map(|&card| &library[card]) {
            let numbers =
                vec![(Column::Count, card.count as i64), (Column::Initiative, card.initiative)];
            let actions = card.actions.iter().map(|each| each.spell(rules, scripts)).collect();
            let lists =
                [(Column::Abilities, abilities(&card.abilities)), (Column::Actions, actions)];
            add(Type::Card, &card.id, &card.face, numbers, lists);
        }
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all.into_iter().map(|(_, piece)| piece).collect()
    }

    /// The pieces of the faction `id`. One that is missing or broken has none.
    pub fn by_id(project: &Project, library: &Library, id: &str) -> BTreeMap<PieceId, Piece> {
        let all = library.faction(id).map(|faction| Piece::all(project, library, faction));
        all.unwrap_or_default().into_iter().map(|piece| (piece.key(), piece)).collect()
    }
}
