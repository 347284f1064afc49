//! What each tool does with a pack.

use super::*;
use crate::support::files_under;

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>";

#[test]
fn check_reports_a_packs_errors_and_not_its_warnings() {
    let ours = with_bob();
    ours.write("packs/bob/factions/few.toml", "[cards.muster]\ninitiative = 0")
        .write("scenarios/hex.scenario", "new knights elves\ngive p1.squire hex\ndo p1 cure");
    ours.words("check --strict").exits(0).prints("1 faction, 2 scripts");
    ours.words("check --strict -C packs/bob").exits(1).prints("warning");
    ours.write("packs/bob/scripts/cure.rhai", "fn action(me) { me.armee }");
    ours.run(&["check"]).exits(1).prints("packs/bob/scripts/cure.rhai:1");
}

#[test]
fn test_coverage_and_mutation_cover_the_projects_own() {
    let ours = with_bob();
    ours.write("packs/bob/scenarios/theirs.scenario", "new elves elves\nexpect false").write(
        "scenarios/a.scenario",
        "new elves elves --empty\ndeploy p1 archer witch\nexpect p1.army[0].defence == 3",
    );
    let report = ours.words("test --update --coverage --mutate --format json").exits(0).stdout;
    assert!(!report.contains("bob") && !report.contains("theirs"), "{report}");
    // It is Bob's `shield` that ran.
    assert!(report.contains("shield.defence"), "{report}");
    ours.words("test packs/bob").exits(1).prints("theirs");
}

#[test]
fn a_sheet_has_the_projects_own_and_comes_back_unchanged() {
    let ours = with_bob();
    ours.write("factions/heirs.toml", "extends = 'bob:elves'\n");
    ours.words("export -o own.csv").exits(0);
    let sheet = ours.read("own.csv");
    assert!(
        sheet.contains("bob:shield") && sheet.contains("bob:call") && !sheet.contains("elves"),
        "{sheet}"
    );
    ours.words("import own.csv").exits(0);
    assert_eq!(ours.read("factions/heirs.toml"), "extends = 'bob:elves'\n");
    ours.write("own.csv", sheet.replace("bob:shield", "shield")).words("import own.csv").exits(0);
    ours.play("new heirs heirs --empty\ndeploy p1 archer\nexpect p1.army[0].defence == 6").exits(0);
    ours.write("own.csv", sheet.replace("bob:curse", "curse"))
        .words("import own.csv")
        .complains("`bob:curse`");
}

#[test]
fn import_never_changes_a_pack() {
    let ours = with_bob();
    let before = ours.read("packs/bob/factions/elves.toml");
    ours.words("export elves -o elves.csv").exits(0);
    ours.words("import elves.csv").exits(0);
    let sheet = ours.read("elves.csv");
    ours.write("elves.csv", sheet.replace(",9,", ",8,"))
        .words("import elves.csv")
        .exits(2)
        .complains("is in a pack");
    assert!(!ours.has("factions/elves.toml"));
    ours.write("elves.csv", sheet.replace("bob:elves", "elves")).words("import elves.csv").exits(0);
    assert!(ours.read("factions/elves.toml").contains("[units.archer]"));
    assert_eq!(ours.read("packs/bob/factions/elves.toml"), before);
}

#[test]
fn a_pack_prints_as_at_home_with_its_own_art() {
    let (ours, bob) = (ours(), bob());
    let art = |colour| format!("{SVG}<rect width='9' height='9' fill='{colour}'/></svg>");
    let wolf = unit("wolf", "") + "art = 'art/wolf.svg'";
    bob.write("factions/beasts.toml", &wolf).write("art/wolf.svg", art("red"));
    ours.write("factions/beasts.toml", &wolf).write("art/wolf.svg", art("blue"));
    ours.write("factions/knights.toml", "extends = 'bob:beasts'");
    add(&ours, &bob, "bob").exits(0);
    bob.words("print beasts --png out").exits(0);
    ours.words("print --png own").exits(0);
    assert_eq!(files_under(&ours.path().join("own")).len(), 2);
    ours.words("print beasts bob:beasts --png out").exits(0);
    let image = |of: &Folder, name| {
        std::fs::read(of.path().join(format!("out/{name}.unit.wolf.png"))).unwrap()
    };
    assert!(image(&ours, "bob.beasts") == image(&bob, "beasts"));
    assert!(image(&ours, "beasts") != image(&bob, "beasts"));
    assert!(ours.words("export knights -o k.csv").exits(0).stderr.is_empty());
    assert!(ours.read("k.csv").contains("packs/bob/art/wolf.svg"));
    ours.words("print elves --png out --format json").exits(0).prints("beasts.wolf");
    assert!(ours.has("out/bob.elves.unit.bob.beasts.wolf.png"));

    ours.write(
        "packs/bob/art/wolf.svg",
        format!("{SVG}<image href='../../../art/wolf.svg'/></svg>"),
    );
    ours.words("print bob:beasts --png out").exits(2).complains("outside the pack");
    ours.write("packs/bob/factions/beasts.toml", wolf.replace("art/", "../../art/"));
    ours.words("print bob:beasts --png out").exits(2).complains("outside");
    ours.words("export -o packs/bob/factions/x.toml").exits(2);
}

#[test]
fn a_saved_or_pinned_game_names_the_pack_so_that_it_loads_again() {
    let ours = with_bob();
    ours.write(
        "game.scenario",
        "new elves knights --seed 3\ndeploy p2 elves.archer as guest\ngive guest curse\ngive guest bob:hex\n\
         end round\nauto\npin scene\nnew elves knights --seed 4\nauto round\nsave saved.scenario",
    );
    ours.words("run game.scenario").exits(0);
    assert!(ours.read("saved.scenario").contains("new bob:elves knights --seed 4"));
    let played = ours.words("run saved.scenario").exits(0).stdout;
    ours.write("factions/elves.toml", faction(&unit("archer", "")));
    add(&ours, &bob(), "twin").exits(0);
    assert_eq!(ours.words("run saved.scenario").exits(0).stdout, played);
    assert!(ours.read("scenarios/scene.scenario").contains("bob:curse"));
    ours.run(&["test"]).exits(0);
}

#[test]
fn the_labs_opponents_come_from_the_packs_too() {
    let ours = with_bob();
    ours.write("factions/beasts.toml", faction(&unit("wolf", "")));
    let ids = |report: &serde_json::Value| {
        Vec::from_iter(
            report["factions"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["id"].as_str().unwrap().to_owned()),
        )
    };
    let matrix = ours.words("sim --matrix --games 2 --format json").exits(0).json();
    assert_eq!(ids(&matrix), ["beasts", "bob:beasts", "elves", "knights"]);
    let abilities = matrix["abilities"].as_array().unwrap().iter().map(|it| &it["id"]);
    assert!(abilities.eq(["call", "curse", "hex", "bob:shield", "shield"]), "{matrix}");
    let varied = ours
        .words("compare --vary bob:elves.archer.defence=2 --games 2 --format json")
        .exits(0)
        .json();
    assert_eq!(ids(&varied["baseline"]), ["elves", "beasts", "bob:beasts", "knights"]);
    ours.words("fuzz --games 9").exits(0).prints("4 factions");
    ours.words("sim beasts bob:beasts --game 1 --save g.scenario").exits(0);
    assert!(ours.read("g.scenario").contains("new bob:beasts beasts"));
    ours.words("run g.scenario").exits(0);
}

#[cfg(unix)]
#[test]
fn a_revision_has_its_packs() {
    let ours = with_bob();
    for args in ["init -q", "add -A", "-c user.name=a -c user.email=a@a.invalid commit -qm a"] {
        let mut git = std::process::Command::new("git");
        assert!(git.args(args.split(' ')).current_dir(ours.path()).status().unwrap().success());
    }
    let change = || {
        let report = ours
            .words("compare elves knights --against HEAD --games 40 --format json")
            .exits(0)
            .json();
        let rate = |side: &serde_json::Value| side["factions"][0]["win_rate"].as_f64().unwrap();
        rate(&report["variants"][0]) - rate(&report["baseline"])
    };
    assert_eq!(change(), 0.0);
    ours.write("packs/bob/scripts/_common.rhai", "fn bonus() { 99 }");
    assert!(change() > 0.0);
}

#[test]
fn the_schema_has_the_list_of_packs() {
    let schema = ours().words("schema project").exits(0).json();
    assert_eq!(schema["properties"]["packs"]["items"]["type"], "string");
}

#[cfg(unix)]
#[test]
fn tab_reload_and_watch_know_a_pack() {
    let ours = with_bob();
    let open = |args: &[&str]| {
        let mut command = std::process::Command::new(crate::support::BINARY);
        command.args(args).current_dir(ours.path()).env("TERM", "xterm").env("NO_COLOR", "1");
        command.env("HOME", ours.path()).env("XDG_DATA_HOME", ours.path().join(".data"));
        crate::terminal::Terminal::open(command)
    };
    let mut prompt = open(&[]);
    prompt.until(|screen| screen.contains("kharnage > "));
    let mut says = |keys: &str, words: &str| {
        prompt.send(&format!("{keys}\n"));
        prompt.until(|screen| screen.split_once(words).is_some_and(|it| it.1.contains(" > ")));
    };
    says("new bob:el\tbea\t--empty", "p1 elves, p2 beasts");
    says("deploy p2 bob:elves.ar\t", "archer");
    says("give archer bob:h\t", "");
    says("eval p2.army[0].defence * 1000", "23000");
    ours.write("packs/bob/scripts/_common.rhai", "fn bonus() { 7 }");
    says("reload", "differs");
    says("eval p2.army[0].defence * 1000", "28000");
    says("do p1 cal\t", "performs call");

    ours.write(
        "scenarios/a.scenario",
        "new elves elves\ndeploy p1 archer as a\nexpect unit(\"a\").defence == 8",
    );
    let mut watch = open(&["test", "--update", "--watch"]);
    watch.until(|screen| screen.contains("watching"));
    ours.write("packs/bob/scripts/_common.rhai", "fn bonus() { 1 }");
    let screen = watch.until(|screen| screen.contains("1 failed"));
    assert!(screen.contains("packs/bob/scripts/_common.rhai changed"), "{screen}");
}
