use std::collections::BTreeSet;
use std::sync::Arc;

use super::api::{Member, Type};
use super::*;
use crate::base::Source;
use crate::content::{Action, Document, Documents, FactionId, Form, Hook, keys};
use crate::engine::{Answer, Deal, Game, Seat, Viewer};

/// Each player has a wall and then two spears, and every wall has `scripts/a.rhai`.
const FACTION: &str = r#"
[units.wall]
line = 1
defence = 3
abilities = ["a"]
[units.spear]
count = 2
line = 2
defence = 1
icons = { assault = 2 }
[cards.start]
initiative = 0
actions = ["reinforce 3"]
[cards.raid]
initiative = 5
count = 4
"#;

pub(super) fn game(files: &[(&str, &str)]) -> Game {
    let mut sources: Vec<_> = files.iter().map(|(path, text)| Source::new(*path, *text)).collect();
    if files.iter().all(|file| file.0 != "a.rhai") {
        sources.push(Source::new("a.rhai", "fn on_deploy() {}"));
    }
    let scripts = Arc::new(declare(sources));
    let documents = Documents::new(
        Document::parse(&Source::new("kharnage.toml", "format = 1"), keys::PROJECT),
        Default::default(),
        [("red".into(), Document::parse(&Source::new("red.toml", FACTION), keys::FACTION))].into(),
        &[],
    );
    let (library, _) = documents.load(&scripts, &[], None);
    library.faction("red").unwrap_or_else(|faults| panic!("{faults}"));
    let mut game = Game::new(Arc::new(library), &Compiled, Default::default());
    game.start(Deal { factions: &[FactionId(0); 2], seed: 0, empty: false }).unwrap();
    game
}

/// p1 runs `act.rhai`.
fn act(game: &mut Game) -> Result<(), String> {
    let library = game.library().clone();
    let action = Action::parse("act", &library.rules, &library.scripts).unwrap();
    crate::engine::edits::do_action(game, Seat(0), action)
        .map_err(|rejection| format!("{rejection:?}"))
}

/// The Defence of p1's wall under `script`, or the fault.
fn defence(script: &str) -> String {
    let shared =
        "const two = 2;\nfn twice(n) { n * two }\nfn split_up(n) {\n[n].map(|n| 1 / n)[0] }";
    let mut game = game(&[("a.rhai", script), ("_shared.rhai", shared)]);
    evaluate(&mut game, "p1.army[0].defence", Viewer::Designer)
        .unwrap_or_else(|error| error.to_string())
}

/// Code for a value of that type, in an action or a modifier of p1's.
fn sample(of: Type, game: &Game) -> String {
    let code = match of {
        Type::Word(word) => {
            let name = match word.origin() {
                Origin::Factions => "spear",
                Origin::Phrases(_) => "lent",
                Origin::Actions => "assault",
                _ => word.names(game.library())[0],
            };
            return format!("{name:?}");
        }
        Type::Game => "game",
        Type::Player | Type::Credit => "game.players[0]",
        Type::Unit | Type::Piece => "game.units[0]",
        Type::Printed => "game.units[0].printed",
        Type::Card => "game.players[0].hand[0]",
        Type::Attack => "attack",
        Type::List | Type::Choices => "game.units",
        Type::Options => "#{ points: 1 }",
        Type::Number | Type::Any => "1",
        Type::Text | Type::Sentence => "\"a\"",
        other => panic!("no member takes {other:?} yet"),
    };
    code.to_owned()
}

fn sample_call(member: &Member) -> String {
    let game = game(&[]);
    let receiver = (member.on != Type::Nothing).then(|| sample(member.on, &game) + ".");
    let args = member.args.map(|args| {
        let values: Vec<_> = args.iter().map(|arg| sample(arg.takes, &game)).collect();
        format!("({})", values.join(", "))
    });
    format!("{}{}{}", receiver.unwrap_or_default(), member.name(), args.unwrap_or_default())
}

#[test]
fn every_row_of_the_table_runs_in_a_trigger_and_is_flagged_as_its_kind_says() {
    for member in API {
        let call = sample_call(member);
        let script = format!("fn on_attack(me, attack) {{ {call}; throw \"ran\" }}");
        let action = "fn action(me) { me.attach(\"row\", \"game\"); me.attack(\"assault\") }";
        let lent = "fn on_round_end() {}";
        let mut game = game(&[("row.rhai", &script), ("act.rhai", action), ("lent.rhai", lent)]);
        let scripts = game.library().scripts.clone();
        assert_eq!(inspect(&scripts, |_| Vec::new()).faults.len(), 0, "{call}");
        let row = &scripts[scripts.find("row").unwrap()];
        assert_eq!(row.asks, member.kind == Use::Question, "{call}");
        assert_eq!(
            row.runs_replacements,
            matches!(member.kind, Use::Destroy | Use::Announce),
            "{call}"
        );
        match act(&mut game) {
            Ok(()) => assert!(row.asks && game.question().is_some(), "{call}"),
            Err(fault) => assert!(fault.contains("\"ran\""), "{call}: {fault}"),
        }
    }
}

#[test]
fn a_modifier_may_use_only_the_rows_that_read_both_for_check_and_in_play() {
    for member in API {
        let script = format!("fn defence(me, value, attack) {{ {}; 7 }}", sample_call(member));
        let may = member.kind == Use::Read;
        let scripts = declare(vec![Source::new("a.rhai", &*script)]);
        assert_eq!(inspect(&scripts, |_| Vec::new()).faults.is_empty(), may, "{script}");
        // To read a Defence from its own modifier is another fault.
        if member.usage() != "unit.defence" {
            let found = defence(&script);
            assert!(
                if may { found == "7" } else { found.contains("a modifier cannot") },
                "{script}: {found}"
            );
        }
    }
}

#[test]
fn the_reference_page_has_the_rows_of_the_tables_and_no_others() {
    let members = API.iter().map(|it| format!("| `{}` | {} |", it.usage(), it.about));
    let hooks = Hook::ALL.iter().map(|hook| {
        let subject = format!("{:?}", hook.subject()).replace("None", "none");
        let args = hook.args(Form::Own).join(", ");
        format!("| `{}({args})` | {subject} | {} |", hook.name(), hook.about())
    });
    let page: Vec<_> = include_str!("../../docs/scripts.md").lines().collect();
    let headers = ["| Hook |", "| Property |", "| Call |"];
    let tables = page.split(|line| line.is_empty()).filter(|lines| {
        lines.first().is_some_and(|first| headers.iter().any(|header| first.starts_with(header)))
    });
    let rows: BTreeSet<_> =
        tables.flat_map(|table| &table[2..]).map(|&row| row.to_owned()).collect();
    let wanted: BTreeSet<_> = members.chain(hooks).collect();
    assert_eq!(rows.symmetric_difference(&wanted).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn ordinary_rhai_works_around_its_pitfalls() {
    for (script, wanted) in [
        ("fn defence(me, v) { v + me.owner.army.filter(|u| u != me).len() }", "5"),
        ("const kind = \"abcd\"; fn defence() { [1].map(|n| kind.len() + n)[0] }", "5"),
        (
            "fn defence(me) { me.allies.reduce(|sum, u| sum + u.line, [1, 2].reduce(|a, b| (a ?? 0) + b)) }",
            "7",
        ),
        (
            "fn defence(me) { let u = me; u = me.allies[0]; u.owner.army.filter(|v| v != u).len() }",
            "2",
        ),
        (
            "fn defence(me) { let u = (); let n = 0; for it in me.owner.army { u = it; \
             n += u.owner.army.index_of(|v| v == u) + u.allies.filter(|v| v == u).len(); } n }",
            "3",
        ),
        ("fn defence(me) { let u = me; let f = || u.line; u = me.allies[0]; f.call() }", "2"),
        ("const n = 1; fn defence() { let n = 7; n }", "7"),
        ("fn defence(me) { let all = me.allies; all.filter(|u| all.len() > 1).len() }", "2"),
        ("fn defence(me) { let n = 0; me.allies.for_each(|| n += this.line); n }", "4"),
        ("fn defence(me) { let a = []; me.allies.map(|u| a.push(u)); a.len() }", "2"),
        ("fn points(me, v) { v } fn defence(me) { let points = 6; [0].map(|n| points)[0] }", "6"),
        ("fn points(me) { 0 } fn defence(me) { me.allies[0].points(\"assault\") }", "2"),
        ("const two_more = 9; fn defence(me, v) { [v].map(|n| [n].map(twice)[0])[0] }", "6"),
        (
            "fn defence(me) { let a = me.owner.army; a.sort(|a, b| b.line - a.line); a[0].line }",
            "2",
        ),
        ("fn defence(me) { if me == me.owner || me == () || 3 == \"3\" { 1 } else { 8 } }", "8"),
        ("fn defence(me) { try { me.icons(\"nope\") } catch { return 9 } }", "9"),
        ("fn defence(me) { log(1.5); print(me); `${me} ${me.owner}`.len() }", "7"),
        (
            "fn defence(me) { [1, 2, 3].filter(|n, at| at > 0).len() + me.owner.army.index_of(me) }",
            "2",
        ),
    ] {
        assert_eq!(defence(script), wanted, "{script}");
    }
}

#[test]
fn methods_that_take_a_closure_work_as_rhais_do_and_let_no_limit_be_caught() {
    let start = "let a = [3, 1, 2]; let m = #{ x: 1, y: 2 };";
    let helpers = "private fn dive() { dive() } private fn odd(n) { n % 2 == 1 } \
                   private fn deep(n) { dive() } private fn deep(a, b) { dive() }";
    for call in [
        "a.retain(|n| {n > 1})",
        "a.drain(|n, at| {at > 0})",
        "a.zip([4, 5], |a, b| {a * b})",
        "a.zip([4, 5], |a, b, at| {a * b + at})",
        "a.reduce_rev(|sum, n, at| {`${sum}${n}${at}`})",
        "a.reduce_rev(|sum, n| {sum * 10 + n}, 7)",
        "a.find(|n| {n > 1}, 1)",
        "a.find_map(|n| {[(), (), 8, 9][n]}, -2)",
        "a.index_of(|| {this > 1}, -2)",
        "m.map(|key, n| {key + n})",
        "m.filter(|key| {this > 1})",
        "m.retain(|key, n| {n > 1})",
        "m.drain(|key, n| {n > 1})",
        "a.retain(\"odd\")",
        "a.map(\"odd\")",
    ] {
        let code = format!("{start} let r = {call}; `${{r}} ${{a}} ${{m}}`");
        let rhais: String = rhai::Engine::new().eval(&format!("{helpers} {code}")).unwrap();
        let ours = defence(&format!("{helpers} fn defence() {{ throw {{ {code} }} }}"));
        assert!(ours.replace('"', "").contains(&rhais.replace('"', "")), "{call}: {rhais}\n{ours}");
        let call = call.replace("| {", "| {dive(); ").replace("odd", "deep");
        let ours =
            defence(&format!("{helpers} fn defence() {{ {start} try {{ {call} }} catch {{}} 1 }}"));
        assert!(ours.contains("more than 64 deep"), "{call}\n{ours}");
    }
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    for (body, wanted) in [
        ("split_up(0)", "_shared.rhai:4: division by zero"),
        ("me.defnce", "a.rhai:2: a Unit has no property `defnce`; did you mean `defence`?"),
        ("me.army", "a.rhai:2: a Unit has no property `army`; a Player has: write `.owner.army`"),
        ("me.allies[5]", "a.rhai:2: there is no item 5: the list has 2 items, from 0"),
        ("me.owner.card.id", "a.rhai:2: `()` has no property `id`; it is empty here"),
        ("me.icons(1)", "a.rhai:2: `unit.icons(icon)` cannot take a number"),
        ("me.hsa(\"x\")", "a.rhai:2: a Unit has no method `hsa`; did you mean `has`?"),
        ("me.line = 2", "a.rhai:2: the property `line` cannot be set; call `move_to` instead"),
        ("me.owner = me.owner", "a.rhai:2: the property `owner` cannot be set"),
        ("me + 1", "a.rhai:2: `+` cannot take a Unit and a number"),
        ("let s = \"\"; s.pad(9999, 'x'); s.trim();\nloop { s; }", "a.rhai:3: scripts took more"),
        ("throw `${[me, 1, \"a\"]}`", "a.rhai:2: [wall, 1, \"a\"]"),
        ("me.icons(1.5)", "cannot take a fraction"),
        ("sleep(1)", "a.rhai:2: scripts have no `sleep`"),
        ("throw \"no\"", "a.rhai:2: no\n"),
        ("me.allies.sort(|a, b| 1 / 0); 1", "a.rhai:2: division by zero"),
        ("me.allies.dedup(|a, b| 1 / 0); 1", "a.rhai:2: division by zero"),
        ("try { me.discard() } catch {} 1", "a modifier cannot call `discard`"),
        ("[1].map(|n| { try { me.defence } catch {} }); 1", "`defence` depends on itself"),
    ] {
        let found = defence(&format!("fn defence(me) {{\n{body}\n}}"));
        assert!(found.contains(wanted) && found.contains("held by p1's wall"), "{body}\n{found}");
    }
}

#[test]
fn nothing_swallows_a_question() {
    let script = "fn action(me) {
        let list = me.army;
        try { list.sort(|a, b| { try { me.confirm(\"Swap?\") } catch { false } }) } catch {}
        me.add_tokens(list[0].line);
    }";
    let mut game = game(&[("act.rhai", script)]);
    act(&mut game).unwrap();
    while game.question().is_some() {
        assert_eq!(game.tokens(Seat(0)), 0);
        game.answer(Answer::Choose(0)).unwrap();
    }
    assert_eq!(game.tokens(Seat(0)), 2);
}

#[test]
fn a_failed_expectation_shows_why() {
    let mut game = game(&[]);
    for (expr, wanted) in [
        ("p1.tokens == 1", "`p1.tokens == 1` is false\n   left: 0\n  right: 1"),
        (
            "true && (p1.army[0].id != \"wall\") && false",
            "`p1.army[0].id != \"wall\"` is false\n   left: \"wall\"\n  right: \"wall\"",
        ),
        (
            "1 > 2 || game.over",
            "`1 > 2` is false\n   left: 1\n  right: 2\nand `game.over` is false",
        ),
        (
            "p1.front.ids.contains(\"x\")",
            "`p1.front.ids.contains(\"x\")` is false\n  p1.front.ids: [\"wall\"]",
        ),
        (
            "p1.front.some(|u| u.line == 2 && true)",
            "`p1.front.some(|u| u.line == 2 && true)` is false\n  p1.front: [p1's wall @3]",
        ),
        (
            "p1.card == p1.hand[0]",
            "`p1.card == p1.hand[0]` is false\n   left: ()\n  right: p1's card raid",
        ),
    ] {
        let Err(ExprError::False(found)) = expect(&mut game, expr) else { panic!("{expr}") };
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_bad_expression_is_told_from_a_false_one() {
    let mut game = game(&[]);
    for (expr, wanted) in [
        ("p1.tokens != \"3\"", "cannot compare a number with a string"),
        ("p1.tokens < \"3\"", "cannot compare a number with a string"),
        ("p1.army != [\"wall\"]", "cannot compare a Unit with a string; use `.id`"),
        ("!p1.army.contains(\"wall\")", "cannot compare a Unit with a string"),
        ("p1.army.all(|u| u.id != 1)", "cannot compare a string with a number"),
        ("true || p1.tokns == 0", "a Player has no property `tokns`; did you mean `tokens`?"),
        ("p3.tokens == 0", "`p3` is no player"),
        ("hero.line == 1", "`unit(\"hero\")`"),
        ("p1.tokens", "this is a number: 0"),
        ("p1.army[0].destroy()", "cannot call `destroy`"),
        ("#{ a: 1 }.b == ()", "the map has no key `b`"),
        ("p1.tokens ==", "syntax error"),
    ] {
        let Err(ExprError::Bad(found)) = expect(&mut game, expr) else { panic!("{expr}") };
        assert!(found.contains(wanted), "{expr}\n{found}");
    }
}

#[test]
fn a_viewer_sees_nothing_hidden_though_scripts_do() {
    let mut game = game(&[("a.rhai", "fn defence(me) { me.owner.hand.len() }")]);
    let mut sees =
        |expr| evaluate(&mut game, expr, Viewer::Seat(Seat(1))).map_err(|it| it.to_string());
    for expr in
        ["p2.reserve", "p2.deck", "p2.drawn", "p1.hand", "game.options", "try { p1.hand } catch {}"]
    {
        assert!(sees(expr).unwrap_err().ends_with("is hidden"), "{expr}");
    }
    assert_eq!(sees("[p2.hand.len(), p1.army[0].defence]").unwrap(), "[3, 3]");
    assert!(evaluate(&mut game, "p1.hand", Viewer::Onlooker).is_err());
}
