//! The corners of the rules, the hooks and the commands, on the project in `tests/fine_points`.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, files_under, kharnage, repository};

fn root() -> PathBuf {
    repository().join("tests/fine_points")
}

/// Each file of the project, by its path from the project's folder.
fn files() -> Vec<PathBuf> {
    files_under(&root()).iter().map(|path| path.strip_prefix(root()).unwrap().to_owned()).collect()
}

fn copy() -> Folder {
    let folder = Folder::empty();
    for name in files() {
        folder.write(&name, fs::read(root().join(&name)).unwrap());
    }
    folder
}

#[test]
fn every_scenario_passes() {
    let files = files();
    let names = files.iter().map(|name| name.to_str().unwrap());
    let args: Vec<&str> =
        ["run"].into_iter().chain(names.filter(|name| name.ends_with(".scenario"))).collect();
    // A copy, as a scenario may `save`.
    let run = copy().run(&args);
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn the_wording_of_events_never_changes() {
    copy().run(&["test", "wording"]).exits(0);
}

#[test]
fn a_seed_deals_the_same_in_every_release() {
    copy().run(&["test", "seeds"]).exits(0);
}

#[test]
fn a_seat_is_dealt_the_same_whoever_else_plays() {
    let deal = |seats: &str| {
        let commands = format!("new {seats} --seed 5\neval [p2.reserve.ids, p2.deck.ids]");
        kharnage(&root(), &[], &commands).exits(0).stdout.lines().last().unwrap().to_owned()
    };
    assert_eq!(deal("oak ash"), deal("élan ash oak ash"));
    assert_ne!(deal("oak ash"), deal("ash oak"));
}

#[test]
fn the_order_of_tables_never_changes_a_game() {
    let reversed = copy();
    let icons = "[rules.attacks.web]\nicons = [\"web\"]\nreach = \"any\"\n";
    let straight = copy();
    straight.write("kharnage.toml", format!("{}\n{icons}", straight.read("kharnage.toml")));
    for name in ["kharnage.toml", "factions/oak.toml", "factions/ash.toml", "factions/élan.toml"] {
        let text = straight.read(name);
        let mut tables: Vec<&str> = text.split("\n[").collect();
        tables[1..].reverse();
        assert_ne!(tables.join("\n["), text);
        reversed.write(name, tables.join("\n["));
    }
    let game = |seed| format!("new oak ash élan --seed {seed}\nshow\nauto game\nshow hill\n");
    let games: String = (0..5).map(game).collect();
    assert_eq!(straight.play(&games).exits(0).stdout, reversed.play(&games).exits(0).stdout);
}

#[test]
fn a_saved_game_replays_every_event() {
    let folder = copy();
    let events = |stdout: &str| -> Vec<String> {
        stdout.lines().filter(|line| line.starts_with(' ')).map(|line| line.trim().into()).collect()
    };
    for seed in 0..5 {
        let setup = "--set 'oak.pike.abilities=[\"plea\", \"arriving deploy ask=true\"]' \
                     --set oak.pike.count=1 --set 'ash.axe.abilities=[\"dying roll n=6\"]' \
                     --set 'ash.rest.actions=[\"cast top reserve\", \"cast destroy\"]'";
        let commands = format!("new oak ash ash --seed {seed} {setup}\nauto game\nsave game");
        let played = folder.play(&commands).exits(0);
        assert!(!folder.read("game").contains("auto"));
        assert_eq!(events(&played.stdout), events(&folder.run(&["run", "game"]).exits(0).stdout));
    }
}

#[test]
fn a_scenario_may_name_a_file_of_its_project_by_a_full_path() {
    let (folder, elsewhere) = (copy(), Folder::empty());
    let run = |file: PathBuf| {
        let file = file.display();
        folder.write("scenarios/full.scenario", format!("new oak ash\nsave {file}\nload {file}"));
        folder.run(&["run", "scenarios/full.scenario"])
    };
    run(folder.path().join("game.scenario")).exits(0);
    assert_eq!(folder.read("game.scenario"), "new oak ash --seed 0\n");
    run(elsewhere.path().join("game.scenario")).exits(1).complains("outside the project");
    assert!(!elsewhere.has("game.scenario"));
}

const POSITION: &str =
    "new oak ash --empty\nset p1.army pike as hero pike bow\nset p2.army axe as foe oak.bow\n";

/// The commands that follow [`POSITION`], the exit code, and words of the message.
const BAD_COMMANDS: &[(&str, i32, &str)] = &[
    ("reject target p3", 1, "`p3` is no player"),
    ("reject do p3 shoot", 1, "`p3` is no player"),
    ("reject set p3.tokens 1", 1, "`p3` is no player"),
    ("reject kill p3.axe", 1, "`p3` is no player"),
    ("reject play p3.wait", 1, "`p3` is no player"),
    ("reject remove p1.hand p3.wait", 1, "`p3` is no player"),
    ("reject kill ahs.axe", 1, "did you mean `ash`"),
    ("reject kill @999", 1, "no Unit has the number"),
    ("reject general quean", 1, "did you mean `queen`"),
    ("reject pass because promt", 1, "did you mean `prompt`"),
    ("give bow armour", 1, "could be several Units"),
    ("give hero armour\nremove p1.army pike", 1, "@34: p1's hero (pike)"),
    ("give hero armour\ndo p2 shoot 5\ntarget p1\nkill pike", 1, "@35: p1's pike"),
    ("do p1 shoot\ntarget p2 p2", 1, "nothing has changed; after `target p2`, you can: play"),
    ("expect unit(\"queen\").line == 1", 1, "no queen in an army"),
    ("add p2.army axe as hero", 1, "already named `hero`"),
    ("add p1.army pike*2 as twins", 1, "`as` names one copy"),
    ("add p1.army axe", 1, "did you mean `ash.axe`"),
    ("add p1.army pike*10000", 1, "10,000 Units"),
    ("add p1.hand queen", 1, "p1.generals"),
    ("add p1.deck start", 1, "set-up card"),
    ("define dummy line=4", 1, "from 1 to 3"),
    ("define dummy\nnew oak ash\nadd p1.army dummy", 1, "unknown Unit `dummy`"),
    ("set round 5", 1, "rounds 1 to 4"),
    ("set p1.tokens 99999999999999999999", 1, "not a whole number"),
    ("set rolls 7\ndo p1 act roll n=6", 1, "pinned 7"),
    ("give p1 armour", 1, "can never run the hook `defence`"),
    ("give hero armour high", 1, "amount"),
    ("give hero armour 1 2", 1, "armour"),
    ("do p1 cast move n=4\nchoose hero", 1, "there is no line 4"),
    ("do p1 act summon axe", 1, "no `axe` in oak"),
    ("reject do p1 act summon axe", 1, "scripts/_effects.rhai:"),
    ("do p1 act tokens n=1000000000\nexpect p1.tokens == \"1\"", 1, "cannot compare"),
    ("expect p1.army.all(|u| u.id != 3)", 1, "cannot compare"),
    ("expect p1 != unit(\"hero\")", 1, "cannot compare"),
    ("expect 1", 1, "expected `true` or `false`"),
    ("expect unit(\"foe\").destroy()", 1, "can change nothing"),
    ("eval roll(6)", 1, "can change nothing"),
    ("test", 1, "only at the prompt"),
    ("load nowhere", 1, "nowhere"),
    ("new oak", 1, "2 to 6 players"),
    ("new oak oak oak oak oak oak oak", 1, "2 to 6 players"),
    ("new oak ash --set oak.pike.defence=0", 2, "`defence` must be"),
    ("new oak ash --set rules.lines=2", 2, "line"),
    ("new oak ash --set house=[\"tally\"]", 2, "on_any_turn_start"),
    ("new élan ash --set oak.extends=élan", 2, "extends"),
];

/// The script `bad`, the commands that follow [`POSITION`], the exit code, and words of the message.
const BAD_SCRIPTS: &[(&str, &str, i32, &str)] = &[
    ("fn defence(me, v) { try { me.discard() } catch {} v }", READ, 1, "cannot call `discard`"),
    ("fn defence(me, v) { try { roll(6) } catch {} v }", READ, 1, "cannot call `roll`"),
    ("fn defence(me, v) { me.owner.confirm(\"?\"); v }", READ, 1, "cannot ask"),
    ("fn defence(me, v) { try { return me.defence } catch {} v }", READ, 1, "depends on itself"),
    ("fn defence(me, v) { if v > 1 { v } }", READ, 1, "must return a whole number"),
    ("fn defence(me, v) { 1_000_000_001 }", READ, 1, "too large"),
    ("fn prevent_destroy() { 1 }", "give foe bad\ndo p1 sweep", 1, "true or false"),
    ("private fn f() { f() } fn action() { try { f() } catch {} }", ACT, 1, "64 deep"),
    ("fn action() { try { [].pad(10_001, 0) } catch {} }", ACT, 1, "10,000 items"),
    ("fn action(me) { loop { me.confirm(\"?\"); } }", "do p1 bad\nauto round", 1, "100 questions"),
    ("fn action(me) { me.attack(\"shoot\", #{ point: 1 }) }", ACT, 1, "`points`"),
    ("fn action(me) { me.choose(\"?\", [[1]]) }", ACT, 1, "an option must be"),
    ("fn on_attack(me, attack, more) {}", READ, 2, "at most 2 arguments"),
    ("fn on_ally_attack(me) {}", READ, 2, "on_ally_attack"),
    ("fn on_any_round_start(me) {}", READ, 2, "on_any_round_start"),
    ("const n = 1 + 1; fn action() {}", ACT, 2, "plain default"),
    ("const active_in = [\"hil\"]; fn on_deploy() {}", READ, 2, "did you mean `hill`"),
];
const READ: &str = "give hero bad\neval unit(\"hero\").defence";
const ACT: &str = "do p1 bad";

/// What is wrong with how the last of `commands` fails, if anything is.
fn misbehaviour(folder: &Folder, commands: &str, code: i32, words: &str) -> Option<String> {
    let run = folder.play(&format!("{POSITION}{commands}"));
    // The first line only repeats the command, and the board follows the prompt.
    let message = run.stderr.split("\nprompt: ").next().unwrap().split_once('\n');
    let says = message.is_some_and(|(_, message)| message.contains(words));
    (run.code != code || !says).then(|| {
        format!("{commands}\nwanted {code} and `{words}`, got {}:\n{}", run.code, run.stderr)
    })
}

#[test]
fn a_bad_command_gives_its_exit_code_and_its_words() {
    let folder = copy();
    let cases = BAD_COMMANDS.iter();
    let wrong = cases.filter_map(|(lines, code, words)| misbehaviour(&folder, lines, *code, words));
    let report = wrong.collect::<Vec<_>>().join("\n");
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_bad_script_gives_its_exit_code_and_its_words() {
    let folder = copy();
    let wrong = BAD_SCRIPTS.iter().filter_map(|(script, lines, code, words)| {
        misbehaviour(folder.write("scripts/bad.rhai", script), lines, *code, words)
    });
    let report = wrong.collect::<Vec<_>>().join("\n");
    assert!(report.is_empty(), "{report}");
}
