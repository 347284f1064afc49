//! What the table needs besides the factions: Domination cards, tokens, the hill and a rules aid.
//! All follow the project's settings.

use super::card::{Card, Kind, Rule, Step};
use super::deck::{self, Deck, Entry, Pile};
use super::face;
use crate::base::text::{and_list, count};
use crate::content::{Action, AttackId, Library, Rules, Ties};
use crate::tools::print::draw::{
    Area, Colour, Drawing, FADED, Flow, Font, Icon, Palette, Paragraph, SMALLEST, Shape, Style,
    label, scene,
};

/// The size of nine cards, so that it fits every paper.
pub(crate) const AID: Area = Area::new(0.0, 0.0, 189.0, 264.0);
/// Names the file of the rules aid.
pub(crate) const AID_KEY: &str = "extras.rules";
const COLOUR: Colour = Colour::hex(0x8c2420);
const TOKENS: usize = 8;
/// No game has more players, so later places are never taken.
const PLACES: usize = 6;

pub(crate) fn deck(rules: &Rules) -> Deck {
    let entry = |id: String, name: &str, kind, text: String, pile, copies| Entry {
        key: format!("extras.{id}"),
        card: Card {
            id,
            name: name.to_owned(),
            faction: "Kharnage".to_owned(),
            colour: match pile {
                Pile::Domination => Colour::hex(0x27497a),
                Pile::Hill => Colour::hex(0x55702f),
                _ => COLOUR,
            },
            kind,
            abilities: vec![Rule { name: String::new(), text }],
            flavour: String::new(),
            art: None,
        },
        pile,
        copies,
        place: None,
    };
    // Players keep what they take, and tied players may each take the same card.
    let copies = rules.rounds as usize * if rules.ties == Ties::Share { 2 } else { 1 };
    let places = ["most", "second most", "third most", "fourth most", "fifth most", "sixth most"];
    let prizes =
        rules.domination.iter().zip(places).zip(1..).filter(|((points, _), _)| **points != 0);
    let mut entries: Vec<_> = prizes
        .map(|((&points, place), rank)| {
            let text = format!(
                "Goes to the player with the {place} Destruction points in a round. \
                 Keep it: it adds {points} to your score."
            );
            let (id, kind) = (format!("domination-{rank}"), Kind::Domination(points));
            entry(id, "Domination", kind, text, Pile::Domination, copies)
        })
        .collect();
    let token = format!("{} It adds {} to your score.", kharnage(rules), rules.token_value);
    entries.push(entry("token".to_owned(), "Kharnage!", Kind::Token, token, Pile::Tokens, TOKENS));
    let hill = "Put it in the middle of the table. Line 1 of each army is nearest to it. \
        Destroyed Units come here at the end of the round.";
    entries.push(entry("hill".to_owned(), "The hill", Kind::Hill, hill.to_owned(), Pile::Hill, 1));
    Deck {
        id: "extras".to_owned(),
        stem: "extras".to_owned(),
        name: "Kharnage".to_owned(),
        colour: COLOUR,
        art: None,
        entries,
    }
}

fn kharnage(rules: &Rules) -> String {
    let shout = if rules.shout { " No shout, no token." } else { "" };
    format!(
        "When you destroy the last Unit of an opponent’s army, shout “Kharnage!”, bang the table \
         and take a token.{shout}"
    )
}

/// A line of the rules aid.
#[derive(serde::Serialize)]
pub(crate) enum Item {
    Heading(&'static str),
    Rule(Rule),
    Step(Step),
}

fn rule(name: &str, text: impl Into<String>) -> Item {
    Item::Rule(Rule { name: name.to_owned(), text: text.into() })
}

/// The two columns of the rules aid.
pub(crate) fn aid(library: &Library) -> [Vec<Item>; 2] {
    let rules = &library.rules;
    let hand = count(rules.hand_size, "Battle card");
    let symbol = |icon, name: &str, text: String| {
        Item::Step(Step { icon, rule: Rule { name: name.to_owned(), text }, flags: 0 })
    };
    let mut left = vec![
        Item::Heading("Set-up"),
        rule("1", "Sit in a ring around the hill. Put your Generals and your card 0 aside. Shuffle your Reserve, and your Battle cards."),
        rule("2", "Deploy as many Units as card 0 says. Their flags work, but no ability does."),
        rule("3", format!("Draw {hand}, and add your Generals to your hand.")),
        Item::Heading("A round"),
        rule("1", "Each player picks a Battle card, never a General, face down. Reveal them together."),
        rule("2", "From the lowest initiative to the highest, do your card’s actions in order. On a tie, the earlier seat goes first. The card’s abilities last the round."),
        rule("3", domination(rules)),
        rule("4", format!("Destroyed Units go to the hill, and played cards are spent. Draw until you hold {hand}.")),
        Item::Heading("Your army"),
        symbol(Icon::Hill, "Line", format!("A Unit stands in its own line. An army has {}, and line 1 is nearest the hill.", count(rules.lines, "line"))),
        symbol(Icon::Shield, "Defence", "The points that it takes to destroy the Unit.".to_owned()),
        symbol(Icon::Flag, "Reinforce", "For each flag, draw a Unit face down from your Reserve. Reveal and deploy them one at a time: first a Unit’s abilities, then its own flags.".to_owned()),
        Item::Step(deck::step(library, &Action::BlackFlag)),
    ];
    let mut right = vec![Item::Heading("An attack")];
    right.extend((0..rules.attacks.len()).map(|kind| {
        Item::Step(deck::step(library, &Action::Attack { kind: AttackId(kind as u16), bonus: 0 }))
    }));
    let targets = match rules.max_targets {
        0 | 1 => "An attack has one target only.".to_owned(),
        most => format!(
            "Points left may go to another army in reach, up to {most} targets, but never back."
        ),
    };
    right.extend([
        rule("1", "Count those icons in all your lines: each is 1 combat point. Pick a target in reach."),
        rule("2", "Destroy Units of your choice one at a time, paying each one’s Defence. Only the foremost line that has Units is open to you. You may stop at any time."),
        rule("3", format!("{targets} Unspent points are lost, and Units keep no wounds.")),
        symbol(Icon::Skull, "Kharnage!", format!("{} That player stays in the game.", kharnage(rules))),
        Item::Heading("The end"),
        rule("", format!(
            "The game lasts {}. Your score is your Domination, plus {} for each Kharnage token. The highest score wins the hill, and equal scores share it.",
            count(rules.rounds, "round"),
            rules.token_value,
        )),
    ]);
    if !library.house.is_empty() {
        let column = if rules.attacks.len() > 4 { &mut left } else { &mut right };
        column.push(Item::Heading("House rules"));
        column.extend(library.house.iter().map(|ability| Item::Rule(deck::rule(library, ability))));
    }
    [left, right]
}

fn domination(rules: &Rules) -> String {
    let prizes = match and_list(rules.domination.iter().take(PLACES).map(i64::to_string)) {
        none if none.is_empty() => "Nobody takes Domination.".to_owned(),
        prizes => format!("From the most points down, players take {prizes} Domination."),
    };
    let ties = match rules.ties {
        Ties::Initiative => "Of tied players, the one who acted first ranks higher.",
        Ties::Share => "Tied players all take the best of the places that they cover.",
    };
    let idle = if rules.needs_kill { "takes nothing" } else { "still takes a place" };
    format!(
        "Each enemy Unit that you destroyed is 1 Destruction point. {prizes} {ties} \
         A player who destroyed nothing {idle}."
    )
}

pub(crate) fn draw_aid(columns: &[Vec<Item>; 2], ink_saver: bool) -> Drawing {
    let mut d = Drawing::default();
    let p = Palette::new(COLOUR, ink_saver);
    let (picture, band) = (AID.between(0.0, 30.0), AID.between(30.0, 44.0));
    scene::landscape(&mut d, picture, "rules", &p);
    Icon::Skull.draw(&mut d, picture.centre(), 17.0, if ink_saver { p.accent } else { p.frame });
    d.fill(&Shape::rect(band), p.frame);
    let title = Style::new(Font::Bold, if ink_saver { p.accent } else { p.metal });
    label(&mut d, "title", band, (title, SMALLEST..24.0), "Kharnage: how to play");
    d.stroke(&Shape::rect(AID.inset(0.3, 0.3)), p.edge, 0.6);

    let paragraph = |item: &Item| match item {
        Item::Heading(text) => {
            let style = Style::new(Font::Bold, p.accent);
            Paragraph::new(style, "\n").then(style.times(1.55), *text)
        }
        Item::Rule(rule) => face::ability(rule, &p),
        Item::Step(step) => face::action(step, &p),
    };
    let flows = columns.each_ref().map(|items| Flow::new("text", items.iter().map(paragraph)));
    let body = AID.between(band.bottom() + 1.0, AID.bottom() - 6.0).inset(7.0, 0.0);
    let width = body.width / 2.0 - 4.5;
    // Both columns are of one size, and start level.
    let sizes = (0..).map(|step| 11.5 - 0.25 * step as f32).take_while(|&size| size > SMALLEST);
    let mut sizes =
        sizes.filter(|&size| flows.iter().all(|f| f.height(width, size) <= body.height));
    let size = sizes.next().unwrap_or(SMALLEST);
    for (flow, x) in flows.iter().zip([body.x, body.right() - width]) {
        let height = flow.height(width, size).min(body.height);
        flow.draw(&mut d, Area::new(x, body.y, width, height), size..size);
    }
    let middle = body.centre().0;
    d.stroke(&Shape::line((middle, body.y + 5.0), (middle, body.bottom())), FADED, 0.15);
    d
}
