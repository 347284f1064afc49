//! A playtest from its links to its scenario: picks, double answers, crashes, bots and faults.

use serde_json::{Value, json};

use super::browser::{Link, Server};
use super::{command, each, manage, now, order, play_until, serve};
use crate::support::{Folder, files_under};

fn is_kill(state: &Value) -> bool {
    state["frame"]["question"]["kind"] == "kill"
}

#[test]
fn people_pick_in_any_order_and_each_pick_stays_secret_until_all_are_made() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let links = server.playtest(order(&["levy", "levy", "levy"], 1));
    let first: Vec<Value> = links.iter().map(now).collect();
    let picked = |seat: usize| &first[seat]["frame"]["question"]["offers"][1]["face"];
    assert_eq!([2, 1].map(|seat| links[seat].answer(&first[seat], 1)), [204, 204]);

    let (own, other) = (now(&links[2]), now(&links[0]));
    assert_eq!(&own["frame"]["sides"][2]["battle"]["face"], picked(2));
    assert!(own["ticket"].is_null() && other["ticket"] == first[0]["ticket"]);
    let back = other["frame"]["sides"][2]["battle"]["face"].as_str().unwrap();
    assert_eq!(other["faces"][back]["name"], "Hidden card (Battle)");
    let asked: Vec<_> = each(&other["frame"]["sides"]).map(|side| &side["isAsked"]).collect();
    assert_eq!(asked, [true, false, false]);

    links[0].answer(&first[0], 1);
    let log = now(&links[0])["log"].take();
    let reveals = each(&log).filter(|line| line["kind"] == "reveal").map(|line| &line["face"]);
    assert!(reveals.eq([0, 1, 2].map(picked)));
}

#[test]
fn an_answer_that_is_sent_many_times_at_once_is_taken_once() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = server.playtest(order(&["levy", "levy random"], 3)).remove(0);
    for is_it in [|state: &Value| state["frame"]["round"] == 1, is_kill] {
        let state = play_until(&link, is_it);
        assert_eq!(link.answer(&state, 99), 409);
        let mut statuses: Vec<u16> = std::thread::scope(|scope| {
            let tabs: Vec<_> = (0..4).map(|_| scope.spawn(|| link.answer(&state, 0))).collect();
            tabs.into_iter().map(|tab| tab.join().unwrap()).collect()
        });
        statuses.sort();
        assert_eq!(statuses, [204, 409, 409, 409]);
    }
    let comment = || link.post("comment", json!({ "number": 0, "text": "Once" })).status;
    assert_eq!([comment(), comment()], [204, 409]);
}

#[test]
fn after_a_kill_the_same_links_go_on_with_the_same_game_on_the_same_cards() {
    let folder = Folder::mechanics();
    let mut server = serve(&folder);
    let (designer, links) = (server.designer.clone(), server.playtest(order(&["levy", "levy"], 3)));
    let levy = folder.read("factions/levy.toml");
    folder.write("factions/levy.toml", levy.replace("reinforce 3", "reinforce 1"));
    // p2 picks first, so one restart finds a pick that the engine has not had yet.
    for _ in 0..6 {
        let asked =
            links.iter().rev().map(|it| (it, now(it))).find(|it| it.1["ticket"].is_string());
        let (link, state) = asked.unwrap();
        assert_eq!(link.answer(&state, 0), 204);
        let before: Vec<Value> = links.iter().map(now).collect();
        drop(server);
        server = Server::start(&mut command(&folder, &[]));
        assert_eq!(server.designer, designer);
        assert!(links.iter().map(now).eq(before));
        assert_eq!(link.answer(&state, 0), 409);
    }
}

#[test]
fn a_finished_game_is_a_scenario_with_its_seats_and_comments_and_no_key() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let mut seats = order(&["levy", "levy greedy"], 3);
    seats["seats"][0]["name"] = "Guest\nnew x y".into();
    let link = server.playtest(seats).remove(0);
    let say =
        |number: u8, text: &str| link.post("comment", json!({ "number": number, "text": text }));
    say(0, "Slow start.\r\nset p1.tokens 9");
    let end = play_until(&link, |_| false);
    say(1, "Walls are dull.");
    assert_eq!(say(2, &"x".repeat(2_001)).status, 413);

    let path = server.summary()["file"].as_str().unwrap().to_owned();
    let saved = folder.read(&path);
    let start = "# A playtest.\n# seat p1: person Guest new x y\n# seat p2: bot greedy\n\
        new levy levy --seed 3\n# p1 (Guest new x y) says: Slow start.";
    assert!(saved.starts_with(start) && saved.ends_with("says: Walls are dull.\n"), "{saved}");
    let score = &end["frame"]["sides"][0]["score"];
    folder.play(&format!("{saved}expect p1.score == {score}")).exits(0);
    folder.run(&["run", &path]).exits(0).prints("the game ends");
    folder.run(&["sim", "--playtests", "--games", "20"]).exits(0).prints("1 playtest");
    assert_eq!(files_under(&folder.path().join("playtests")).len(), 1);
    assert!(!saved.contains(&link.key));
}

#[test]
fn the_designer_hands_a_seat_to_a_bot_and_closes_a_playtest() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let links = server.playtest(order(&["levy", "levy"], 3));
    links[1].answer(&now(&links[1]), 0);
    let hand_over =
        |bot: &str| manage(&server, json!({ "action": "hand-over", "seat": "p2", "bot": bot }));
    assert!(hand_over("gredy")["text"].as_str().unwrap().contains("did you mean `greedy`"));
    hand_over("greedy");
    play_until(&links[0], |state| state["frame"]["round"] == 3);
    assert!(now(&links[1])["ticket"].is_null());

    let name = server.summary()["name"].as_str().unwrap().to_owned();
    manage(&server, json!({ "action": "close" }));
    assert_eq!(links[0].get("state").status, 404);
    let path = format!("playtests/{name}.unfinished");
    assert!(folder.read(&path).contains("# seat p2: bot greedy (took over in round 1)\n"));
    folder.run(&["run", &path]).exits(0).prints("round 3 starts");
}

#[test]
fn a_bot_that_thinks_for_long_keeps_nobody_waiting() {
    let folder = Folder::empty();
    let server = serve(&folder);
    let links = server.playtest(order(&["orcs search:1000000", "humans"], 1));
    assert_eq!(links[1].answer(&now(&links[1]), 0), 204);
    assert_eq!(now(&links[1])["frame"]["sides"][0]["isAsked"], true);
    manage(&server, json!({ "action": "hand-over", "seat": "p1", "bot": null }));
    assert_eq!(links[0].answer(&now(&links[0]), 0), 204);
    // And a bot that is given the seat next does not wait for the first.
    manage(&server, json!({ "action": "hand-over", "seat": "p1", "bot": "random" }));
    assert_eq!(play_until(&links[1], |state| state["frame"]["round"] == 2)["frame"]["round"], 2);
}

#[test]
fn a_fault_pauses_the_game_until_the_script_is_mended() {
    let folder = Folder::mechanics();
    folder.write("factions/odd.toml", "extends = 'levy'\nabilities = ['odd']");
    folder.write("scripts/odd.rhai", "fn on_round_end(me) { 1 / me.tokens; }");
    let mut server = serve(&folder);
    let link = server.playtest(order(&["odd", "levy random"], 3)).remove(0);
    assert_eq!(play_until(&link, |_| false)["isPaused"], true);
    drop(server);
    server = Server::start(&mut command(&folder, &[]));
    let told =
        server.designer.get("state?view=table").json()["state"]["troubles"][0]["text"].take();
    assert!(told.as_str().unwrap().starts_with("scripts/odd.rhai:1: "), "{told}");

    folder.write("scripts/odd.rhai", "fn on_round_end(me) {");
    assert_eq!(manage(&server, json!({ "action": "resume" }))["isFault"], true);
    assert_eq!(now(&link)["isPaused"], true);
    folder.write("scripts/odd.rhai", "fn on_round_end(me) { log(`mended`); }");
    assert_eq!(manage(&server, json!({ "action": "resume" }))["isFault"], false);
    assert_eq!(play_until(&link, |_| false)["frame"]["isOver"], true);
}

#[test]
fn an_answer_that_cannot_be_written_is_not_shown_and_a_damaged_game_is_named() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let links = server.playtest(order(&["levy", "levy"], 3));
    let kept = files_under(&folder.path().join(".home"));
    let game = kept.iter().find(|path| path.to_string_lossy().ends_with(".game.json")).unwrap();
    std::fs::remove_file(game).and_then(|()| std::fs::create_dir(game)).unwrap();
    assert_eq!(links[0].answer(&now(&links[0]), 0), 507);
    let other = now(&links[1]);
    assert!(other["isPaused"] == true && other["frame"]["sides"][0]["battle"].is_null());
    drop(server);

    std::fs::remove_dir(game).and_then(|()| std::fs::write(game, r#"{"format":2}"#)).unwrap();
    let said = std::fs::File::create(folder.path().join("said")).unwrap();
    let _server = Server::start(command(&folder, &[]).stderr(said));
    assert!(folder.read("said").contains("a later version of kharnage wrote it") && game.exists());
}

#[test]
fn a_finished_game_that_could_not_be_written_goes_on_too() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = server.playtest(order(&["levy", "levy greedy"], 3)).remove(0);
    play_until(&link, |_| false);
    assert!(server.summary()["file"].is_string());
    let kept = files_under(&folder.path().join(".home"));
    let game = kept.iter().find(|path| path.to_string_lossy().ends_with(".game.json")).unwrap();
    std::fs::remove_file(game).and_then(|()| std::fs::create_dir(game)).unwrap();
    assert_eq!(link.post("comment", json!({ "number": 0, "text": "Again!" })).status, 507);
    assert_eq!(now(&link)["isPaused"], true);
    std::fs::remove_dir(game).unwrap();
    manage(&server, json!({ "action": "resume" }));
    assert_eq!(now(&link)["isPaused"], false);
}

#[test]
fn a_playtest_that_was_kept_in_format_1_goes_on() {
    let folder = Folder::mechanics();
    let port = serve(&folder).designer.port;
    let kept = files_under(&folder.path().join(".home"));
    let memory = kept.iter().find(|path| path.ends_with("server.json")).unwrap();
    let [designer, ada, bot] = ["d", "a", "b"].map(|letter| letter.repeat(32));
    let game = json!({
        "format": 1, "started": 0, "pace": 0, "fault": null, "is_filed": false,
        "seats": [
            { "key": bot, "name": "", "bot": "greedy", "handed_over": null, "pick": null },
            { "key": ada, "name": "Guest", "bot": null, "handed_over": null, "pick": "play march" },
        ],
        "lines": ["new old old --seed 1"],
        "comments": [{ "seat": 1, "after": 1, "round": 1, "text": "Hello" }],
    });
    let faction = "[units.spear]\ncount = 9\nline = 1\ndefence = 1\n\
        [cards.muster]\ninitiative = 0\nactions = ['reinforce 1']\n\
        [cards.march]\ncount = 4\ninitiative = 1\nactions = ['reinforce 2']";
    let cards = json!({ "format": 1, "files": { "factions/old.toml": faction } });
    let server = json!({ "format": 1, "key": designer, "port": port });
    for (name, value) in [("x.game.json", game), ("x.cards.json", cards), ("server.json", server)] {
        folder.write(memory.with_file_name(name), value.to_string());
    }
    let server = serve(&folder);
    assert_eq!(server.designer.key, designer);
    let state = Link { port: server.designer.port, key: ada }.turn();
    assert!(state["frame"]["round"] == 2 && state["comments"] == json!(["Hello"]));
    assert_eq!(state["frame"]["sides"][1]["army"][0]["card"]["copies"], 3);
}
