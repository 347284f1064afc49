//! Why a faction wins, and whether its games are close, on games that always go the same way.

use serde_json::json;

use crate::lab::{json, run, with_id};
use crate::support::Folder;

/// Each round the hunters go first, and kill one of the prey's sheep with 1 point of 4.
fn hunt() -> Folder {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "[rules]\nrounds = 4\ndomination = [3, 1]\ntoken_value = 0");
    folder.write(
        "factions/hunters.toml",
        "abilities = ['purse']\n[units]\nwolf = { line = 1, defence = 9, icons.assault = 3 }\n\
         cub = { line = 1, defence = 9, icons.assault = 1 }\n\
         [cards]\nmuster = { initiative = 0, actions = ['reinforce 2'] }\n\
         hunt = { count = 4, initiative = 1, actions = ['assault'] }",
    );
    folder.write(
        "factions/prey.toml",
        "units.sheep = { count = 9, line = 1, defence = 1 }\n\
         [cards]\nmuster = { initiative = 0, actions = ['reinforce 1'] }\n\
         graze = { count = 4, initiative = 2, actions = ['reinforce 1'] }",
    );
    folder.write(
        "scripts/purse.rhai",
        "fn on_turn_start(me) { me.add_counter(\"gold\", 2);\n\
           me.choose(`Song ${game.round}?`, [\"<b>\", \"low\"]); }\n\
         fn can_use(me) { game.round == 4 }\nfn power(me) { me.add_domination(1); }",
    );
    folder
}

#[test]
fn a_matchup_tells_who_kills_dies_and_goes_first_and_what_is_left() {
    let report = json(&hunt(), "sim hunters prey --games 20");
    let [hunters, prey] = [0, 1].map(|at| &report["matchups"][at]["why"]);
    let units = json!([{"id": "wolf", "kills": 3.0, "deaths": 0.0}, {"id": "cub", "kills": 1.0, "deaths": 0.0}]);
    let wanted = json!({
        "games": 20, "goes_first": 1.0, "unspent_points": 12.0, "units": units, "other_kills": 0.0,
        "counters": {"gold": 8.0},
    });
    assert_eq!(hunters, &wanted);
    assert_eq!(
        (&with_id(&prey["units"], "sheep")["deaths"], &prey["goes_first"]),
        (&json!(4.0), &json!(0.0))
    );
    let wanted = json!({
        "games": 20, "mean_margin": 9.0, "draws": 0.0, "comebacks": 0.0, "settled_before_last_round": 1.0,
    });
    assert_eq!(report["pace"], wanted);
}

#[test]
fn a_late_score_is_a_comeback_and_settles_nothing_early() {
    let folder = hunt();
    folder.write("scripts/late.rhai", "fn on_game_end(me) { me.add_domination(10); }");
    let pace = &json(&folder, "sim hunters prey --games 4 --set prey.abilities=late")["pace"];
    assert_eq!(
        [&pace["mean_margin"], &pace["comebacks"], &pace["settled_before_last_round"]],
        [1.0, 1.0, 0.0]
    );
}

#[test]
fn it_says_which_choices_the_bot_makes_by_chance() {
    let folder = hunt();
    let report = json(&folder, "sim hunters prey --games 50");
    let [power, song] = [0, 1].map(|at| &report["choices"][at]);
    assert_eq!(
        power["options"],
        json!([{"option": "use", "offered": 50, "taken": 50, "rate": 1.0}])
    );
    assert!(power["question"].is_null() && power["better_bot"].is_null(), "{power}");
    assert_eq!([&song["question"], &song["better_bot"]], ["Song N?", "search"]);
    assert!(song["asked"] == 200 && song["options"][1]["taken"].as_u64().unwrap() > 70, "{song}");

    let text = run(&folder, "sim hunters prey --games 50 --html a.html").exits(0).stdout;
    let start = text.split("\n\n").nth(1).unwrap().replace('\n', " ");
    for finding in
        ["hunters (100.0%)", "the options of purse", "--bot search", "known before the last round"]
    {
        assert!(start.contains(finding), "{start}");
    }
    assert!(
        folder.read("a.html").contains("&lt;b&gt; ") && folder.read("a.html").contains("8.0 gold")
    );
    let searched = run(&folder, "sim hunters prey --games 12 --bot search:4 --why").exits(0);
    assert!(!searched.prints("Song N?").stdout.contains("cannot tell"));
}

#[test]
fn a_long_run_watches_its_first_games_whatever_the_threads() {
    let (folder, sim) = (hunt(), "sim hunters prey --games 2100 --bot random --set rules.rounds=1");
    let report = json(&folder, &format!("{sim} --threads 1"));
    assert_eq!([&report["games"], &report["pace"]["games"]], [2100, 2000]);
    assert_eq!(json(&folder, &format!("{sim} --threads 3")), report);
}
