//! `kharnage check`: it finds each kind of mistake, and raises no false alarm.

use crate::support::{Folder, conformance, kharnage, repository};

pub const FACTION: &str = r#"
[units.pawn]
line = 1
defence = 1
icons = { assault = 1 }
abilities = ["trick"]

[cards.start]
initiative = 0
actions = ["reinforce 1"]

[cards.charge]
count = 4
initiative = 10
actions = ["assault"]
"#;

pub fn project(script: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("kharnage.toml", "format = 1").write("factions/tiny.toml", FACTION);
    folder.write("scripts/trick.rhai", script);
    folder
}

fn sound_project() -> Folder {
    project("fn on_deploy(me) {}")
}

/// Each as "severity file:line message; hint".
fn findings(folder: &Folder) -> Vec<String> {
    let report = folder.run(&["check", "--format", "json"]).json();
    let line = |it: &serde_json::Value| {
        let text = |key: &str| it[key].as_str().unwrap_or_default().to_owned();
        let [severity, file, message, hint] = ["severity", "file", "message", "hint"].map(text);
        format!("{severity} {file}:{} {message}; {hint}", it["line"])
    };
    report["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

/// There is one finding for each of `wanted`, in that order, and it has that text.
#[track_caller]
pub fn finds(folder: &Folder, wanted: &[&str]) {
    let found = findings(folder);
    let agree = found.iter().zip(wanted).all(|(found, wanted)| found.contains(wanted));
    assert!(agree && found.len() == wanted.len(), "{found:#?}\nwanted {wanted:#?}");
}

#[test]
fn the_starter_set_has_no_warning_and_the_conformance_project_no_error() {
    kharnage(repository(), &["check", "--strict"], "").exits(0).prints("all is well");
    kharnage(&conformance(), &["check"], "").exits(0).prints("0 errors");
}

#[test]
fn mistakes_are_found_in_branches_that_never_run() {
    let cases = [
        ("me.defnce", "a Unit has no property `defnce`; did you mean `defence`?"),
        ("me.owner.army[0].printed.flags", "`printed` has no property `flags`"),
        ("me.tokens", "a Unit has no property `tokens`; a Player has: write `.owner.tokens`"),
        ("me.allies.line", "a list has no property `line`; its items have"),
        ("me.allies.filter(|u| u.seat > 1)", "a Unit has no property `seat`"),
        ("for p in game.players { p.is_general }", "a Player has no property `is_general`"),
        ("me.destory()", "a Unit has no method `destory`; did you mean `destroy`?"),
        ("me.allies.fliter(|u| true)", "a list has no method `fliter`; did you mean `filter`?"),
        ("me.defence()", "it is a property: leave out the brackets"),
        ("me.destroy", "it is a method: write `destroy()`"),
        ("me.boost(\"defence\", 1)", "cannot take 2 arguments; write `boost(stat, n, until)`"),
        ("rol(6)", "unknown function `rol`; did you mean `roll`?"),
        ("sleep(1)", "scripts have no `sleep`"),
        ("me.defence = 3", "the property `defence` cannot be set; call `boost` instead"),
        ("me.put(\"reserv\")", "unknown zone `reserv`; did you mean `reserve`?"),
        ("me.put(\"deck\")", "`put` cannot take the zone `deck`"),
        ("me.put(\"reserve\", \"tpo\")", "did you mean `top`?"),
        ("me.zone == \"hil\"", "unknown zone `hil`; did you mean `hill`?"),
        ("me.icons(\"asault\")", "unknown icon kind `asault`; did you mean `assault`?"),
        ("me.boost(\"defence\", 1, \"rond\")", "unknown duration `rond`; did you mean `round`?"),
        ("me.owner.attack(\"magic\")", "unknown attack kind `magic`"),
        ("me.owner.attack(\"shoot\", #{ point: 1 })", "did you mean `points`?"),
        ("me.owner.summon(\"pwan\")", "unknown Unit `pwan`; did you mean `pawn`?"),
        ("me.transform(\"tyni.pawn\")", "did you mean `tiny.pawn`?"),
        ("me.attach(\"trik\", \"game\")", "unknown ability `trik`; did you mean `trick`?"),
        ("me.attach(\"trick n=1\", \"game\")", "`n`"),
        ("me.owner.attach(\"trick\", \"game\")", "`on_deploy`"),
    ];
    let lines: Vec<_> = cases.iter().map(|(line, _)| format!("{line};")).collect();
    let folder = project(&format!("fn on_deploy(me) {{ if false {{\n{}\n}} }}", lines.join("\n")));
    finds(&folder, &cases.map(|(_, wanted)| wanted));
    for (index, finding) in findings(&folder).iter().enumerate() {
        assert!(
            finding.starts_with(&format!("error scripts/trick.rhai:{} ", index + 2)),
            "{finding}"
        );
    }
    folder.run(&["check"]).exits(1).prints("^^^^^^ did you mean `defence`?").prints("27 errors");
}

#[test]
fn correct_scripts_raise_no_alarm() {
    let folder = project(
        r#"//! Costs {n}. Braces such as { this, or that } are only text.
        const n = 1;
        const icon = "none";
        private fn is_big() { this.defence > 3 }
        private fn weigh(unit) { #{ weight: unit.line, own: |x| x } }
        fn defence(me, value, attack) {
            let it = weigh(me);
            log(it.weight + it.own(1));
            if attack.kind == "siege" || attack.kind == "" || me.is_big() { return value; }
            let other = me;
            other = me.owner;
            let things = me.allies;
            things.push(me.owner);
            other.tokens + things[-1].seat + me.allies.map(weigh).len + len(me.tags) + n.abs()
        }
        fn on_destroyed(me, by) {
            try { by.army[0].destroy(); } catch (error) { log(error.message); }
            if icon != "none" { me.boost(icon, 1, "Turn"); }
            for (unit, at) in by?.army ?? [] { destroy(unit, ()); at.to_string(); }
            me.owner.choose("Which?", me.owner.hand).put("deck", "top");
            me.owner.summon("Pawn").boost("defense", me.allies.reduce(|sum, u| u.line + sum, 0), "game");
            me.owner.summon("dummy");
            switch me.id { "pawn" if me.id.starts_with("p") => lend(me), _ => () }
        }"#,
    );
    folder.write(
        "scripts/_shared.rhai",
        "fn lend(unit) { unit.attach(\"lent\", \"game\"); weigh(unit).weight }",
    );
    folder.write("scripts/lent.rhai", "fn on_round_end(me) { source.owner.add_tokens(1); }");
    folder.write("scripts/given.rhai", "fn score(me, value) { me.tokens }");
    folder.write("scenarios/a.scenario", "new tiny tiny\ndefine dummy\ngive p1 given # not `x`\n");
    finds(&folder, &[]);
}

#[test]
fn a_modifier_may_not_act_ask_or_roll_even_through_a_helper() {
    let folder = project(
        "fn defence(me) { me.allies.map(|u| u.discard()); 1 }\n\
         fn worth(me) { roll(6) }\n\
         fn blocks(me) { me.owner.confirm(\"Block?\") }\n\
         fn score(me) { relay(me); 1 }\n\
         fn prevent_destroy(me) { relay(me) }\n\
         private fn relay(me) { if false { relay(me) } pay(me) }",
    );
    folder.write("scripts/_pay.rhai", "\nfn pay(me) { me.owner.add_tokens(-1) }");
    let wanted = [
        ":1 `defence` is a modifier, and cannot change the game",
        ":2 `worth` is a modifier, and cannot roll",
        ":3 `blocks` is a modifier, and cannot ask a question",
        ":4 `score` is a modifier, and cannot change the game; this leads to `add_tokens` at scripts/_pay.rhai:2",
    ];
    finds(&folder, &wanted);
}

#[test]
fn a_parameter_is_judged_where_its_value_is_given() {
    let folder = project(
        "const icon = \"shoot\";\nfn icons(me, value, kind) { if kind == icon { 1 } else { value } }",
    );
    finds(&folder, &[]);
    folder.write("factions/tiny.toml", FACTION.replace("\"trick\"", "\"trick magik\""));
    finds(
        &folder,
        &["error factions/tiny.toml:6 unknown icon kind `magik`, as the `icon` of `trick`"],
    );
}

#[test]
fn one_pass_finds_every_error_even_in_a_faction_that_does_not_load() {
    let folder =
        project("//! +{amont}\nconst amount = 1;\nfn on_deploy(me) { me.lien }\nfn on_deplyo() {}");
    let faction = FACTION.replace("initiative = 0", "initiative = 7\nart = \"art/lost.png\"");
    folder.write("factions/tiny.toml", format!("abilities = [\"bold\"]{faction}"));
    folder.write("scripts/bold.rhai", "fn defence(me, value) { value }");
    let wanted = [
        "error factions/tiny.toml:1 `tiny` has no set-up card",
        "error factions/tiny.toml:1 ",
        "error factions/tiny.toml:10 missing art: cannot read art/lost.png",
        "error scripts/trick.rhai:1 the card text has `{amont}`, which is no parameter; did you mean `amount`?",
        "error scripts/trick.rhai:3 a Unit has no property `lien`",
        "error scripts/trick.rhai:4 unknown hook `on_deplyo`",
    ];
    finds(&folder, &wanted);
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let folder = project("fn on_deploy(me) {}\nprivate fn has(word) { true }");
    folder.write("scripts/spare.rhai", "fn on_deploy(me) {}");
    let general = "[generals.king]\nline = 1\ndefence = 2\nicons = { shoot = 1 }";
    folder.write(
        "factions/weak.toml",
        format!("{}{general}", FACTION.replace("count = 4", "count = 3")),
    );
    let wanted = [
        "warning factions/weak.toml:1 `weak` has 3 Battle cards for 4 rounds",
        "warning factions/weak.toml:12 initiative 10 is used twice; `tiny.charge` has it too",
        "warning factions/weak.toml:16 no card of `weak` attacks with `shoot` icons",
        "warning factions/weak.toml:16 no card of `weak` has a black flag to deploy the General `king`",
        "warning scripts/spare.rhai:1 no faction or scenario uses the script `spare`",
        "warning scripts/trick.rhai:2 the helper `has` shadows `unit.has(word)`",
    ];
    finds(&folder, &wanted);
    folder.run(&["check"]).exits(0).prints("0 errors and 6 warnings");
    assert_eq!(
        folder.run(&["check", "--strict", "--format", "json"]).exits(1).json()["passed"],
        false
    );
}

#[test]
fn inherited_cards_and_scripted_attacks_raise_no_warning() {
    let folder = project("fn on_deploy(me) { me.owner.attack(\"shoot\"); }");
    folder.write(
        "factions/heir.toml",
        "extends = \"tiny\"\n[units.pawn.icons]\nshoot = 2\n[cards.charge]\ncount = 5",
    );
    finds(&folder, &[]);
}

#[test]
fn each_line_of_a_scenario_that_could_never_run_is_an_error() {
    let folder = sound_project();
    let lines = "new tiny tyni\nkil pawn\n  expect p1.tokns == 1 # no\nexpect 1 +\n\
        do p1 siege\nreject give pawn trik\nnew tiny tiny --set rules.shuot=true\n\
        new tiny tiny --set rules.attacks.siege.icons=[\"magic\"] --set rules.attacks.siege.reach=any\ndo p1 siege\nkill anything";
    folder.write("scenarios/a.scenario", lines);
    let wanted = [
        "a.scenario:1 unknown faction `tyni`; did you mean `tiny`?",
        "a.scenario:2 unknown command `kil`",
        "a.scenario:3 a Player has no property `tokns`; did you mean `tokens`?",
        "a.scenario:4 syntax error",
        "a.scenario:5 unknown action `siege`",
        "a.scenario:6 unknown ability `trik`",
        "a.scenario:7 unknown key `shuot`",
    ];
    finds(&folder, &wanted);
    folder.run(&["check"]).exits(1).prints("a.scenario:3:13");
}

#[test]
fn overrides_are_checked_too() {
    sound_project()
        .run(&["check", "--strict", "--set", "rules.rounds=5"])
        .exits(1)
        .prints("for 5 rounds");
}

#[test]
fn code_that_cannot_be_what_was_meant_is_pointed_out() {
    let slips = r#"fn ally_defence(me, value, unit) { 1 }
fn defence(me, value) { if me.line == 1 { value + 1 } }
fn on_deploy(me) {
    if me.tags == "foot" || me.line == "1" { log("a") }
    if me.owner == "p1" || "Pawn" != me.id || me.allies == 2 { log("b") }
    let foe = me.owner.choose("Whom?", me.owner.opponents); foe.tokens -= 1;
}"#;
    finds(
        &project(slips),
        &[
            "warning scripts/trick.rhai:1 the arguments of `ally_defence` seem to be out of order",
            "warning scripts/trick.rhai:2 the modifier gives no value",
            "this is a list: write `\"foot\" in`",
            "this is a number",
            "this is a Player: compare its `.id`",
            "write \"pawn\"",
            "compare its `.len()`",
            "error scripts/trick.rhai:6",
        ],
    );
    let sound = r#"fn defence(me, n) { if me.id == "pawn" { return n; } if me.name == "Pawn" { 1 } else { n } }
fn on_deploy(me) { let how = #{ points: 1 }; how.points = 2; if me.line == 1 { log("a") } }"#;
    finds(&project(sound), &[]);
    let both_ways = "fn defence(me, n) { if n > 1 { return n; } if n <= 1 { return 2; } }";
    finds(&project(both_ways), &[]);
    finds(&project("fn on_deploy(me) { if true and false {} }"), &["Rhai has no `and`"]);
}

#[test]
fn a_name_is_judged_however_it_is_compared_or_chosen() {
    let script = r#"fn icons(me, value, kind) { switch kind { "shoot" | "asault" => 1, _ => value } }
        fn defence(me, value, attack) { if attack.kind in ["assault", "shot"] { 1 } else { value } }
        fn on_deploy(me) {
            if ["hil", "army"].contains(me.zone) || me.zone !in ["armi"] { return; }
            me.boost(if me.line == 1 { "defnce" } else { "assault" }, 1, "round");
            switch me.zone { "army" if me.id == "pawn" => switch me.id { "pawn" => "x" }, _ => "y" }
        }"#;
    finds(&project(script), &["`asault`", "`shot`", "`hil`", "`armi`", "`defnce`"]);
}

#[test]
fn setting_a_property_is_found_at_the_end_of_any_chain() {
    let script = "fn on_deploy(me) { me.owner.tokens += 1; me.allies[0].line = 2; me.defnce = 1; }";
    finds(&project(script), &["call `add_tokens`", "call `move_to`", "did you mean `defence`?"]);
}

#[test]
fn a_map_that_starts_like_an_attacks_options_is_no_mistake() {
    for body in [
        "let best = #{ points: 1, unit: me }; log(best.unit.id);",
        "let how = #{ points: 1 }; how.points += 1; how.targets = []; log(how.targets.len());",
    ] {
        finds(&project(&format!("fn on_deploy(me) {{ {body} }}")), &[]);
    }
}

#[test]
fn an_enemy_may_be_called_an_opponent() {
    finds(&project("fn enemy_reach(me, opponent, value) { value }"), &[]);
}

#[test]
fn an_icon_is_not_idle_if_a_script_may_choose_to_attack_with_it() {
    let script = r#"fn on_deploy(me) { me.owner.attack(me.owner.choose("How?", ["shoot"])); }"#;
    let folder = project(script);
    folder.write("factions/tiny.toml", FACTION.replace("assault = 1", "shoot = 1"));
    finds(&folder, &[]);
    folder.write("scripts/trick.rhai", script.replace("shoot", "assault"));
    finds(&folder, &["attacks with `shoot` icons"]);
}

#[test]
fn an_argument_of_the_wrong_type_is_a_warning() {
    let script = r#"fn on_deploy(me) {
            me.owner.deploy("pawn"); me.owner.summon(me); me.owner.add_tokens("1"); me.destroy(me);
            me.destroy(()); me.owner.summon(me.id); me.owner.choose("Which?", me.tags);
        }"#;
    let wanted =
        ["a Unit, not a string", "a string, not a Unit", "a number, not a", "a Player, not"];
    finds(&project(script), &wanted);
}

#[test]
fn an_override_is_checked_against_the_factions_that_extend_its_own() {
    let folder = project("fn on_deploy(me) {}");
    folder.write("factions/heir.toml", "extends = 'tiny'\ncards.start.initiative = 5\n");
    folder
        .write("factions/last.toml", "extends = 'heir'\nunits.king = { line = 1, defence = 1 }\n");
    let new = |id| format!("new tiny tiny --set tiny.generals.{id}={{line=1,defence=1}}\n");
    folder.write("scenarios/a.scenario", new("king")).write("scenarios/b.scenario", new("queen"));
    let found = folder.run(&["check"]).exits(1).prints("`king` is both a Unit and a General");
    assert!(!found.stdout.contains("b.scenario"), "{}", found.stdout);
}
