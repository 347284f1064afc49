//! `kharnage replay`.

use serde_json::Value;

use super::each;
use crate::support::Folder;

/// What the page of that name holds.
fn film(folder: &Folder, page: &str) -> Value {
    let page = folder.read(page);
    let json = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>");
    serde_json::from_str(json.unwrap().0).unwrap()
}

fn lines(film: &Value) -> Vec<&str> {
    each(&film["steps"]).map(|step| step["line"].as_str().unwrap()).collect()
}

#[test]
fn each_game_of_a_scenario_has_a_step_for_each_move_and_nothing_else_is_written() {
    let folder = Folder::mechanics();
    let scenario = "\u{feff}new levy levy --empty\r\ndefine imp defence=2\r\nset p2.army imp\r\n\
        set p1.tokens 4\r\nundo\r\nsave copy.scenario\r\npin kept\r\nnew levy levy --seed 4\r\nauto round\r\n";
    folder.write("two.scenario", scenario);
    folder.run(&["replay", "two.scenario", "--lang", "fr"]).exits(0).prints("Wrote two.html");
    let film = film(&folder, "two.html");
    let steps = lines(&film);
    let first = ["new levy levy --seed 0 --empty", "define imp defence=2", "set p2.army imp"];
    assert_eq!(steps[..4], [&first[..], &["new levy levy --seed 4"]].concat());
    assert!(steps[4].starts_with("play ") && steps[5].starts_with("play "));
    assert!(each(&film["log"]).any(|line| line["text"] == "la manche 2 commence"));
    assert!(
        film["faces"].as_object().unwrap().keys().eq(film["pictures"].as_object().unwrap().keys())
    );
    assert!(!folder.has("copy.scenario") && !folder.has("scenarios"));
}

#[test]
fn a_name_cannot_leave_the_pages_data() {
    let folder = Folder::mechanics();
    let name = "</script><script>alert(1)</script><!--";
    folder.write("factions/evil.toml", format!("extends = 'levy'\nname = '{name}'"));
    folder.write("game.scenario", format!("# seat p1: person {name}\nnew evil levy"));
    folder.run(&["replay", "game.scenario", "-o", "page.html"]).exits(0);
    assert_eq!(film(&folder, "page.html")["sitters"][0]["name"], name);
    assert!(!folder.read("page.html").contains("<script>alert"));
}

#[test]
fn a_scenario_that_fails_is_shown_up_to_its_line_and_one_with_no_game_is_refused() {
    let folder = Folder::mechanics();
    folder.write(
        "a.scenario",
        "new levy levy\nauto\nnew levy levy --seed 2\nexpect p1.tokens == 5\nauto",
    );
    folder.run(&["replay", "a.scenario"]).exits(1).complains("ends early, at a.scenario:4");
    let film = film(&folder, "a.html");
    assert!(
        lines(&film).len() == 3 && film["stop"].as_str().unwrap().starts_with("a.scenario:4: ")
    );
    folder.write("b.scenario", "# Nothing yet.");
    folder.run(&["replay", "b.scenario"]).exits(2).complains("b.scenario holds no game");
    folder.run(&["replay", "c.scenario"]).exits(2).complains("no such file");
    folder.run(&["replay", "a.scenario", "-o", "kharnage.toml"]).exits(2).complains("source");
    assert!(!folder.has("b.html"));
}
