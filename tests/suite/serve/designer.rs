//! The designer's seat: commands, the timeline, and files that are saved meanwhile.

use serde_json::{Value, json};

use super::browser::{Link, Server};
use super::{command, each, serve};
use crate::support::Folder;

fn run(link: &Link, line: &str) -> String {
    let reply = link.post("command", json!({ "line": line })).json();
    assert_eq!(reply["isFault"], false, "{reply}");
    reply["text"].as_str().unwrap().to_owned()
}

fn table(link: &Link) -> Value {
    link.get("state?view=table").json()["state"]["table"].take()
}

/// Saves a file, and waits for the designer's state to have a notice with those words.
fn saved(folder: &Folder, link: &Link, (path, text): (&str, &str), words: &str) -> Value {
    folder.write(path, text);
    let has_words =
        |state: &Value| state["notice"]["text"].as_str().is_some_and(|it| it.contains(words));
    link.state_where(has_words, |_| {})["notice"].take()
}

#[test]
fn a_click_is_a_command_that_is_obeyed_once_and_outlives_the_server() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = &server.designer.clone();
    let lines = [
        "new levy levy --seed 1 --empty",
        "set p2.army spear*3 archer",
        "do p1 assault 3",
        "target p2",
    ];
    lines.iter().for_each(|line| drop(run(link, line)));
    let before = table(link);
    let army = &before["frame"]["sides"][1]["army"];
    assert_eq!(
        army[1]["card"]["refusal"],
        "it is in line 2, and spear still stands in line 1 (rule 19)"
    );
    let offer =
        &before["frame"]["question"]["offers"][army[0]["card"]["offer"].as_u64().unwrap() as usize];
    let click = || {
        link.post("command", json!({ "line": offer["line"], "ticket": before["ticket"] })).status
    };
    assert_eq!([click(), click()], [200, 409]);
    assert_eq!(link.get("game.scenario").body(), lines.join("\n") + "\nkill spear\n");
    assert_eq!(
        link.post("complete", json!({ "line": "kill s" })).json()["words"],
        json!(["spear"])
    );

    let before = table(link);
    drop(server);
    let _server = Server::start(&mut command(&folder, &[]));
    assert_eq!(table(link), before);
    run(link, "pin spears");
    folder.run(&["test"]).exits(0).prints("1 passed");
}

#[test]
fn the_timeline_has_a_step_for_each_answer_of_a_bot() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = &server.designer;
    run(link, "new levy levy --seed 1");
    run(link, "auto game");
    let (end, whole) = (table(link), link.get("game.scenario").body().to_owned());
    let last = whole.lines().count() - 1;
    assert_eq!(end["timeline"]["at"], last);
    for step in [5, 0, 7, 6, last + 9] {
        link.post("seek", json!({ "step": step }));
        assert!(link.get("game.scenario").body().lines().eq(whole.lines().take(step + 1)));
        assert_eq!(table(link)["timeline"]["steps"], end["timeline"]["steps"]);
    }
}

#[test]
fn a_saved_file_reloads_the_game_and_a_broken_one_leaves_it_going() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = &server.designer;
    run(link, "new levy levy --empty");
    run(link, "set p1.army wall");
    let wall = || table(link)["frame"]["sides"][0]["army"][0].take();
    let (first, path) = (wall(), "factions/levy.toml");
    let stronger = folder.read(path).replacen("defence = 3", "defence = 7", 1);
    assert_eq!(saved(&folder, link, (path, &stronger), "the board differs")["isFault"], false);
    let second = wall();
    assert!(second["defence"]["now"] == 7 && second["card"]["face"] != first["card"]["face"]);

    let broken = stronger.replacen("defence = 7", "defence = ", 1);
    assert_eq!(saved(&folder, link, (path, &broken), "factions/levy.toml:13")["isFault"], true);
    assert_eq!(wall(), second);
    run(link, "auto round");
    assert_eq!(
        saved(&folder, link, (path, &stronger), "Read factions/levy.toml")["isFault"],
        false
    );
}

#[test]
fn the_gallery_follows_an_edit_to_the_art() {
    let folder = Folder::mechanics();
    let art = |colour: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><rect width='9' height='9' fill='{colour}'/></svg>"
        )
    };
    folder
        .write("art/a.svg", art("red"))
        .write("factions/arty.toml", "extends = 'levy'\nart = 'art/a.svg'");
    let server = serve(&folder);
    let face = || {
        let gallery = server.designer.get("gallery").json();
        each(&gallery["factions"]).find(|it| it["id"] == "arty").unwrap()["face"].clone()
    };
    let first = face();
    saved(&folder, &server.designer, ("art/a.svg", &art("green")), "art/a.svg");
    assert_ne!(face(), first);
}
