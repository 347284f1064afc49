//! Bleed, resolution and the designer's own look, as the images have them.

use resvg::tiny_skia::Pixmap;

use crate::print::{elves, field, print};
use crate::support::{Folder, repository};

const SCOUT: &str = "elves.unit.scout";
const MAGENTA: [u8; 3] = [255, 0, 255];

fn image(folder: &Folder, card: &str, flags: &[&str]) -> Pixmap {
    folder.run(&[&["print", "--png", "png"], flags].concat()).exits(0);
    Pixmap::load_png(folder.path().join(format!("png/{card}.png"))).unwrap()
}

fn colours(image: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    image.pixels().iter().map(|it| [it.red(), it.green(), it.blue()])
}

fn svg(height: u32, shape: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 {height}'>{shape}</svg>")
}

#[test]
fn a_bleed_continues_the_frame_at_the_sizes_that_shops_ask() {
    let folder = elves();
    for (flags, size) in [
        (&["--size", "poker", "--bleed", "3.175"][..], (825, 1125)),
        (&["--size", "poker", "--bleed", "3,048mm"], (822, 1122)),
        (&["--bleed", "3", "--dpi", "127"], (345, 470)),
    ] {
        let face = image(&folder, SCOUT, &[flags, &["--backs"]].concat());
        let back = Pixmap::load_png(folder.path().join("png/elves.back.reserve.png")).unwrap();
        for side in [face, back] {
            assert_eq!((side.width(), side.height()), size);
            // Four millimetres down is past the cut, and still in the frame.
            let edge: Vec<_> = colours(&side).take((size.0 * (size.0 / 17)) as usize).collect();
            assert!(edge[0] != [255; 3] && edge.iter().all(|it| *it == edge[0]), "{flags:?}");
        }
    }
    for flag in ["--bleed=-1", "--bleed=nan", "--bleed=11", "--dpi=0", "--dpi=5000"] {
        print(&folder, &[flag]).exits(2);
    }
}

#[test]
fn a_page_holds_as_many_cards_as_fit() {
    let pages =
        |flags: &[&str]| print(&elves(), flags).exits(0).json()["written"][0]["pages"].clone();
    assert_eq!(pages(&["--paper", "card", "--backs"]), 16);
    assert_eq!(pages(&["--bleed", "1"]), 1);
    assert_eq!(pages(&["--bleed", "3"]), 2);
}

#[test]
fn the_focus_of_a_picture_stays_in_view() {
    let folder = elves();
    folder.write("tall.svg", svg(60, "<rect y='1' width='10' height='3' fill='#f0f'/>"));
    let shows_head = |focus: &str| {
        let flags = [
            "--dpi=60",
            "--set=elves.scout.art=tall.svg",
            &format!("--set=elves.scout.focus={focus}"),
        ];
        colours(&image(&folder, SCOUT, &flags)).any(|it| it == MAGENTA)
    };
    assert!(!shows_head("[50,50]") && shows_head("[50,5]"));
    print(&folder, &["--set=elves.scout.focus=[50]"]).exits(2).complains("takes two numbers");
}

#[test]
fn an_icon_or_a_counter_has_the_designers_picture_in_text_too() {
    let folder = elves();
    folder.write("dot.svg", svg(10, "<rect width='10' height='10' fill='#f0f'/>"));
    let settings = "[print]\nicons.shoot.art = 'dot.svg'\ncounters.gold.art = 'dot.svg'";
    folder.write("kharnage.toml", settings);
    let has_picture = |card, set: &str| {
        colours(&image(&folder, card, &["--dpi=100", "--set", set])).any(|it| it == MAGENTA)
    };
    assert!(has_picture(SCOUT, "elves.scout.count=4"));
    assert!(has_picture("elves.card.muster", "elves.muster.counters.gold=2"));
    assert!(has_picture("elves.general.queen", "elves.queen.text=Pay 2 [gold]."));
    assert!(!has_picture("elves.general.queen", "elves.queen.text=Pay 2 [silver]."));
    folder.write("kharnage.toml", settings.replace("shoot", "shot"));
    print(&folder, &[]).exits(2).complains("did you mean `shoot`?");
}

#[test]
fn a_projects_font_sets_the_text_and_changes_the_stamps() {
    let folder = elves();
    let look = || {
        let stamp =
            field(&print(&folder, &[]).exits(0).json(), "cards", "stamp")["elves.scout"].clone();
        // The band with the name.
        (stamp, colours(&image(&folder, SCOUT, &["--dpi=100"])).take(248 * 50).collect::<Vec<_>>())
    };
    let before = look();
    let font = std::fs::read(repository().join("assets/fonts/Vollkorn-MediumItalic.ttf")).unwrap();
    folder.write("own.ttf", font).write("kharnage.toml", "print.font = 'own.ttf'");
    let after = look();
    assert!(before.0 != after.0 && before.1 != after.1);
    folder.write("own.ttf", "no font");
    print(&folder, &[])
        .exits(2)
        .complains("a font is a .ttf or an .otf file")
        .complains("kharnage.toml:1");
}
