//! `kharnage play`: what a player may see, and how a game ends.

use crate::support::{Folder, Run, kharnage};

/// Blue's cards have ids of their own here, so that a leak can be seen.
fn project() -> Folder {
    let folder = Folder::project();
    let blue = folder.read("factions/blue.toml").replace("[cards.", "[cards.secret_");
    folder.write("factions/blue.toml", blue);
    folder
}

fn play(folder: &Folder, input: &str) -> Run {
    kharnage(folder.path(), &["play", "red", "blue", "--seed", "3", "--bot", "greedy"], input)
        .exits(0)
}

#[test]
fn a_game_by_numbers_ends_with_scores_and_can_be_saved() {
    let folder = project();
    // Once the game is over, the next `1` names the file.
    let run =
        play(&folder, &"1\n".repeat(200)).prints(" 1. play ").prints("Round 4  ").prints("winner");
    let last = run.stdout.lines().rfind(|line| line.contains("the hill")).unwrap();
    folder.run(&["run", "1"]).exits(0).prints(last);
}

#[test]
fn other_hands_and_all_piles_are_hidden() {
    let looks = [
        "show",
        "show p1",
        "show p2",
        "log",
        "eval p2.hand.ids",
        "eval p2.deck",
        "eval p1.reserve[0].id",
        "eval p1.deck.ids",
        "why @1",
        "show @1",
        "why play advance",
        "why play advance secret_levy",
        "set p1.tokens 9",
        "undo",
        "expect p2.hand.len() == 3",
        "auto game",
    ];
    let run = play(&project(), &looks.map(|line| format!("{line}\n")).concat());
    let shown: Vec<&str> = run.stdout.lines().filter(|line| !line.contains(" > ")).collect();
    let shown = shown.join("\n");
    assert!(!shown.contains("secret_") && !run.stderr.contains("secret_"), "{run:?}");
    assert!(!shown.contains("captain") && !shown.contains("--seed"), "{shown}");
    assert_eq!(run.stderr.matches("error:").count(), 11, "{}", run.stderr);
    run.prints("3 Battle cards").prints("`play advance` is allowed.\n").complains("face down");
}

#[test]
fn why_tells_nothing_of_a_move_that_a_player_could_not_make() {
    let probes =
        "why remove p2.hand secret_levy\nwhy remove p2.deck secret_levy\nwhy do p1 shoot\n";
    let run = play(&project(), probes);
    assert_eq!(run.stderr.matches("is not allowed in a real game").count(), 3, "{run:?}");
}

#[test]
fn the_kills_before_a_refusal_stand() {
    let folder = Folder::empty();
    let faction = "units.pawn = { count = 3, line = 1, defence = 2, icons = { assault = 1 } }
        cards.start = { initiative = 0, actions = ['reinforce 3'] }
        cards.raid = { count = 4, initiative = 1, actions = ['assault 1'] }";
    folder
        .write("kharnage.toml", "")
        .write("factions/red.toml", faction)
        .write("factions/blue.toml", faction);
    let run = play(&folder, "1\n1\nwhy kill pawn pawn\nkill pawn pwan\nkill pawn p1.pawn\nshow\n");
    let run = run
        .complains("one answer at a time")
        .complains("did you mean `pawn`?")
        .complains("cannot kill");
    assert_eq!(run.stdout.matches("p1 destroys p2's pawn").count(), 1, "{run:?}");
    run.prints("p1 kill (2 points) >");
}

#[test]
fn a_pick_is_told_only_to_its_player() {
    let folder = project();
    let run = play(&folder, "1\nlog\n").prints("p1 picks advance").prints("p2 picks a card");
    assert!(!run.stdout.contains("p2 picks secret_"));
}

#[test]
fn a_wrong_number_is_asked_again() {
    play(&project(), "9\n0\n1\n").complains("pick a number from 1 to 3").prints("p1 picks advance");
}

#[test]
fn an_unknown_faction_is_bad_usage() {
    project().run(&["play", "red", "bleu"]).exits(2).complains("did you mean `blue`?");
}

#[test]
fn a_resumed_game_ends_as_one_that_was_never_left() {
    let folder = project();
    play(&folder, &"1\n".repeat(200));
    let whole = folder.read("1");
    std::fs::remove_file(folder.path().join("1")).unwrap();
    play(&folder, "1\n1\n1\nquit\nhalf\n");
    let resume = |input: &str| {
        kharnage(folder.path(), &["play", "--resume", "half", "--bot", "greedy"], input)
    };
    let run = resume("show\neval p2.hand.ids\n").exits(0).complains("error:");
    assert!(!run.stdout.contains("--seed"), "{run:?}");
    resume(&"1\n".repeat(200)).exits(0).prints("winner");
    assert_eq!(folder.read("1"), whole);

    folder.write("half", "new red blue --seed 3\nkill wall\n");
    assert!(!resume("").exits(1).complains("half:2").stderr.contains("secret_"));
}
