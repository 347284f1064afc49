//! The rules on one page, under the project's settings.

use std::sync::Arc;

use super::card::{Labels, Rule, Step};
use super::extras::{COLOUR, PLACES, kharnage};
use super::usage::Usage;
use super::{paragraphs, wording};
use crate::content::{Action, AttackId, DeckId, FactionId, Hook, Rules, Ties, Zone};
use crate::language::{Language, Users, say};
use crate::tools::print::draw::{
    Area, Drawing, FADED, Flow, Font, Icon, Palette, Paragraph, SMALLEST, Shape, Style, Theme,
    label, scene,
};

/// The size of nine cards, so that it fits every paper.
pub(crate) const AID: Area = Area::new(0.0, 0.0, 189.0, 264.0);
/// Names the file of the rules aid.
pub(crate) const AID_KEY: &str = "extras.rules";

/// A line of the rules aid.
#[derive(serde::Serialize)]
pub(crate) enum Item {
    Heading(String),
    Rule(Rule),
    Step(Step),
}

fn rule(name: &str, text: impl Into<String>) -> Item {
    Item::Rule(Rule::new(name, text))
}

/// The two columns of the rules aid.
pub(crate) fn columns(usage: &Usage, factions: &[FactionId]) -> [Vec<Item>; 2] {
    let Usage { library, language, .. } = *usage;
    let rules = &library.rules;
    let said = |id| say!(language, id);
    let heading = |id| Item::Heading(said(id));
    let hand = say!(language, "aid-hand", n = rules.hand_size);
    let symbol =
        |icon, name, text: String| Item::Step(Step::new(icon, Rule::new(said(name), text)));
    let action = |action| Item::Step(wording::step(library, language, &action));
    let mut left = vec![
        heading("aid-set-up"),
        rule("1", said("aid-set-up-1")),
        rule("2", said("aid-set-up-2")),
        rule("3", say!(language, "aid-set-up-3", hand = &hand)),
        heading("aid-round"),
        rule("1", said("aid-round-1")),
        rule("2", said("aid-round-2")),
        rule("3", domination(rules, language)),
        rule("4", say!(language, "aid-round-4", hand = &hand)),
        heading("aid-army"),
        symbol(Icon::Hill, "aid-line-name", say!(language, "aid-line-text", n = rules.lines)),
        symbol(Icon::Shield, "defence", said("aid-defence-text")),
        symbol(Icon::Flag, "aid-reinforce-name", said("aid-reinforce-text")),
        action(Action::BlackFlag),
    ];
    let mut right = vec![heading("aid-attack")];
    let kinds = (0..rules.attacks.len() as u16).map(AttackId);
    right.extend(kinds.map(|kind| action(Action::Attack { kind, bonus: 0 })));
    let wiped_out = format!("{} {}", kharnage(rules, language), said("kharnage-stays"));
    right.extend([
        rule("1", said("aid-attack-1")),
        rule("2", said("aid-attack-2")),
        rule("3", say!(language, "aid-attack-3", n = rules.max_targets)),
        symbol(Icon::Skull, "kharnage-name", wiped_out),
        heading("aid-end"),
        rule("", say!(language, "aid-end-text", n = rules.rounds, token = rules.token_value)),
    ]);
    let more = more_rules(usage, factions);
    let is_right_full = rules.attacks.len() + more.len() > 4;
    if !more.is_empty() {
        right.push(heading("aid-more"));
        right.extend(more);
    }
    if !library.house.is_empty() {
        let column = if is_right_full { &mut left } else { &mut right };
        column.push(heading("aid-house"));
        column.extend(
            library
                .house
                .iter()
                .map(|ability| Item::Rule(wording::rule(library, language, ability, false))),
        );
    }
    [left, right]
}

/// The rules that only some factions need, where these do.
fn more_rules(usage: &Usage, factions: &[FactionId]) -> Vec<Item> {
    let Usage { library, language, .. } = *usage;
    let kits: Vec<_> = factions.iter().map(|&faction| usage.kit(&library[faction])).collect();
    let house = usage.house();
    let abilities = || kits.iter().flat_map(|kit| &kit.abilities).chain(&house);
    let cards = || kits.iter().flat_map(|kit| &kit.cards);
    let names = |zone| {
        abilities().flat_map(|it| usage.words(it)).any(|(_, it)| Zone::named(&it) == Some(zone))
    };
    let power = Rule { power: Some(Users::Owner), ..Rule::new("", say!(language, "aid-power")) };
    let is_choice = |action: &Action| matches!(action, Action::Choice(_));
    let is_neutral = |&it: &FactionId| library[it].is_neutral || library.neutral == Some(it);
    let others = [
        (cards().flat_map(|card| &card.actions).any(is_choice), "aid-choice"),
        (cards().any(|card| card.deck != DeckId::BATTLE), "aid-decks"),
        (names(Zone::FaceDown), "aid-face-down"),
        (names(Zone::FaceUp), "aid-face-up"),
        (factions.iter().any(is_neutral), "aid-neutral"),
    ];
    let others = others.into_iter().filter(|(is_needed, _)| *is_needed);
    let others = others.map(|(_, id)| wording::named_rule(language, id));
    let power = library.hooks_of(abilities()).has(Hook::Power).then_some(power);
    power.into_iter().chain(others).map(Item::Rule).collect()
}

fn domination(rules: &Rules, language: &Language) -> String {
    let prizes = match language.and_list(rules.domination.iter().take(PLACES).map(i64::to_string)) {
        none if none.is_empty() => say!(language, "aid-no-prizes"),
        prizes => say!(language, "aid-prizes", prizes = prizes),
    };
    let ties = match rules.ties {
        Ties::Initiative => "aid-ties-initiative",
        Ties::Share => "aid-ties-share",
    };
    let idle = if rules.needs_kill { "aid-idle-nothing" } else { "aid-idle-place" };
    [say!(language, "aid-round-3"), prizes, say!(language, ties), say!(language, idle)].join(" ")
}

pub(crate) fn draw(
    columns: &[Vec<Item>; 2],
    language: &Language,
    theme: &Arc<Theme>,
    ink_saver: bool,
) -> Drawing {
    let labels = Labels::in_language(language);
    let mut d = Drawing::new(theme);
    let p = Palette::new(COLOUR, ink_saver);
    let (picture, band) = (AID.between(0.0, 30.0), AID.between(30.0, 44.0));
    scene::landscape(&mut d, picture, "rules", &p);
    Icon::Skull.draw(&mut d, picture.centre(), 17.0, if ink_saver { p.accent } else { p.frame });
    d.fill(&Shape::rect(band), p.frame);
    let title = Style::new(Font::Bold, if ink_saver { p.accent } else { p.metal });
    label(&mut d, "title", band, (title, SMALLEST..24.0), &say!(language, "aid-title"));
    d.stroke(&Shape::rect(AID.inset(0.3, 0.3)), p.edge, 0.6);

    let paragraph = |item: &Item| match item {
        Item::Heading(text) => {
            let style = Style::new(Font::Bold, p.accent);
            vec![Paragraph::new(style, "\n").then(style.times(1.55), text)]
        }
        Item::Rule(rule) => vec![paragraphs::ability(rule, &labels, &p)],
        Item::Step(step) => paragraphs::action(step, &labels, &p),
    };
    let flows =
        columns.each_ref().map(|items| Flow::new(theme, "text", items.iter().flat_map(paragraph)));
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
