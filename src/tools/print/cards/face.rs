//! Where everything goes on a card: a band with the name, a picture, a panel of text, small print.

use std::sync::Arc;

use super::card::{Card, Kind, Rank, Step, Tally, Traits, Unit};
use super::paragraphs::{ability, action, heading, kind_and_tags};
use super::{back, counters};
use crate::tools::print::draw::{
    Align, Area, Arms, CARD, CREAM, Colour, Drawing, FADED, Flaw, Flow, Font, INK, Icon, Palette,
    Paragraph, SHIELD, SMALLEST, Shape, Style, Theme, WHITE, figure, label, scene,
};

/// Within the border, which is wide enough for a cut that strays.
const INNER: Area = Area::new(2.6, 2.6, 57.8, 79.4);
const BAND: Area = INNER.between(INNER.y, 13.4);
const TEXT_MARGIN: (f32, f32) = (2.4, 1.6);
/// The size of text that has room, in points.
const TEXT_SIZE: f32 = 8.8;
/// The height of the strip that holds a Unit's icons, or a card's counters.
const STRIP: f32 = 10.4;
const MOST_TALLIES: usize = 8;

pub(crate) fn draw(card: &Card, theme: &Arc<Theme>, ink_saver: bool) -> Drawing {
    let mut drawing = Drawing::new(theme);
    let palette = Palette::new(card.colour, ink_saver);
    let mut face = Face { d: &mut drawing, card, p: &palette };
    face.border();
    match &card.kind {
        Kind::Unit(unit) => face.unit(unit),
        Kind::Battle { initiative, actions, for_the_round, traits } => {
            face.battle(*initiative, actions, *for_the_round, traits)
        }
        Kind::OfDeck { deck, colour, traits } => face.of_deck(deck, *colour, traits),
        Kind::Back(icon) => back::draw(face.d, card, icon, &palette),
        Kind::Counters => {
            counters::draw_sheet(face.d, card, INNER.bottom(), &palette);
            face.small_print();
        }
        Kind::NeutralRules => {
            face.panel(Vec::new(), 0.0, 0.0..0.0);
            face.band(2.0, 2.0);
            face.small_print();
        }
        Kind::Faction | Kind::NeutralFaction | Kind::Domination(_) | Kind::Token | Kind::Hill => {
            face.plain()
        }
    }
    drawing
}

struct Face<'a> {
    d: &'a mut Drawing,
    card: &'a Card,
    p: &'a Palette,
}

impl Face<'_> {
    fn unit(&mut self, unit: &Unit) {
        let strip = strip_for(&unit.icons);
        let labels = &self.card.labels;
        let flags = labels.flags.iter().map(|flags| ability(flags, labels, self.p));
        let picture = self.panel(
            [kind_and_tags(&labels.heading, &unit.tags)].into_iter().chain(flags).collect(),
            strip,
            19.0..54.4 - strip,
        );
        if !self.picture(picture) {
            let icons = unit.icons.iter().map(|tally| &tally.icon).collect();
            let (id, name) = (&self.card.id, &self.card.name);
            let arms = Arms { id, name, icons, crowned: unit.rank == Rank::General };
            scene::arms(self.d, picture, &arms, self.p);
        }
        self.tallies(picture, &unit.icons);
        self.band(12.6, 12.8);
        self.line(unit);
        self.defence(unit.defence);
        self.small_print();
    }

    fn battle(&mut self, initiative: i64, actions: &[Step], for_the_round: bool, traits: &Traits) {
        let labels = &self.card.labels;
        let tags = (!traits.tags.is_empty()).then(|| kind_and_tags(&labels.heading, &traits.tags));
        let actions = actions.iter().flat_map(|step| action(step, labels, self.p));
        let mut steps: Vec<_> = tags.into_iter().chain(actions).collect();
        steps.extend(for_the_round.then(|| heading(&labels.whole_round)));
        let least = if self.card.art.is_some() { 16.0 } else { 7.0 };
        let strip = strip_for(&traits.counters);
        let picture = self.panel(steps, strip, least..36.0 - strip);
        if !self.picture(picture) {
            let radius = (picture.height * 0.4).min(11.0);
            scene::sigil(self.d, picture.centre(), radius, &self.card.faction, self.p);
        }
        self.counters(picture, &traits.counters);
        self.band(17.0, 2.0);
        let (d, p, centre) = (&mut *self.d, self.p, (10.4, 10.4));
        d.outlined(&Shape::star(centre, 20, 8.5, 7.6), p.metal, p.edge, 0.35);
        d.outlined(&Shape::circle(centre, 6.7), p.paper, p.edge, 0.3);
        figure(d, Area::around(centre.0, centre.1 - 0.9, 10.6, 5.0), INK, &initiative.to_string());
        figure(d, Area::around(centre.0, centre.1 + 3.5, 8.4, 1.25), FADED, &labels.corner);
        self.small_print();
    }

    /// A card of another deck has a small copy of its back, where a Battle card has its initiative.
    fn of_deck(&mut self, deck: &str, colour: Colour, traits: &Traits) {
        let strip = strip_for(&traits.counters);
        let picture =
            self.panel(vec![kind_and_tags(deck, &traits.tags)], strip, 16.0..50.0 - strip);
        let of_deck = Palette::new(colour, self.p.ink_saver);
        if !self.picture(picture) {
            let radius = (picture.height * 0.4).min(15.0);
            scene::sigil(self.d, picture.centre(), radius, &self.card.name, self.p);
        }
        self.counters(picture, &traits.counters);
        self.band(13.6, 2.0);
        let (d, tab) = (&mut *self.d, Area::new(2.3, 2.3, 12.8, 16.0));
        d.outlined(&Shape::rounded(tab, 1.4), of_deck.frame, self.p.edge, 0.4);
        let inside = Shape::rounded(tab.inset(0.7, 0.7), 0.9);
        let (ground, trim) = (of_deck.band, if self.p.ink_saver { WHITE } else { of_deck.metal });
        d.outlined(&inside, ground, trim, 0.25);
        let x = tab.centre().0;
        // The heading has the name too, so one that would be tiny here is left out.
        let is_short = deck.chars().count() <= 12;
        scene::sigil(d, (x, if is_short { 8.6 } else { tab.centre().1 }), 4.9, deck, &of_deck);
        if is_short {
            figure(d, Area::around(x, 15.3, 10.0, 1.8), of_deck.on_band, deck);
        }
        self.small_print();
    }

    /// A card with no numbers in its corners.
    fn plain(&mut self) {
        let first = (!self.card.abilities.is_empty()).then(|| heading(&self.card.labels.heading));
        let picture = self.panel(first.into_iter().collect(), 0.0, 19.0..50.0);
        let has_art = self.picture(picture);
        let (d, p, (x, y)) = (&mut *self.d, self.p, picture.centre());
        let radius = (picture.height * 0.4).min(18.0);
        let on_frame = if p.ink_saver { p.accent } else { CREAM };
        match &self.card.kind {
            _ if has_art => {}
            Kind::Domination(points) => {
                d.outlined(&Shape::circle((x, y), radius * 0.88), p.frame, p.edge, 0.4);
                scene::laurel(d, (x, y), radius * 0.88, p);
                figure(d, Area::around(x, y, radius, radius * 0.8), on_frame, &points.to_string());
            }
            Kind::Token | Kind::Hill => {
                let is_token = matches!(self.card.kind, Kind::Token);
                let (icon, dent) = if is_token { (Icon::Skull, 0.82) } else { (Icon::Hill, 0.92) };
                d.outlined(&Shape::star((x, y), 16, radius, radius * dent), p.metal, p.edge, 0.4);
                d.outlined(&Shape::circle((x, y), radius * 0.74), p.frame, p.edge, 0.4);
                icon.draw(d, (x, y), radius, on_frame);
            }
            _ => scene::sigil(d, (x, y), radius, &self.card.faction, p),
        }
        self.band(2.0, 2.0);
        self.small_print();
    }

    fn border(&mut self) {
        self.d.ground = Some(self.p.frame);
        self.d.fill(&Shape::rect(CARD), self.p.frame);
    }

    /// Draws the text, after `first`, at the foot of the card, and leaves `gap` above it. Returns
    /// what is left for the picture, which gives way within `heights` before the text shrinks.
    fn panel(&mut self, first: Vec<Paragraph>, gap: f32, heights: std::ops::Range<f32>) -> Area {
        let abilities =
            self.card.abilities.iter().map(|rule| ability(rule, &self.card.labels, self.p));
        let flavour = Paragraph::new(Style::new(Font::Italic, FADED), self.card.flavour.trim());
        let all = first.into_iter().chain(abilities).chain([flavour.aligned(Align::Centre)]);
        let flow = Flow::new(&self.d.theme, "text", all);
        let (side, end) = TEXT_MARGIN;
        let needed = flow.height(INNER.width - 2.0 * side, TEXT_SIZE) + 2.0 * end + 1.0;
        let left = INNER.bottom() - BAND.bottom() - gap - needed;
        let picture = BAND.bottom() + left.clamp(heights.start, heights.end);
        let panel = INNER.between(picture + gap, INNER.bottom());
        self.d.fill(&Shape::rect(panel), self.p.paper);
        flow.draw(self.d, panel.inset(side, end), SMALLEST..TEXT_SIZE);
        INNER.between(BAND.bottom(), picture)
    }

    /// Draws the card's art and returns true, or else a landscape.
    fn picture(&mut self, area: Area) -> bool {
        let art = self.card.art.as_ref().filter(|_| !self.p.ink_saver);
        match art {
            Some(art) => {
                self.d.fill(&Shape::rect(area), self.p.paper);
                self.d.cover(area, art, self.card.focus);
            }
            None => scene::landscape(self.d, area, &self.card.id, self.p),
        }
        self.rule(area.bottom());
        art.is_some()
    }

    fn trim(&self) -> Colour {
        if self.p.ink_saver { self.p.edge } else { self.p.metal }
    }

    fn rule(&mut self, y: f32) {
        self.d.fill(&Shape::rect(INNER.between(y - 0.18, y + 0.18)), self.trim());
    }

    /// The name, clear of what is in the corners.
    fn band(&mut self, left: f32, right: f32) {
        let is_general = matches!(&self.card.kind, Kind::Unit(unit) if unit.rank == Rank::General);
        let (ground, colour) = match is_general && !self.p.ink_saver {
            true => (self.p.metal, INK),
            false => (self.p.band, self.p.on_band),
        };
        self.d.fill(&Shape::rect(BAND), ground);
        self.rule(BAND.bottom());
        self.d.stroke(&Shape::rect(INNER), self.trim(), 0.36);
        let area = Area::new(BAND.x + left, BAND.y, BAND.width - left - right, BAND.height);
        let style = Style::new(Font::Bold, colour);
        label(self.d, "name", area.inset(0.0, 0.6), (style, SMALLEST..13.5), &self.card.name);
    }

    /// The hill, and a bar for each line in front of it, with the Unit's own filled.
    fn line(&mut self, unit: &Unit) {
        let (d, p, x) = (&mut *self.d, self.p, 8.2);
        d.outlined(&Shape::rounded(Area::new(x - 5.9, 2.3, 11.8, 14.6), 1.4), p.paper, p.edge, 0.4);
        Icon::Hill.draw(d, (x, 5.2), 4.4, FADED);
        // Past six lines, each bar stands for several.
        let bars = u32::from(unit.lines.clamp(1, 6));
        let own = u32::from(unit.line.saturating_sub(1)) * bars / u32::from(unit.lines.max(1));
        let pitch = 5.7 / bars.max(3) as f32;
        for bar in 0..bars {
            let area = Area::new(x - 4.0, 7.4 + pitch * bar as f32, 8.0, pitch * 0.68);
            let (fill, edge) = if bar == own { (p.accent, p.accent) } else { (WHITE, FADED) };
            d.outlined(&Shape::rect(area), fill, edge, 0.14);
        }
        figure(d, Area::around(x, 14.6, 9.6, 2.2), INK, &self.card.labels.corner);
    }

    fn defence(&mut self, defence: i64) {
        let (d, p, (x, y)) = (&mut *self.d, self.p, (54.6, 9.6));
        let shield = Shape::svg(SHIELD);
        d.at((x, y), 0.62, |d| d.outlined(&shield, p.metal, p.edge, 0.7));
        d.at((x, y), 0.52, |d| d.outlined(&shield, p.paper, p.edge, 0.4));
        figure(d, Area::around(x, y - 3.1, 8.0, 1.25), FADED, &self.card.labels.defence);
        figure(d, Area::around(x, y + 0.9, 7.4, 4.7), INK, &defence.to_string());
    }

    /// In a strip under the picture.
    fn tallies(&mut self, picture: Area, tallies: &[Tally]) {
        let strip = INNER.between(picture.bottom(), picture.bottom() + STRIP);
        if tallies.is_empty() {
            return;
        }
        if tallies.len() > MOST_TALLIES {
            self.d.flaws.push(Flaw::TooLong("row of icons"));
        }
        self.rule(strip.bottom());
        let tallies = &tallies[..tallies.len().min(MOST_TALLIES)];
        let (d, p) = (&mut *self.d, self.p);
        let colour = if p.ink_saver { INK } else { CREAM };
        let width = 20.0_f32.min((strip.width - 1.0) / tallies.len() as f32);
        let (middle, y) = strip.centre();
        for (at, tally) in tallies.iter().enumerate() {
            let x = middle + width * (at as f32 - (tallies.len() - 1) as f32 / 2.0);
            d.at((x, y), (width / 18.5).min(1.0), |d| {
                d.fill(&Shape::circle((-4.2, 0.0), 4.3), p.metal);
                tally.icon.badge(d, (-4.2, 0.0), 4.0, p);
                figure(d, Area::around(4.6, -1.2, 7.6, 4.2), colour, &tally.count.to_string());
                figure(d, Area::around(4.6, 2.7, 8.0, 1.4), colour, &tally.name);
            });
        }
    }

    /// In a strip under the picture.
    fn counters(&mut self, picture: Area, printed: &[(String, i64)]) {
        if !printed.is_empty() {
            let strip = INNER.between(picture.bottom(), picture.bottom() + STRIP);
            self.rule(strip.bottom());
            counters::draw_printed(
                self.d,
                strip,
                printed,
                &self.card.labels.counters,
                self.p.ink_saver,
            );
        }
    }

    /// The faction's name, the card's id and its stamp.
    fn small_print(&mut self) {
        let style = Style::new(Font::Regular, self.p.on_frame);
        let y = INNER.bottom() + 0.9;
        let parts = [
            ("faction's name", &self.card.faction, Font::Bold, Align::Left, 3.2, 21.0),
            ("id", &self.card.labels.id, Font::Regular, Align::Right, 24.5, 27.0),
            ("stamp", &self.card.stamp(), Font::Bold, Align::Right, 52.0, 7.8),
        ];
        for (part, text, font, align, x, width) in parts {
            let paragraph = Paragraph::new(Style { font, ..style }, text).aligned(align);
            Flow::new(&self.d.theme, part, [paragraph]).draw(
                self.d,
                Area::new(x, y, width, 3.0),
                3.6..6.0,
            );
        }
    }
}

fn strip_for<T>(items: &[T]) -> f32 {
    if items.is_empty() { 0.0 } else { STRIP }
}
