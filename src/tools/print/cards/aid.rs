//! The rules on one page, under the project's settings.

use super::card::{Rule, Step, Users};
use super::extras::{COLOUR, kharnage};
use super::usage::Usage;
use super::{paragraphs, wording};
use crate::base::text::{and_list, count};
use crate::content::{Action, AttackId, DeckId, FactionId, Hook, Rules, Ties, Zone};
use crate::tools::print::draw::{
    Area, Drawing, FADED, Flow, Font, Icon, Palette, Paragraph, SMALLEST, Shape, Style, label,
    scene,
};

/// The size of nine cards, so that it fits every paper.
pub(crate) const AID: Area = Area::new(0.0, 0.0, 189.0, 264.0);
/// Names the file of the rules aid.
pub(crate) const AID_KEY: &str = "extras.rules";
/// No game has more players, so later places are never taken.
const PLACES: usize = 6;

/// A line of the rules aid.
#[derive(serde::Serialize)]
pub(crate) enum Item {
    Heading(&'static str),
    Rule(Rule),
    Step(Step),
}

fn rule(name: &str, text: impl Into<String>) -> Item {
    Item::Rule(Rule::new(name, text))
}

/// The two columns of the rules aid.
pub(crate) fn columns(usage: &Usage, factions: &[FactionId]) -> [Vec<Item>; 2] {
    let library = usage.library;
    let rules = &library.rules;
    let hand = count(rules.hand_size, "Battle card");
    let symbol =
        |icon, name: &str, text: String| Item::Step(Step::new(icon, Rule::new(name, text)));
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
        Item::Step(wording::step(library, &Action::BlackFlag)),
    ];
    let mut right = vec![Item::Heading("An attack")];
    right.extend((0..rules.attacks.len()).map(|kind| {
        Item::Step(wording::step(
            library,
            &Action::Attack { kind: AttackId(kind as u16), bonus: 0 },
        ))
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
    let more = more_rules(usage, factions);
    let is_right_full = rules.attacks.len() + more.len() > 4;
    if !more.is_empty() {
        right.push(Item::Heading("More rules"));
        right.extend(more);
    }
    if !library.house.is_empty() {
        let column = if is_right_full { &mut left } else { &mut right };
        column.push(Item::Heading("House rules"));
        column.extend(
            library.house.iter().map(|ability| Item::Rule(wording::rule(library, ability))),
        );
    }
    [left, right]
}

/// The rules that only some factions need, where these do.
fn more_rules(usage: &Usage, factions: &[FactionId]) -> Vec<Item> {
    let library = usage.library;
    let kits: Vec<_> = factions.iter().map(|&faction| usage.kit(&library[faction])).collect();
    let house = usage.house();
    let abilities = || kits.iter().flat_map(|kit| &kit.abilities).chain(&house);
    let cards = || kits.iter().flat_map(|kit| &kit.cards);
    let names = |zone| {
        abilities().flat_map(|it| usage.words(it)).any(|(_, it)| Zone::named(&it) == Some(zone))
    };
    let power = Rule {
        power: Some(Users::Owner),
        ..Rule::new(
            "",
            "An ability that you choose to use: in your turn, before any action or after the last. You may use each power once a turn.",
        )
    };
    let items = [
        (library.hooks_of(abilities()).has(Hook::Power), Item::Rule(power)),
        (
            cards().flat_map(|card| &card.actions).any(|it| matches!(it, Action::Choice(_))),
            rule("A choice", "Of the actions in a box, do one. Pick it when you come to it."),
        ),
        (
            cards().any(|card| card.deck != DeckId::BATTLE),
            rule(
                "Other decks",
                "At set-up, shuffle each into a pile of its own. Draw from it only when told to. Its cards are never picked for a round, and do not count toward your hand.",
            ),
        ),
        (
            names(Zone::FaceDown),
            rule(
                "Face-down cards",
                "Only you may look at yours. They stay until an ability moves them.",
            ),
        ),
        (
            names(Zone::FaceUp),
            rule("Face-up cards", "They stay from round to round, until an ability moves them."),
        ),
        (
            factions.iter().any(|&it| library[it].is_neutral || library.neutral == Some(it)),
            rule(
                "The neutral side",
                "It has no seat and takes no turn, and every attack can reach it. Its rules card says how it chooses.",
            ),
        ),
    ];
    items.into_iter().filter_map(|(is_needed, item)| is_needed.then_some(item)).collect()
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

pub(crate) fn draw(columns: &[Vec<Item>; 2], ink_saver: bool) -> Drawing {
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
            vec![Paragraph::new(style, "\n").then(style.times(1.55), *text)]
        }
        Item::Rule(rule) => vec![paragraphs::ability(rule, &p)],
        Item::Step(step) => paragraphs::action(step, &p),
    };
    let flows = columns.each_ref().map(|items| Flow::new("text", items.iter().flat_map(paragraph)));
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
