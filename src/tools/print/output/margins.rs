//! What a sheet has besides its cards: crop marks and a caption.

use super::format::Sheet;
use crate::tools::print::draw::{
    Area, Colour, Drawing, FADED, Font, INK, Shape, Style, WHITE, label,
};

/// Many printers print nothing this near the edge of the page.
const BLANK_EDGE: f32 = 6.4;
const MARK: f32 = 5.0;
/// How far a mark runs on into the cards, where the margin has too little room. It stays in the frame.
const INWARD: f32 = 2.0;

/// The first `cards` places are filled. With `ink_saver` they have no border, and get a line to
/// cut along.
pub(super) fn draw(
    d: &mut Drawing,
    sheet: &Sheet,
    bleed: f32,
    (cards, ink_saver): (usize, bool),
    caption: &str,
) {
    let Sheet { grid, columns, rows, .. } = *sheet;
    let cut = |column, row| sheet.place(column, row).inset(bleed, bleed);
    let across = (0..columns).map(|at| cut(at, 0)).flat_map(|it| [it.x, it.right()]);
    let down = (0..rows).map(|at| cut(0, at)).flat_map(|it| [it.y, it.bottom()]);
    let directions = [
        (across.collect::<Vec<_>>(), [grid.y, grid.bottom()], true),
        (down.collect(), [grid.x, grid.right()], false),
    ];
    for (mut cuts, edges, is_upright) in directions {
        cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
        let room = edges[0] - BLANK_EDGE;
        for (&at, (edge, out)) in
            cuts.iter().flat_map(|at| [(at, (edges[0], -1.0)), (at, (edges[1], 1.0))])
        {
            let mut mark = |from: f32, to: f32, colour| {
                let point = |far: f32| {
                    if is_upright { (at, edge + far * out) } else { (edge + far * out, at) }
                };
                d.stroke(&Shape::line(point(from), point(to)), colour, 0.15);
            };
            if room >= 3.0 {
                mark(1.0, room.min(1.0 + MARK), INK);
                continue;
            }
            mark(0.0, room.max(0.0), INK);
            let is_outer = bleed == 0.0 && [cuts[0], cuts[cuts.len() - 1]].contains(&at);
            if !is_outer {
                mark(-0.1, -INWARD.max(bleed - 0.5), if ink_saver { INK } else { WHITE });
            }
        }
    }
    for at in (0..cards).filter(|_| ink_saver) {
        d.stroke(&Shape::rect(cut(at % columns, at / columns)), Colour::hex(0xbbbbbb), 0.1);
    }
    // Up the side, where both papers have room, and between two marks.
    d.at((grid.x - 3.0, cut(0, (rows - 1) / 2).centre().1), 1.0, |d| {
        let (area, style) = (Area::around(0.0, 0.0, 80.0, 4.0), Style::new(Font::Regular, FADED));
        d.turned(-90.0, |d| label(d, "caption", area, (style, 7.0..7.0), caption));
    });
}
