//! The cases that the generated tests have found, at their smallest.

use super::case::Sitting;
use super::properties::pin_then_run;
use super::{assert_same_game, said};
use crate::command::words;
use crate::content::{Ability, HolderKind};
use crate::engine::Seat;
use crate::project::Project;
use crate::session::{Options, Session};
use crate::table::{Failure, position};

const RED: &str = "
units.pawn = { count = 6, line = 1, defence = 1 }
units.bow = { count = 6, line = 2, defence = 1 }
cards.start = { initiative = 0, actions = ['reinforce 1'] }
cards.raid = { count = 4, initiative = 1, actions = ['assault 1'] }
cards.march = { count = 4, initiative = 2, actions = ['reinforce 1'] }
";

const FETCH: &str =
    "const why = \"\";\nfn action(me) { me.deploy(me.choose(\"Which?\", me.reserve)); }";

fn files(faction: &str) -> Vec<(String, String)> {
    let files = [
        ("factions/red.toml", faction),
        ("factions/blue.toml", faction),
        ("scripts/fetch.rhai", FETCH),
    ];
    files.map(|(path, text)| (path.to_owned(), text.to_owned())).into()
}

fn played(commands: &str) -> Sitting {
    let mut sitting = Sitting::new(files(RED));
    for line in ["new red blue"].into_iter().chain(commands.split("; ")) {
        said(&mut sitting.session, line);
    }
    sitting
}

fn assert_loads(mut sitting: Sitting) {
    let mut other = sitting.other_session();
    said(&mut sitting.session, "save game");
    said(&mut other, "load game");
    assert_same_game(&sitting.session, &other);
}

#[test]
fn a_bot_chooses_the_copy_that_its_saved_answer_means() {
    assert_loads(played("do p1 fetch; auto; do p1 fetch; auto; do p2 fetch; auto"));
}

#[test]
fn a_command_with_a_control_character_can_be_saved_and_loaded() {
    assert_loads(played("set p1.counter.a\0b 1; define x name=\"a\rb\""));
}

#[test]
fn a_card_s_number_is_absent_from_a_choice_of_units() {
    said(&mut played("do p1 fetch").session, "reject choose @100001 because absent");
}

#[test]
fn a_pin_outlives_a_change_of_counts_however_its_commands_name_things() {
    for commands in [
        "set p1.hand raid blue.raid; auto",
        "set p1.deck raid march raid; remove p1.deck @100001",
        "reject play @100009",
        "add p1.army pawn; set @25.counter.mark 1; end round; add p1.army bow as pawn_1",
        "add p1.army pawn as hero; end round; remove p1.army @25; add p1.army bow as hero",
        "remove p1.reserve pawn bow; do p1 reinforce 5",
        "do p1 fetch; choose pawn; do p1 fetch; choose bow; do p1 reinforce 5",
        "deploy p1 pawn*2; set @26.counter.mark 1",
        "add p1.army pawn as hero; remove p1.army hero; end round; reject kill hero",
        "add p1.army pawn as hero; end round; set p1.army bow; reject kill hero",
    ] {
        let recounted = Project::from_files(files(&RED.replace("count = ", "count = 1")));
        let reply = pin_then_run(&mut played(commands), recounted);
        assert!(reply.contains("from the position"), "{commands}: {reply}");
    }
}

#[test]
fn a_position_does_not_grow_with_every_unit_that_edits_have_removed() {
    let sitting = played(&["set p1.army pawn*100"; 50].join("; "));
    assert!(sitting.game().all_units().count() < 1_200);
    assert_eq!(sitting.game().army(Seat(0)).len(), 100);
}

#[test]
fn a_long_attack_still_explains_every_point() {
    let kills = "pawn ".repeat(600);
    let commands =
        format!("set p1.army; set p2.army pawn*601; do p1 shoot 700; target p2; kill {kills}");
    let why = said(&mut played(&commands).session, "why points");
    let steps = why.lines().skip(1).map(|line| line.split_whitespace().next().unwrap().parse());
    assert!(steps.eq((100..=700).rev().map(Ok)), "{why}");
}

#[test]
fn a_position_as_edits_names_a_unit_to_keep_its_counter() {
    let (marked, fresh) = (played("set p1.army bow; set @25.counter.mark 2"), played("show"));
    let lines = position::edit_lines(marked.game(), fresh.game());
    assert!(lines.contains(&"set bow_1.counter.mark 2".to_owned()), "{lines:?}");
}

#[test]
fn a_parameter_with_a_loose_accent_equals_one_with_a_joined_accent() {
    let project = Project::from_files([("scripts/hate.rhai", "const foe = \"\";")]);
    let read = |text| Ability::parse(text, project.scripts(), HolderKind::Unit).unwrap();
    assert_eq!(read("hate fe\u{301}e"), read("hate fée"));
}

#[test]
fn a_fault_shows_its_line_without_its_control_characters() {
    let mut sitting = Sitting::new(files(&format!("{RED}\"\u{9b}2J\" = 1")));
    let Err(Failure::Content(faults)) = sitting.session.execute("new red blue") else { panic!() };
    assert!(faults.to_string().contains("\"¿2J\" = 1"), "{faults}");
}

#[test]
fn an_invisible_character_does_not_part_a_letter_from_its_accent() {
    assert_eq!(words::tidy("kill e\u{200b}\u{301}pe\u{301}e"), "kill épée");
}

#[test]
fn load_reads_the_unsaved_text_of_a_file_however_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scenarios/a.scenario");
    for (path, text) in [(&folder.path().join("kharnage.toml"), ""), (&file, "nonsense")] {
        crate::project::write::write_own(path, text.as_bytes()).unwrap();
    }
    let saved = Project::open(Some(folder.path()), None).unwrap();
    let unsaved = saved.with_unsaved([("scenarios/a.scenario", "# Nothing to refuse.")]);
    for name in ["a", file.to_str().unwrap()] {
        let line = format!("load {}", crate::base::quotes::enclose(name));
        let loads = |project: &Project| {
            Session::new(project.clone(), Options::default()).execute(&line).is_ok()
        };
        assert_eq!([&saved, &unsaved].map(loads), [false, true], "{name}");
    }
}

#[test]
fn stopping_one_game_leaves_another_running() {
    let (mut stopped, mut other) = (played("show"), played("show"));
    stopped.session.cancel().raise();
    assert!(matches!(stopped.session.execute("auto game"), Err(Failure::Interrupted)));
    assert!(said(&mut other.session, "auto game").contains("the game ends"));
}
