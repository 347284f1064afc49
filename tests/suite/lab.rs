//! `sim`, `merge`, `compare`, `find` and `fuzz`, and the bots through them.

#[path = "../../benches/baseline/mod.rs"]
mod baseline;

use serde_json::Value;

use crate::support::{Folder, Run};

pub fn run(folder: &Folder, line: &str) -> Run {
    folder.run(&line.split(' ').collect::<Vec<_>>())
}

pub fn json(folder: &Folder, line: &str) -> Value {
    run(folder, &format!("{line} --format json")).exits(0).json()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn with_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|row| row["id"] == id).unwrap()
}

/// A project in which red's mages have the ability `trick`.
fn with_trick(script: &str) -> Folder {
    let folder = Folder::project();
    let red = folder.read("factions/red.toml");
    let red = red.replace("[units.mage]", "[units.mage]\nabilities = ['trick']");
    folder.write("factions/red.toml", red).write("scripts/trick.rhai", script);
    folder
}

const LATE_FAULT: &str = "fn on_deploy(me) {\n    me.owner.add_tokens(1 / (4 - game.round));\n}";

#[test]
fn sim_agrees_with_the_game_hard_coded() {
    const GAMES: f64 = 4_800.0;
    let line = format!("sim {} --bot random --games {GAMES}", baseline::names().join(" "));
    let report = json(&Folder::project(), &line);
    assert_eq!(number(&report["games"]), GAMES);
    // With a bound on the standard deviation of each in one game.
    let keys = [("win_rate", 0.5), ("mean_score", 5.0), ("mean_kills", 6.0), ("mean_tokens", 1.6)];
    for (at, expected) in baseline::simulate(24_000, 1).into_iter().enumerate() {
        let row = &report["factions"][at];
        assert_eq!(row["id"], baseline::names()[at]);
        for ((key, deviation), expected) in keys.into_iter().zip(expected) {
            let error = (number(&row[key]) - expected).abs();
            assert!(error < 3.5 * deviation / GAMES.sqrt(), "{key}: {} for {expected}", row[key]);
        }
    }
}

#[test]
fn each_bot_beats_the_one_below_it() {
    let folder = Folder::project();
    let rate = |bots: &str| json(&folder, &format!("sim red red {bots}"))["factions"][0].clone();
    assert!(number(&rate("--bot greedy,random --games 800")["win_rate"]) >= 0.65);
    assert!(number(&rate("--bot search:30,random --games 60")["win_rate_ci"][0]) > 0.55);
}

#[test]
fn a_bot_is_blind_to_the_order_of_piles_and_to_a_rivals_hand_and_pick() {
    let folder = Folder::project();
    let answers = |reserve: &str, hand: &str, deck: &str| {
        let pick = hand.split(' ').next().unwrap();
        let game = format!(
            "new red red --seed 4\nset p1.reserve {reserve}\nset p2.reserve {reserve}\n\
             set p1.hand {hand}\nset p1.deck {deck}\nplay {pick}\nhint\n"
        );
        let output = folder.play(&game).exits(0).stdout;
        output.split_once("> hint").unwrap().1.to_owned()
    };
    let one = answers("guard*4 bow*9", "raid volley levy", "rally advance barrage");
    assert!(one.contains("%  play "), "{one}");
    assert_eq!(one, answers("bow*9 guard*4", "rally barrage raid", "levy volley advance"));
}

#[test]
fn one_saved_game_is_the_game_that_was_counted() {
    let folder = Folder::project();
    let line = "sim red blue green --seed 3 --set rules.rounds=3";
    let report = json(&folder, &format!("{line} --games 4"));
    let games =
        [0, 1, 2, 3].map(|k| json(&folder, &format!("{line} --game {k} --save g.scenario")));
    let seated = games[3]["players"].as_array().unwrap().iter().map(|player| &player["faction"]);
    assert_eq!(seated.collect::<Vec<_>>(), ["red", "green", "blue"]);
    let players = games.iter().flat_map(|game| game["players"].as_array().unwrap());
    let red = players.filter(|player| player["faction"] == "red").map(|p| number(&p["score"]));
    assert_eq!(red.sum::<f64>() / 4.0, number(&report["factions"][0]["mean_score"]));
    run(&folder, "run g.scenario").exits(0).prints("expect game.over");
}

#[test]
fn cards_and_abilities_are_counted_and_an_idle_one_is_named() {
    let folder = with_trick("fn on_deploy(me) { me.owner.add_tokens(50); }");
    let line = "sim red blue --bot random --games 200 --set blue.wall.abilities=[mercy]";
    folder.write("scripts/replacements/mercy.rhai", "fn defence(me, value) { value }");
    let report = json(&folder, line);
    let cards = &report["factions"][0]["cards"];
    let played = cards.as_array().unwrap().iter().filter(|card| card["kind"] == "card");
    assert_eq!(played.map(|card| number(&card["times"])).sum::<f64>(), 200.0 * 4.0);
    let mage = with_id(cards, "mage");
    assert_eq!(number(&mage["with"]["games"]) + number(&mage["without"]["games"]), 200.0);
    assert!(number(&mage["impact_ci"][0]) > 0.0, "{mage}");
    // A mage that is set up does not fire.
    let fired = number(&with_id(&report["abilities"], "trick")["fired"]);
    assert!(fired > 100.0 && fired < number(&mage["times"]), "{fired} of {mage}");
    assert_eq!(with_id(&report["abilities"], "mercy")["fired"], 0);
    run(&folder, line).prints("never fired").prints("correlation");
}

#[test]
fn threads_and_shards_do_not_change_a_report() {
    let folder = with_trick("fn on_deploy(me) { me.owner.add_tokens(roll(2)); }");
    let line = "sim red blue green --matrix --games 11 --seed 9";
    let whole = run(&folder, &format!("{line} --threads 1 --format json")).exits(0).stdout;
    assert_eq!(whole, run(&folder, &format!("{line} --threads 5 --format json")).stdout);
    let shard = |name: &str, rest: &str| {
        folder.write(name, run(&folder, &format!("{line} {rest}")).exits(0).stdout);
    };
    shard("1", "--shard 1/2");
    shard("2", "--shard 2/2");
    assert_eq!(whole, run(&folder, "merge 2 1 --format json").exits(0).stdout);
    let no_page = run(&folder, "merge 2 1 --format json --html page.html --lang 12");
    assert_eq!(whole, no_page.exits(2).stdout);

    // As PowerShell's `>` writes it.
    let text = format!("\u{feff}{}", folder.read("2").replace('\n', "\r\n"));
    folder.write("wide", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(run(&folder, line).stdout, run(&folder, "merge 1 wide").exits(0).stdout);

    shard("third", "--shard 2/3");
    shard("set", "--shard 2/2 --set red.bow.count=1");
    folder.write("whole", &whole).write("cut", &folder.read("2")[..900]);
    folder.write("newer", folder.read("2").replace("\"format\": 2", "\"format\": 3"));
    folder.write("older", folder.read("2").replace("\"format\": 2", "\"format\": 1"));
    folder.write("factions/blue.toml", folder.read("factions/blue.toml").replace("= 9", "= 8"));
    shard("edited", "--shard 2/2");
    for (files, complaint) in [
        ("1", "shard 2/2 is missing"),
        ("1 2 wide", "shard 2/2 is repeated: 2 and wide"),
        ("1 third", "one is of 2 shards, and the other of 3"),
        ("1 set", "red.bow.count=1"),
        ("1 edited", "other content"),
        ("1 whole", "whole is not a shard"),
        ("1 cut", "cut is empty or cut short"),
        ("1 newer", "format 3"),
        ("1 older", "one is of format 2, and the other of format 1"),
    ] {
        run(&folder, &format!("merge {files}")).exits(2).complains(complaint);
    }
}

#[test]
fn a_fault_stops_the_run_and_is_saved_once_whatever_the_threads() {
    let folder = with_trick(LATE_FAULT);
    for threads in [1, 4] {
        let stopped = run(&folder, &format!("sim red blue --threads {threads}")).exits(1);
        assert_eq!(stopped.complains("scripts/trick.rhai:2").stdout, "");
    }
    assert!(!folder.has("scenarios/faults/trick-2.scenario"));
    run(&folder, "run scenarios/faults/trick.scenario").exits(1).complains("trick.rhai:2");
    run(&folder, "sim blue green --games 2").exits(0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_games_so_far() {
    use rexpect::process::Signal;
    let folder = Folder::project();
    let mut command = std::process::Command::new(crate::support::BINARY);
    command.args("sim red blue --bot random --games 1000000000 --brief".split(' '));
    command.current_dir(folder.path()).env("TERM", "xterm");
    let mut session = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
    session.exp_regex("[1-9][0-9,]*/1,000,000,000 games").unwrap();
    session.process_mut().signal(Signal::SIGINT).unwrap();
    session.exp_regex("[1-9][0-9,]* of 1,000,000,000 games, random bots").unwrap();
    session.exp_string("Kharnages").unwrap();
}

#[test]
fn bad_requests_are_explained() {
    let folder = Folder::project();
    for (line, complaint) in [
        ("sim red", "2 to 6 factions, not 1"),
        ("sim red bleu", "did you mean `blue`?"),
        ("sim red blue --games 0", "from 1 to"),
        ("sim red blue green --bot random,greedy", "2 bots for 3 factions"),
        ("sim red blue --shard 0/2", "I from 1 to N"),
        ("compare red blue --vary red.gaurd.defence=1", "did you mean `guard`?"),
        ("compare red blue --against nowhere", "no such folder"),
        ("find p1.tokns>1 red blue", "tokens"),
        ("find p1.tokens red blue", "expected `true` or `false`"),
    ] {
        run(&folder, line).exits(2).complains(complaint);
    }
}

#[test]
fn compare_finds_nothing_in_no_change_and_a_real_change_real() {
    let folder = Folder::project();
    let line = "compare red blue --games 200 --vary red.spear.defence=1,3";
    let report = json(&folder, line);
    let [same, tougher] = [0, 1].map(|at| &report["variants"][at]["factions"][0]);
    assert_eq!((&same["difference"], &same["verdict"]), (&0.0.into(), &"identical".into()));
    assert_eq!(same["difference_ci"], serde_json::json!([0.0, 0.0]));
    assert_eq!(tougher["verdict"], "real");
    let alone = json(&folder, "sim red blue --games 200 --set red.spear.defence=3");
    assert_eq!(tougher["win_rate"], alone["factions"][0]["win_rate"]);
    run(&folder, line).prints("No difference").prints("A real difference: the win rate is up");
}

#[test]
fn compare_takes_its_baseline_from_a_folder_or_a_revision() {
    let (folder, before) = (Folder::project(), Folder::project());
    for line in ["init -q", "add .", "-c user.name=a -c user.email=a@a.invalid commit -qm First"] {
        let mut git = std::process::Command::new("git");
        assert!(git.args(line.split(' ')).current_dir(folder.path()).status().unwrap().success());
    }
    folder.write(
        "factions/red.toml",
        folder.read("factions/red.toml").replace("ence = 1", "ence = 4"),
    );
    let against = |other: &str| {
        let line = "compare red blue --bot random --games 100 --format json --against";
        let args: Vec<&str> = line.split(' ').chain([other]).collect();
        folder.run(&args).exits(0).json()["variants"].clone()
    };
    let variants = against("HEAD");
    assert!(number(&variants[0]["factions"][0]["difference_ci"][0]) > 0.0);
    assert_eq!(variants, against(before.path().to_str().unwrap()));
}

#[test]
fn find_saves_the_first_game_in_which_it_holds() {
    let folder = Folder::project();
    let find = "find p1.tokens>=4&&!game.over red blue --bot random --threads";
    let found = json(&folder, &format!("{find} 1"));
    assert_eq!(found, json(&folder, &format!("{find} 3")));
    let scenario = folder.read("found.scenario");
    assert!(scenario.contains("new red blue --seed"), "{scenario}");
    run(&folder, "run found.scenario").exits(0).prints("expect p1.tokens>=4");
    run(&folder, "find game.round==2 red blue").exits(0).prints("found-2.scenario");
    assert_eq!(folder.read("found.scenario"), scenario);
    run(&folder, "find p1.tokens>99 red blue --games 3").exits(1).complains("in 3 games");
}

#[test]
fn fuzz_finds_nothing_wrong_with_the_starter_set() {
    let report = json(&Folder::empty(), "fuzz --games 16");
    assert!(report["games"] == 16 && number(&report["answers"]) > 500.0, "{report}");
}

#[test]
fn the_starter_set_plays_the_same_games_compiled_and_in_rhai() {
    let plain = json(&Folder::empty(), "fuzz --games 6");
    assert_eq!(json(&Folder::empty(), "fuzz --games 6 --against-rhai"), plain);
}

#[test]
fn fuzz_shrinks_a_fault_to_a_few_lines() {
    let folder = with_trick(LATE_FAULT);
    run(&folder, "fuzz red blue green --save f.scenario").exits(1).complains("trick.rhai:2");
    let scenario = folder.read("f.scenario");
    let commands: Vec<&str> = scenario.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(commands.len() == 3 && commands[1] == "set round 4", "{scenario}");
    run(&folder, "run f.scenario").exits(1).complains("trick.rhai:2");
}

#[test]
fn a_page_keeps_names_as_text_and_gives_its_command() {
    let folder = Folder::project();
    let names = "--set red.name=<script>x</script> --set red.bow.name=<img>&";
    for verb in ["sim red blue", "compare red blue --vary red.bow.count=2"] {
        run(&folder, &format!("{verb} --games 10 --html r.html {names}")).exits(0);
        let page = folder.read("r.html");
        assert!(!page.contains("<script") && !page.contains("<img"));
        assert!(page.contains("<bdi>&lt;img&gt;&amp;</bdi>"));
        assert!(
            page.contains(&format!("kharnage {verb} --games 10 --seed 0 --bot greedy --set '"))
        );
    }
}
