//! What is offered, most of it in lines that do not parse.

use serde_json::{Value, json};

use super::{Editor, SHIELD, cards, each, edited};

impl Editor {
    fn items(&mut self, path: &str, marked: &str) -> Vec<Value> {
        each(&self.ask("completion", path, marked, json!({}))["result"]["items"]).cloned().collect()
    }

    /// Each case is a text, the labels that it must offer, and those that it must not.
    #[track_caller]
    fn offers(&mut self, path: &str, cases: &[(&str, &str, &str)]) {
        let mut wrong = Vec::new();
        for (marked, wanted, unwanted) in cases {
            let items = self.items(path, marked);
            let labels: Vec<_> = items.iter().map(|item| item["label"].as_str().unwrap()).collect();
            let has = |label| labels.contains(&label);
            let is_right =
                wanted.split_whitespace().all(has) && !unwanted.split_whitespace().any(has);
            if !is_right || wanted.is_empty() != labels.is_empty() {
                wrong.push(format!("{marked}\n    gave {}", labels.join(" ")));
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }

    /// The text once that item is accepted.
    fn accept(&mut self, path: &str, marked: &str, label: &str) -> String {
        let item =
            self.items(path, marked).into_iter().find(|item| item["label"] == label).unwrap();
        edited(&self.text(path), &json!([item["textEdit"]]))
    }
}

#[test]
fn a_value_offers_what_its_type_has() {
    let mut editor = Editor::on(cards());
    editor.write("scripts/_shared.rhai", "fn leader(player) { player.army[0] }");
    editor.offers(SHIELD, &[
        ("fn on_round_end(me) {\n    me.‸\n}", "defence boost owner", "army round"),
        ("fn on_deploy(me) { me.owner.ar‸", "army summon", "defence"),
        ("fn defence(me, value, attack) {\n    if attack.‸\n}\nfn worth(me, value) { value }", "kind attacker", "line"),
        ("fn on_deploy(me) { for it in me.owner.opponents { if it.‸", "hand", "boost"),
        ("fn on_deploy(me) { let all = game.units.filter(|u| u.‸); }", "line", "hand"),
        ("fn on_deploy(me) { me.allies.reduce(|sum, u| sum + u.‸", "line", "hand"),
        ("fn worth(me, value) { me.‸ }", "defence owner", "boost destroy"),
        ("fn on_deploy(me) { me.boost(\"defence\", 1, ‸) }", "\"round\" \"game\" me", "\"army\""),
        ("fn on_deploy(me) { me.allies.‸ }", "ids having filter len", "line"),
        ("fn on_deploy(me) { log(`a ${me.printed.‸}`) }", "defence", "boost"),
        ("fn on_deploy(me) { leader(me.owner).‸ }", "boost", "hand"),
        ("fn on_deploy(me) { hit(me.owner) }\nprivate fn hit(who) { who.‸ }", "hand", "boost"),
        ("fn worth(me { ( }\nfn on_deploy(me) {\n let p = me.owner\n let q = ;\n if == {\n }\n p.‸", "hand", "boost"),
        ("fn on_deploy(me) { // 🐉 me.‸\n}", "", ""),
        ("const n = 1;\nfn on_kill(me, unit) { let a = 1; ‸ }", "me unit a n game roll holder if", "on_kill"),
        ("fn on_deploy(me) { me.owner.attack(\"shoot\", #{ ‸", "points bonus targets", "me"),
        ("//! +{‸\nconst amount = 1;", "amount", "me"),
    ]);
    editor.offers("scripts/house/cheer.rhai", &[("fn action(me) { me.‸", "hand", "boost")]);
    editor.write("kharnage.toml", "house = ['cheer']");
    editor.offers(
        "scripts/house/cheer.rhai",
        &[("fn on_round_end(me) { me.‸", "players", "boost hand")],
    );
}

#[test]
fn an_expression_offers_only_what_it_can_read() {
    let after = |line| format!("new goblins goblins --empty\nset p1.army runt as hero\n{line}");
    Editor::on(cards()).offers(
        "scenarios/it.scenario",
        &[
            (&after("expect unit(\"‸\")"), "hero runt", "slinger"),
            (&after("expect p1.‸"), "army tokens", "add_tokens choose"),
        ],
    );
}

#[test]
fn a_string_offers_what_it_must_name() {
    let hook = |code: &str| format!("fn on_deploy(me) {{\n    {code}\n}}");
    let cases = [
        (hook("me.boost(\"‸"), "defence assault", "round"),
        (hook("me.boost(\"defence\", 1, \"ro‸\");"), "round turn game", "defence"),
        (hook("me.put(\"‸\")"), "reserve generals", "hand army"),
        (hook("me.owner.card.put(\"‸"), "hand face_up", "reserve"),
        (hook("if me.zone == \"‸"), "army hill", "round"),
        (hook("switch me.zone { \"‸"), "army", "round"),
        (hook("let until = \"‸\"; me.silence(until);"), "round", "army"),
        (hook("me.attach(\"‸"), "flying", "conjure"),
        (hook("me.attach(\"promotion ‸\", \"game\")"), "rank", "flying"),
        (hook("me.owner.perform(\"‸"), "reinforce shoot conjure", "flying"),
        (hook("me.owner.summon(\"goblins.‸"), "goblins.runt", "runt"),
        (hook("me.has(\"‸"), "runt flying", "conjure"),
        (hook("log(\"‸\")"), "", ""),
        ("const active_in = [\"army\", \"‸".to_owned(), "hill", "round"),
        (format!("const until = \"‸\";\n{}", hook("me.silence(until)")), "round", "army"),
    ];
    let cases: Vec<_> =
        cases.iter().map(|(text, wanted, unwanted)| (&**text, *wanted, *unwanted)).collect();
    Editor::on(cards()).offers(SHIELD, &cases);
}

#[test]
fn a_hook_comes_with_its_arguments() {
    let mut editor = Editor::on(cards());
    assert_eq!(
        editor.accept(SHIELD, "fn ally_d‸", "ally_defence"),
        "fn ally_defence(me, unit, value, attack)"
    );
    assert_eq!(
        editor.accept(SHIELD, "const a = 1;\non_k‸", "on_kill"),
        "const a = 1;\nfn on_kill(me, unit)"
    );
    assert_eq!(editor.accept(SHIELD, "fn wor‸(me) {}", "worth"), "fn worth(me) {}");
    editor.offers(
        SHIELD,
        &[("fn worth(me) {\nfn ‸", "defence", "worth"), ("fn worth(me, ‸", "value", "me")],
    );

    let snippets = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    let mut editor = Editor::with(cards(), snippets);
    assert_eq!(editor.accept(SHIELD, "fn ‸", "worth"), "fn worth(me, value) {\n    ${0:value}\n}");
    assert!(
        editor
            .accept(SHIELD, "fn on_deploy(me) { me.‸", "silence")
            .ends_with("me.silence(${1:until})")
    );
}

#[test]
fn toml_offers_keys_abilities_and_their_parameters() {
    let mut editor = Editor::on(cards());
    editor.offers(
        "factions/new.toml",
        &[
            ("‸", "name extends abilities", "line units"),
            ("[‸", "units cards generals", "name"),
            ("[units.a]\nline = 1\n‸\n[units.b]", "defence icons", "line initiative"),
            ("[cards.a]\nini‸", "initiative actions", "defence"),
            ("units.a = { line = 1, icons = { shoot = 1, ‸", "assault magic", "shoot line"),
            ("extends = 'goblins'\n[units.‸]", "runt", "archer"),
            ("extends = \"‸", "goblins", "new"),
            ("neutral = ‸", "true false", "goblins"),
            ("[units.a]\nabilities = [\"flying\", \"sh‸\nline = 1", "shield", "conjure"),
            ("[units.a]\nabilities = [\n  \"shield am‸\",\n]", "amount", "shield"),
            ("[units.a]\nabilities = [\"shield 2 ‸\"]", "", ""),
            ("abilities = [\"‸\"]", "hoard", "shield"),
            (
                "[units.imp]\n[cards.a]\nactions = [\"shoot | ‸\"]",
                "assault reinforce conjure",
                "shield",
            ),
            ("[units.imp]\n[cards.a]\nactions = [\"conjure what=‸\"]", "imp", "what"),
            ("[units.a]\ntags = [\"‸", "runt", "shield"),
            ("[units.a] # ‸", "", ""),
        ],
    );
    editor.offers(
        "kharnage.toml",
        &[
            ("[rules]\n‸", "rounds ties", "house"),
            ("[rules]\nties = \"‸\"", "share", "rounds"),
            ("house = [\"‸", "underdog", "shield"),
            ("[rules.attacks.sting]\n‸", "reach icons", "rounds"),
        ],
    );
    assert_eq!(
        editor.accept("factions/new.toml", "[units.a]\ndef‸", "defence"),
        "[units.a]\ndefence = "
    );
    assert_eq!(
        editor.accept("factions/new.toml", "abilities = [ho‸]", "hoard"),
        "abilities = [\"hoard\"]"
    );
}

#[test]
fn a_scenario_offers_commands_and_ids() {
    Editor::on(cards()).offers(
        "scenarios/new.scenario",
        &[
            ("‸", "new expect kill", "test"),
            ("new humans ‸", "goblins", "tavern"),
            ("new goblins humans --empty\nnonsense\nset p1.army ‸", "runt", "archer"),
            ("new goblins humans --empty\nset p1.army runt as bob\n  give ‸", "bob p1", "shield"),
            ("new goblins humans\ngive runt ‸", "shield", "conjure"),
            ("new goblins humans\ngive runt shield ‸", "amount", "shield"),
            ("new goblins humans\ndo p1 ‸", "shoot conjure", "shield"),
            (
                "new goblins humans --empty\nset p2.army archer\ndo p1 shoot 3\ntarget p2\nkill ‸",
                "archer",
                "runt",
            ),
            ("new goblins humans orcs\nexpect ‸", "p3 game unit", "p4"),
            ("new goblins humans\nexpect p1.army[0].‸ == 2", "defence", "hand"),
            ("new goblins humans\nexpect p1.army.ids == [\"‸", "runt archer", "thane"),
            ("new goblins humans # ‸", "", ""),
        ],
    );
}
