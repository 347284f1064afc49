//! `sim --playtests`.

use serde_json::{Value, json as value};

use crate::lab::{json, number, run};
use crate::support::{Folder, kharnage};

const REPORT: &str = "sim --playtests --games 12 --bot random";

/// Game `number` of a run of `sim`, as `save` would write it.
fn game(folder: &Folder, factions: &str, number: usize) -> String {
    let text = run(folder, &format!("sim {factions} --bot random --game {number}")).exits(0).stdout;
    let is_move =
        |line: &&str| !line.is_empty() && !line.starts_with('#') && !line.contains("expect");
    text.lines().filter(is_move).flat_map(|line| [line, "\n"]).collect()
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn saved_games_give_the_figures_of_the_run_that_played_them() {
    let folder = Folder::mechanics();
    for at in 0..6 {
        folder.write(format!("playtests/{at}.scenario"), game(&folder, "reavers wardens", at));
    }
    let mut played = json(&folder, "sim reavers wardens --bot random --games 6");
    let mut people = json(&folder, REPORT)["tables"][0]["people"].take();
    assert_eq!(column(&people["factions"], "bot"), value!(["person", "person"]));
    assert!(!played["choices"].as_array().unwrap().is_empty());
    for report in [&mut played, &mut people] {
        report["command"].take();
        for (list, key) in [("factions", "bot"), ("choices", "tied"), ("choices", "better_bot")] {
            report[list].as_array_mut().unwrap().iter_mut().for_each(|row| drop(row[key].take()));
        }
    }
    assert_eq!(people, played);
}

#[test]
fn several_answers_on_a_line_and_a_file_from_windows_count_the_same() {
    let folder = Folder::project();
    let text = format!("# seat p2: bot search:9\n{}", game(&folder, "red blue", 0));
    let plain = json(folder.write("playtests/a.scenario", &text), REPORT);
    let mut joined = String::from("\u{feff}");
    for lines in
        text.lines().collect::<Vec<_>>().chunk_by(|a, b| a[..4] == *"kill" && b[..4] == *"kill")
    {
        joined += &(lines.join(" ").replace(" kill ", " ") + "\r\n");
    }
    assert!(joined.lines().count() < text.lines().count());
    assert_eq!(json(folder.write("playtests/a.scenario", joined), REPORT), plain);
}

#[test]
fn bots_play_the_seats_that_people_did_and_a_bots_seat_is_no_persons() {
    let folder = Folder::project();
    let seats = "# seat p1: person Ann\n# seat p2: bot greedy, from round 2\n";
    folder.write("playtests/a.scenario", seats.to_owned() + &game(&folder, "red blue", 0));
    folder.write("playtests/b.scenario", game(&folder, "red green", 0));
    folder.write("playtests/c.scenario", game(&folder, "red red", 0));
    folder.write("playtests/old/d.scenario", game(&folder, "red blue green", 0));
    let report = json(&folder, REPORT);
    assert_eq!(
        (&report["games"], column(&report["tables"], "players")),
        (&value!(4), value!([2, 3]))
    );
    let duels = &report["tables"][0];
    let [people, bots] = ["people", "bots"].map(|side| &duels[side]["factions"]);
    assert_eq!(column(people, "label"), value!(["blue", "green", "red (1)", "red (2)"]));
    assert_eq!(column(people, "bot"), value!(["greedy", "person", "person", "person"]));
    assert_eq!(column(people, "games"), value!([1, 1, 3, 1]));
    assert_eq!(column(bots, "games"), value!([4, 4, 12, 4]));
    assert_eq!(bots[2]["win_rate"], duels["bots"]["seats"][0]["win_rate"], "red is always p1");
    assert_eq!(column(&duels["differences"], "faction"), value!(["green", "red (1)", "red (2)"]));
    assert_eq!(duels["assumed_people"], value!(["playtests/b.scenario", "playtests/c.scenario"]));
    assert_eq!(json(&folder, &format!("{REPORT} --threads 1")), report);

    let with_blue = json(&folder, &format!("{REPORT} blue"));
    assert_eq!(
        column(&with_blue["left_out"], "kind"),
        value!(["other_factions", "other_factions"])
    );
    assert_eq!(json(&folder, &with_blue["command"].as_str().unwrap()[9..]), with_blue);
}

#[test]
fn a_game_saved_from_play_counts() {
    let folder = Folder::project();
    let moves = game(&folder, "red blue", 0);
    let (first, answers) = moves.split_once('\n').unwrap();
    let line =
        ["play", "red", "blue", "--humans", "2", "--seed", first.rsplit(' ').next().unwrap()];
    kharnage(folder.path(), &line, &format!("{answers}playtests/ours.scenario\n")).exits(0);
    run(&folder, REPORT).exits(0).prints("1 playtest of 2 players").prints("One file does not say");
}

#[test]
fn each_file_that_is_left_out_is_named_with_its_line_and_reason() {
    let folder = Folder::project();
    let good = game(&folder, "red blue", 0);
    let (new, moves) = good.split_once('\n').unwrap();
    let cases = [
        ("auto", format!("{new}\nauto game\n"), 2, "edited", "`auto game`"),
        ("bots", format!("# seat p1: bot\n# seat p2: bot random\n{good}"), 3, "no_person", "bots"),
        (
            "edit",
            format!("{new}\n\nset p1.tokens 9 # oops\n{moves}"),
            3,
            "edited",
            "set p1.tokens 9",
        ),
        ("empty", format!("{new} --empty\n"), 1, "edited", "--empty"),
        ("gone", good.replacen("blue", "mauve", 1), 1, "no_longer_replays", "mauve"),
        ("half", format!("# hello\n{new}\n\n"), 2, "unfinished", "p1 must answer in round 1"),
        ("notes", "# no game\n".to_owned(), 1, "unreadable", "holds no game"),
        ("renamed", format!("{new}\nplay <b>\n"), 2, "no_longer_replays", "<b>"),
        ("saves", format!("{new}\nsave side.scenario\n"), 2, "unfinished", "not finished"),
        ("set", format!("{new} --set rules.token_value=9\n{moves}"), 1, "edited", "token_value=9"),
        ("twice", good.clone(), 1, "repeated", "playtests/a.scenario"),
    ];
    for (name, text, ..) in &cases {
        folder.write(format!("playtests/{name}.scenario"), text);
    }
    let report = json(folder.write("playtests/a.scenario", &good), REPORT);
    let text = run(&folder, &format!("{REPORT} --brief --html page.html")).exits(0).stdout;
    let page = folder.read("page.html");
    assert_eq!((number(&report["games"]), report["left_out"].as_array().unwrap().len()), (1.0, 11));
    for (at, (name, _, line, kind, reason)) in cases.iter().enumerate() {
        let (found, place) = (&report["left_out"][at], format!("playtests/{name}.scenario:{line}"));
        assert_eq!((&found["line"], &found["kind"]), (&value!(line), &value!(kind)), "{found}");
        assert!(found["reason"].as_str().unwrap().contains(reason), "{found}");
        assert!(text.contains(&place) && page.contains(&place), "{place} in {text}");
    }
    assert!(page.contains("&lt;b&gt;") && !folder.has("playtests/side.scenario"));
    let under = json(&folder, &format!("{REPORT} --set rules.token_value=9"));
    assert!(
        under["left_out"].to_string().contains("set.scenario\",\"line\":1,\"kind\":\"repeated")
    );
}

#[test]
fn each_neutral_side_has_a_report_of_its_own() {
    let folder = Folder::project();
    folder.write("playtests/a.scenario", game(&folder, "red blue", 0));
    folder.write("playtests/b.scenario", game(&folder, "red blue --set neutral=green", 0));
    folder.write("playtests/c.scenario", game(&folder, "red blue --set neutral=", 1));
    let report = json(&folder, REPORT);
    assert_eq!(report["left_out"], value!([]));
    let tables = report["tables"].as_array().unwrap().iter();
    let kinds: Vec<_> =
        tables.map(|it| value!([it["files"], it["bots"]["neutral"]["id"]])).collect();
    let plain = value!([["playtests/a.scenario", "playtests/c.scenario"], null]);
    assert_eq!(kinds, [plain, value!([["playtests/b.scenario"], "green"])]);
}

#[test]
fn a_change_of_cards_names_the_games_that_it_breaks() {
    let folder = Folder::project();
    run(&folder, REPORT).exits(2).complains("no .scenario file");
    folder.write("playtests/a.scenario", game(&folder, "red blue", 0));
    run(&folder, &format!("{REPORT} --set rules.rounds=1"))
        .exits(1)
        .prints("it no longer replays")
        .complains("no playtest can be counted");
}

#[test]
fn a_difference_is_claimed_only_on_enough_games() {
    let folder = Folder::project();
    let mut wins = (0..).filter_map(|at| {
        let game = json(&folder, &format!("sim red blue --bot greedy,random --game {at}"));
        let blue = game["players"].as_array().unwrap().iter().find(|it| it["faction"] == "blue");
        (blue.unwrap()["won"] == false).then(|| game["scenario"].as_str().unwrap().to_owned())
    });
    let line = "sim --playtests --games 300 --bot random --brief";
    for at in 0..20 {
        folder.write(format!("playtests/{at}.scenario"), wins.next().unwrap());
        if at == 4 {
            run(&folder, line).prints("no clear difference").prints("as much as 43");
        }
    }
    run(&folder, line)
        .prints("With red, people win clearly more")
        .prints("blue, people win clearly less");
    run(&folder, &format!("{line} --html page.html --lang fr")).exits(0);
    assert!(folder.read("page.html").contains("les joueurs gagnent nettement plus souvent"));
}
