//! Compiled code does what Rhai does: the same results, in the same order, with the same faults.

use proptest::prelude::*;

use super::case::{Sitting, cases};
use super::grammar::Writer;
use super::{assert_same_text, check, portrait};
use crate::project::Project;
use crate::script;
use crate::session::state::{Options, Reply, Session};

fn output(session: &mut Session, line: &str) -> String {
    match session.execute(line) {
        Ok(Reply::Said { events, text }) => events + text.as_str(),
        Ok(_) => String::new(),
        Err(failure) => format!("error: {failure}"),
    }
}

/// A table of the same project, where nothing is compiled.
fn reference(sitting: &Sitting) -> Session {
    let options = Options { in_rhai: true, ..sitting.session.options.clone() };
    Session::new(sitting.session.project.clone(), options)
}

/// Returns what both give.
fn enter_both(sitting: &mut Sitting, reference: &mut Session, line: &str) -> String {
    sitting.typed.push((line.to_owned(), true));
    let said = output(&mut sitting.session, line);
    assert_same_text(&said, &output(reference, line));
    said
}

#[test]
fn generated_games_are_the_same_both_ways() {
    check(
        8,
        || cases(1.0),
        |case| {
            let mut sitting = Sitting::new(case.files());
            assert_eq!(script::uncompiled(sitting.session.project.scripts()), []);
            sitting.session.options.tally = true;
            let mut rhai = reference(&sitting);
            enter_both(&mut sitting, &mut rhai, &case.writer(case.content).write("$new"));
            for &step in &case.steps {
                let Some(game) = sitting.session.game() else { return };
                let line = case.command(step, game);
                enter_both(&mut sitting, &mut rhai, &line);
                assert_same_text(&portrait(&sitting.session), &portrait(&rhai));
            }
            assert_eq!(sitting.session.usage().hooks, rhai.usage().hooks);
        },
    );
}

const FACTION: &str = "[units.pawn]\ncount = 9\nline = 1\ndefence = 1\ntags = ['beast']\n\
    [units.bow]\ncount = 9\nline = 2\ndefence = 2\n[cards.start]\ninitiative = 0\nactions = ['reinforce 3']\n\
    [cards.raid]\ncount = 5\ninitiative = 1";

/// Runs each script as an action, both ways. Returns what they gave, and how many were not compiled.
fn run_both(scripts: &[String]) -> (Vec<String>, usize) {
    let shared = "const sizes = [1, 2];\nfn twice(n) { n * 2 }\nfn down(n) { if n <= 0 { return 0; } 1 + down(n - 1) }";
    let mut files = vec![
        ("factions/a.toml".into(), FACTION.into()),
        ("scripts/_shared.rhai".into(), shared.into()),
    ];
    files.extend(
        scripts.iter().enumerate().map(|(n, text)| (format!("scripts/s{n}.rhai"), text.clone())),
    );
    let mut sitting = Sitting::new(files);
    let mut rhai = reference(&sitting);
    let mut said = Vec::new();
    for n in 0..scripts.len() {
        enter_both(&mut sitting, &mut rhai, "new a a");
        let mut all = enter_both(&mut sitting, &mut rhai, &format!("do p1 s{n}"));
        for _ in 0..3 {
            if sitting.game().question().is_some() {
                all += &enter_both(&mut sitting, &mut rhai, "auto");
            }
        }
        assert_same_text(&portrait(&sitting.session), &portrait(&rhai));
        said.push(all);
    }
    (said, script::uncompiled(sitting.session.project.scripts()).len())
}

#[test]
fn generated_code_is_the_same_both_ways_with_overflow_mixed_types_and_limits() {
    const SCRIPTS: usize = 40;
    check(
        4,
        || any::<u64>().no_shrink(),
        |seed| {
            let mut writer = Writer::new(seed);
            let scripts: Vec<String> = (0..SCRIPTS).map(|_| writer.write("$program")).collect();
            let (said, uncompiled) = run_both(&scripts);
            // It would prove little if Rhai had to do it all.
            let sound = said.iter().filter(|it| !it.contains("error: ")).count();
            assert!(uncompiled < SCRIPTS / 2 && sound > SCRIPTS / 8, "{uncompiled}, {sound}");
        },
    );
}

#[test]
fn what_was_done_before_giving_up_is_not_done_again() {
    let start = "fn action(me) { me.add_tokens(roll(100)); let u = me.army[0]; let was = `${u}`; u.transform(`bow`);";
    let endings = [
        "log(`${was} ${1 + me.tokens} ${[u]}`); }",
        "for i in 0..300000 { } log(was); }",
        "me.summon(was + 1); }",
    ];
    let scripts = endings.map(|end| format!("{start} {end}"));
    let (said, uncompiled) = script::on_large_stack(|| run_both(&scripts)).unwrap();
    assert_eq!(
        (uncompiled, said[0].matches("rolls").count(), said[1].matches("rolls").count()),
        (0, 1, 1)
    );
    assert!(said[2].starts_with("error: scripts/s2.rhai:1: unknown Unit"), "{}", said[2]);
}

#[test]
fn an_effect_before_a_question_happens_once_however_it_is_written() {
    let ask = "me.choose(`Which?`, [1, 2])";
    let bodies = [
        format!("me.add_tokens(1); {ask};"),
        format!("for i in 0..2 {{ {ask}; if i == 0 {{ me.add_tokens(1); }} }}"),
        "me.choose(`Which?`, [{ me.add_tokens(1); 1 }, 2]);".to_owned(),
        format!("gain(me); {ask};"),
        format!("[1].map(|n| me.add_tokens(n)); {ask};"),
        format!("{ask}; me.add_tokens(1);"),
    ];
    let scripts = bodies.map(|body| {
        format!("fn action(me) {{ {body} }}\nprivate fn gain(p) {{ p.add_tokens(1); }}")
    });
    let (said, uncompiled) = run_both(&scripts);
    assert_eq!(uncompiled, 0);
    for text in said {
        assert!(!text.contains("error") && text.matches("token").count() == 1, "{text}");
    }
}

#[test]
fn the_starter_set_and_the_tests_projects_are_compiled_whole() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    for folder in ["", "tests/conformance", "tests/mechanics", "benches/auras"] {
        let project = Project::open(Some(&root.join(folder)), None).ok().unwrap();
        assert_eq!(script::uncompiled(project.scripts()), [], "{folder}");
    }
}

#[test]
fn the_cookbook_is_compiled_whole() {
    let blocks = include_str!("../../../docs/cookbook.md").split("```rhai ").skip(1);
    let script = |block: &str| {
        let (path, rest) = block.split_once('\n').unwrap();
        (path.to_owned(), rest.split("```").next().unwrap().to_owned())
    };
    let sitting = Sitting::new(blocks.map(script).collect());
    let scripts = sitting.session.project.scripts();
    assert!(scripts.list.len() > 15 && scripts.list.iter().all(|it| it.faults.is_empty()));
    assert_eq!(script::uncompiled(scripts), []);
}
