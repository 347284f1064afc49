//! `kharnage check` on decks, powers, choices, announcements and the neutral side.

use crate::check::{FACTION, finds, project};
use crate::support::{Folder, kharnage, mechanics};

const NET: &str = "[cards.net]\ndeck = 'traps'\n";
const DRAWS: &str = "fn on_deploy(me) { me.owner.draw(1, \"traps\"); }";

fn with_cards(script: &str, cards: &str) -> Folder {
    let folder = project(script);
    folder.write("factions/tiny.toml", [FACTION, cards].concat());
    folder
}

#[test]
fn the_project_that_uses_them_all_has_no_warning() {
    kharnage(&mechanics(), &["check", "--strict"], "").exits(0).prints("all is well");
    kharnage(&mechanics(), &["check", "--strict", "--set", "neutral=guild"], "").exits(0);
}

#[test]
fn a_deck_must_be_drawn_from_and_spelt_one_way() {
    finds(&with_cards(DRAWS, NET), &[]);
    let idle = with_cards("fn on_deploy(me) {}", NET);
    finds(&idle, &["warning factions/tiny.toml:16 no script draws from the deck `traps`"]);
    idle.write("scenarios/a.scenario", "new tiny tiny\nset p1.face_down net");
    finds(&idle, &[]);

    let slip = with_cards(DRAWS, &format!("{NET}[cards.pit]\ndeck = 'trap'"));
    slip.write("scenarios/a.scenario", "new tiny tiny\nset p1.face_down pit");
    finds(
        &slip,
        &["only `pit` is in the deck `trap`, which no script draws from; did you mean `traps`?"],
    );
    finds(
        &with_cards(&DRAWS.replace("traps", "tarps"), NET),
        &["unknown deck `tarps`; did you mean `traps`?"],
    );
    finds(&with_cards("fn on_deploy(me) { me.owner.draw(1, me.id + \"s\"); }", NET), &[]);
    let by_parameter = "const pile = \"traps\";\nfn on_deploy(me) { me.owner.draw(1, pile); }";
    finds(&with_cards(by_parameter, NET), &[]);
    finds(&with_cards(DRAWS, &format!("oops\n{NET}")), &["error factions/tiny.toml:16"]);
}

#[test]
fn a_choice_and_perform_put_scripts_icons_and_generals_to_use() {
    let extras = "[generals.boss]\nline = 1\ndefence = 1\nicons = { shoot = 1, magic = 1 }\n";
    let check = |script: &str, cards: &str, wanted: &[&str]| {
        let folder = with_cards(script, &[extras, cards].concat());
        folder.write(
            "kharnage.toml",
            "rules.attacks.assault.icons = ['assault']\nrules.attacks.shoot.icons = ['shoot']\nrules.attacks.zap.icons = ['magic']",
        );
        folder.write("scripts/bolt.rhai", "fn action(me) { me.attack(\"zap\"); }");
        finds(&folder, wanted);
    };
    let idle = "fn on_deploy(me) {}";
    check(idle, "", &["`magic` icons", "`shoot` icons", "black flag", "the script `bolt`"]);
    check(idle, "[cards.any]\ninitiative = 5\nactions = ['shoot | black_flag | bolt']", &[]);
    check("fn on_deploy(me) { me.owner.perform(\"shoot 1|black_flag|bolt\"); }", "", &[]);
    let picks = "fn on_deploy(me) { me.owner.perform([\"shoot\", \"black_flag\", \"bolt\"][roll(3) - 1]); }";
    check(picks, "", &[]);
    finds(
        &project("fn on_deploy(me) { me.owner.perform(\"assault | shot\"); }"),
        &["did you mean `shoot`?"],
    );
}

#[test]
fn a_set_up_card_ignores_a_choice() {
    let folder = project("fn on_deploy(me) {}");
    folder.write("factions/tiny.toml", FACTION.replace("reinforce 1", "reinforce 1 | reinforce 2"));
    finds(&folder, &["the set-up card `start` has actions with a choice, which never run"]);
}

#[test]
fn counters_are_printed_on_cards_and_kept_by_the_game_and_by_holders() {
    let check = |body: &str, wanted: &[&str]| {
        let folder =
            with_cards(DRAWS, &format!("{NET}counters = {{ worth = 2 }}\nabilities = ['net']"));
        finds(
            folder.write("scripts/net.rhai", format!("fn on_round_end(me) {{ {body} }}")),
            wanted,
        );
    };
    check("holder.counter(\"worth\"); me.face_up[0].counter(\"Worth\");", &[]);
    check("holder.counter(\"wroth\");", &["the counter `wroth`; did you mean `worth`?"]);
    check("me.counter(\"worth\");", &["`worth` of a Player; only a card gets one"]);
    check("holder.add_counter(\"age\", 1); holder.counter(\"age\");", &[]);
    check("holder.add_counter(\"age\", 1); me.counter(\"age\");", &["only a card gets one"]);
    check("game.add_counter(\"doom\", 1); game.counter(\"doom\");", &[]);
    check(
        "me.add_counter(\"doom\", 1); game.counter(\"doom\");",
        &["`doom` of `game`; only a Player"],
    );
    check("holder.army;", &["a card has no property `army`; a Player has: write `.owner.army`"]);
    check("if holder == me { holder.army; }", &[]);
}

#[test]
fn can_use_only_answers_and_an_attack_has_points_or_a_bonus() {
    let script = "fn enemy_can_use(me) { me.discard(); true }\nfn enemy_power(me) {}\n\
        fn can_use(me) { if me.line == 1 { true } }\n\
        fn power(me) { me.owner.attack(\"assault\", #{ points: 1, bonus: 2 }); }";
    finds(
        &project(script),
        &[
            ":1 `enemy_can_use` only says whether the power is on offer, and cannot change the game; call `discard` from `enemy_power`",
            ":3 `can_use` gives no answer when this `if` is false; end it with `else { false }`",
            "error scripts/trick.rhai:4 an attack takes `points` or `bonus`, not both",
        ],
    );
}

#[test]
fn a_respond_waits_for_what_a_script_announces() {
    let check = |announced: &str, test: &str, wanted: &[&str]| {
        let script = format!(
            "const word = \"spell\";\nfn on_deploy(me) {{ me.owner.announce({announced}, ()); }}\n\
             fn enemy_respond(me, player, name) {{ {test} }}"
        );
        finds(&project(&script), wanted);
    };
    check("\"spell\"", "name == \"spell\"", &[]);
    check("word", "name in [word, \"spell\"]", &[]);
    check("me.id", "name == \"pawn\"", &[]);
    check("word", "name == \"Spell\"", &[":3 no script announces `Spell`; did you mean `spell`?"]);
    check(
        "word",
        "switch name { \"spell\" => true, \"raid\" => true, _ => false }",
        &["announces `raid`"],
    );
}

#[test]
fn a_neutral_faction_needs_no_cards_and_has_no_seat() {
    let folder = with_cards(DRAWS, NET);
    let wilds = "neutral = true\n[generals.ogre]\nline = 1\ndefence = 1\nicons.shoot = 1";
    folder
        .write("factions/wilds.toml", wilds)
        .write("scripts/zeal.rhai", "fn points(me, value) { value }");
    let scenario = "new tiny tiny --set neutral=wilds\ndo p1 use\nuse trick\ngive neutral zeal\n\
        set neutral.traps.hand tiny.net\nset game.counter.doom 1\nexpect neutral.army.len() == 0\n\
        do neutral assault | shoot\nnew tiny wilds --set wilds.neutral=false\n\
        new tiny wilds\nset p1.trap.hand net\nnew tiny tiny --set neutral=wild";
    folder.write("scenarios/a.scenario", scenario).write("kharnage.toml", "neutral = 'wilds'");
    finds(
        &folder,
        &[
            ":10 `wilds` is neutral, so it cannot have a seat",
            ":11 unknown deck `trap`; did you mean `traps`?",
            ":12 ",
        ],
    );
    folder.write("kharnage.toml", "format = 1\nneutral = 'wlids'");
    finds(&folder, &["error kharnage.toml:2 unknown faction `wlids`; did you mean `wilds`?"]);
}

#[test]
fn new_writes_a_neutral_side_and_a_power_that_work() {
    let folder = Folder::empty();
    folder.run(&["init"]).exits(0);
    folder.run(&["new", "faction", "hill", "--neutral"]).exits(0);
    folder.run(&["new", "script", "levy", "--power"]).exits(0);
    folder.write("kharnage.toml", "neutral = 'hill'");
    folder.run(&["new", "scenario", "plain"]).exits(0).prints("plain.snap");
    let scenario = "new knights knights\nexpect neutral.army.len() == 2\ngive p1 levy\n\
        set p1.domination 1\nset p1.hand raid\nset p2.hand storm\nplay raid storm\nuse levy\n\
        expect p1.domination == 0";
    folder
        .write("scenarios/levy.scenario", scenario)
        .run(&["run", "scenarios/levy.scenario"])
        .exits(0);
    finds(&folder, &[]);
}
