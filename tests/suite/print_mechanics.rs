//! `kharnage print` with other decks, powers, counters and the neutral side.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::print::{commit, copies, elves, field, print};
use crate::support::Folder;

const THIEF: &str = "//! Take a card.\nfn action(me) { me.take(me.opponents[0].hand[0]); }";
const SECRETS: &str = "cards.net = { deck = 'traps', count = 2 }\n\
    cards.pit = { deck = 'traps' }\ncards.parry = { deck = 'tricks' }";

/// Two neutral factions, which need no cards but these.
fn with_cards(cards: &str) -> Folder {
    let folder = Folder::project();
    for id in ["red", "blue"] {
        folder.write(format!("factions/{id}.toml"), format!("neutral = true\n{cards}"));
    }
    folder
}

/// The objects of Tabletop Simulator, by name.
fn table(folder: &Folder, more: &[&str]) -> BTreeMap<String, Value> {
    folder.run(&[&["print", "--tts", "tts", "--ink-saver"], more].concat()).exits(0);
    let saved: Value = serde_json::from_str(&folder.read("tts/kharnage.json")).unwrap();
    let objects = saved["ObjectStates"].as_array().unwrap().iter();
    objects.map(|it| (it["Nickname"].as_str().unwrap().to_owned(), it.clone())).collect()
}

/// The name of the one file that a pile has under `key`.
fn file(pile: &Value, key: &str) -> String {
    let sheets: Vec<_> = pile["CustomDeck"].as_object().unwrap().values().collect();
    assert_eq!(sheets.len(), 1);
    sheets[0][key].as_str().unwrap().rsplit('/').next().unwrap().to_owned()
}

fn tokens(folder: &Folder, more: &[&str]) -> Value {
    let mut all = copies(print(folder, &[&["--extras"], more].concat()));
    all.as_object_mut().unwrap().retain(|id, _| id.starts_with("counter."));
    all
}

#[test]
fn the_mechanics_project_prints_whole_with_no_warning() {
    let report = print(&Folder::mechanics(), &["--extras", "--backs"]).exits(0).json();
    assert_eq!(report["warnings"], json!([]));
    let cards = field(&report, "cards", "copies");
    let ids = ["wardens.net", "fates.fog", "academy.blitz", "guild.duellist", "lair.neutral"];
    assert_eq!(ids.map(|id| cards[id].as_u64()), [2, 2, 7, 4, 1].map(Some));
}

#[test]
fn named_factions_come_with_the_neutral_side_and_its_rules() {
    let folder = Folder::mechanics();
    let with = |more: &[&str]| {
        let cards = copies(print(&folder, &[&["reavers"], more].concat()));
        let ids = cards.as_object().unwrap().keys();
        ids.filter(|id| !id.starts_with("reavers") || id.ends_with("neutral")).cloned().collect()
    };
    let lair = ["lair.dragon", "lair.waking", "lair.neutral"];
    let found: [Vec<String>; 4] =
        [&[][..], &["lair"], &["--set", "neutral=lair"], &["--set", "neutral=reavers"]].map(with);
    assert_eq!(found, [&[][..], &lair, &lair, &["reavers.neutral"]]);
}

#[test]
fn a_deck_has_one_back_for_all_factions_and_lies_face_down() {
    let folder = with_cards(SECRETS);
    let piles = table(&folder, &["red", "blue"]);
    let traps = [&piles["Red: Traps"], &piles["Blue: Traps"]];
    assert_eq!(traps.map(|it| file(it, "BackURL")), ["all.back.traps.png"; 2]);
    let faces = ["red.sheet.traps-1.png", "blue.sheet.traps-1.png"];
    assert_eq!(traps.map(|it| file(it, "FaceURL")), faces);
    assert_eq!(file(&piles["Parry"], "BackURL"), "all.back.tricks.png");
    assert_eq!([traps[0], &piles["Parry"]].map(|it| &it["Transform"]["rotZ"]), [180.0; 2]);
    assert_eq!(traps[0]["ContainedObjects"][2]["HideWhenFaceDown"], true);
}

#[test]
fn a_back_is_the_same_whichever_faction_is_printed() {
    let folder = with_cards("cards.net = { deck = 'traps' }");
    let backs = ["red", "blue"].map(|id| {
        folder.run(&["print", id, "--png", id, "--backs"]).exits(0);
        std::fs::read(folder.path().join(id).join("all.back.traps.png")).unwrap()
    });
    assert!(backs[0] == backs[1]);
}

#[test]
fn battle_cards_share_a_back_only_where_a_card_may_be_taken() {
    let folder = with_cards("cards.run = { initiative = 1, count = 2, actions = [] }");
    folder.write("scripts/_grab.rhai", "fn grab(player, it) { player.take(it); }");
    let back = |script: &str, listed: &str| {
        folder.write("scripts/rob.rhai", script);
        let piles = table(&folder, &["red", "--set", &format!("blue.run.actions=[{listed}]")]);
        file(&piles["Red: Battle cards"], "BackURL")
    };
    let action = |body: &str| format!("fn action(me) {{ {body}; }}");
    assert_eq!(back(THIEF, "'rob'"), "all.back.battle.png");
    assert_eq!(back(&action("grab(me, me.spent[0])"), "'rob'"), "all.back.battle.png");
    assert_eq!(back(THIEF, ""), "red.back.battle.png");
    let no_card = action("grab(me, me.enemies[0]); me.hand.take(1)");
    assert_eq!(back(&no_card, "'rob'"), "red.back.battle.png");
}

#[test]
fn each_starter_faction_has_its_own_battle_back() {
    let folder = Folder::empty();
    folder.run(&["print", "humans", "--png", "png", "--backs", "--ink-saver"]).exits(0);
    assert!(folder.has("png/humans.back.battle.png") && !folder.has("png/all.back.battle.png"));
}

#[test]
fn a_new_back_is_a_change_when_backs_are_printed() {
    let folder = elves();
    folder.write("scripts/rob.rhai", THIEF);
    commit(&folder);
    let since = ["--changed-since", "HEAD", "--set", "elves.muster.actions=['reinforce 3', 'rob']"];
    assert_eq!(copies(print(&folder, &since)), json!({ "elves.muster": 1 }));
    let battle = json!({ "elves.muster": 1, "elves.queen": 1, "elves.volley": 2 });
    assert_eq!(copies(print(&folder, &[&since[..], &["--backs"]].concat())), battle);
}

#[test]
fn changed_since_knows_other_decks_tokens_and_the_neutral_side() {
    let folder = Folder::mechanics();
    commit(&folder);
    let since = |more: &[&str]| {
        copies(print(&folder, &[&["--changed-since", "HEAD", "--extras"], more].concat()))
    };
    assert_eq!(since(&["--backs"]), json!({}));
    let wanted = json!({ "wardens.net": 2, "counter.worth": 1 });
    assert_eq!(since(&["--set", "wardens.net.counters={ worth = 2 }"]), wanted);
    assert_eq!(since(&["--set", "neutral=levy"]), json!({ "levy.neutral": 1 }));
}

#[test]
fn a_stamp_follows_tags_counters_decks_choices_titles_and_powers() {
    let folder = with_cards(
        "cards.net = { deck = 'traps', abilities = ['own'] }\n\
         cards.run = { initiative = 1, actions = ['shoot'] }",
    );
    let stamps = |script: &str, change: &str| {
        folder.write("scripts/own.rhai", script);
        let change = format!("red.{change}");
        let report = print(&folder, &["red", "--set", &change]).exits(0).json();
        let stamps = field(&report, "cards", "stamp");
        (stamps["red.net"].to_string(), stamps["red.run"].to_string())
    };
    let plain = "//! Text.\nfn on_attack(me) {}";
    let changes = [
        "net.count=2",
        "net.tags=['snare']",
        "net.counters={ worth = 1 }",
        "net.counters={ worth = 2 }",
        "net.deck=tricks",
        "run.tags=['spell']",
        "run.counters={ worth = 1 }",
        "run.actions=['shoot | assault']",
        "run.actions=['shoot', 'assault']",
    ];
    let scripts = [
        "//! # Title\n//! Text.\nfn on_attack(me) {}",
        "//! Text.\nfn power(me) {}",
        "//! Text.\nfn any_power(me) {}",
    ];
    let of_scripts = scripts.map(|script| stamps(script, changes[0]));
    let all = changes.map(|change| stamps(plain, change)).into_iter().chain(of_scripts);
    assert_eq!(all.collect::<BTreeSet<_>>().len(), changes.len() + scripts.len());
}

#[test]
fn tokens_are_for_the_counters_that_the_printed_factions_use() {
    let mechanics = Folder::mechanics();
    assert_eq!(tokens(&mechanics, &["levy"]), json!({}));
    let wanted = json!({ "counter.gold": 1, "counter.war_cry": 1, "counter.wrath": 1 });
    assert_eq!(tokens(&mechanics, &["reavers", "--set", "neutral=lair"]), wanted);

    let folder = with_cards("abilities = ['mine ore']");
    let mine = "const what = \"gold\";\n\
        fn on_round_end(me) { me.add_counter(what, 1); pay(me); me.attach(\"lent\", \"round\"); }";
    folder.write("scripts/mine.rhai", mine);
    folder.write("scripts/_pay.rhai", "fn pay(it) { it.add_counter(\"Debt\", 1); }");
    folder.write("scripts/lent.rhai", "fn on_round_end(me) { me.add_counter(\"fame\", 1); }");
    folder.write("scripts/clock.rhai", "fn on_round_end(me) { game.add_counter(\"time\", 1); }");
    let wanted =
        json!({ "counter.ore": 1, "counter.debt": 1, "counter.fame": 1, "counter.time": 2 });
    assert_eq!(tokens(&folder, &["red", "--set", "house=['clock']"]), wanted);
    assert_eq!(tokens(&folder, &["red", "blue"])["counter.ore"], 2);
}

#[test]
fn a_counter_of_any_name_is_a_bag_in_tabletop_simulator() {
    let folder = with_cards("abilities = ['mine']");
    folder.write("scripts/mine.rhai", "fn on_round_end(me) { me.add_counter(\"a/b: c\", 1); }");
    let bag = &table(&folder, &["red", "--extras"])["A/b: c"];
    assert_eq!(bag["Name"], "Infinite_Bag");
    let url = bag["ContainedObjects"][0]["CustomImage"]["ImageURL"].as_str().unwrap();
    let name = url.rsplit('/').next().unwrap();
    assert!(name.starts_with("extras.counter.") && folder.has(&format!("tts/{name}")), "{url}");
}

#[test]
fn a_unit_is_found_in_a_choice_and_in_what_is_performed() {
    let folder = elves();
    folder.write("factions/dark.toml", "extends = 'elves'\n[units.scout]\ncount = 0");
    folder.write("scripts/call.rhai", "fn action(me) { me.perform(\"shoot | conjure scout\"); }");
    folder.write("scripts/relay.rhai", "const it = \"shoot\";\nfn action(me) { me.perform(it); }");
    let scouts = |action: &str| {
        let actions = format!("dark.volley.actions=['{action}']");
        copies(print(&folder, &["dark", "--set", &actions]))["dark.scout"].as_u64()
    };
    let found = ["assault | conjure scout", "call", "relay call", "relay"].map(scouts);
    assert_eq!(found, [Some(3), Some(3), Some(3), None]);
}
