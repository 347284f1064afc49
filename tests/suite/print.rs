//! `kharnage print`. What a PDF reader sees is checked by `.ci/pdf`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Run};

const ELVES: &str = r#"
[units.scout]
name = "Éclaireuse"
count = 4
line = 2
defence = 1
icons = { shoot = 1 }
abilities = ["shield 2"]

[generals.queen]
line = 3
defence = 3

[cards.muster]
initiative = 0
actions = ["reinforce 3"]

[cards.volley]
initiative = 12
count = 2
actions = ["reinforce 1", "black_flag", "shoot"]
"#;
const SHIELD: &str =
    "//! +{amount} Defence.\nconst amount = 1;\nfn defence(me, value) { value + amount }";
const CONJURE: &str =
    "//! Deploy a {what}.\nconst what = \"none\";\nfn action(me) { me.summon(what); }";

fn elves_in(folder: &Folder, prefix: &str) {
    folder.write(format!("{prefix}kharnage.toml"), "format = 1\n");
    folder.write(format!("{prefix}factions/elves.toml"), ELVES);
    folder.write(format!("{prefix}scripts/shield.rhai"), SHIELD);
    folder.write(format!("{prefix}scripts/conjure.rhai"), CONJURE);
}

pub fn elves() -> Folder {
    let folder = Folder::empty();
    elves_in(&folder, "");
    folder
}

pub fn print(folder: &Folder, more: &[&str]) -> Run {
    folder.run(&[&["print", "-o", "cards.pdf", "--format", "json"], more].concat())
}

/// Each card's id, with another of its fields.
pub fn field(report: &Value, list: &str, name: &str) -> Value {
    let cards = report[list].as_array().unwrap().iter();
    Value::Object(cards.map(|c| (c["id"].as_str().unwrap().to_owned(), c[name].clone())).collect())
}

pub fn copies(run: Run) -> Value {
    field(&run.exits(0).json(), "cards", "copies")
}

fn with_art(folder: &Folder, path: &str) -> Run {
    print(folder, &["--set", &format!("elves.scout.art='{path}'")])
}

fn png(width: u32, height: u32, rgb: [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&rgb.repeat((width * height) as usize))
        .unwrap();
    file
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>")
}

/// Its width, its height and its pixels.
pub fn image(folder: &Folder, name: &str) -> (usize, usize, Vec<[u8; 3]>) {
    let file = std::io::Cursor::new(fs::read(folder.path().join(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgb);
    (info.width as usize, info.height as usize, bytes.as_chunks().0.to_vec())
}

pub fn commit(folder: &Folder) {
    let who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    for args in [&["init", "-q"][..], &["add", "."], &["commit", "-q", "--no-gpg-sign", "-m", "x"]]
    {
        let git = Command::new("git").current_dir(folder.path()).args(who).args(args).output();
        assert!(git.unwrap().status.success(), "git {args:?}");
    }
}

#[test]
fn each_card_is_printed_count_times_and_nine_to_a_page() {
    let folder = elves();
    let wanted =
        json!({ "elves.scout": 4, "elves.queen": 1, "elves.volley": 2, "elves.muster": 1 });
    assert_eq!(copies(print(&folder, &["elves", "ELVES"])), wanted);
    let pages = |more: &[&str]| print(&folder, more).json()["written"][0]["pages"].clone();
    assert_eq!(pages(&["--set", "elves.scout.count=5"]), 1);
    assert_eq!(pages(&["--set", "elves.scout.count=6"]), 2);
    assert_eq!(pages(&["--set", "elves.scout.count=6", "--backs"]), 4);
}

#[test]
fn the_same_cards_give_the_same_file_however_they_were_saved() {
    let folder = elves();
    let file = || {
        print(&folder, &["--extras", "--backs"]).exits(0);
        fs::read(folder.path().join("cards.pdf")).unwrap()
    };
    let first = file();
    let saved = format!("\u{feff}{}", ELVES.replace('\n', "\r\n").replace('É', "E\u{301}"));
    folder.write("factions/elves.toml", saved);
    assert!(first.starts_with(b"%PDF") && first == file());
}

#[test]
fn the_starter_set_prints_with_no_warning_in_a_small_file() {
    let folder = Folder::empty();
    let report = print(&folder, &["--extras", "--backs"]).exits(0).json();
    assert_eq!(report["warnings"], json!([]));
    assert!(report["copies"].as_u64().unwrap() > 200);
    assert!(fs::metadata(folder.path().join("cards.pdf")).unwrap().len() < 5_000_000);
}

#[test]
fn summoned_units_get_copies_and_removed_ones_do_not() {
    let folder = elves();
    let dark = "extends = 'elves'\n[units.scout]\ncount = 0\n\
        [units.shade]\ncount = 0\nline = 1\ndefence = 1\n";
    folder.write("factions/dark.toml", dark);
    let plain = copies(print(&folder, &["dark"]));
    assert_eq!((&plain["dark.shade"], &plain["dark.scout"]), (&json!(3), &Value::Null));
    for (what, id) in [("scout", "dark.scout"), ("elves.scout", "elves.scout")] {
        let actions = format!("dark.volley.actions=['conjure {what}']");
        assert_eq!(copies(print(&folder, &["dark", "--set", &actions]))[id], 3);
    }
}

#[test]
fn a_faction_with_abilities_gets_a_card() {
    let folder = elves();
    folder.write("scripts/proud.rhai", "//! +1 score.\nfn score(me, value) { value + 1 }");
    assert_eq!(copies(print(&folder, &["--set", "elves.abilities=['proud']"]))["elves"], 1);
}

#[test]
fn extras_follow_the_settings() {
    let rules = ["--extras", "--set", "rules.domination=[4,2]", "--set", "rules.rounds=6"];
    let cards = copies(print(&elves(), &rules));
    let wanted = [json!(6), json!(6), Value::Null, json!(8), json!(1)];
    let ids = ["domination-1", "domination-2", "domination-3", "token", "hill"];
    assert_eq!(ids.map(|id| cards[id].clone()), wanted);
}

#[test]
fn a_stamp_follows_what_is_on_its_own_card() {
    let folder = elves();
    let stamps = |more: &[&str]| field(&print(&folder, more).json(), "cards", "stamp");
    let before = stamps(&[]);
    assert_eq!(stamps(&["--set", "elves.scout.count=9", "--ink-saver"]), before);
    for change in ["defence=2", "text=Hello", "abilities=['shield 3']", "flags=1", "tags=['fey']"] {
        let after = stamps(&["--set", &format!("elves.scout.{change}")]);
        assert_ne!(after["elves.scout"], before["elves.scout"], "{change}");
        assert_eq!(after["elves.queen"], before["elves.queen"], "{change}");
    }
}

#[test]
fn what_cannot_be_shown_is_a_warning_that_names_the_card() {
    let folder = elves();
    let text = |words| format!("elves.scout.text={}", "far too long ".repeat(words));
    assert_eq!(print(&folder, &["--set", &text(30)]).exits(0).stderr, "");
    print(&folder, &["--set", &text(90)]).exits(0).complains("text of `elves.scout` does not fit");
    let name = format!("elves.queen.name={}", "W".repeat(200));
    print(&folder, &["--set", &name]).exits(0).complains("name of `elves.queen` does not fit");
    let run = print(&folder, &["--set", r#"elves.queen.name="龍\u001b[2J""#]).exits(0);
    let run = run.complains("lacks `龍` (U+9F8D)").complains("on `elves.queen`");
    assert!(!run.stderr.contains('\u{1b}') && !run.stdout.contains('\u{1b}'));
    folder.write("a.svg", svg("<text y='5'>龍</text>"));
    with_art(&folder, "a.svg").exits(0).complains("(U+9F8D), on `elves.scout`");
}

#[test]
fn changed_since_prints_what_differs_in_a_subfolder_of_a_repository() {
    let folder = Folder::empty();
    elves_in(&folder, "my game/");
    let faction = ELVES.replace("[generals.queen]", "[generals.queen]\nart = 'art/reine é.png'");
    folder.write("my game/factions/elves.toml", &faction);
    folder.write("my game/art/reine é.png", png(2, 2, [9, 9, 9]));
    commit(&folder);
    let since = |more: &[&str]| {
        print(&folder, &[&["-C", "my game", "--changed-since", "HEAD"], more].concat())
    };
    assert_eq!(copies(since(&["--extras"])), json!({}));
    assert!(!folder.has("cards.pdf"));

    assert_eq!(copies(since(&["--set", "elves.scout.count=6"])), json!({ "elves.scout": 2 }));
    let fewer = since(&["--set", "elves.volley.count=0"]).json();
    assert_eq!(field(&fewer, "removed", "copies"), json!({ "elves.volley": 2 }));

    folder.write("my game/scripts/shield.rhai", SHIELD.replace("Defence.", "Defence, always."));
    folder.write("my game/art/reine é.png", png(2, 2, [99, 9, 9]));
    assert_eq!(copies(since(&[])), json!({ "elves.scout": 4, "elves.queen": 1 }));
    let args = ["print", "-C", "my game", "-o", "cards.pdf", "--changed-since", "HEAD"];
    folder.run(&args).exits(0).prints("print 1 × elves.queen\ncards.pdf: 5 cards, 1 page");
    folder.write("my game/factions/new.toml", ELVES);
    assert_eq!(copies(since(&["new"])).as_object().unwrap().len(), 4);
}

#[test]
fn a_revision_that_cannot_be_read_says_why() {
    let folder = Folder::empty();
    print(&folder, &["--changed-since", "HEAD"]).exits(2).complains("starter set has no history");
    folder.write("notes.txt", "");
    commit(&folder);
    elves_in(&folder, "");
    print(&folder, &["--changed-since", "HEAD"]).exits(2).complains("has no kharnage.toml");
    for revision in ["--changed-since=v9", "--changed-since=--all"] {
        print(&folder, &[revision]).exits(2).complains("no such commit");
    }
}

#[test]
fn images_are_at_300_dpi_and_show_the_art() {
    let folder = elves();
    folder.write("art/red.PNG", png(3, 2, [200, 0, 0]));
    folder.write("art/blue.png", png(2, 2, [0, 0, 200]));
    folder.write("art/frame.svg", svg("<image href='blue.png' width='9' height='9'/>"));
    let art = ["--set", "elves.scout.art=art/red.PNG", "--set", "elves.queen.art=art/frame.svg"];
    print(&folder, &[&art[..], &["--png", "out/png"]].concat()).exits(0);
    assert_eq!(fs::read_dir(folder.path().join("out/png")).unwrap().count(), 4);
    for (card, colour) in [("unit.scout", [200, 0, 0]), ("general.queen", [0, 0, 200])] {
        let (width, height, pixels) = image(&folder, &format!("out/png/elves.{card}.png"));
        assert_eq!((width, height, pixels[350 * width + width / 2]), (744, 1039, colour));
    }
}

#[test]
fn ink_saver_leaves_most_of_a_card_white() {
    let folder = elves();
    print(&folder, &["--png", "png", "--ink-saver"]).exits(0);
    let (_, _, pixels) = image(&folder, "png/elves.unit.scout.png");
    let white = pixels.iter().filter(|&&pixel| pixel == [255; 3]).count();
    assert!((80..98).contains(&(100 * white / pixels.len())), "{white}");
}

#[test]
fn art_cannot_reach_outside_the_project() {
    let folder = Folder::empty();
    elves_in(&folder, "game/");
    folder.write("outside.png", png(1, 1, [0; 3]));
    let outside = folder.path().join("outside.png").display().to_string();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.png", folder.path().join("game/link.png")).unwrap();
    let link = cfg!(unix).then(|| "link.png".to_owned());
    for path in ["../outside.png".to_owned(), outside].into_iter().chain(link) {
        folder.write("game/a.svg", svg(&format!("<image href='{path}'/>")));
        for art in [&path, "a.svg"] {
            let art = format!("elves.scout.art='{art}'");
            print(&folder, &["-C", "game", "--set", &art]).exits(2).complains("the project");
        }
    }
    assert!(!folder.has("cards.pdf"));
}

#[test]
fn bad_art_is_refused_and_the_last_pdf_stays() {
    let folder = elves();
    folder.write("cards.pdf", "the last one");
    let mut vast = png(1, 1, [0; 3]);
    vast[16..24].copy_from_slice(&[50_000_u32.to_be_bytes(); 2].concat());
    folder.write("vast.png", vast).write("cut.png", &png(40, 40, [1, 2, 3])[..50]);
    folder.write("vast.svg", svg("<image href='vast.png'/>")).write("packed.svg", [0x1f, 0x8b, 8]);
    folder.write("notes.png", "no picture at all").write("open.svg", "<svg><g></svg>");
    for (path, cause) in [
        ("vast.png", "50000 × 50000 pixels"),
        ("vast.svg", "50000 × 50000 pixels"),
        ("packed.svg", "plain SVG"),
        ("cut.png", "damaged"),
        ("open.svg", "damaged"),
        ("notes.png", "art is a PNG"),
        ("none.png", "no such file"),
    ] {
        with_art(&folder, path).exits(2).complains(path).complains(cause);
    }
    assert_eq!(folder.read("cards.pdf"), "the last one");
}

#[test]
fn tabletop_simulator_gets_a_pile_of_each_kind() {
    let folder = elves();
    print(&folder, &["--tts", "tts", "--set", "elves.queen.name=[b]Queen"]).exits(0);
    let saved: Value = serde_json::from_str(&folder.read("tts/kharnage.json")).unwrap();
    let [reserve, queen, battle, _] = &saved["ObjectStates"].as_array().unwrap()[..] else {
        panic!("{saved:#}");
    };
    assert_eq!(reserve["DeckIDs"], json!([100, 100, 100, 100]));
    assert_eq!(battle["DeckIDs"], json!([201, 201]));
    assert_eq!((&queen["Name"], &queen["Nickname"]), (&json!("Card"), &json!("(b)Queen")));
    let sheet = &battle["CustomDeck"]["2"];
    assert_eq!(&queen["CustomDeck"]["2"], sheet, "a General has the Battle back");
    assert_ne!(reserve["CustomDeck"]["1"]["BackURL"], sheet["BackURL"]);
    let (url, name) = (sheet["FaceURL"].as_str().unwrap(), "tts/elves.sheet.battle-1.png");
    assert!(url.starts_with("file:///") && url.ends_with(name), "{url}");
    let (width, height, _) = image(&folder, name);
    assert_eq!(
        (&sheet["NumWidth"], &sheet["NumHeight"]),
        (&json!(width / 744), &json!(height / 1039))
    );
}

#[test]
fn bad_usage_writes_nothing() {
    let folder = elves();
    folder.run(&["print"]).exits(2).complains("--output");
    folder.run(&["print", "-o", "factions/elves.toml"]).exits(2).complains("does not end in .pdf");
    print(&folder, &["elfes"]).exits(2).complains("did you mean `elves`?");
    folder.write("factions/broken.toml", "nmae = 1");
    print(&folder, &[]).exits(2).complains("factions/broken.toml:1");
    assert!(!folder.has("cards.pdf"));
    print(&folder, &["elves"]).exits(0);
}

#[test]
fn a_run_has_at_most_20_000_cards() {
    let folder = elves();
    folder.write("factions/elves.toml", ELVES.replace("count = 4", "count = 9996"));
    folder.write("factions/kin.toml", "extends = 'elves'");
    assert_eq!(print(&folder, &[]).exits(0).json()["copies"], 20_000);
    print(&folder, &["--extras"]).exits(2).complains("the limit is 20000");
}
