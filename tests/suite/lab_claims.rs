//! The lab claims no more than its games show.

use std::fs;

use crate::lab::{json, number, run, with_id};
use crate::support::{Folder, repository};

/// Factions that play one short round with no fight, so that only their scripts score.
fn idle(factions: &[(&str, &str)], scripts: &[(&str, &str)]) -> Folder {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "format = 1\n[rules]\nrounds = 1\n");
    for (id, abilities) in factions {
        let faction = format!(
            "abilities = [{abilities}]\n\
             units.pike = {{ count = 2, line = 1, defence = 1 }}\n\
             cards.muster = {{ initiative = 0, actions = ['reinforce 1'] }}\n\
             cards.wait = {{ initiative = 1, actions = ['reinforce 1'] }}\n"
        );
        folder.write(format!("factions/{id}.toml"), faction);
    }
    for (id, text) in scripts {
        folder.write(format!("scripts/{id}.rhai"), text);
    }
    folder
}

const LUCK: (&str, &str) = (
    "luck",
    "const skip = 0;\nfn on_round_start(me) {\n    for n in 0..skip { roll(6); }\n    \
     me.add_domination(roll(100));\n}",
);

fn six_lucky() -> Folder {
    idle(&["a", "b", "c", "d", "e", "f"].map(|id| (id, "'luck'")), &[LUCK])
}

#[test]
fn where_only_the_seat_matters_each_faction_wins_exactly_its_share() {
    let first = "fn score(me, value) { if me == game.players[0] { value + 99 } else { value } }";
    let folder = idle(&[("a", "'first'")], &[("first", first)]);
    for players in 2..=6 {
        let line = format!("sim {}--bot random --games {}", "a ".repeat(players), players * 7);
        let report = json(&folder, &line);
        assert_eq!(report["seats"][0]["win_rate"], 1.0);
        for row in report["factions"].as_array().unwrap() {
            assert!((number(&row["win_rate"]) - 1.0 / players as f64).abs() < 1e-9, "{line}");
        }
    }
}

/// In how many of 40 seeds the command's output has `claim`.
fn alarms(folder: &Folder, line: &str, claim: impl Fn(&str) -> bool) -> usize {
    let output = |seed| run(folder, &format!("{line} --bot random --threads 1 --seed {seed}"));
    (0..40).filter(|seed| claim(&output(*seed).exits(0).stdout)).count()
}

#[test]
fn a_change_that_only_moves_the_dice_is_seldom_called_real() {
    let line = "compare a b c d e f --games 120 --vary a.abilities=luck\t1,luck\t2";
    let alarms = alarms(&six_lucky(), line, |out| out.contains("\nA real difference"));
    // One run in 20 would be 2.
    assert!(alarms <= 5, "{alarms} of 40");
}

#[test]
fn equal_factions_and_idle_cards_are_seldom_singled_out() {
    let folder = six_lucky();
    let cards = (0..6)
        .map(|n| format!("cards.c{n} = {{ initiative = {}, actions = ['assault'] }}\n", n + 2));
    folder.write(
        "factions/a.toml",
        folder.read("factions/a.toml") + cards.collect::<String>().as_str(),
    );
    let line = "sim a a a a a a --games 120 --html r.html";
    let marked = alarms(&folder, line, |out| {
        let page = folder.read("r.html");
        out.contains("wins more")
            || out.contains("wins less")
            || !page.contains("No faction is clearly")
            || !page.contains("No matchup is clearly")
    });
    // Three tables, each wrong once in 20.
    assert!(marked <= 11, "{marked} of 40");
}

#[test]
fn a_changed_score_is_a_difference_whoever_has_it() {
    let bonus = ("bonus", "const amount = 1;\nfn score(me, value) { value + amount }");
    let folder = idle(&[("strong", "'bonus 9'"), ("weak", "")], &[bonus]);
    for factions in ["strong weak", "weak strong", "strong", "--matrix"] {
        let line =
            format!("compare {factions} --vary weak.abilities=bonus --bot random --games 100");
        let said =
            run(&folder, &line).exits(0).prints("No winner changed, but the score did for weak.");
        assert!(!said.stdout.contains("No difference"), "{}", said.stdout);
    }
}

#[test]
fn an_abilitys_rate_is_over_the_games_of_its_factions() {
    let once = "fn on_round_start(me) { me.add_domination(1); }";
    let lend = r#"fn on_round_start(me) { me.army[0].attach("lent", "game"); }"#;
    let lent = "fn on_round_end(me) { me.owner.add_domination(1); }";
    let scripts = [("own", once), ("common", once), ("lend", lend), ("lent", lent)];
    let factions = [("a", "'own', 'common'"), ("b", "'common'"), ("c", "'lend'"), ("d", "")];
    let folder = idle(&factions, &scripts);
    let line = "sim --matrix --games 2 --bot random";
    let report = json(&folder, line);
    for (id, games, per_game) in [("own", 6, 1.0), ("common", 10, 1.2), ("lent", 6, 1.0)] {
        let row = with_id(&report["abilities"], id);
        assert_eq!(row["games_held"], games, "{row}");
        assert_eq!((number(&row["per_game"]), number(&row["rate"])), (per_game, 1.0), "{row}");
    }
    run(&folder, line).prints("own          6    1.00    100.0%");
}

#[test]
fn what_a_hired_unit_does_for_others_is_not_in_its_factions_rate() {
    let hire = r#"fn on_round_start(me) { me.summon("a.pike"); }"#;
    let toil = "fn on_round_end(me) { me.owner.add_domination(1); }";
    let folder = idle(&[("a", ""), ("b", "'hire'"), ("c", "")], &[("hire", hire), ("toil", toil)]);
    let report = json(&folder, "sim --matrix --games 2 --set a.pike.abilities=toil");
    let row = with_id(&report["abilities"], "toil");
    assert!(row["games"] == 6 && row["games_held"] == 4 && row["rate"] == 1.0, "{row}");
}

#[test]
fn the_page_names_lopsided_matchups_although_the_win_rates_are_even() {
    let beats = "const prey = \"\";\nfn score(me, value) {\n    \
        if game.players.some(|it| it.faction == prey) { value + 9 } else { value }\n}";
    let factions =
        [("rock", "'beats blade'"), ("paper", "'beats rock'"), ("blade", "'beats paper'")];
    let folder = idle(&factions, &[("beats", beats)]);
    run(&folder, "sim --matrix --games 20 --html r.html").exits(0);
    let page = folder.read("r.html");
    assert!(page.contains("No faction is clearly above or below"));
    assert!(page.contains(
        "Lopsided matchups: blade over paper (100.0%), paper over rock (100.0%) and \
         rock over blade (100.0%)."
    ));
    run(&folder, "sim --matrix --games 4 --html r.html").exits(0);
    assert!(folder.read("r.html").contains("No matchup is clearly lopsided."));
}

#[test]
fn shards_of_format_1_merge_as_they_did_and_say_what_is_out_of_date() {
    let folder = Folder::empty();
    for (run_of, caveat) in [("table", "some seats more often"), ("matrix", "over all games")] {
        let shards = repository().join("tests/released/b815e26/shards").join(run_of);
        for name in ["1.json", "2.json"] {
            folder.write(name, fs::read(shards.join(name)).unwrap());
        }
        run(&folder, "merge 1.json 2.json --html r.html").exits(0).complains(caveat);
        assert!(folder.read("r.html").contains(caveat));
        let mut now = json(&folder, "merge 1.json 2.json");
        for row in now["abilities"].as_array_mut().unwrap() {
            row.as_object_mut().unwrap().retain(|key, _| key != "games_held" && key != "rate");
        }
        let was = fs::read(shards.join("merged.json")).unwrap();
        assert_eq!(now, serde_json::from_slice::<serde_json::Value>(&was).unwrap());
    }
}
