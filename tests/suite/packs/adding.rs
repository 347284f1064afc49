//! `kharnage add`: what it copies, and what it refuses.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;
use crate::support::files_under;

type Entries = Vec<(String, Vec<u8>)>;

fn entries(folder: &Folder) -> Entries {
    let entry = |path: std::path::PathBuf| {
        let name = path.strip_prefix(folder.path()).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read(path).unwrap())
    };
    files_under(folder.path()).into_iter().map(entry).collect()
}

/// A name that starts with `@` is a link.
fn zip(entries: &Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let options = SimpleFileOptions::default();
        match name.strip_prefix('@') {
            Some(link) => zip.add_symlink(link, String::from_utf8_lossy(bytes), options).unwrap(),
            None => zip.start_file(name, options).map(|()| zip.write_all(bytes).unwrap()).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

fn bob_with(more: &[(&str, &[u8])]) -> Entries {
    let more = more.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec()));
    entries(&bob()).into_iter().chain(more).collect()
}

/// The command fails for that reason, and leaves the project as it was.
#[track_caller]
fn refused(ours: &Folder, args: &[&str], why: &str) {
    let listing = || walkdir::WalkDir::new(ours.path()).into_iter().count();
    let before = (entries(ours), listing());
    ours.run(args).exits(2).complains(why);
    assert!(before == (entries(ours), listing()), "{args:?} wrote something");
}

const GAME: &str =
    "new bob:elves knights --empty\ndeploy p1 archer\nexpect p1.army[0].defence == 3";

#[test]
fn a_folder_is_copied_under_its_name_and_listed_and_is_not_read_afterwards() {
    let (ours, place) = (ours(), Folder::empty());
    for (path, bytes) in
        bob_with(&[("LICENSE", b"free"), (".git/config", b"x"), ("cards.pdf", &vec![0; 5 << 20])])
    {
        place.write(format!("Bob/{path}"), bytes);
    }
    let settings = "\u{feff}# Ours\r\nformat = 1 # one\r\n\r\n[rules] # usual\r\nlines = 3\r\n";
    ours.write("kharnage.toml", settings);
    let source = format!("{}/Bob/", place.path().display());
    ours.run(&["add", &source]).exits(0).prints("beasts and elves").prints("cards.pdf is left out");
    drop(place);
    assert_eq!(
        ours.read("kharnage.toml"),
        settings.replace("one\r\n", "one\r\npacks = [\"bob\"]\r\n")
    );
    assert!(ours.has("packs/bob/LICENSE") && !ours.has("packs/bob/.git"));
    ours.play(GAME).exits(0);
    let added = ours.words("add starter --as Base --format json").exits(0).json();
    assert_eq!(added["folder"], "packs/base");
    assert!(ours.read("kharnage.toml").contains("packs = [\"bob\", \"base\"]\r\n"));
}

#[test]
fn a_zip_is_read_as_people_make_one() {
    let spellings: [fn(&str) -> String; 5] = [
        str::to_owned,
        |path| format!("./{path}"),
        |path| format!("bob-main/{path}"),
        |path| format!("Mes cartes/été/{path}"),
        |path| format!("bob/{path}").replace('/', "\\"),
    ];
    for spell in spellings {
        let all = bob_with(&[(".DS_Store", b"x"), ("factions/._elves.toml", b"\0"), ("art/", b"")]);
        let mut all: Entries = all.into_iter().map(|(path, bytes)| (spell(&path), bytes)).collect();
        all.push(("__MACOSX/bob/kharnage.toml".to_owned(), vec![0]));
        let ours = ours();
        ours.write("Bob.ZIP", zip(&all)).words("add Bob.ZIP").exits(0);
        ours.play(GAME).exits(0);
        assert_eq!(files_under(&ours.path().join("packs")).len(), entries(&bob()).len());
    }
}

#[test]
fn a_damaged_oversized_or_escaping_archive_is_refused_with_nothing_written() {
    let whole = zip(&bob_with(&[]));
    let with = |name, bytes: &[u8]| zip(&bob_with(&[(name, bytes)]));
    let mut flipped = whole.clone();
    flipped[60] ^= 0xff;
    // The size in the last entry of the directory.
    let mut lying = with("notes.txt", &vec![0; 1 << 20]);
    let last = lying.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    lying[last + 24..last + 28].copy_from_slice(&9u32.to_le_bytes());
    let many: Entries = (0..10_001).map(|n| (n.to_string(), Vec::new())).collect();
    let two = ["a/kharnage.toml", "b/kharnage.toml"].map(|name| (name.to_owned(), Vec::new()));
    let ours = ours();
    for (bytes, why) in [
        (Vec::new(), "damaged"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (flipped, "damaged"),
        (lying, "damaged"),
        (with("../evil.rhai", b""), "outside"),
        (with("a\\..\\..\\evil", b""), "outside"),
        (with("/evil", b""), "outside"),
        (with("C:\\evil", b""), "outside"),
        (with("@art/up", b"../../.."), "is a link"),
        (with("scripts\\hex.rhai", b""), "twice"),
        (with("scripts", b""), "cannot write"),
        (with("scripts/aux.rhai", b""), "Windows"),
        (with("scripts/big.rhai", &vec![b' '; 5 << 20]), "limit of 4 MiB"),
        (with("padding", &vec![0; 33 << 20]), "limit of 32 MiB"),
        (zip(&many), "limit of 10,000"),
        (zip(&two.into()), "two projects"),
        (zip(&many[..1].into()), "no kharnage.toml"),
    ] {
        refused(ours.write("bob.zip", bytes), &["add", "bob.zip"], why);
    }
}

#[test]
fn what_cannot_be_a_pack_is_refused_with_nothing_written() {
    let (ours, bob) = (ours(), bob());
    let source = bob.path().to_str().unwrap();
    refused(&ours, &["add", "nowhere"], "no such file");
    refused(&ours, &["add", "scripts"], "no kharnage.toml");
    refused(&ours, &["add", ".", "--as", "me"], "its own pack");
    for name in ["../up", "a:b", "a.b", "", "con"] {
        refused(&ours, &["add", source, "--as", name], "cannot be the name of a pack");
    }
    for (settings, why) in [
        ("format = 2", "unknown format"),
        ("[rules", "invalid TOML"),
        ("packs = ['gone']", "packs/bob/packs/gone"),
        ("packs = ['..']", "cannot be the name"),
    ] {
        bob.write("kharnage.toml", settings);
        refused(&ours, &["add", source, "--as", "bob"], why);
    }
    refused(ours.write("kharnage.toml", "packs = 'x'"), &["add", "starter"], "must be a list");
    refused(&Folder::empty(), &["add", "starter"], "kharnage init");
}

#[cfg(unix)]
#[test]
fn a_link_is_copied_only_if_it_stays_in_the_source() {
    use std::os::unix::fs::symlink;
    let (ours, outside) = (ours(), bob());
    for (link, target, why) in [
        ("scripts/a.rhai", outside.path().join("scripts/hex.rhai"), "leads outside"),
        ("art", outside.path().to_owned(), "leads outside"),
        ("scripts/up", "..".into(), "loops"),
        ("notes", "nowhere".into(), "leads nowhere"),
    ] {
        let bob = bob();
        symlink(target, bob.path().join(link)).unwrap();
        refused(&ours, &["add", bob.path().to_str().unwrap(), "--as", "bob"], why);
    }
    let bob = bob();
    symlink("hex.rhai", bob.path().join("scripts/jinx.rhai")).unwrap();
    add(&ours, &bob, "bob").exits(0);
    assert!(!ours.path().join("packs/bob/scripts/jinx.rhai").is_symlink());
    assert_eq!(ours.read("packs/bob/scripts/jinx.rhai"), bob.read("scripts/hex.rhai"));
}

#[cfg(unix)]
#[test]
fn no_link_under_packs_leads_out_of_the_project() {
    use std::os::unix::fs::symlink;
    let (ours, outside) = (ours(), bob());
    let before = entries(&outside);
    symlink(outside.path(), ours.path().join("packs")).unwrap();
    refused(&ours, &["add", "starter"], "outside the project");
    std::fs::remove_file(ours.path().join("packs")).unwrap();
    ours.write("packs/keep", "").write("kharnage.toml", "packs = ['bob']");
    symlink(outside.path(), ours.path().join("packs/bob")).unwrap();
    ours.play(GAME).exits(2).complains("outside the project");
    ours.words("add starter --as bob --update").exits(0).prints("packs/bob.old");
    assert_eq!(entries(&outside), before);
    symlink("..", ours.path().join("packs/me")).unwrap();
    ours.write("kharnage.toml", "packs = ['me']")
        .play(GAME)
        .exits(2)
        .complains("inside one another");
}

#[test]
fn only_update_replaces_a_pack_and_it_loses_no_edit() {
    let (ours, bob) = (with_bob(), bob());
    let again = ["add", bob.path().to_str().unwrap(), "--as", "bob", "--update"];
    refused(&ours, &again[..4], "--update");
    std::fs::remove_file(bob.path().join("factions/beasts.toml")).unwrap();
    ours.run(&again).exits(0).prints("Updated");
    assert!(!ours.has("packs/bob/factions/beasts.toml") && !ours.has("packs/bob.old"));
    for (path, text) in [("scripts/hex.rhai", "// mine"), (".notes", "mine")] {
        ours.write(format!("packs/bob/{path}"), text)
            .run(&again)
            .exits(0)
            .prints("kept as packs/bob.old");
        assert_eq!(ours.read(&format!("packs/bob.old/{path}")), text);
    }
    assert_eq!(ours.read("packs/bob.old.2/scripts/hex.rhai"), "// mine");
    assert_eq!(ours.read("kharnage.toml"), "format = 1\npacks = [\"bob\"]\n");
    bob.write("kharnage.toml", "format = 2");
    refused(&ours, &again, "unknown format");
    ours.play(GAME).exits(0);
}

#[test]
fn a_pack_that_is_missing_or_not_listed_is_explained() {
    let ours = with_bob();
    ours.write("kharnage.toml", "");
    ours.run(&["check"]).exits(0).prints("`kharnage add packs/bob` lists it");
    ours.words("add packs/bob").exits(0);
    ours.play(GAME).exits(0);
    ours.write("kharnage.toml", "packs = ['bob', 'one', 'two']");
    ours.play(GAME).exits(2).complains("kharnage.toml:1").complains("--as one");
    add(&ours, &bob(), "one").exits(0);
    add(&ours, &bob(), "two").exits(0);
    ours.play(GAME).exits(0);
}
