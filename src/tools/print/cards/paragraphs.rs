//! How headings, abilities and actions are set in type.

use super::card::{Labels, Rule, Step};
use crate::language::Passage;
use crate::tools::print::draw::{Align, FADED, Font, INK, Icon, Palette, Paragraph, Style, WHITE};

pub(super) fn heading(text: &str) -> Paragraph {
    Paragraph::new(Style::new(Font::Bold, FADED), text).aligned(Align::Centre)
}

/// What kind of card it is, and its tags.
pub(super) fn kind_and_tags(kind: &str, tags: &[String]) -> Paragraph {
    heading(&if tags.is_empty() {
        kind.to_owned()
    } else {
        format!("{kind} · {}", tags.join(", "))
    })
}

pub(super) fn ability(rule: &Rule, labels: &Labels, palette: &Palette) -> Paragraph {
    let name = Passage::lead(&rule.name);
    let bold = Style::new(Font::Bold, palette.accent);
    let start = match rule.power {
        None => Paragraph::default(),
        Some(users) => {
            let words = &labels.powers[users as usize];
            let (ground, colour) = palette.field(palette.accent);
            let mark = Style { colour, plate: Some((ground, palette.accent)), ..bold.times(0.8) };
            Paragraph::new(mark, format!("  {words}  ")).then(bold, "  ")
        }
    };
    start.then(bold, name).then(Style::new(Font::Regular, INK), &rule.text)
}

/// The alternatives of a choice stand in one box.
pub(super) fn action(step: &Step, labels: &Labels, palette: &Palette) -> Vec<Paragraph> {
    let one = |step: &Step, lead: &str| Paragraph {
        badge: Some((step.icon.clone(), *palette)),
        pips: vec![(Icon::Flag, Icon::Flag.colour()); step.flags],
        ..Paragraph::new(Style::new(Font::Italic, palette.accent).times(1.2), lead)
            .then(Style::new(Font::Bold, INK).times(1.2), format!("{}\n", step.rule.name))
            .then(Style::new(Font::Regular, INK), &step.rule.text)
    };
    let Some((last, between)) = step.or.split_last() else { return vec![one(step, "")] };
    let [either, or] = [&labels.either, &labels.or].map(|word| format!("{word} "));
    let ground = if palette.ink_saver { WHITE } else { palette.paper.mix(palette.own, 0.1) };
    let first = Paragraph { opens_box: Some((ground, palette.accent)), ..one(step, &either) };
    let last = Paragraph { closes_box: true, ..one(last, &or) };
    [first].into_iter().chain(between.iter().map(|step| one(step, &or))).chain([last]).collect()
}
