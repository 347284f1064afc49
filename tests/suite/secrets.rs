//! What a player in a real game learns of traps, hands and hidden holders, and what bots do.

use crate::support::{Folder, kharnage};

/// All that p1 reads in a game against a bot who has laid one of two cards face down. `secret` has
/// that ability, and `blank` has none.
fn watched(ability: &str, laid: &str, bot: &str) -> String {
    let folder = Folder::mechanics();
    let cards = "[cards.secret]
deck = 'traps'
abilities = ['it']
[cards.blank]
deck = 'traps'";
    folder.write(
        "factions/sly.toml",
        format!(
            "extends = 'levy'
abilities = ['lay']
{cards}"
        ),
    );
    let card = format!("me.cards(`traps`, `deck`).find(|c| c.id == `{laid}`)");
    folder
        .write("scripts/lay.rhai", format!("fn on_game_start(me) {{ {card}.put(`face_down`); }}"));
    folder.write("scripts/it.rhai", ability);
    let looks = "show p2
log 1
why points
why score
why p2.spear
1
";
    let input = format!(
        "{}hint
{}",
        looks.repeat(6),
        looks.repeat(30)
    );
    let args = ["play", "levy", "sly", "--seed", "2", "--bot", bot];
    let told = kharnage(folder.path(), &args, &input).exits(0).stdout;
    told.split_once("Save the game?").unwrap().0.to_owned()
}

#[test]
fn a_hidden_holder_that_changes_nothing_public_leaves_no_trace() {
    let busy = r#"
        fn on_any_attack(me) { log("seen"); holder.add_counter("n", 1); me.confirm("Now?"); me.confirm("Sure?"); }
        fn on_any_deploy(me) { me.choose("Which?", 0..3); me.look("Mine", me.face_down); me.add_tokens(0); }
        fn prevent_ally_destroy(me) { me.confirm("Save it?"); me.announce("declined", ()) }
        fn power(me) { holder.add_counter("n", 1); holder.put("face_down"); }
        fn any_defence(me, unit, value) { value }
        fn any_points(me, player, value) { value }
        fn score(me, value) { value }
    "#;
    for bot in ["random", "greedy"] {
        let quiet = watched(busy, "blank", bot);
        assert!(quiet.contains("face down: 1 card of traps") && quiet.contains("p1 destroys"));
        assert_eq!(watched(busy, "secret", bot), quiet, "{bot}");
    }
}

#[test]
fn a_public_effect_is_that_of_a_hidden_card() {
    let told = watched(
        "fn on_round_start(me) { log(\"psst\"); me.confirm(\"Ready?\"); me.add_tokens(1); }",
        "secret",
        "random",
    );
    assert!(told.contains("a hidden card triggers an ability\n      p2 gains 1 token"), "{told}");
    assert!(!told.contains("psst") && !told.contains("p2 is asked") && !told.contains("secret"));
}

#[test]
fn a_seat_knows_what_it_was_shown_until_a_card_leaves_unseen() {
    let folder = Folder::mechanics();
    let script = r#"fn on_round_start(me) {
        let rival = me.opponents[0];
        if game.round == 1 { me.look("Their deck", rival.deck); me.look("Their orders", rival.face_down); }
    }"#;
    folder.write("scripts/peek.rhai", script);
    let args = [
        "play",
        "levy",
        "wardens",
        "--seed",
        "1",
        "--bot",
        "random",
        "--set",
        "levy.abilities=[peek]",
    ];
    let input = format!("eval p2.deck\n{}quit\n", "1\n".repeat(12));
    let run = kharnage(folder.path(), &args, &input).exits(0).complains("`p2.deck` is hidden");
    let (first, second) = run.stdout.split_once("Round 2 of 4").unwrap();
    assert!(first.contains("p1 looks (Their deck), and sees p2's card "), "{first}");
    assert!(first.contains("in the deck: ") && first.contains("in the face-down cards: "));
    assert!(!second.contains("in the deck: ") && second.contains("in the face-down cards: "));
}

/// How many of 20 games end with `test` true, once `bot` has answered the prompt after `commands`.
fn times(folder: &Folder, bot: &str, commands: &str, test: &str) -> usize {
    let game = |seed| {
        commands.replace("SEED", &format!("{seed}")) + &format!("\nauto --bot {bot}\neval {test}\n")
    };
    let run = folder.play(&(0..20).map(game).collect::<String>()).exits(0);
    run.stdout.lines().filter(|line| line.trim() == "true").count()
}

#[test]
fn bots_weigh_a_power_against_passing() {
    let folder = Folder::mechanics();
    folder.write("scripts/gift.rhai", "const n = 0; fn power(me) { me.add_domination(n); }");
    for bot in ["greedy", "search:100"] {
        for (amount, test) in [(9, "p1.domination == 18"), (-9, "p1.domination == 9")] {
            let commands = format!(
                "new levy levy --seed SEED\nset round 4\nset p1.domination 9\nset p2.domination 9\ngive p1 gift {amount}\ndo p1 use"
            );
            assert_eq!(times(&folder, bot, &commands, test), 20, "{bot}, {amount}");
        }
    }
}

#[test]
fn bots_cannot_see_a_trap_until_they_have_looked() {
    let folder = Folder::mechanics();
    let trap = "const n = 0; fn on_attacked(me, attack) { attack.attacker.add_domination(n); }";
    let card =
        |id: &str, n: i32| format!("[cards.{id}]\ndeck = \"traps\"\nabilities = [\"trap {n}\"]\n");
    folder.write("scripts/trap.rhai", trap);
    folder.write(
        "factions/sly.toml",
        format!("extends = \"levy\"\n{}{}", card("bane", -30), card("boon", 30)),
    );
    let position = |second: &str, third: &str, then: &str| {
        format!(
            "new levy sly sly --seed SEED --set rules.max_targets=1\nset round 4\nset p1.domination 30\nset p2.domination 30\n\
            set p2.traps.deck {third}\nset p2.face_down {second}\nset p3.traps.deck {second}\nset p3.face_down {third}\n\
            {then}do p1 assault 1"
        )
    };
    for bot in ["greedy", "search:20"] {
        let wins = |second, third, then| {
            times(&folder, bot, &position(second, third, then), "p1.domination == 60")
        };
        assert_eq!(wins("boon", "bane", "") + wins("bane", "boon", ""), 20, "{bot}");
        let spied = "do p1 spy\nchoose p2\ndo p1 spy\nchoose p3\n";
        assert_eq!([wins("boon", "bane", spied), wins("bane", "boon", spied)], [20, 20], "{bot}");
    }
}
