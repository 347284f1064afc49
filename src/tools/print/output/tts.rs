//! Deck sheets and a saved object for Tabletop Simulator.

use std::path::Path;

use rayon::prelude::*;
use resvg::tiny_skia::{PixmapPaint, Transform};
use serde_json::{Map, Value, json};

use super::raster::{self, PRINT_SCALE};
use super::save::save_in;
use crate::base::Diagnostic;
use crate::base::text::one_line;
use crate::language::{Language, say};
use crate::project::write::Outputs;
use crate::tools::print::cards::{AID, AID_KEY, Pile, counters};
use crate::tools::print::draw::{CARD, Drawing};
use crate::tools::print::set::{CardSet, Printed};

/// The program's own limits: a sheet has 2 to 10 columns, 2 to 7 rows, and at most this many
/// pixels each way. Its last place is for the picture of a hidden card.
const MOST_PIXELS: u32 = 4096;
const COLUMNS: (usize, usize) = (2, 10);
const ROWS: (usize, usize) = (2, 7);
const PER_SHEET: usize = COLUMNS.1 * ROWS.1 - 1;

const SAVED_OBJECT: &str = "kharnage.json";

/// Returns the number of sheets.
pub(super) fn write(set: &CardSet, outputs: &Outputs, folder: &Path) -> Result<usize, Diagnostic> {
    // The program finds images by their whole path, which it takes as it is, with no escapes.
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let url = |name: &str| {
        let path = whole.join(name).display().to_string();
        format!("file:///{}", path.replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches('/'))
    };
    let image = |name: String, drawing: &Drawing, area| {
        save_in(
            outputs,
            folder,
            &name,
            raster::png(&raster::render(drawing, area, PRINT_SCALE), PRINT_SCALE),
        )?;
        Ok::<_, Diagnostic>(url(&name))
    };
    let mut cards = Vec::new();
    let mut sheets = 0;
    // The counters come last.
    let counters = set.cards.partition_point(|card| card.entry.pile != Pile::Counters);
    let (printed, counters) = set.cards.split_at(counters);
    for group in printed.chunk_by(|a, b| (a.deck, &a.back) == (b.deck, &b.back)) {
        let (key, back) = (&group[0].back, &set.backs[&group[0].back]);
        let word = key.rsplit('.').next().unwrap_or(key);
        let back_url = image(format!("{key}.png"), back, CARD)?;
        for (number, faces) in group.chunks(PER_SHEET).enumerate() {
            sheets += 1;
            let name = format!("{}.sheet.{word}-{}.png", group[0].stem, number + 1);
            let (columns, rows) = grid(faces.len() + 1);
            save_in(outputs, folder, &name, sheet(faces, back, columns, rows))?;
            let source = json!({
                "FaceURL": url(&name), "BackURL": back_url, "NumWidth": columns, "NumHeight": rows,
                "BackIsHidden": true, "UniqueBack": false, "Type": 0,
            });
            cards.extend(faces.iter().enumerate().map(|(at, printed)| {
                let mut card = object("Card", &printed.entry.card.name, (0.0, 0.0), false);
                card["CardID"] = json!(sheets * 100 + at);
                card["CustomDeck"] = json!({ sheets.to_string(): source });
                card["Hands"] = json!(true);
                card["HideWhenFaceDown"] = json!(true);
                (printed, card)
            }));
        }
    }
    let mut objects = Vec::new();
    for (row, deck) in cards.chunk_by(|a, b| a.0.deck == b.0.deck).enumerate() {
        let piles = deck.chunk_by(|a, b| a.0.entry.pile == b.0.entry.pile).enumerate();
        objects.extend(
            piles.map(|(at, cards)| {
                pile(cards, &set.language, (3.0 * at as f64, -4.0 * row as f64))
            }),
        );
    }
    for (at, Printed { entry, .. }) in counters.iter().enumerate() {
        let drawing = counters::draw_token(&entry.card, &set.theme, set.ink_saver);
        let url = image(format!("{}.token.png", entry.key), &drawing, counters::TOKEN)?;
        let (name, place) = (&entry.card.name, (3.0 * at as f64, 4.0));
        let mut bag = object("Infinite_Bag", name, place, false);
        bag["ContainedObjects"] = json!([tile(name, place, &url, Tile::Token)]);
        objects.push(bag);
    }
    if let Some(aid) = &set.aid {
        let url = image(format!("{AID_KEY}.png"), aid, AID)?;
        objects.push(tile(&say!(set.language, "rules-aid"), (-7.0, 0.0), &url, Tile::Page));
    }
    let saved = json!({ "SaveName": "Kharnage", "ObjectStates": objects });
    save_in(outputs, folder, SAVED_OBJECT, Ok(format!("{saved:#}\n").into_bytes()))?;
    Ok(sheets)
}

/// The columns and rows for that many places, in about the proportions of the largest sheet.
fn grid(places: usize) -> (usize, usize) {
    let rows = (ROWS.0..ROWS.1).find(|rows| rows * (rows * COLUMNS.1 / ROWS.1) >= places);
    let rows = rows.unwrap_or(ROWS.1);
    (places.div_ceil(rows).max(COLUMNS.0), rows)
}

/// Pixels to a millimetre, as fine as that grid allows.
fn scale(columns: usize, rows: usize) -> f32 {
    let most = |cards: usize, length: f32| (MOST_PIXELS / cards as u32) as f32 / length;
    PRINT_SCALE.min(most(columns, CARD.width)).min(most(rows, CARD.height))
}

fn sheet(
    faces: &[Printed],
    back: &Drawing,
    columns: usize,
    rows: usize,
) -> Result<Vec<u8>, String> {
    let scale = scale(columns, rows);
    let hidden = raster::render(back, CARD, scale);
    let (width, height) = (hidden.width(), hidden.height());
    let mut sheet = raster::white(width * columns as u32, height * rows as u32);
    let faces: Vec<_> = faces.par_iter().map(|c| raster::render(&c.face, CARD, scale)).collect();
    for (at, card) in faces.iter().enumerate().chain([(columns * rows - 1, &hidden)]) {
        let (x, y) = ((at % columns) as i32 * width as i32, (at / columns) as i32 * height as i32);
        sheet.draw_pixmap(
            x,
            y,
            card.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
    raster::png(&sheet, PRINT_SCALE)
}

/// A deck, or a lone card: the program cannot load a deck of one.
fn pile(cards: &[(&Printed, Value)], language: &Language, place: (f64, f64)) -> Value {
    let first = cards[0].0;
    let face_down = matches!(first.entry.pile, Pile::Reserve | Pile::Battle | Pile::Deck(..));
    let copies = cards.iter().flat_map(|(p, card)| std::iter::repeat_n(card, p.entry.copies));
    let copies: Vec<&Value> = copies.collect();
    if let [only] = copies[..] {
        let mut card = only.clone();
        card["Transform"] = transform(place, face_down);
        return card;
    }
    let name = format!("{}: {}", first.deck_name, first.entry.pile.name(language));
    let sheets = cards.iter().filter_map(|(_, card)| card["CustomDeck"].as_object().cloned());
    let mut deck = object("DeckCustom", &name, place, face_down);
    deck["DeckIDs"] = copies.iter().map(|card| card["CardID"].clone()).collect();
    deck["CustomDeck"] = sheets.flatten().collect::<Map<_, _>>().into();
    deck["ContainedObjects"] = copies.into_iter().cloned().collect();
    deck
}

enum Tile {
    Page,
    Token,
}

fn tile(name: &str, place: (f64, f64), url: &str, kind: Tile) -> Value {
    // The program numbers its shapes: 0 is a box, and 2 a circle.
    let (shape, stacks, scale) = match kind {
        Tile::Page => (0, false, 5.0),
        Tile::Token => (2, true, 0.45),
    };
    let mut tile = object("Custom_Tile", name, place, false);
    tile["CustomImage"] = json!({
        "ImageURL": url,
        "ImageSecondaryURL": "",
        "CustomTile": { "Type": shape, "Thickness": 0.1, "Stackable": stacks, "Stretch": true },
    });
    tile["Transform"]["scaleX"] = json!(scale);
    tile["Transform"]["scaleZ"] = json!(scale);
    tile
}

fn object(kind: &str, name: &str, place: (f64, f64), face_down: bool) -> Value {
    json!({
        "Name": kind,
        // Square brackets would be read as markup.
        "Nickname": one_line(name).replace('[', "(").replace(']', ")"),
        "Transform": transform(place, face_down),
        "ColorDiffuse": { "r": 0.713, "g": 0.713, "b": 0.713 },
    })
}

fn transform((x, z): (f64, f64), face_down: bool) -> Value {
    json!({
        "posX": x, "posY": 1.0, "posZ": z,
        "rotX": 0.0, "rotY": 180.0, "rotZ": if face_down { 180.0 } else { 0.0 },
        "scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_of_cards_has_a_grid_within_the_limits() {
        for places in 2..=PER_SHEET + 1 {
            let (columns, rows) = grid(places);
            assert!((2..=10).contains(&columns) && (2..=7).contains(&rows), "{places}");
            assert!(columns * rows >= places, "{places}");
            let pixels =
                |cards, length: f32| cards as f32 * (length * scale(columns, rows)).round();
            assert!(
                pixels(columns, CARD.width).max(pixels(rows, CARD.height)) <= 4096.0,
                "{places}"
            );
        }
    }
}
