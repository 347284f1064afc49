use super::*;
use crate::content::Form;

fn declared(files: &[(&str, &str)]) -> Scripts {
    declare(files.iter().map(|(path, text)| Source::new(*path, *text)).collect())
}

/// Each fault as "line: underlined text: message: hint".
fn faults(script: &Script) -> Vec<String> {
    let show = |fault: &Diagnostic| {
        let place = fault.place.as_ref().unwrap();
        let marked = &place.source.text[place.span.clone()];
        let hint = fault.hint.as_deref().unwrap_or_default();
        format!("{}: {marked}: {}: {hint}", place.line(), fault.message)
    };
    script.faults.iter().map(show).collect()
}

#[test]
fn a_script_declares_its_text_parameters_zones_and_hooks() {
    let text = "//! +{n} Defence.\nconst\u{a0}n = -2;\n/// A note.\nconst kind = \"a\u{a0}b\";\n\
        const active_in = [\"Hill\"];\nfn on_deploy() { try { f(n) } catch (e) { log(e) } };\n\
        fn ally_defence(me, unit, value) { [1].map(|x| x + n + value) }\nprivate fn f(x) { game }";
    let script = &declared(&[("scripts/a/Écu.RHAI", text)]).list[0];
    assert_eq!(faults(script), [""; 0]);
    assert_eq!((&*script.id, &*script.text), ("écu", "+{n} Defence."));
    let defaults: Vec<_> = script.params.iter().map(|param| param.default.clone()).collect();
    assert_eq!(defaults, [Arg::Int(-2), Arg::Text("a\u{a0}b".into())]);
    assert_eq!(script.active_in, Some(vec![Zone::Hill]));
    let hooks = script.functions.iter().map(|f| (f.hook, f.form, f.arity, f.place.line()));
    let wanted = [(Hook::Defence, Form::Ally, 3, 7), (Hook::OnDeploy, Form::Own, 0, 6)];
    assert_eq!(hooks.collect::<Vec<_>>(), wanted);
}

#[test]
fn each_fault_underlines_its_cause() {
    for (text, wanted) in [
        ("fn on_deplyo() {}", "1: on_deplyo: unknown hook `on_deplyo`: did you mean `on_deploy`?"),
        ("fn tally() {}", "1: tally: unknown hook `tally`: if it is a helper"),
        ("fn on_deploy(a, b) {}", "1: on_deploy: `on_deploy` takes at most 1 argument, not 2"),
        ("fn score() {}\nfn score(me) {}", "2: score: the hook `score` is written twice"),
        ("const a = 1 + 2;", "1: 1: the parameter `a` needs a plain default"),
        ("const game = 1;", "1: game: the name `game` is already taken"),
        ("const active_in = [\"hil\"];", "1: \"hil\": unknown zone `hil`: did you mean `hill`?"),
        ("let a = 1;", "1: let: this would never run"),
        (
            "fn score(me, value) { vlaue }",
            "1: vlaue: unknown variable `vlaue`: did you mean `value`",
        ),
        ("fn score() { [].map(|x| y) }", "1: y: unknown variable `y`"),
        (
            "fn score(me) { value }",
            "1: value: unknown variable `value`: write `fn score(me, value)`",
        ),
        ("fn score() { log(“é”) }", "1: “: a curly quote"),
        ("fn score() { log(\"é”) }", "1: ”: a curly quote"),
        ("fn score() {\n  log(1)\n  2\n}", "2: ): syntax error: expecting `;`"),
        ("fn score() { eval(\"1\") }", "1: eval: scripts have no `eval`"),
        ("import \"x\" as y;", "1: import: scripts have no `import`"),
        ("const until = 1;", "1: until: Rhai keeps `until` for itself: choose another name"),
        ("fn score(me, in) { 1 }", "1: in: Rhai keeps `in` for itself"),
        ("fn score() { [].map(|do| 1) }", "1: do: Rhai keeps `do` for itself"),
        ("private fn switch() { 1 }", "1: switch: Rhai keeps `switch` for itself"),
        ("const dégâts = 1;", "a name in a script cannot have accents"),
    ] {
        let found = faults(&declared(&[("a.rhai", text)]).list[0]);
        assert!(found.len() == 1 && found[0].contains(wanted), "{text}\n{found:?}");
    }
}

#[test]
fn a_broken_helper_file_faults_only_the_scripts_that_use_it() {
    let scripts = declared(&[
        ("_broken.rhai", "fn bad() { 1 + }\nfn later() {}"),
        ("_sound.rhai", "fn relay() { later() }"),
        ("direct.rhai", "fn score() { bad() }"),
        ("own.rhai", "fn score() { bad() }\nprivate fn bad() { 1 }"),
        ("relayed.rhai", "fn score() { relay() }"),
    ]);
    let counts: Vec<_> = scripts.list.iter().map(|script| script.faults.len()).collect();
    assert_eq!((counts, scripts.faults.len()), (vec![1, 0, 1], 1));
}
