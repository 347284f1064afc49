//! More decks, powers, choices, announcements and the neutral side.

use crate::support::{Folder, kharnage, mechanics, scenarios_under};

/// The mechanics project, with more scripts.
fn with(scripts: &[(&str, &str)]) -> Folder {
    let folder = Folder::mechanics();
    for (id, text) in scripts {
        folder.write(format!("scripts/{id}.rhai"), text);
    }
    folder
}

#[test]
fn every_scenario_passes() {
    let paths = scenarios_under(&mechanics().join("scenarios"));
    let args: Vec<&str> =
        ["run"].into_iter().chain(paths.iter().map(|p| p.to_str().unwrap())).collect();
    let run = kharnage(&mechanics(), &args, "");
    assert_eq!((run.code, &*run.stderr, paths.len() > 25), (0, "", true));
}

#[test]
fn every_scenario_can_be_saved_pinned_undone_and_reloaded() {
    let folder = Folder::mechanics();
    let mut commands = String::new();
    for (at, path) in scenarios_under(&mechanics().join("scenarios")).iter().enumerate() {
        let text = std::fs::read_to_string(path).unwrap();
        commands +=
            &format!("{text}\nsave g{at}\npin p{at}\nundo 99\nredo 99\nreload\nload g{at}\n");
    }
    let run = folder.play(&commands).exits(0);
    assert!(
        run.stdout.matches("Nothing differs").count() == commands.matches("reload").count(),
        "{}",
        run.stdout
    );
    folder.run(&["test"]).exits(0);
}

#[test]
fn a_pinned_round_starts_from_cards_on_the_table_with_their_counters() {
    let folder = Folder::mechanics();
    let commands = "new drill wardens --set neutral=fates\nset p1.face_up seal\ndo p1 use\nuse mark\n\
        set game.counter.doom 2\nend round\npin it\n";
    folder.play(commands).exits(0).prints("position at the start of round 2");
    let pinned = folder.read("scenarios/it.scenario");
    for line in
        ["set p1.seal.counter.marks 1", "set game.counter.doom 2", "set neutral.events.deck "]
    {
        assert!(pinned.contains(line), "no `{line}` in:\n{pinned}");
    }
}

#[test]
fn the_first_response_that_gives_true_ends_an_announcement() {
    let folder = with(&[
        (
            "bolt",
            "fn action(me) { if !me.announce(\"spell\", me.enemies[0]) { me.enemies[0].destroy(); } }",
        ),
        (
            "veto",
            "fn enemy_respond(me, player, name, value) {
                me.add_counter(`heard ${name} at ${value}`, 1);
                me.confirm(\"Counter it?\") && !me.announce(\"counter\", \"it\")
            }",
        ),
    ]);
    let commands = r#"new levy levy levy --empty
        set p2.army wall spear
        give p2 veto
        give p3 veto
        do p1 bolt
        expect game.waiting_for == p2
        choose yes
        expect game.waiting_for == p3 && p3.counter("heard counter at it") == 1
        choose no
        expect game.prompt == "play" && p2.army.len() == 2 && p3.counter("heard spell at wall") == 0
        do p1 bolt
        choose yes yes
        expect game.waiting_for == p3 && p2.counter("heard counter at it") == 0
        choose no
        expect p2.army.ids == ["spear"] && p2.counter("heard spell at wall") == 2
    "#;
    folder.play(commands).exits(0).prints("p1 announces spell: p2's wall");
}

#[test]
fn printed_counters_are_on_every_copy_and_tell_copies_apart() {
    let folder = Folder::mechanics();
    let commands = r#"new drill levy --empty --set drill.seal.counters.Marks=2 --set drill.seal.count=2
        expect p1.cards("tools", "deck").having("mark").map(|c| c.counter("marks")) == [2, 2]
        set p1.face_up seal*2
        do p1 use
        expect game.options == ["mark"]
        use mark
        pass
        expect p1.face_up.map(|c| c.counter("marks")) == [3, 2]
        do p1 use
        expect game.options.len() == 2 && game.options.all(|it| it.starts_with("mark @"))
        show
        show seal
        use mark seal
    "#;
    let run = folder.play(commands).exits(1).complains("could be the power of several holders");
    run.prints("face up: seal (marks=3), seal (marks=2)").prints("deck tools; marks=2; mark");
}

#[test]
fn a_used_power_stays_used_but_what_is_new_is_not() {
    let folder = with(&[
        ("desert", "fn any_power(me, player) { me.owner.opponents[0].take(me); }"),
        (
            "moult",
            "fn power(me) { if game.counter(\"n\") < 2 { game.add_counter(\"n\", 1); me.transform(\"wall\"); } }",
        ),
        ("relend", "fn power(me) { me.detach(\"tally\"); me.attach(\"tally\", \"turn\"); }"),
    ]);
    let commands = r#"new levy levy --empty --set levy.wall.abilities=[moult]
        set p1.army spear
        give spear desert
        do p1 use
        use desert
        expect game.prompt == "play"
        set p2.army
        set p1.army wall
        do p1 use
        use moult
        use moult
        use moult
        expect game.prompt == "play"
        set p1.army
        give p1 relend
        give p1 relend
        do p1 use
        use relend
        use tally
        expect game.options == ["relend"]
        use relend
        expect game.options == ["tally"]
    "#;
    folder.play(commands).exits(0);
}

#[test]
fn skipping_in_a_power_drops_the_next_action_and_leaves_the_last_prompt() {
    let folder = with(&[("rest_now", "fn power(me) { me.skip_actions(); }")]);
    let commands = r#"new levy levy --empty
        give p1 rest_now
        give p1 tally
        set p1.hand charge
        set p2.hand rest
        play charge rest
        use rest_now
        expect game.next_action == "" && game.options == ["tally"]
        pass
        expect game.round == 2 && p1.army.is_empty()
    "#;
    folder.play(commands).exits(0);
}

#[test]
fn a_picked_card_that_is_taken_is_still_played_by_the_picker() {
    let commands = r#"new levy reavers --empty
        set p1.hand march
        set p2.hand rest
        play march
        do p2 pickpocket
        choose p1
        expect p2.hand.ids == ["rest", "march"]
        play rest
        expect p1.army.len() == 2 && p1.spent.ids == ["march"] && p2.spent.ids == ["rest"]
    "#;
    Folder::mechanics().play(commands).exits(0);
}

#[test]
fn each_mistake_is_an_error_that_says_what_is_wrong() {
    let folder = with(&[
        ("both", "fn action(me) { me.attack(\"shoot\", #{ points: 1, bonus: 1 }); }"),
        ("greedy", "fn can_use(me) { me.add_tokens(1); true } fn power(me) {}"),
        ("vague", "fn can_use(me) { 1 } fn power(me) {}"),
        ("lone", "fn enemy_can_use(me) { true } fn power(me) {}"),
        ("nowhere", "const name = \"\"; fn action(me) { me.draw(1, name); }"),
        ("vast", "fn action(me) { me.choose(\"?\", 0..10001); }"),
        ("again", "fn action(me) { me.perform(\"again\"); }"),
    ]);
    let start = "new drill levy --empty\n";
    for (commands, says) in [
        ("set p1.hand red", "`red` is a card of the deck `notes`, so it goes in p1.notes.hand"),
        ("set p1.notes.deck march", "so it goes in p1.deck"),
        ("set p1.note.deck red", "unknown deck `note`"),
        ("set p2.face_down red", "did you mean `drill.red`?"),
        ("do p1 both", "`points` or `bonus`, not both"),
        ("give p1 greedy\ndo p1 use", "`can_use` cannot call `add_tokens`"),
        ("give p1 vague\ndo p1 use", "must return true or false"),
        ("give p1 lone", "`enemy_can_use` has no `enemy_power`"),
        ("do p1 nowhere nots", "unknown deck `nots`"),
        ("do p1 vast", "at most 10,000 numbers"),
        ("do p1 again", "an endless chain of `again`"),
        ("do p1 assault 1|assault 2\nchoose assault", "could be `assault 1` or `assault 2`"),
        ("do p1 assault |", "an action is missing"),
        (
            "give p1 mark\nset p1.face_up seal\ndo p1 use\nuse mark",
            "`use mark p1`, or `use mark seal`",
        ),
        ("give p1 mark\ndo p1 use\nreject use marc", "unknown power `marc`"),
        ("new lair levy", "`lair` is neutral, so it cannot have a seat"),
        ("new levy levy --set neutral=lare", "unknown faction `lare`"),
        ("new drill levy --set drill.red.initiative=3", "so it can have no `initiative`"),
        ("new drill levy --set drill.red.deck=reserve", "a deck cannot be called `reserve`"),
        ("set neutral.army spear", "no neutral side"),
        ("eval neutral.army", "no neutral side"),
        ("do p1 assault 1\nreject target neutral", "no neutral side"),
    ] {
        let run = folder.play(&format!("{start}{commands}\n"));
        assert!(run.code != 0 && run.stderr.contains(says), "{commands}: {}", run.stderr);
    }
}

#[test]
fn a_projects_own_use_of_a_new_word_wins() {
    let folder = with(&[
        (
            "use",
            "const holder = 3; fn action(me) { me.add_tokens(holder + look(1, 2)); } private fn look(a, b) { a + b }",
        ),
        (
            "own",
            "private fn power(n) { n * n } fn action(me) { let holder = power(2); me.add_tokens(holder); }",
        ),
    ]);
    let units = "[units.neutral]\nline = 1\ndefence = 1\n[units.game]\nline = 1\ndefence = 1\n";
    folder.write("factions/neutral.toml", format!("extends = \"levy\"\n{units}"));
    let commands = r#"new neutral levy --empty --set neutral.spear.defence=4
        do p1 use
        do p2 own
        expect [p1.tokens, p2.tokens] == [6, 4]
        set p1.army neutral.spear neutral game
        set neutral.counter.a 1
        set game.counter.b 2
        give neutral tally
        expect p1.army[0].defence == 4 && p1.army[1].counter("a") == 1 && p1.army[2].counter("b") == 2
        expect p1.army[1].has("tally") && game.counter("b") == 0
    "#;
    folder.play(commands).exits(0);
}

#[test]
fn another_deck_or_a_neutral_side_leaves_the_deal_as_it_was() {
    let folder = Folder::mechanics();
    let deal = |flags: &str| {
        let commands = format!(
            "new levy levy --seed 4 {flags}\neval [p1, p2].map(|p| [p.reserve, p.hand, p.deck])\n"
        );
        folder.play(&commands).exits(0).stdout.lines().last().unwrap().to_owned()
    };
    assert_eq!(
        deal(""),
        deal("--set neutral=lair --set levy.cards.x.deck=a --set levy.cards.x.count=5")
    );
}

#[test]
fn the_neutral_side_is_refused_like_any_seat_where_cards_are_on_offer() {
    let folder = with(&[("sift", "fn action(me) { me.choose(`Which?`, me.hand); }")]);
    let commands = "new levy levy --empty --set neutral=guild\ndo p1 sift\n\
        reject choose p2\nreject choose neutral\n";
    folder.play(commands).exits(0);
}

#[test]
fn why_says_whether_a_trap_fired() {
    let run = Folder::mechanics().play(
        "new wardens levy --empty\nset p1.face_down pit\ndefine ox defence=3\ndefine hen defence=1\n\
        deploy p2 hen\nwhy pit\ndeploy p2 ox\nwhy pit\n",
    );
    let run =
        run.exits(0).prints("among the face-down cards").prints("fired, and chose to do nothing");
    run.prints("off: wrong zone, as the card is").prints("\n    fired\n");
}

#[test]
fn why_says_what_keeps_a_power_from_being_on_offer() {
    let commands = "new reavers levy --empty\nset p1.army captain\ngive p1 tally\ngive p1 mark\ndo p1 use\n\
        use tally\nwhy use tally\nwhy war_cry\nwhy use lunge\nshow war_cry\n";
    let run = Folder::mechanics().play(commands).exits(0).prints("p1: used already in this turn");
    let run = run.prints("p1's captain: `can_use` says no, scripts/war_cry.rhai:");
    run.prints("nothing in sight has this ability").prints("War Cry (war_cry): a script");
}

#[test]
fn a_pack_brings_its_decks_powers_and_neutral_side_under_their_own_names() {
    let (bob, home) = (Folder::mechanics(), Folder::project());
    bob.write("kharnage.toml", "format = 1\nneutral = \"guild\"\n");
    home.write("scripts/spy.rhai", "fn action(me) { me.add_tokens(7); }");
    home.write("scripts/hire.rhai", "fn power(me) { me.add_tokens(1); }");
    let copy = "fn action(me) { for a in me.opponents[0].hand[0].actions { me.perform(a); } }";
    home.write("scripts/copy.rhai", copy);
    let source = bob.path().to_str().unwrap();
    home.run(&["add", source, "--as", "bob"]).exits(0).prints("bob:guild");
    let commands = r#"new red wardens
        expect game.neutral == () && p2.cards("traps", "deck").len() == 4
        new red reavers --set neutral=bob:guild
        set p2.hand scout
        expect p2.hand[0].actions == ["spy", "reinforce 2"]
        do p1 copy
        choose p2
        expect p1.tokens == 0
        set p1.domination 2
        give p1 hire
        do p1 use
        expect game.options == ["bob:hire", "hire"]
        use hire
        expect p1.tokens == 1 && game.options == ["hire"]
        use bob:hire
        expect game.prompt == "choose"
    "#;
    home.play(commands).exits(0);
}
