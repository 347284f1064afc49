//! The Rhai of the book, with the values that it gives.

use crate::engine::Viewer;
use crate::script::run::expression::evaluate;
use crate::script::tests::game;

const SHARED: &str = "fn bump() { this += 1; }
    fn keep(test) { this = this.filter(test); }
    fn int.double() { this * 2 }
    fn \"string\".double() { this + this }";

/// The value of `code` as the body of a modifier's block, and the steps that are left.
fn run(code: &str) -> (String, u64) {
    let script = format!(
        "const amount = 2; fn Unit.rank() {{ this.line * 10 }} private fn leave() {{ exit(8) }}
        fn defence(me) {{ let result = {{ {code} }}; throw `<${{result}}>` }}"
    );
    let mut game = game(&[("a.rhai", &script), ("_shared.rhai", SHARED)]);
    let said = evaluate(&mut game, "p1.army[0].defence", Viewer::Designer);
    let said = said.unwrap_or_else(|fault| fault.to_string());
    let value = said.split_once('<').and_then(|(_, rest)| rest.rsplit_once('>'));
    (value.map_or(&*said, |it| it.0).to_owned(), crate::script::run::meter::left())
}

#[track_caller]
fn gives(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(code, wanted)| (code, wanted, run(code).0));
    let wrong: Vec<_> = found.filter(|(_, wanted, found)| found != wanted).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_closure_reads_the_variable_whose_method_calls_it() {
    gives(&[
        ("let l = [3, 1, 1]; l.sort(|a, b| a - b); l.filter(|n| n == l[0])", "[1, 1]"),
        ("let l = [3, 1, 2]; l.sort(|a, b| l.index_of(b) - l.index_of(a)); l", "[2, 1, 3]"),
        ("let l = [3, 1, 3]; l.retain(|n| n != l[0]); l", "[1]"),
        ("let l = [3, 1]; l.for_each(|| this += l.len()); l", "[5, 3]"),
        ("let l = [3, 1]; let f = |n| n < l[0]; l.push(2); l.filter(f)", "[1, 2]"),
        ("let l = [3, 1]; l.keep(|n| n < l[0]); l", "[1]"),
        ("let l = [1, 2]; l.push(3); l.map(|a| l.filter(|b| b < l[a - 1]).len())", "[0, 1, 2]"),
        ("let l = [[1], [2, 3]]; l.pop().map(|n| n + l.len())", "[3, 4]"),
        (
            "let l = [[2, 1], [5]]; let i = 0; l[i].sort(|a, b| a - b + l[1].len() * i); l",
            "[[1, 2], [5]]",
        ),
        ("let m = #{ l: [1, 5], min: 0 }; m.min = 2; m.l.filter(|n| n > m.min)", "[5]"),
        ("let m = #{ n: 4 }; m.get_n = || m.n; m.get_n()", "4"),
        ("const l = [2, 1]; l.sort(|a, b| a - b); l.map(|n| n + l[0])", "[2, 3]"),
        ("let f = 0; f = |n| if n < 2 { 1 } else { n * f.call(n - 1) }; f.call(4)", "24"),
        ("let l = [1]; l.push(2); loop { break l.map(|n| l.len()); }", "[2, 2]"),
        ("let l = [1]; l.push(2); `é${l?.map(|n| l.len())}`", "é[2, 2]"),
        ("let l = []; l.push(|| l.len()); l[0].call()", "1"),
    ]);
}

#[test]
fn a_closure_changes_what_it_has_captured() {
    gives(&[
        ("let l = [3, 1]; l.for_each(|i| l[i] = this * 2); l", "[6, 2]"),
        ("let l = [3, 1]; l.for_each(|| l.push(this)); l", "[3, 1, 3, 1]"),
        ("let l = [3, 1]; l.for_each(|| { this += 1; l.push(0) }); l", "[4, 2, 0, 0]"),
        ("let l = [3, 1]; l.map(|n| l.clear()); l", "[]"),
        (
            "let m = #{ l: [2, 1], n: 0 }; m.l.sort(|a, b| { m.n += 1; a - b }); m",
            "#{l: [1, 2], n: 1}",
        ),
        ("let u = me; u.allies.for_each(|| u = this); u.id", "spear"),
        ("let n = 0; [1].map(|x| x + n); n.bump(); n", "1"),
        ("let all = []; [1, 2].map(|n| push(all, n)); reverse(all); all", "[2, 1]"),
        ("let l = [2, 1]; sort(l, |a, b| (a - b) * l.len()); l", "[1, 2]"),
        ("let l = [1, 2]; try { l.for_each(|| { this = l.len(); throw 1 }) } catch {} l", "[2, 2]"),
    ]);
}

#[test]
fn a_loan_costs_no_steps() {
    for chain in [
        "l.filter(|n| n > 1)",
        "l.sort(|a, b| a - b)",
        "l.map(|n| n).len()",
        "l.extract(1).map(|n| n)",
        "l.keep(|n| true)",
        "try { l.some(|n| true) } catch {}",
    ] {
        let steps = |captured| {
            run(&format!("let l = [2, 1]; let k = [2, 1]; if false {{ || {captured} }} {chain}; 0"))
        };
        assert_eq!(steps("l"), steps("k"), "{chain}");
    }
}

#[test]
fn the_rest_of_the_book_works() {
    gives(&[
        ("exit(7); 1", "7"),
        ("try { [1].map(|n| [n].for_each(|| leave())) } catch {} 1", "8"),
        ("let a = [1]; let b = take(a); [a, b.take(), b]", "[(), [1], ()]"),
        (r##"parse_json(#"{"a": [1, null, "x"]}"#)"##, r#"#{a: [1, (), "x"]}"#),
        ("let n = 5; n.set_bit(1, true); [n, n.get_bit(3)]", "[7, false]"),
        ("[4.double(), \"a\".double(), me.rank()]", "[8, \"aa\", 10]"),
        ("let amount = 5; [0].map(|n| amount * 10 + global :: amount + global::amount)", "[54]"),
        ("\"global::amount\"", "global::amount"),
    ]);
}

#[test]
fn an_expression_has_the_same_closures() {
    let code = "let l = [2, 1]; l.sort(|a, b| a - b); l.filter(|n| n == l[0])";
    assert_eq!(evaluate(&mut game(&[]), code, Viewer::Designer).unwrap(), "[1]");
}
