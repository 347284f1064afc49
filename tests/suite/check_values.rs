//! `kharnage check` follows values through variables and helpers.

use crate::check::{FACTION, finds, project};

const HELPERS: &str = r#"fn up(unit, stat) { unit.boost(stat, 1, "round") }
fn relay(unit, stat) { up(unit, stat) }
fn maybe(unit, stat) { if stat != "none" { up(unit, stat) } }
fn flagged(unit, stat, on) { if on { up(unit, stat) } }
fn pay(player, n) { player.add_tokens(n) }
fn rank(it) { if type_of(it) == "Unit" { it.line } else { it.seat } }
fn long() { "gmae" }
fn half(n) { n * 0.5 }
fn shots(unit) { unit.icons("shoot") }
fn earn(player, name) { player.add_counter(name, 1) }
fn cast(unit, how, word) { switch how { "up" => up(unit, word), _ => unit.silence(word) } }
fn first(list) { if list.is_empty() { return; } list[0].line }"#;

/// Each script has the one finding whose severity and text are given, or none for `""`.
#[track_caller]
fn each(frame: &str, cases: &[(&str, &str)]) {
    for (code, wanted) in cases {
        let folder = project(&frame.replace("CODE", code));
        folder.write("scripts/_helpers.rhai", HELPERS);
        println!("{code}");
        match wanted.split_once(": ") {
            Some((severity, text)) => {
                finds(&folder, &[text]);
                folder.run(&["check"]).exits(i32::from(severity == "error"));
            }
            None => finds(&folder, &[]),
        }
    }
}

#[test]
fn a_string_is_followed_through_variables_lists_and_helpers() {
    each(
        "fn on_deploy(me) { CODE }",
        &[
            (
                r#"let d = "rond"; let e = d; me.silence(e);"#,
                "error: trick.rhai:1 unknown duration `rond`",
            ),
            (r#"let d = "rond"; me.allies.map(|u| u.silence(d));"#, "error: `rond`"),
            (r#"relay(me, "defnce");"#, "error: trick.rhai:1 unknown stat `defnce`"),
            ("me.silence(long());", "error: _helpers.rhai:7 unknown duration `gmae`"),
            (r#"maybe(me, "defnce"); maybe(me, "none");"#, "warning: `defnce`"),
            (r#"flagged(me, "off", false);"#, "warning: `off`"),
            (r#"for s in ["defence", "shot"] { up(me, s); }"#, "warning: `shot`"),
            (
                r#"me.owner.attack(me.owner.choose("How?", ["assault", "shot"]));"#,
                "warning: `shot`",
            ),
            (
                r#"let d = "none"; if me.line == 1 { d = "rond"; } me.silence(d);"#,
                "warning: `rond`",
            ),
            (r#"let z = "hil"; if me.zone == z { log(1); }"#, "warning: `hil`"),
            (
                r#"pay(me.owner, "1");"#,
                "warning: not a string, in the call at scripts/trick.rhai:1",
            ),
            ("pay(me, 1);", "warning: a Unit has no method `add_tokens`"),
            ("me.owner.add_tokens(half(3));", "warning: a whole number, not a fraction"),
            (r#"cast(me, "up", "defnce");"#, "warning: stat `defnce`"),
            (r#"cast(me, "up", "defence"); cast(me, "mute", "game");"#, ""),
            (r#"let p = ["defence", "round"]; me.boost(p[0], 1, p[1]);"#, ""),
            (r#"let s = "luck"; try { up(me, s); } catch {}"#, ""),
            (r#"let d = "rou"; d += "nd"; me.silence(d);"#, ""),
            (r#"let d = " round"; d.trim(); me.silence(d);"#, ""),
            (r#"let d = "rond"; { let d = "round"; me.silence(d); }"#, ""),
            (r#"for s in ["defence", "other"] { if s in ["defence"] { up(me, s); } }"#, ""),
            ("log(rank(me) + rank(me.owner)); let none = (); log(none?.line);", ""),
        ],
    );
}

#[test]
fn a_parameter_that_is_tested_is_no_mistake_however_the_test_is_written() {
    each(
        "const stat = \"none\";\nfn on_deploy(me) { CODE }",
        &[
            (r#"if stat!="none" { up(me, stat); }"#, ""),
            ("if \"none\"\n== global::stat { return; } me.boost(stat, 1, \"turn\");", ""),
            (r#"switch stat { "none" => (), _ => up(me, stat) }"#, ""),
            (r#"if stat !in ["none", "off"] { up(me, stat); }"#, ""),
            (r#"if stat == "defence" { up(me, stat); }"#, ""),
            ("maybe(me, stat);", ""),
            (r#"/* stat != "none" */ up(me, stat);"#, "error: `none`, as the `stat` of `trick`"),
        ],
    );
}

#[test]
fn a_hook_must_give_what_the_game_asks_for() {
    let number = "warning: `defence` must give a whole number, not";
    each(
        "fn defence(me, value) { CODE }",
        &[
            ("value * 1.5", number),
            ("(value * 1.5).floor()", number),
            ("if me.line == 1 { return half(value); } value", number),
            ("let n = value; n *= 1.5; n", number),
            ("value += 1;", number),
            ("value > 2", number),
            ("me.allies", number),
            ("half(value)", "warning: trick.rhai:1 `defence` must give"),
            ("if me.line == 1 { return 2; }", "warning: no value when this `if` is false"),
            ("if me.allies.is_empty() { value } else { first(me.allies) }", ""),
            ("(value * 1.5).to_int();", ""),
            ("let n = value; n *= 1.5; n = n.to_int(); n", ""),
            ("let n = if me.line == 1 { 2 }; if n == () { value } else { n }", ""),
            ("for u in me.allies { return u.line; } throw \"alone\"", ""),
            ("if me.line == 1 { exit(3) } else { value }", ""),
        ],
    );
    each(
        "CODE",
        &[
            ("fn blocks(me, value) { 0 }", "warning: `blocks` must give `true` or `false`"),
            ("fn reach(me, value) { !value || me.line == 1 }", ""),
            ("fn prevent_destroy(me) { 1 }", "warning: must give `true` or `false`"),
            ("fn prevent_destroy(me) { if me.line == 1 { true } }", ""),
        ],
    );
}

#[test]
fn a_test_must_give_true_or_false() {
    let number = "warning: gives a number, which counts as `false`";
    each(
        "fn on_deploy(me) { CODE; }",
        &[
            (r#"me.allies.filter(|u| u.icons("shoot"))"#, number),
            ("me.allies.some(shots)", number),
            ("let f = |u| u.flags; me.allies.find(f)", number),
            ("me.allies.all(|u| u.tags)", "warning: gives a list"),
            ("if me.flags { log(1) }", "warning: must be `true` or `false`, not a number"),
            ("me.allies.filter(|u| if u.line == 1 { true })", ""),
            ("me.allies.map(shots).index_of(1)", ""),
        ],
    );
}

#[test]
fn what_the_book_has_passes_or_is_refused_by_name() {
    each(
        "fn int.twice() { this * 2 } fn on_deploy(me) { CODE; }",
        &[
            (r#"let a = me; log(take(a).line.twice() + parse_json("{}").n); exit()"#, ""),
            ("me.owner.take()", "error: `take` cannot take 0 arguments"),
            ("blob(3)", "error: scripts have no `blob`"),
            ("timestamp()", "error: scripts have no `timestamp`"),
            ("let n = 1; n.set_tag(2)", "error: scripts have no `set_tag`"),
            ("\"a\".to_blob()", "warning: `to_blob`"),
            ("maths::sum(1)", "error: scripts have no modules"),
            ("global::amont", "error: unknown variable `global::amont`"),
        ],
    );
}

#[test]
fn a_counter_that_nothing_writes_is_pointed_out() {
    each(
        "const coin = \"Gold\"; fn on_deploy(me) { earn(me.owner, coin); CODE; }",
        &[
            (r#"me.owner.counter("gold")"#, ""),
            (r#"me.owner.counter("glod")"#, "warning: the counter `glod`; did you mean `gold`?"),
            (
                r#"let it = "rage"; me.counter(it)"#,
                "warning: the counter `rage`; so it is always 0",
            ),
            (r#"me.counter("gold")"#, "warning: `gold` of a Unit; only a Player gets one"),
            (
                r#"earn(me.owner, "glod"); me.owner.counter(coin)"#,
                "warning: nothing reads the counter `glod`",
            ),
            (r#"me.add_counter(`rage${me.line}`, 1); me.counter("rage1")"#, ""),
        ],
    );
    let folder = project(r#"fn on_deploy(me) { me.counter("rage"); }"#);
    folder.write("scenarios/a.scenario", "new tiny tiny\nset pawn.counter.rage 1");
    finds(&folder, &[]);
}

#[test]
fn what_the_set_up_card_never_runs_is_pointed_out_unless_a_comment_says_so() {
    let folder = project("fn on_deploy(me) {}");
    let faction = FACTION.replace("\"reinforce 1\"", "\"reinforce 1\", \"assault 5\"");
    folder.write("factions/tiny.toml", &faction);
    finds(&folder, &["warning factions/tiny.toml:8 the set-up card `start` has actions"]);
    folder.write("factions/tiny.toml", faction.replace("start]", "start] # check: ignore"));
    finds(&folder, &[]);
}

#[test]
fn a_comment_silences_one_warning_and_no_error() {
    each(
        "fn on_deploy(me) {\nCODE\n}",
        &[
            ("me.counter(\"a\"); // check: ignore, set by hand", ""),
            ("// check: ignore\n// Why.\nme.counter(\"a\");\nme.counter(\"b\");", "warning: `b`"),
            ("me.counter(\"a\") + me.counter(\"b\"); // check: ignore", "warning: `b`"),
            ("me.counter(\"a\") + me.counter(\"b\"); // check: ignore \"`b`\"", "warning: `a`"),
            ("log(1); // check: ignore\nme.counter(\"a\");", "warning: `a`"),
            ("me.lien; // check: ignore", "error: `lien`"),
        ],
    );
}

#[test]
fn a_message_quotes_a_line_as_it_is_written() {
    let folder = project("fn on_deploy(me) {}");
    let line = "units.épée\u{a0}= { line = 1, defence = 1, flgs = 1 }";
    folder.write("factions/elves.toml", line);
    let mark = format!("| {}^^^^ did you mean `flags`?", " ".repeat(38));
    folder.run(&["check"]).prints(line).prints("elves.toml:1:39").prints(&mark);
}
