//! What each name means, in a pack and outside it.

use super::*;

#[test]
fn a_faction_plays_the_same_games_in_a_pack_as_at_home() {
    let (home, ours) = (bob(), with_bob());
    ours.write("factions/beasts.toml", faction(&unit("wolf", "'hex'")));
    for seed in 0..6 {
        let game = |factions| format!("new {factions} --seed {seed}\nauto game --bot greedy\n");
        let at_home = home.play(&game("elves beasts elves")).exits(0).stdout;
        let in_pack = ours.play(&game("elves bob:beasts bob:elves")).exits(0).stdout;
        assert_eq!(at_home.split_once('\n').unwrap().1, in_pack.split_once('\n').unwrap().1);
        assert!(at_home.contains("gains hex") && at_home.contains("wolf"), "{at_home}");
    }
    let report = |of: &Folder| of.words("sim elves elves --games 8 --format json").exits(0).stdout;
    assert_eq!(report(&ours), report(&home));
}

#[test]
fn inside_a_pack_every_name_means_what_it_meant_at_home() {
    let ours = with_bob();
    ours.write("factions/beasts.toml", faction(&unit("wolf", "'hex'")));
    ours.play(
        "new elves knights --empty\ndeploy p1 archer witch\ndeploy p2 squire\n\
         expect unit(\"archer\").defence == 3 && unit(\"squire\").defence == 6\n\
         expect unit(\"witch\").defence == 21\ndo p1 cure\nexpect unit(\"witch\").defence == 1\n\
         do p1 call\nexpect unit(\"wolf\").defence == 1",
    )
    .exits(0);
}

#[test]
fn a_pack_cannot_reach_the_project_or_another_pack() {
    let (ours, thief) = (with_bob(), Folder::empty());
    thief
        .write("kharnage.toml", "")
        .write("factions/heirs.toml", "extends = 'knights'")
        .write("factions/thieves.toml", faction(&unit("thief", "'shield'")))
        .write("scripts/lend.rhai", "fn action(me) { me.army[0].attach(\"hex\", \"game\"); }")
        .write("scripts/hire.rhai", "fn action(me) { me.summon(\"knights.squire\"); }")
        .write("scripts/poach.rhai", "fn action(me) { me.summon(\"bob:elves.archer\"); }")
        .write("scripts/count.rhai", "fn action(me) { me.add_tokens(bonus()); }");
    add(&ours, &thief, "thief").exits(0).prints("`thief:heirs` cannot be played");
    let check = ours.run(&["check"]).exits(1).stdout;
    ours.play("new heirs knights").exits(2).complains("unknown faction `knights`");
    ours.play("new thieves knights").exits(2).complains("unknown ability `shield`");
    for (action, name) in
        [("lend", "`hex`"), ("hire", "`knights`"), ("poach", "`bob:elves`"), ("count", "bonus")]
    {
        ours.play(&format!("new knights elves\ndo p1 {action}")).exits(1).complains(name);
        assert!(check.contains(&format!("packs/thief/scripts/{action}.rhai")), "{check}");
    }
}

#[test]
fn the_packs_of_a_pack_stay_its_own() {
    let (ours, bob, ann, other) = (ours(), bob(), project(7, 70), project(9, 90));
    ann.write("factions/giants.toml", faction(&unit("giant", "'shield'")));
    other.write("factions/trolls.toml", faction(&unit("troll", "'shield'")));
    add(&bob, &ann, "ann").exits(0);
    bob.write("factions/titans.toml", "extends = 'giants'\n[units.giant]\ncount = 8")
        .write("factions/ogres.toml", faction(&unit("ogre", "'ann:shield'")));
    add(&ours, &bob, "bob").exits(0);
    add(&ours, &other, "ann").exits(0);
    ours.play(
        "new titans ogres trolls --empty\ndeploy p1 giant\ndeploy p2 ogre\ndeploy p3 troll\n\
         expect game.units.map(|u| u.defence) == [8, 8, 10]",
    )
    .exits(0);
    for name in ["giants", "ann:giants", "bob:giants"] {
        ours.play(&format!("new {name} knights")).exits(2).complains("`bob:ann:giants`");
    }
    ours.play("new bob:ann:giants knights").exits(0);
    assert!(!ours.words("sim --matrix --games 2 --brief").exits(0).stdout.contains("giants"));
}

#[test]
fn a_packs_faction_and_script_stand_wherever_one_may() {
    let ours = with_bob();
    let squire = unit("page", "'bob:shield 2', 'shield'");
    ours.write(
        "factions/pages.toml",
        faction(&(squire + "[cards.x]\ninitiative = 5\nactions = ['bob:call']")),
    )
    .write(
        "scripts/both.rhai",
        "fn action(me) { me.summon(\"bob:beasts.wolf\").attach(\"bob:hex\", \"game\"); }",
    )
    .write("scripts/undo.rhai", "fn action(me) { for u in me.army { u.detach(\"bob:hex\"); } }");
    let bob_house = "fn any_defence(me, unit, value) { value + 100 }";
    ours.write("packs/bob/scripts/fog.rhai", bob_house);
    ours.play(
        "new pages BOB:Elves --empty --set bob:elves.archer.defence=4 --set elves.witch.defence=7\n\
         deploy p1 page\nexpect unit(\"page\").defence == 10\n\
         do p1 both\nexpect unit(\"bob:beasts.wolf\").defence == 21\n\
         do p1 undo\ngive wolf bob:shield 3\nexpect unit(\"wolf\").defence == 7\n\
         set p1.army bob:elves.archer elves.witch\nexpect p1.army.map(|u| u.defence) == [6, 7]\n\
         set p1.hand bob:elves.howl\nplay bob:elves.howl\n\
         new pages pages --empty --set house=[bob:fog] --set pages.page.abilities=[bob:hex]\n\
         deploy p1 page\nexpect unit(\"page\").defence == 121\nshow bob:hex\nhelp bob:elves",
    )
    .exits(0)
    .prints("hex: a script, packs/bob/scripts/hex.rhai")
    .prints("elves: a faction, packs/bob/factions/elves.toml");
    ours.write("kharnage.toml", "packs = ['bob']\nhouse = ['bob:fog']");
    ours.play("new knights knights --empty\ndeploy p1 squire\nexpect p1.army[0].defence == 106")
        .exits(0);
    ours.run(&["check"]).exits(0);
    ours.words("check --set packs=[]").exits(1).prints("cannot change the packs");
}

#[test]
fn what_is_inherited_keeps_its_meaning() {
    let ours = with_bob();
    ours.write(
        "factions/elves.toml",
        format!(
            "extends = 'bob:elves'\n[units.archer]\ndefence = 2\n{}",
            unit("guard", "'shield'")
        ),
    )
    .write("factions/beasts.toml", faction(&unit("wolf", "'hex'")));
    ours.play(
        "new elves bob:elves --empty\ndeploy p1 archer witch guard\ndeploy p2 archer\ndo p1 call\n\
         expect game.units.map(|u| u.defence) == [4, 21, 6, 1, 3]",
    )
    .exits(0);
    ours.write("factions/elves.toml", "extends = 'elves'");
    ours.run(&["check"]).exits(1).prints("did you mean `bob:elves`?");
}

#[test]
fn a_name_that_is_given_as_a_parameter_means_what_its_writer_means() {
    let ours = with_bob();
    let units = [
        unit("a", "'bob:curse'"),
        unit("b", "'bob:curse shield'"),
        unit("c", "'bob:curse bob:shield'"),
    ];
    ours.write("factions/mixed.toml", faction(&units.concat()));
    ours.play(
        "new mixed mixed --empty\ndeploy p1 a b c\ndo p1 call knights.squire\n\
         expect p1.army.map(|u| u.defence) == [21, 6, 3, 6]",
    )
    .exits(0);
    ours.run(&["check"]).exits(0);
}

#[test]
fn a_script_can_use_the_bare_faction_id_that_it_reads() {
    let ours = with_bob();
    ours.write(
        "packs/bob/scripts/mimic.rhai",
        "fn action(me) { let u = me.enemies[0]; me.summon(`${u.faction}.${u.id}`); }",
    );
    ours.play("new elves knights --empty\ndeploy p2 squire\ndo p1 mimic\nexpect p1.army.ids == [\"squire\"]").exits(0);
}

#[test]
fn a_bare_faction_id_is_the_projects_own_or_else_the_one_packs() {
    let ours = with_bob();
    ours.write("factions/heirs.toml", "extends = 'elves'");
    let is_bobs = "new elves heirs --empty\ndeploy p1 archer\nexpect p1.army[0].defence == 3";
    ours.play(is_bobs).exits(0);
    add(&ours, &bob(), "twin")
        .exits(0)
        .prints("write `bob:elves` or `twin:elves`")
        .prints("`heirs` cannot be played");
    for game in
        ["new elves knights", "new heirs knights", "new knights knights --set elves.archer.count=1"]
    {
        ours.play(game).exits(2).complains("`bob:elves` or `twin:elves`");
    }
    ours.write("factions/elves.toml", faction(&unit("archer", "'shield'")));
    ours.play(&is_bobs.replace("== 3", "== 6")).exits(0);
}

#[test]
fn a_bare_script_id_in_a_file_is_never_a_packs() {
    let ours = with_bob();
    ours.write("factions/a.toml", faction(&unit("a", "'curse'")))
        .write("factions/b.toml", faction("[cards.b]\ninitiative = 1\nactions = ['cure']"))
        .write("scripts/lend.rhai", "fn action(me) { me.army[0].attach(\"curse\", \"game\"); }")
        .write("scripts/take.rhai", "fn action(me) { me.army[0].detach(\"curse\"); }");
    ours.play("new a a").exits(2).complains("did you mean `bob:curse`?");
    ours.play("new b b").exits(2).complains("did you mean `bob:cure`?");
    for action in ["lend", "take"] {
        ours.play(&format!("new knights knights\ndo p1 {action}"))
            .exits(1)
            .complains("`bob:curse`");
    }
    ours.play("new knights knights --set house=[curse]").exits(2).complains("`bob:curse`");
    assert_eq!(ours.run(&["check"]).exits(1).stdout.matches("did you mean `bob:cur").count(), 4);
}

#[test]
fn in_give_and_do_a_bare_script_id_is_like_a_faction_id() {
    let ours = with_bob();
    let game = "new knights knights --empty\ndo p1 call\ngive wolf hex\ngive wolf curse\nexpect p1.army[0].defence == 51";
    ours.play(game).exits(0);
    add(&ours, &bob(), "twin").exits(0);
    ours.play(game).complains("`bob:call` or `twin:call`");
}

#[test]
fn scripts_transcripts_and_has_see_bare_ids() {
    let run = with_bob().play(
        "new elves knights --empty\ndeploy p1 archer witch\ndo p1 call\n\
         expect p1.faction == \"elves\" && p1.army[0].faction == \"elves\"\n\
         expect p1.army[0].has(\"shield\") && p1.army[1].abilities == [\"curse\", \"hex\"]",
    );
    assert!(!run.exits(0).prints("gains hex").stdout.contains("bob"));
}

#[test]
fn adding_a_pack_changes_no_snapshot() {
    let (starter, bob) = (Folder::empty(), bob());
    bob.write(
        "kharnage.toml",
        "[rules.attacks.bribe]\n[rules.attacks.shoot]\nreach = 'neighbours'",
    );
    starter.words("init --starter").exits(0);
    starter.words("add starter").exits(0);
    add(&starter, &bob, "bob").exits(0);
    starter.run(&["test"]).exits(0);
    starter.words("check --strict").exits(0);
}

#[test]
fn a_packs_settings_and_house_rules_are_named_and_not_applied() {
    let (ours, bob) = (ours(), bob());
    bob.write("scripts/fog.rhai", "fn any_defence(me, unit, value) { value + 100 }").write(
        "kharnage.toml",
        "house = ['fog']\n[rules]\nrounds = 2\nlines = 3\nattacks.shoot.icons = ['bow']",
    );
    let added = add(&ours, &bob, "bob").exits(0).prints("rules.rounds = 2 (yours is 4)");
    let added = added.prints("house = [\"bob:fog\"]").prints("rules.attacks.shoot");
    assert!(!added.stdout.contains("lines"));
    ours.play(
        "new elves elves --empty\ndeploy p1 archer\nset round 4\n\
         expect p1.army[0].defence == 3 && p1.army[0].icons(\"bow\") == 0",
    )
    .exits(0);
}

#[test]
fn a_packs_attack_and_icon_kinds_are_added_unless_one_is_defined_in_two_ways() {
    let siege = |icons: &str| format!("[rules.attacks.siege]\nreach = 'any'\nicons = [{icons}]\n");
    let (ours, bob) = (ours(), bob());
    bob.write("kharnage.toml", siege("'stone', 'magic'")).write(
        "factions/engines.toml",
        faction("[units.ram]\nline = 1\ndefence = 1\nicons = { stone = 3 }"),
    );
    add(&ours, &bob, "bob").exits(0);
    ours.play("new engines knights --empty\ndeploy p1 ram\ndeploy p2 squire\ndo p1 siege\nexpect game.points == 3").exits(0);
    ours.words("check --set rules.attacks.siege.reach=neighbours").exits(0);
    add(&ours, bob.write("kharnage.toml", siege("'magic', 'stone'")), "same").exits(0);
    let other = bob.write("kharnage.toml", siege("'stone'"));
    add(&ours, other, "other").exits(2).complains("`siege` is defined in two ways");
    assert!(!ours.has("packs/other"));
    ours.write("kharnage.toml", format!("packs = ['bob']\n{}", siege("'stone'")));
    ours.play("new knights knights")
        .exits(2)
        .complains("packs/bob/kharnage.toml:1")
        .complains("at kharnage.toml:2");
}

#[test]
fn an_action_keeps_its_meaning_beside_anothers_attack_kind_of_its_name() {
    let ours = with_bob();
    ours.write("kharnage.toml", "packs = ['bob']\n[rules.attacks.call]");
    ours.play("new elves elves --empty\nset p1.hand howl\nset p2.hand raid\nplay howl\nplay raid\nauto round").exits(0).prints("performs call");
}

#[test]
fn an_unknown_starter_faction_suggests_adding_the_starter_set() {
    let ours = ours();
    let advice = "`kharnage add starter`";
    for line in [
        "sim knights humans",
        "print Humans --png cards",
        "sim knights starter:orcs",
        "sim knights knights --set orcs.name=x",
    ] {
        ours.words(line).exits(2).complains(advice);
    }
    ours.play("new knights humans").exits(2).complains(advice);
    ours.write("factions/men.toml", "extends = 'humans'")
        .write("scripts/hire.rhai", "fn action(me) { me.summon(\"orcs.boy\"); }");
    assert_eq!(ours.run(&["check"]).exits(1).stdout.matches(advice).count(), 2);
    ours.words("add starter").exits(0);
    ours.play("new knights humans men\nauto game").exits(0);
}

#[test]
fn a_faction_that_is_called_packs_can_still_be_set() {
    let ours = ours();
    ours.write("factions/packs.toml", faction(&unit("dog", "")));
    ours.play("new packs packs --set packs.dog.defence=4\nexpect p1.army[0].defence == 4").exits(0);
}
