//! The picture on a card that has no art: a sky, hills, an army and a coat of arms. All of it
//! follows from the card's id, so it stays the same while the card's numbers are tuned.

use super::colour::{CREAM, Colour, GOLD, INK, Palette, WHITE};
use super::drawing::{Area, Drawing, Shape, polar};
use super::figure::{figure, initial};
use super::icons::{CROWN, Icon};
use crate::tools::print::hash::hash;

const DAWN: Colour = Colour::hex(0xffe3a0);
const STEEL: Colour = Colour::hex(0xf2f1ea);

/// The lower edges of a banner that is 18 wide and hangs from -12, from right to left.
const TAILS: [&str; 5] = [
    "V15L0 9.5L-9 15",
    "V9L0 15.5L-9 9",
    "V14.5L4.5 10L0 15.5L-4.5 10L-9 14.5",
    "V6A9 9 0 0 1-9 6",
    "V14.5H4.4V10.5H2.3V15.5H-2.3V10.5H-4.4V14.5H-9",
];

/// The parts of a banner that are in its second colour.
const FIELDS: [&str; 8] = [
    "M0-13H10V16H0Z",
    "M-10-13L10 12V16H-10Z",
    "M0-13H10V-1H-10V16H0Z",
    "M-10-13L10 11V-13L-10 11Z",
    "M-10 8L0-2L10 8V16H-10Z",
    "M-5.4-13H-1.8V16H-5.4ZM1.8-13H5.4V16H1.8Z",
    "M-10-8H10V-4H-10ZM-10 1H10V5H-10ZM-10 9H10V16H-10Z",
    "M-2.6-13H2.6V16H-2.6ZM-10-3.6H10V1.6H-10Z",
];

// Upright, and about 40 long.
const SWORD: &str =
    "M0-22L2-18.5V12H-2V-18.5ZM-5 12H5V14H-5ZM-1 14H1V18.5H-1ZM0 18L1.8 19.8L0 21.6L-1.8 19.8Z";
const AXE: &str = "M-.7-21H.7V21H-.7ZM.7-18.5Q4-18.5 5.5-21.5Q10.5-16.5 5.5-11Q4-14.5.7-14.5ZM-.7-18.5L-4.5-16.5L-.7-14.5Z";
const SPEAR: &str =
    "M-.7-13H.7V21H-.7ZM0-23.5Q3.8-16.5 1.2-14H2.8V-12.8H-2.8V-14H-1.2Q-3.8-16.5 0-23.5Z";
const ARROW: &str = "M0-23L3.2-16L.6-17V13L3 15.5V21.5L0 19L-3 21.5V15.5L-.6 13V-17L-3.2-16Z";
const STAFF: &str =
    "M-.7-14H.7V21H-.7ZM0-24Q.9-19.4 5.5-18.5Q.9-17.6 0-13Q-.9-17.6-5.5-18.5Q-.9-19.4 0-24Z";
/// A soldier seen from afar, 4 high, who stands on the origin.
const SOLDIER: &str = "M-.9 2L-.7-2.2L-.3-2.5Q-.8-3.4 0-4Q.8-3.4.3-2.5L.7-2.2L.9 2Z";

/// Choices that are the same each time for one word.
struct Choices(u64);

impl Choices {
    fn new(word: &str) -> Choices {
        Choices(hash(word.as_bytes()))
    }

    fn below(&mut self, n: usize) -> usize {
        self.0 = hash(&self.0.to_le_bytes());
        (self.0 % n as u64) as usize
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1000) as f32 / 1000.0
    }
}

pub(crate) fn rays(d: &mut Drawing, centre: (f32, f32), count: usize, colour: Colour) {
    let step = 360.0 / count as f32;
    for ray in 0..count {
        let edges = [-0.25, 0.25].map(|side| polar(centre, 120.0, (ray as f32 + side) * step));
        d.fill(&Shape::polygon([centre, edges[0], edges[1]]), colour);
    }
}

/// The sun behind mountains, and an army on the hill.
pub(crate) fn landscape(d: &mut Drawing, area: Area, id: &str, palette: &Palette) {
    if palette.ink_saver {
        return;
    }
    let mut choices = Choices::new(id);
    let own = palette.own;
    let sky = own.brightened().mix(DAWN, choices.between(0.42, 0.6));
    let (x, y) = area.centre();
    d.clipped(&Shape::rect(area), |d| {
        d.fill(&Shape::rect(area), sky);
        rays(d, (x, y), 14 + 2 * choices.below(5), sky.mix(CREAM, 0.28));
        d.fill(&Shape::circle((x, y), area.height * 0.5), sky.mix(CREAM, 0.5));
        d.fill(&Shape::circle((x, y), area.height * 0.42), sky.mix(CREAM, 0.8));

        let feet = [(area.right(), area.bottom()), (area.x, area.bottom())];
        for (rise, colour) in [(0.62, sky.mix(own, 0.5)), (0.42, own.mix(palette.frame, 0.25))] {
            let peaks = (0..=12).map(|at| {
                // Lower toward the middle, to leave the sun clear.
                let side = 0.4 + 0.6 * (at as f32 / 6.0 - 1.0).abs();
                let height =
                    rise * side * choices.between(0.0, 0.25) + rise * side * [0.65, 0.9][at % 2];
                let shift = if at % 12 == 0 { 0.0 } else { choices.between(-1.5, 1.5) };
                (
                    area.x + area.width * at as f32 / 12.0 + shift,
                    area.bottom() - area.height * height,
                )
            });
            d.fill(&Shape::polygon(peaks.collect::<Vec<_>>().into_iter().chain(feet)), colour);
        }
        army(d, area, &mut choices, palette.frame);
    });
}

fn army(d: &mut Drawing, area: Area, choices: &mut Choices, colour: Colour) {
    let ground = |along: f32| {
        let rise = 0.05 + 0.11 * (1.0 - (2.0 * along - 1.0).powi(2));
        (area.x + area.width * along, area.bottom() - area.height * rise)
    };
    let feet = [(area.right(), area.bottom()), (area.x, area.bottom())];
    d.fill(&Shape::polygon((0..=20).map(|at| ground(at as f32 / 20.0)).chain(feet)), colour);
    for at in (0..7).chain(15..22) {
        let along = (at as f32 + choices.between(0.3, 0.7)) / 22.0;
        let lean = choices.between(2.0, 16.0) * if along < 0.5 { 1.0 } else { -1.0 };
        let arms = match choices.below(5) {
            0 => "M.9 0V-9H1.15L4-8.2L1.15-7V0Z",
            _ => "M.9 0V-6H.65L1.02-7.4L1.4-6H1.15V0Z",
        };
        d.at(
            ground(along),
            choices.between(0.85, 1.1) * (area.height / 36.0).clamp(0.7, 1.1),
            |d| {
                d.fill(&Shape::svg(SOLDIER), colour);
                d.turned(lean, |d| d.fill(&Shape::svg(arms), colour));
            },
        );
    }
}

/// What a coat of arms shows.
pub(crate) struct Arms<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// The weapons that cross behind the banner follow these.
    pub icons: Vec<&'a Icon>,
    pub crowned: bool,
}

/// A banner with an initial, over crossed weapons.
pub(crate) fn arms(d: &mut Drawing, area: Area, arms: &Arms, palette: &Palette) {
    let mut choices = Choices::new(arms.id);
    let banner = Shape::svg(&format!("M-9-12H9{}Z", TAILS[choices.below(TAILS.len())]));
    let field = Shape::svg(FIELDS[choices.below(FIELDS.len())]);
    let second = [CREAM, GOLD, palette.frame][choices.below(3)];
    let blade = [SWORD, AXE, SPEAR][choices.below(3)];
    let weapon = |icon: &&Icon| match icon {
        Icon::Sword => Some(blade),
        Icon::Bow => Some(ARROW),
        Icon::Magic => Some(STAFF),
        Icon::Other(_) => Some(SPEAR),
        _ => None,
    };
    let weapons: Vec<_> = arms.icons.iter().filter_map(weapon).collect();
    let (edge, metal) = (palette.edge, palette.metal);
    let (x, y) = area.centre();
    let (height, drop) = if arms.crowned { (43.0, 2.2) } else { (40.0, 0.0) };
    let scale = (area.height / height).min(1.0);
    d.at((x, y + drop * scale), scale, |d| {
        for (weapon, side) in weapons.iter().cycle().zip([-1.0, 1.0]) {
            let pose = resvg::tiny_skia::Transform::from_scale(side, 1.0).pre_rotate(52.0);
            let steel = if palette.ink_saver { WHITE } else { STEEL };
            d.moved(pose, |d| d.outlined(&Shape::svg(weapon), steel, edge, 0.5));
        }
        d.outlined(&Shape::svg("M-.7-13H.7V17.5H-.7Z"), palette.frame, edge, 0.4);
        d.fill(&banner, palette.band);
        if !palette.ink_saver {
            d.clipped(&banner, |d| {
                d.fill(&field, second);
                d.stroke(&banner, metal, 1.9);
            });
        }
        d.stroke(&banner, edge, 0.6);
        let bar = "M-10.5-13H10.5L11.7-13.7L13-12.3L11.7-10.9L10.5-11.6H-10.5L-11.7-10.9L-13-12.3L-11.7-13.7Z";
        d.outlined(&Shape::svg(bar), metal, edge, 0.45);
        if arms.crowned {
            d.at((0.0, -17.6), 0.52, |d| d.outlined(&Shape::svg(CROWN), metal, edge, 0.9));
        } else {
            d.outlined(&Shape::svg("M0-18L1.7-15L0-13L-1.7-15Z"), metal, edge, 0.45);
        }
        monogram(d, (0.0, -1.0), 6.2, arms.name, palette);
    });
}

fn monogram(d: &mut Drawing, (x, y): (f32, f32), radius: f32, name: &str, palette: &Palette) {
    d.outlined(&Shape::circle((x, y), radius), palette.metal, palette.edge, radius * 0.07);
    d.fill(&Shape::circle((x, y), radius * 0.85), palette.frame);
    let colour = if palette.ink_saver { palette.accent } else { CREAM };
    figure(d, Area::around(x, y, radius * 1.25, radius * 0.95), colour, &initial(name));
}

/// A faction's initial, on a star whose shape is that faction's own.
pub(crate) fn sigil(d: &mut Drawing, centre: (f32, f32), radius: f32, name: &str, p: &Palette) {
    let mut choices = Choices::new(name);
    let points = [6, 8, 10, 12][choices.below(4)];
    let inner = choices.between(0.58, 0.72);
    d.at(centre, radius, |d| {
        let star = |outer| Shape::star((0.0, 0.0), points, outer, inner * outer);
        let under = if p.ink_saver { WHITE } else { GOLD.mix(INK, 0.3) };
        d.turned(180.0 / points as f32, |d| d.outlined(&star(0.88), under, p.edge, 0.025));
        d.outlined(&star(1.0), p.metal, p.edge, 0.025);
    });
    monogram(d, centre, radius * 0.56, name, p);
}

/// Two branches that curve up around `centre`.
pub(crate) fn laurel(d: &mut Drawing, centre: (f32, f32), radius: f32, palette: &Palette) {
    let leaf = Shape::svg("M0 0Q2.6-2.6 0-6.5Q-2.6-2.6 0 0Z");
    for side in [-1.0, 1.0] {
        for step in (0..9).rev() {
            let angle = side * (172.0 - 16.0 * step as f32);
            d.at(polar(centre, radius, angle), radius / 15.0, |d| {
                for spread in [-28.0, 28.0] {
                    d.turned(angle - side * 98.0 + spread, |d| {
                        d.outlined(&leaf, palette.metal, palette.edge, 0.3);
                    });
                }
            });
        }
    }
}
