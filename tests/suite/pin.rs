//! `pin`, `save` and `load`.

use crate::support::Folder;

#[test]
fn a_pin_holds_the_position_the_commands_since_and_their_checks() {
    let folder = Folder::project();
    let commands = "new red blue --seed 2\nexpect game.round == 1\nauto round\nexpect game.round == 2\n\
                    show\nset p1.tokens 7\nundo\nset p2.army wall gun\ndo p1 shoot 9\ntarget p2\n\
                    reject kill gun\neval 1\nkill wall\nexpect p1.kills.len() == 1\npin deep/one";
    folder.play(commands).exits(0).prints("start of round 2");
    let text = folder.read("scenarios/deep/one.scenario");
    assert!(text.contains("new red blue --seed 2 --empty\nset round 2\n"), "{text}");
    let since = "\nexpect game.round == 2\nset p2.army wall gun\ndo p1 shoot 9\ntarget p2\n\
                 reject kill gun\nkill wall\nexpect p1.kills.len() == 1\n";
    assert!(text.ends_with(since) && !text.contains("game.round == 1"), "{text}");
    folder.run(&["test"]).exits(0);
    folder.run(&["test", "--set", "red.spear.count=3", "--set", "blue.gun.count=20"]).exits(0);
    folder.run(&["test", "--set", "blue.wall.defence=4"]).exits(1);
}

#[test]
fn a_numbered_unit_gets_a_name() {
    let folder = Folder::project();
    let commands = "new red blue --empty\nset p2.army wall*2\ngive @65 tough\ndo p1 assault 9\n\
                    target p2\nkill @65\npin one";
    folder.play(commands).exits(0);
    let text = folder.read("scenarios/one.scenario");
    assert!(text.contains("set p2.army wall wall as wall_1\ngive wall_1 tough"), "{text}");
    folder.run(&["test", "--set", "red.spear.count=3"]).exits(0);
}

#[test]
fn a_position_that_edits_cannot_express_starts_from_new() {
    let folder = Folder::project();
    folder
        .play("new red blue --seed 2\ndo p1 harden\nend round\nauto\npin one")
        .exits(0)
        .prints("from `new`");
    assert!(
        folder
            .read("scenarios/one.scenario")
            .contains("new red blue --seed 2\ndo p1 harden\nend round\nplay ")
    );
    folder.run(&["test"]).exits(0);
}

#[test]
fn a_pin_overwrites_only_when_told() {
    let folder = Folder::project();
    folder.write("scenarios/one.scenario", "# mine\n");
    folder.play("new red blue\npin one").exits(1).complains("pin one --force");
    assert_eq!(folder.read("scenarios/one.scenario"), "# mine\n");
    assert!(!folder.has("scenarios/one.snap"));
    folder.play("new red blue\npin one --force").exits(0);
    folder.run(&["test"]).exits(0);
}

#[test]
fn a_pin_stays_in_the_scenarios_folder() {
    let folder = Folder::project();
    folder.play("new red blue\npin ../one").exits(1).complains("cannot name a scenario");
    Folder::empty().play("new humans dwarves\npin one").exits(1).complains("kharnage init");
}

#[test]
fn save_spells_out_the_seed_the_overrides_and_every_answer() {
    let folder = Folder::project();
    let args = ["--set", "red.bow.name=Long Bow", "--set", "rules.domination=[4, 2]"];
    crate::support::kharnage(folder.path(), &args, "new red blue --seed 9\nauto game\nsave a game")
        .exits(0);
    let text = folder.read("a game");
    assert!(text.starts_with("new red blue --seed 9 --set ") && !text.contains("auto"), "{text}");
    let checks = "load a game\nexpect game.over\nundo 999\nset p1.army bow\nend round\n\
                  expect p1.army[0].name == \"Long Bow\" && p1.domination == 4";
    folder.play(checks).exits(0);
}

#[test]
fn save_leaves_other_kinds_of_file_alone() {
    let folder = Folder::project();
    let before = folder.read("factions/red.toml");
    folder.play("new red blue\nsave factions/red.toml").exits(1).complains("not a saved game");
    assert_eq!(folder.read("factions/red.toml"), before);
}

#[test]
fn a_file_that_loads_itself_is_refused() {
    let folder = Folder::project();
    folder
        .write("scenarios/a.scenario", "load b\n")
        .write("scenarios/b.scenario", "load a\nload a\n");
    folder.run(&["run", "scenarios/a.scenario"]).exits(1).complains("loads itself");
    folder.run(&["test"]).exits(1);
}
