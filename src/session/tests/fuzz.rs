//! Mangled commands and ability strings. Nothing may panic, and what is accepted must be kept.

use proptest::prelude::*;

use super::case::{Case, cases};
use super::{assert_same_text, check, portrait, said};
use crate::base::text;
use crate::command::{Command, Edit, Move, words};
use crate::content::{Ability, Action, HolderKind};
use crate::project::Project;
use crate::session::state::{Origin, Reply};

#[track_caller]
fn assert_fit_for_a_terminal(printed: &str) {
    assert_eq!(printed, text::printable(printed));
}

#[test]
fn mangled_commands() {
    check(
        8,
        || cases(0.5),
        |case| {
            let Some(mut sitting) = case.start(case.files()) else { return };
            // As in a project's scenario, `load` can then reach no file but those saved here.
            sitting.session.origins.push(Origin::Project("scenarios/fuzz.scenario".to_owned()));
            for &step in &case.steps {
                let mut writer = case.writer_at(step, sitting.game());
                for _ in 0..20 {
                    let line = writer.mangle("$line");
                    sitting.typed.push((line.clone(), false));
                    let tidy = words::tidy(&line);
                    assert_eq!(words::tidy(&tidy), tidy, "a saved line is tidied again");
                    assert_ne!(Command::parse(&line).err().as_deref(), Some(""));
                    sitting.typed.pop();
                }
                if let Ok(Some(Command::Move(played))) =
                    Command::parse(&case.command(step, sitting.game()))
                {
                    // Neighbours with one id are written as one item.
                    let again = Move::parse(&played.to_string()).unwrap();
                    let is_list =
                        matches!(played, Move::Edit(Edit::Fill { .. }) | Move::Deploy(..));
                    assert!(again == played || is_list && again.to_string() == played.to_string());
                }

                let (line, before) = (writer.mangle("$line"), portrait(&sitting.session));
                sitting.typed.push((line.clone(), false));
                let typed: String = line.chars().take(writer.below(line.len() + 1)).collect();
                assert!(typed.is_char_boundary(sitting.session.complete(&typed).0));
                match sitting.session.execute(&line) {
                    Ok(reply) => {
                        sitting.typed.last_mut().unwrap().1 = true;
                        if let Reply::Said { events, text } = reply {
                            assert_fit_for_a_terminal(&(events + text.as_str()));
                        }
                    }
                    Err(failure) => {
                        assert_fit_for_a_terminal(&failure.to_string());
                        assert_same_text(&before, &portrait(&sitting.session));
                    }
                }
            }
            let mut other = sitting.other_session();
            said(&mut sitting.session, "save last");
            said(&mut other, "load last");
            assert_same_text(&portrait(&sitting.session), &portrait(&other));
        },
    );
}

#[test]
fn mangled_ability_strings() {
    let case = Case { scripted: true, content: 0, steps: Vec::new() };
    let project = Project::from_files(case.files());
    let lib = project.library(&[]).unwrap();
    let (rules, scripts) = (&lib.rules, &lib.scripts);
    check(
        2_000,
        || any::<u64>().no_shrink(),
        |seed| {
            let phrase = case.writer(seed).mangle("$phrase");
            super::FAILED_AT.set(format!("{phrase:?}"));
            // What `pin` spells goes through the command line's own tidying.
            match Ability::parse(&phrase, scripts, HolderKind::Unit) {
                Ok(ability) => {
                    let spelt = words::tidy(&ability.spell(scripts));
                    assert_fit_for_a_terminal(&ability.card_text(scripts));
                    assert_eq!(
                        Ability::parse(&spelt, scripts, HolderKind::Unit).ok(),
                        Some(ability)
                    );
                }
                Err(faults) => assert_fit_for_a_terminal(&faults.to_string()),
            }
            match Action::parse(&phrase, rules, scripts) {
                Ok(action) => {
                    let spelt = words::tidy(&action.spell(rules, scripts));
                    assert_eq!(Action::parse(&spelt, rules, scripts).ok(), Some(action));
                }
                Err(faults) => assert_fit_for_a_terminal(&faults.to_string()),
            }
            // In a file, a fault also underlines its place.
            if seed % 16 == 0 {
                let list = format!("[{}]", toml::Value::from(phrase));
                let file = format!(
                    "extends = \"red\"\nunits.pawn.abilities = {list}\ncards.raid.actions = {list}"
                );
                let project = project.with_unsaved(vec![("factions/new.toml".to_owned(), file)]);
                assert_fit_for_a_terminal(&project.faults().to_string());
            }
        },
    );
}
