//! What is hidden never reaches a seat's browser.

use std::collections::BTreeMap;

use serde_json::Value;

use super::browser::{Link, Server, is_turn};
use super::{each, now, order, play_until, serve};
use crate::support::Folder;

/// Each face that is anywhere in `part` of a scene.
fn faces_in(part: &Value, found: &mut Vec<String>) {
    match part {
        Value::Array(all) => all.iter().for_each(|it| faces_in(it, found)),
        Value::Object(fields) => {
            found.extend(fields.get("face").and_then(Value::as_str).map(str::to_owned));
            fields.values().for_each(|it| faces_in(it, found));
        }
        _ => {}
    }
}

/// By face, the words of the cards that p1 has had a right to see, and of those that it has not.
#[derive(Default)]
struct Knowledge {
    open: BTreeMap<String, Value>,
    hidden: BTreeMap<String, Value>,
}

impl Knowledge {
    /// Sorts the cards of the designer's scene by the rules, and not by what the server sends p1.
    fn learn(&mut self, server: &Server, name: &str) {
        let state = server.designer.get(&format!("state?view=watch&playtest={name}")).json();
        let (scene, mut open, mut hidden) = (&state["state"]["table"], Vec::new(), Vec::new());
        faces_in(&scene["frame"]["fallen"], &mut open);
        for side in each(&scene["frame"]["sides"]) {
            let is_own = side["seat"] == "p1";
            faces_in(&side["army"], &mut open);
            for card in each(&side["hand"]).chain(each(&side["laid"])).chain([&side["battle"]]) {
                let is_in_hand = card["zone"].as_str().is_some_and(|it| it.ends_with(".hand"));
                let is_hidden = !is_own && (is_in_hand || card["isSecret"] == true);
                faces_in(card, if is_hidden { &mut hidden } else { &mut open });
            }
            for card in each(&side["piles"]).flat_map(|pile| each(&pile["cards"])) {
                let is_spent = card["zone"].as_str().is_some_and(|it| it.ends_with(".spent"));
                faces_in(card, if is_spent { &mut open } else { &mut hidden });
            }
        }
        let with_words = |face: String| (face.clone(), scene["faces"][&face].clone());
        self.open.extend(open.into_iter().map(with_words));
        self.hidden = hidden.into_iter().map(with_words).collect();
        self.hidden.retain(|face, _| !self.open.contains_key(face));
    }

    /// The hidden cards that `sent` has the picture or the name of.
    fn leaks(&self, sent: &str) -> Vec<&str> {
        // One card's text may name another.
        let known = serde_json::to_string(&self.open).unwrap();
        let named = self.hidden.iter().map(|(face, words)| (face, words["name"].as_str().unwrap()));
        let is_sent = |(face, name): &(&String, &str)| {
            sent.contains(*face) || sent.contains(name) && !known.contains(name)
        };
        named.filter(is_sent).map(|(_, name)| name).collect()
    }
}

#[test]
fn all_that_one_seat_is_sent_in_a_whole_game_holds_no_hidden_card() {
    let folder = Folder::empty();
    let server = serve(&folder);
    let links = server.playtest(order(&["dwarves", "halflings"], 11));
    let name = server.summary()["name"].as_str().unwrap().to_owned();
    let (mut knowledge, mut sent) = (Knowledge::default(), String::new());
    let (mut had_traps, mut can_find) = (false, false);
    loop {
        let own = links[0].state_where(|_| true, |reply| sent += &reply.whole);
        knowledge.learn(&server, &name);
        assert_eq!(knowledge.leaks(&sent), [""; 0]);
        let other = now(&links[1]);
        can_find |= !knowledge.leaks(&other.to_string()).is_empty();
        had_traps |= each(&other["frame"]["sides"][1]["laid"]).any(|card| card["isSecret"] == true);
        // p2's page has had these pictures drawn, and p1 must not learn even that.
        for face in knowledge.hidden.keys().filter(|&face| other["faces"][face].is_object()) {
            assert_eq!(links[0].get(&format!("pictures/{face}")).status, 404);
        }
        // p2 goes first when both may pick, so that its pick waits on the server.
        match [(&links[1], &other), (&links[0], &own)].iter().find(|it| it.1["ticket"].is_string())
        {
            Some((link, state)) => assert_eq!(link.answer(state, 0), 204),
            None => break assert_eq!(own["frame"]["isOver"], true),
        }
    }
    assert!(had_traps && can_find && knowledge.hidden.len() > 1);
    for secret in [&server.designer.key, &links[1].key, "--seed", "\"@"] {
        assert!(!sent.contains(secret), "{secret}");
    }
}

/// A project in which `sly` starts with that card face down. `secret` asks and counts at every
/// chance, with no public effect, and `blank` does nothing.
fn sly(laid: &str) -> Folder {
    let folder = Folder::mechanics();
    let cards = "[cards.secret]\ndeck = 'traps'\nabilities = ['it']\n[cards.blank]\ndeck = 'traps'";
    folder.write("factions/sly.toml", format!("extends = 'levy'\nabilities = ['lay']\n{cards}"));
    let card = format!("me.cards(`traps`, `deck`).find(|c| c.id == `{laid}`)");
    folder
        .write("scripts/lay.rhai", format!("fn on_game_start(me) {{ {card}.put(`face_down`); }}"));
    let busy = r#"
        fn on_any_attack(me) { log("seen"); holder.add_counter("n", 1); me.confirm("Now?"); }
        fn on_any_deploy(me) { me.choose("Which?", 0..3); me.look("Mine", me.face_down); }
        fn power(me) { holder.add_counter("n", 1); }
    "#;
    folder.write("scripts/it.rhai", busy);
    folder
}

#[test]
fn games_that_differ_only_in_a_hidden_card_send_a_seat_the_same_bytes() {
    let turns = |laid| {
        let folder = sly(laid);
        let server = serve(&folder);
        let link = server.playtest(order(&["levy", "sly greedy"], 2)).remove(0);
        let (mut turns, mut last) = (Vec::new(), String::new());
        loop {
            let state = link.state_where(is_turn, |reply| last = reply.body().to_owned());
            turns.push(last.clone());
            if state["ticket"].is_null() {
                let saved = folder.read(server.summary()["file"].as_str().unwrap());
                return (turns, saved.lines().filter(|line| line.starts_with("choose")).count());
            }
            // The last cards in the hand are those that attack.
            let question = &state["frame"]["question"];
            let last = each(&question["offers"]).count() - 1;
            link.answer(&state, if question["kind"] == "play" { last } else { 0 });
        }
    };
    let ((quiet, none), (busy, questions)) = (turns("blank"), turns("secret"));
    assert!(none == 0 && questions > 5 && quiet.len() > 8, "{none} {questions} {}", quiet.len());
    assert!(quiet == busy, "the states differ");
}

#[test]
fn a_third_seat_is_not_told_that_a_hidden_card_asks_a_person() {
    let folder = sly("secret");
    let server = serve(&folder);
    let links = server.playtest(order(&["levy", "sly", "levy"], 2));
    let tag = |link: &Link| link.get("state").json()["tag"].take();
    let mut asides = 0;
    while let Some((seat, state)) =
        links.iter().map(now).enumerate().find(|it| it.1["ticket"].is_string())
    {
        let before = tag(&links[2]);
        links[seat].answer(&state, 0);
        let kind = now(&links[1])["frame"]["question"]["kind"].take();
        if seat != 2 && (kind == "choose" || kind == "use") {
            assert_eq!(tag(&links[2]), before);
            asides += 1;
        }
    }
    assert!(asides > 5);
}

#[test]
fn a_fault_tells_a_player_only_that_the_game_is_paused() {
    let folder = sly("secret");
    folder.write("scripts/it.rhai", "fn on_any_attack(me) { throw `the trap`; }");
    let server = serve(&folder);
    let link = server.playtest(order(&["levy", "sly random"], 2)).remove(0);
    let state = play_until(&link, |_| false);
    assert_eq!(state["isPaused"], true);
    assert!(server.summary()["trouble"].as_str().unwrap().contains("scripts/it.rhai:1: the trap"));
    assert!(["it.rhai", "the trap", "secret"].iter().all(|it| !state.to_string().contains(it)));
}
