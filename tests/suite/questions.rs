//! `solve` and `odds`, on cases whose exact answer is known.

use crate::support::{Folder, Run, kharnage};

const FACTION: &str = "[units.pawn]\ncount = 3\nline = 1\ndefence = 1\n\
    [units.ogre]\nline = 1\ndefence = 3\n\
    [cards.muster]\ninitiative = 0\nactions = ['reinforce 1']\n\
    [cards.dice]\ninitiative = 1\nactions = ['gamble']";

fn project() -> Folder {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "[rules]\nrounds = 1").write("factions/a.toml", FACTION);
    folder.write("scripts/gamble.rhai", "fn action(me) { me.add_counter(\"gold\", roll(6)); }");
    folder.write(
        "scripts/deal.rhai",
        "fn action(me) { let mine = me.choose(\"Ask?\", [1, 2, 3]);\n\
         let cut = me.opponents[0].choose(\"Cut?\", [0, mine * mine / 2]);\n\
         me.add_counter(\"gold\", 4 + mine - cut + mine / 3 * 2 - mine % 2 * 2); }",
    );
    folder
}

fn typed(folder: &Folder, lines: &str) -> Run {
    kharnage(folder.path(), &[], &format!("new a a --empty --seed 1\n{lines}\n"))
}

const ATTACK: &str = "set p2.army ogre pawn*2\ndo p1 assault 4";

#[test]
fn solve_finds_the_best_line_and_changes_nothing() {
    let lines = format!(
        "{ATTACK}\nsolve p1.kills.len()\nsolve p2.army.is_empty()\nexpect game.points == 4"
    );
    // Pass at once; or target and then nothing, p, pp, po, o or op.
    typed(&project(), &lines)
        .exits(0)
        .prints("  best: 2, of 7 lines\n  by: target p2; kill ogre; kill pawn\n")
        .prints("  best: false, of 7 lines\n");
}

#[test]
fn other_seats_answer_against_it() {
    let run = typed(&project(), "do p1 deal\nsolve p1.counter(\"gold\")").exits(0);
    run.prints("  best: 4, of 5 lines\n  by: choose 2; choose 2\n");
}

#[test]
fn solve_stops_before_the_round_is_scored_and_says_when_it_rolled() {
    let lines = "set rolls 2 5\nplay dice\nsolve p2.counter(\"gold\") * 10 + p2.domination";
    let run = typed(&project(), lines).exits(0).prints("  best: 50, of 1 line\n  by: play dice\n");
    run.prints("reads a pile or a roll");
    let plain = typed(&project(), &format!("{ATTACK}\nsolve 1")).exits(0);
    assert!(!plain.stdout.contains("a pile"), "{}", plain.stdout);
}

#[test]
fn a_snapshot_holds_the_two_lines_of_solve_and_nothing_of_odds() {
    let folder = project();
    let lines = format!("new a a --empty\n{ATTACK}\nodds true --games 5\nsolve p1.destruction\n");
    folder.write("scenarios/best.scenario", lines).run(&["test", "--update"]).exits(0);
    let snapshot = folder.read("scenarios/best.snap");
    let end = "> odds true --games 5\n> solve p1.destruction\n  best: 2, of 7 lines\n  by: ";
    assert!(snapshot.contains(end), "{snapshot}");
}

#[test]
fn a_script_that_asks_for_ever_is_not_proved_and_a_fault_names_its_line() {
    let folder = project();
    folder.write(
        "scripts/more.rhai",
        "fn action(me) { if me.confirm(\"More?\") { me.perform(\"more\"); } }",
    );
    folder.write(
        "scripts/bad.rhai",
        "fn action(me) { me.add_tokens(1 / me.choose(\"By?\", [1, 0])); }",
    );
    typed(&folder, "do p1 more\nsolve 1").exits(0).prints("; not proved");
    typed(&folder, "do p1 bad\nsolve 1").exits(1).complains("after `choose 0`");
    typed(&folder, "solve p1.army").exits(1).complains("expected a whole number");
}

fn interval(run: &Run) -> std::ops::RangeInclusive<f64> {
    let inside = run.stdout.rsplit_once('(').unwrap().1.split_once(')').unwrap().0;
    let (low, high) = inside.split_once(" to ").unwrap();
    low.parse().unwrap()..=high.parse().unwrap()
}

#[test]
fn odds_at_the_prompt_shuffles_the_piles_afresh_and_keeps_the_hands() {
    let folder = project();
    let odds = |lines: &str| typed(&folder, lines).exits(0);
    let die = odds("odds turn p1.counter(\"gold\") >= 5").prints("in 4,000 games");
    assert!(interval(&die).contains(&33.3), "{}", die.stdout);
    folder.write(
        "factions/b.toml",
        "extends = 'a'\ncards.dice.actions = ['reinforce 1']\ncards.other = { initiative = 2 }",
    );
    let ogre =
        odds("new b b --empty\nset p1.hand dice\nodds p1.army[0].id == \"ogre\" --games 1000");
    assert!(interval(&ogre).contains(&25.0), "{}", ogre.stdout);
    let deck = "new b b --empty\nset p1.hand dice\nset p1.deck dice other dice dice\n\
        odds round p1.hand[-1].id == \"other\" --games 1000";
    assert!(interval(&odds(deck)).contains(&75.0));
}

#[test]
fn the_odds_command_gives_each_value_whatever_the_threads() {
    let folder = project();
    let run = |more: &[&str]| folder.run(&[&["odds"], more, &["a", "a"]].concat()).exits(0);
    let sum = "p1.counter(\"gold\") + p2.counter(\"gold\")";
    let json = run(&[sum, "--format", "json", "--threads", "1"]).json();
    assert_eq!(json, run(&[sum, "--format", "json", "--threads", "3"]).json());
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!((number(&json["mean_ci"][0])..number(&json["mean_ci"][1])).contains(&7.0), "{json}");
    for (row, ways) in
        json["values"].as_array().unwrap().iter().zip([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
    {
        assert!((number(&row["games"]) / 4000.0 - f64::from(ways) / 36.0).abs() < 0.02, "{row}");
    }
    run(&[sum]).prints("mean 7.0").prints("%  ##############################\n");
    run(&["p1.hand.len() == 1", "--games", "9"]).prints("0.0% (0.0 to");
    run(&["p1.hand.len() == 1", "--games", "9", "--ever"]).prints("100.0% (");
    folder.run(&["odds", "p3.tokens", "a", "a"]).exits(2).complains("cannot use `p3.tokens`");
}

#[test]
fn a_real_game_refuses_both() {
    let run = kharnage(project().path(), &["play", "a", "a"], "solve 1\nodds true\nquit\n");
    let said = run.stdout + &run.stderr;
    assert!(
        ["solve", "odds"].iter().all(|it| said.contains(&format!("`{it}` is not allowed"))),
        "{said}"
    );
}
