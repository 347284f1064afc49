//! The parts of a scene, as they go to a page. Every text is plain, and a `face` is the id of a
//! picture.

use serde::Serialize;

/// One position.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frame {
    pub round: u32,
    pub rounds: u32,
    pub lines: u16,
    pub is_over: bool,
    /// By seat, and then the neutral side.
    pub sides: Vec<Side>,
    /// This round's turns.
    pub order: Vec<String>,
    pub attack: Option<Attack>,
    /// The hill, and this round's dead.
    pub fallen: Vec<Card>,
    /// The house rules, and the game's counters.
    pub house: Vec<String>,
    /// A sentence for each so far.
    pub kharnages: Vec<String>,
    pub question: Option<Question>,
    pub emblems: Emblems,
}

#[derive(Serialize)]
pub(crate) struct Emblems {
    pub score: String,
    pub token: String,
    pub destruction: String,
}

/// Who has a seat.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sitter {
    /// It may be empty.
    pub name: String,
    pub is_bot: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Side {
    /// As commands name it.
    pub seat: String,
    /// As players do.
    pub label: String,
    pub faction: String,
    pub colour: String,
    /// The faction's own card, with what the player has besides.
    pub banner: Card,
    /// `None` where a modifier faults.
    pub score: Option<i64>,
    pub destruction: Option<i64>,
    pub domination: i64,
    pub tokens: i64,
    /// The Domination and the Destruction of each round that has ended.
    pub prizes: Vec<[i64; 2]>,
    pub is_active: bool,
    pub is_asked: bool,
    pub is_winner: bool,
    pub army: Vec<Stack>,
    /// The Units of the army for which there is no stack.
    pub unlisted: usize,
    /// The Units that it has lost since the viewer last answered.
    pub lost: Vec<Loss>,
    /// This round's Battle card, or its pick.
    pub battle: Option<Card>,
    pub initiative: Option<i64>,
    pub hand: Vec<Card>,
    /// The cards that lie face up or face down.
    pub laid: Vec<Card>,
    pub piles: Vec<Pile>,
    /// The answer that picks this side.
    pub offer: Option<usize>,
    /// Why it is no answer.
    pub refusal: Option<String>,
}

/// A card, or several that nothing tells apart.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Card {
    pub face: String,
    pub copies: usize,
    /// What it has that is not printed on it.
    pub notes: Vec<String>,
    /// Whether the other players see only its back.
    pub is_secret: bool,
    /// An index into [`Question::offers`].
    pub offer: Option<usize>,
    /// Why it is no answer.
    pub refusal: Option<String>,
    /// For the designer: how commands name it, and its zone if it can be edited.
    pub word: Option<String>,
    pub zone: Option<String>,
}

/// Units in an army.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stack {
    pub card: Card,
    pub line: u16,
    pub defence: Value,
    pub icons: Vec<Value>,
    /// Whether one of them has arrived since the viewer last answered.
    pub is_new: bool,
}

#[derive(Serialize)]
pub(crate) struct Value {
    pub name: String,
    pub face: String,
    /// `None` where a modifier faults.
    pub now: Option<i64>,
    pub printed: i64,
}

#[derive(Serialize)]
pub(crate) struct Loss {
    pub card: Card,
    pub line: u16,
}

#[derive(Serialize)]
pub(crate) struct Pile {
    pub name: String,
    pub count: usize,
    /// What lies on top.
    pub face: String,
    /// Those that the viewer may see, from the top.
    pub cards: Vec<Card>,
}

#[derive(Serialize)]
pub(crate) struct Attack {
    pub kind: String,
    pub face: String,
    pub attacker: String,
    pub target: Option<String>,
    pub points: i64,
    pub text: String,
}

#[derive(Serialize)]
pub(crate) struct Question {
    pub seat: String,
    pub kind: &'static str,
    pub text: String,
    pub offers: Vec<Offer>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Offer {
    pub label: String,
    pub details: Vec<String>,
    pub face: Option<String>,
    /// The points that a kill costs.
    pub price: Option<i64>,
    pub is_pass: bool,
    /// For the designer: its command.
    pub line: Option<String>,
}

/// An event, or one of the designer's commands.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    pub text: String,
    pub depth: usize,
    pub kind: &'static str,
    /// Who acts.
    pub seat: Option<String>,
    pub face: Option<String>,
    pub is_new: bool,
}

/// What a picture shows, in words.
#[derive(Serialize)]
pub(crate) struct Face {
    pub name: String,
    pub rules: Vec<String>,
}
