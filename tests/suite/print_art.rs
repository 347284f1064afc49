//! The kinds of picture in `tests/art`. `.ci/pdf` checks that a PDF shows them as a PNG does.

use std::fs;

use crate::print::{elves, image};
use crate::support::{files_under, repository};

const QUARTERS: [[u8; 3]; 4] = [[200, 30, 30], [30, 160, 60], [40, 60, 200], [230, 210, 120]];

#[test]
fn every_kind_of_jpeg_prints_upright_in_its_colours_and_so_it_does_in_an_svg() {
    let mut files = files_under(&repository().join("tests/art"));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "jpg"));
    assert!(files.len() > 20);
    let folder = elves();
    let (mut faction, mut cards) = (String::new(), Vec::new());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        folder.write(
            format!("{name}.jpg"),
            fs::read(repository().join("tests/art").join(file)).unwrap(),
        );
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 67 51'><image href='{name}.jpg'/></svg>"
        );
        folder.write(format!("{name}.svg"), svg);
        let in_svg = ["rgb", "ycck", "turned_6"].contains(&name.as_str()).then_some("svg");
        for kind in in_svg.into_iter().chain(["jpg"]) {
            faction += &format!(
                "units.{name}_{kind} = {{ line = 1, defence = 1, art = '{name}.{kind}' }}\n"
            );
            cards.push(format!("{name}_{kind}"));
        }
    }
    folder.write("factions/all.toml", faction);
    folder.run(&["print", "all", "-o", "all.pdf", "--png", "out"]).exits(0);
    for card in cards {
        let (width, _, pixels) = image(&folder, &format!("out/all.unit.{card}.png"));
        let found =
            [(200, 300), (550, 300), (200, 680), (550, 680)].map(|(x, y)| pixels[y * width + x]);
        let right =
            if card == "grey_jpg" { [81, 110, 70, 206].map(|grey| [grey; 3]) } else { QUARTERS };
        let mut pairs = found.as_flattened().iter().zip(right.as_flattened());
        assert!(pairs.all(|(a, b)| a.abs_diff(*b) <= 8), "{card}: {found:?}");
    }
}

#[test]
fn an_svg_stays_vectors_in_a_pdf_unless_readers_would_differ_on_it() {
    for (name, is_pixels) in [
        ("opacity", false),
        ("stops", false),
        ("text", false),
        ("feather", true),
        ("mask", true),
        ("blend", true),
        ("clip", true),
        ("pattern", true),
        ("rings", true),
    ] {
        let folder = elves();
        folder
            .write("a.svg", fs::read(repository().join(format!("tests/art/{name}.svg"))).unwrap());
        folder.run(&["print", "-o", "a.pdf", "--set", "elves.scout.art=a.svg"]).exits(0);
        let pdf = fs::read(folder.path().join("a.pdf")).unwrap();
        assert_eq!(
            String::from_utf8_lossy(&pdf).contains("/BitsPerComponent"),
            is_pixels,
            "{name}"
        );
    }
}
