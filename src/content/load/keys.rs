//! The keys of every table. Loading, the JSON Schemas and the reference page all follow them.

use crate::content::model::MAX_NUMBER;

/// The most `rounds`, `lines` or `hand_size`.
const MAX_SETTING: i64 = 1_000;

/// What a key holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// A whole number, from the first to the second.
    Number(i64, i64),
    Numbers(i64, i64),
    Bool,
    Text,
    Texts,
    OneOf(&'static [&'static str]),
    /// A number for each icon kind.
    Icons,
    /// A number for each counter.
    Counters,
    Table(&'static [Key]),
    /// A table for each id.
    Tables(&'static [Key]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    /// Another spelling of the same key.
    pub alias: Option<&'static str>,
    pub kind: Kind,
    pub about: &'static str,
}

const fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, alias: None, kind, about }
}

impl Key {
    const fn or(self, alias: &'static str) -> Key {
        Key { alias: Some(alias), ..self }
    }

    /// The key at the end of `path`, which starts among `keys`. The id of a table gives its section.
    pub fn at(keys: &'static [Key], path: &[String]) -> Option<&'static Key> {
        let (first, rest) = path.split_first()?;
        let key = Key::find(keys, first)?;
        match (key.kind, rest) {
            (_, []) | (Kind::Tables(_) | Kind::Icons | Kind::Counters, [_]) => Some(key),
            (Kind::Table(inner), rest) | (Kind::Tables(inner), [_, rest @ ..]) => {
                Key::at(inner, rest)
            }
            _ => None,
        }
    }

    /// `name` is folded.
    pub fn find(keys: &'static [Key], name: &str) -> Option<&'static Key> {
        keys.iter().find(|key| key.name == name || key.alias == Some(name))
    }
}

const AMOUNT: Kind = Kind::Number(0, MAX_NUMBER);
const SETTING: Kind = Kind::Number(1, MAX_SETTING);

const NAME: Key = key("name", Kind::Text, "The printed name. The default is the id.");
const TEXT: Key = key("text", Kind::Text, "Flavour text. No rule reads it.");
const ART: Key = key("art", Kind::Text, "A PNG, JPEG or SVG file, from the project's folder.");
#[rustfmt::skip]
const FOCUS: Key = key("focus", Kind::Numbers(0, 100), "The point of the art to keep in view, in percent from its left and from its top. The default is `[50, 50]`.");

#[rustfmt::skip]
pub(crate) const PROJECT: &[Key] = &[
    key("format", Kind::Number(1, 1), "The version of the file formats. Always 1."),
    key("house", Kind::Texts, "House rules: scripts that are on in every game, with their parameters."),
    key("packs", Kind::Texts, "The packs in `packs/` that the project uses. `kharnage add` adds one."),
    key("neutral", Kind::Text, "The faction that is on the table in every game, with no seat. `\"\"` is none."),
    key("language", Kind::Text, "The language of all that players read, as `\"fr\"`. The default is `\"en\"`."),
    key("rules", Kind::Table(RULES), "The settings of the rules."),
    key("print", Kind::Table(PRINT), "The fonts and the icons of printed cards."),
];

#[rustfmt::skip]
pub(crate) const PRINT: &[Key] = &[
    key("font", Kind::Text, "A TTF or OTF file for all text, from the project's folder."),
    key("italic_font", Kind::Text, "The font of flavour text. The default is `font`."),
    key("bold_font", Kind::Text, "The font of names and numbers. The default is `font`."),
    key("icons", Kind::Tables(PICTURE), "A table for each icon kind or attack kind that has a picture."),
    key("counters", Kind::Tables(PICTURE), "A table for each counter that has a picture."),
];

pub(crate) const PICTURE: &[Key] = &[ART];

#[rustfmt::skip]
pub(crate) const RULES: &[Key] = &[
    key("lines", SETTING, "The lines of an army. The default is 3."),
    key("hand_size", SETTING, "The Battle cards in a full hand. The default is 3."),
    key("rounds", SETTING, "The rounds of a game. The default is 4."),
    key("max_targets", Kind::Number(1, MAX_NUMBER), "The opponents that one attack may target. The default is 2."),
    key("shout", Kind::Bool, "Whether a player must answer `shout` to take a Kharnage token. The default is `false`."),
    key("domination", Kind::Numbers(0, MAX_NUMBER), "The Domination for each place in a round. The default is `[5, 3, 1]`."),
    key("ties", Kind::OneOf(&["initiative", "share"]), "Whether tied players rank by turn order or share the best place. The default is `\"initiative\"`."),
    key("needs_kill", Kind::Bool, "Whether a player who destroyed nothing takes no Domination. The default is `false`."),
    key("token_value", AMOUNT, "The score for each Kharnage token. The default is 1."),
    key("attacks", Kind::Tables(ATTACK), "A table for each attack kind, to change `assault` or `shoot`, or to add one."),
];

#[rustfmt::skip]
pub(crate) const ATTACK: &[Key] = &[
    key("icons", Kind::Texts, "The icon kinds that count toward it. A new kind counts the icon of its own name."),
    key("reach", Kind::OneOf(&["neighbours", "any"]), "The opponents that it reaches. A new kind reaches the neighbours."),
];

#[rustfmt::skip]
pub(crate) const FACTION: &[Key] = &[
    NAME,
    TEXT,
    ART,
    FOCUS,
    key("colour", Kind::Text, "The colour of its printed cards, as `\"#8b4513\"` or `\"teal\"`.").or("color"),
    key("extends", Kind::Text, "The faction to start from, as `\"dwarves\"` or `\"bob:elves\"`. Keys here override it, one by one."),
    key("neutral", Kind::Bool, "Whether it can only be the neutral side. It then needs no set-up card and no Battle cards."),
    key("abilities", Kind::Texts, "The faction's own abilities, which are always on."),
    key("units", Kind::Tables(UNIT), "A table for each Unit of the Reserve."),
    key("generals", Kind::Tables(UNIT), "A table for each General, with the keys of a Unit."),
    key("cards", Kind::Tables(CARD), "A table for each Battle card, for the set-up card, and for each card of another deck."),
];

#[rustfmt::skip]
pub(crate) const UNIT: &[Key] = &[
    NAME,
    key("count", AMOUNT, "The copies in the faction. The default is 1; 0 removes an inherited Unit, or leaves it to `summon`."),
    key("line", SETTING, "The line that it stands in. Line 1 is nearest the hill. Required."),
    key("defence", Kind::Number(1, MAX_NUMBER), "The combat points that destroy it. Required.").or("defense"),
    key("icons", Kind::Icons, "Its attack icons by kind, as `{ assault = 2, magic = 1 }`."),
    key("flags", AMOUNT, "The Units that it draws as it is placed. The default is 0."),
    key("abilities", Kind::Texts, "Scripts with their parameters, as `[\"shield 2\"]`. On while it is in an army."),
    key("tags", Kind::Texts, "Words for scripts to look for, as `[\"infantry\"]`."),
    TEXT,
    ART,
    FOCUS,
];

#[rustfmt::skip]
pub(crate) const CARD: &[Key] = &[
    NAME,
    key("count", AMOUNT, "The copies in the deck. The default is 1; 0 removes an inherited card."),
    key("deck", Kind::Text, "The deck that it belongs to, as `\"traps\"`. The default is `\"battle\"`; a card of any other has no initiative and no actions."),
    key("initiative", AMOUNT, "The lowest goes first. The one card with 0 is the set-up card. Required for a Battle card."),
    key("actions", Kind::Texts, "What it does, in order, as `[\"reinforce 2\", \"black_flag\", \"assault\"]`. A bar between two actions is a choice."),
    key("abilities", Kind::Texts, "Scripts with their parameters. On from the reveal to the end of the round, and while it lies face down or face up."),
    key("tags", Kind::Texts, "Words for scripts to look for, as `[\"snare\"]`."),
    key("counters", Kind::Counters, "The counters that each copy starts with, as `{ worth = 2 }`."),
    TEXT,
    ART,
    FOCUS,
];
