//! The columns of a sheet, the types of row, and the words that people use for them.

use unicode_normalization::UnicodeNormalization;

use crate::base::text;
use crate::content::keys::{self, Key};
use crate::content::{IconId, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Faction,
    Type,
    Id,
    Name,
    Count,
    Line,
    Defence,
    Icon(IconId),
    Flags,
    Deck,
    Initiative,
    Actions,
    Abilities,
    Tags,
    Counters,
    Text,
    Art,
}

/// Each column but the icons, in order. Its first word is its header and its key.
#[rustfmt::skip]
const HEADERS: &[(Column, &[&str])] = &[
    (Column::Faction, &["faction", "armee", "peuple"]),
    (Column::Type, &["type"]),
    (Column::Id, &["id", "identifiant"]),
    (Column::Name, &["name", "nom"]),
    (Column::Count, &["count", "copies", "quantity", "qty", "nombre", "quantite", "exemplaires"]),
    (Column::Line, &["line", "ligne"]),
    (Column::Defence, &["defence", "defense"]),
    (Column::Flags, &["flags", "flag", "drapeaux", "drapeau"]),
    (Column::Deck, &["deck", "paquet"]),
    (Column::Initiative, &["initiative"]),
    (Column::Actions, &["actions", "action"]),
    (Column::Abilities, &["abilities", "ability", "competences", "competence", "capacites"]),
    (Column::Tags, &["tags", "tag", "etiquettes", "motscles"]),
    (Column::Counters, &["counters", "counter", "compteurs", "marqueurs"]),
    (Column::Text, &["text", "flavour", "flavor", "texte"]),
    (Column::Art, &["art", "image", "illustration"]),
];

const FRENCH_ICONS: [(&str, &str); 3] =
    [("assaut", "assault"), ("tir", "shoot"), ("magie", "magic")];

/// `word` in lower case, with no accent, space or punctuation.
pub(super) fn bare(word: &str) -> String {
    word.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Column {
    pub fn all(rules: &Rules) -> Vec<Column> {
        let icons = (0..rules.icons.len()).map(|at| Column::Icon(IconId(at as u16)));
        let mut all: Vec<_> = HEADERS.iter().map(|(column, _)| *column).chain(icons).collect();
        all.sort();
        all
    }

    /// The column that `header` names, in English or French, in any case.
    pub fn named(header: &str, rules: &Rules) -> Option<Column> {
        let word = Some(header).filter(|header| header.len() <= 200).map(bare)?;
        let icon = |word: &str| {
            let at = rules.icons.iter().position(|icon| bare(icon) == word)?;
            Some(IconId(at as u16))
        };
        let french = FRENCH_ICONS.iter().find(|(french, _)| *french == word);
        let of_cards = word.strip_prefix("card").and_then(Column::fixed);
        let fixed = Column::fixed(&word).filter(|it| !it.is_optional() || icon(&word).is_none());
        fixed.or(of_cards.filter(|column| column.is_optional())).or_else(|| {
            let icon = (rules.icon(&text::fold(header.trim())))
                .or_else(|| icon(&word))
                .or_else(|| icon(word.strip_prefix("icons").or(word.strip_suffix("icons"))?))
                .or_else(|| icon(french?.1));
            icon.map(Column::Icon)
        })
    }

    /// Whether `export` leaves it out where no card has a use for it. An icon kind that has its
    /// name keeps that header.
    pub fn is_optional(self) -> bool {
        matches!(self, Column::Deck | Column::Counters)
    }

    fn fixed(word: &str) -> Option<Column> {
        HEADERS.iter().find(|(_, words)| words.contains(&word)).map(|(column, _)| *column)
    }

    /// The key in a faction's file. That of an icon is in the table `icons`.
    pub fn key(self, rules: &Rules) -> &str {
        match self {
            Column::Icon(icon) => &rules.icons[usize::from(icon.0)],
            _ => {
                HEADERS.iter().find(|(column, _)| *column == self).map_or("", |(_, words)| words[0])
            }
        }
    }

    /// The keys from the Unit's table down, as in `icons.shoot`.
    pub fn path(self, rules: &Rules) -> String {
        let table = if matches!(self, Column::Icon(_)) { "icons." } else { "" };
        format!("{table}{}", self.key(rules))
    }

    /// The key, unless another column has that word.
    pub fn header(self, rules: &Rules) -> String {
        let key = self.key(rules);
        match self {
            _ if Column::named(key, rules) == Some(self) => key.to_owned(),
            _ if self.is_optional() => format!("card.{key}"),
            _ => self.path(rules),
        }
    }

    /// What the column holds in that type of row, if anything.
    pub fn kind(self, of: Type, rules: &Rules) -> Option<keys::Kind> {
        let key = if matches!(self, Column::Icon(_)) { "icons" } else { self.key(rules) };
        let keys = if of == Type::Card { keys::CARD } else { keys::UNIT };
        Key::find(keys, key).map(|key| key.kind)
    }

    /// Whether it says which row this is, and holds no value.
    pub fn identifies(self) -> bool {
        self <= Column::Id
    }
}

/// What a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Type {
    Unit,
    General,
    Card,
}

impl Type {
    pub const ALL: [Type; 3] = [Type::Unit, Type::General, Type::Card];

    pub fn named(word: &str) -> Option<Type> {
        match bare(word).as_str() {
            "unit" | "units" | "unite" | "unites" => Some(Type::Unit),
            "general" | "generals" | "generaux" => Some(Type::General),
            "card" | "cards" | "battlecard" | "battlecards" | "battle" => Some(Type::Card),
            "carte" | "cartes" | "cartedebataille" | "cartesdebataille" | "bataille" => {
                Some(Type::Card)
            }
            _ => None,
        }
    }

    pub fn word(self) -> &'static str {
        self.section().trim_end_matches('s')
    }

    /// The table that holds this type in a faction's file.
    pub fn section(self) -> &'static str {
        match self {
            Type::Unit => "units",
            Type::General => "generals",
            Type::Card => "cards",
        }
    }

    /// The columns without which a new row is no Unit or Battle card.
    pub fn required(self) -> &'static [Column] {
        if self == Type::Card { &[Column::Initiative] } else { &[Column::Line, Column::Defence] }
    }
}
