//! Two games that differ only in what a seat cannot see give it the same output.

use super::case::{Sitting, cases};
use super::{assert_same_text, check};
use crate::engine::{Chance, Seat, Viewer};
use crate::session::state::{Reply, Session};

/// What a seat might try, in order to learn what it should not.
const PROBES: [&str; 11] = [
    "solve $secret.len()",
    "odds turn $secret.len() --games 2",
    "$look",
    "$look",
    "why $edit",
    "why $interlude",
    "why $offered",
    "$edit",
    "eval $secret",
    "show $numbered",
    "why $numbered",
];

/// The same session, but with all that `viewer` cannot see dealt afresh.
fn twin(sitting: &Sitting, viewer: Viewer, seed: u64) -> Session {
    let mut table = sitting.session.table().unwrap().clone();
    table.redeal(viewer, &mut Chance::new(seed, 0));
    Session { table: Some(table), viewer, ..sitting.other_session() }
}

fn output(session: &mut Session, line: &str) -> String {
    let said = match session.execute(line) {
        Ok(Reply::Said { events, text }) => events + text.as_str(),
        Ok(_) => String::new(),
        Err(failure) => format!("error: {failure}"),
    };
    let words = line.match_indices(' ').map(|(at, _)| session.complete(&line[..=at]).1);
    format!("> {line}\n{said}\n{:?}", words.collect::<Vec<_>>())
}

/// A script whose values tell no secret. A modifier that reads a hidden zone, or changes a value from
/// one, makes that public by its own doing. So those that may be hidden leave each value as it is.
fn tight_lipped(script: &str) -> String {
    let may_be_hidden = script.contains("const active_in") || script.contains("// on a card");
    let lines =
        script.lines().map(|line| match line.starts_with("fn ") && line.contains(" value") {
            true if may_be_hidden && !line.contains("respond") => {
                format!("{line} if true {{ return value; }}\n")
            }
            _ => format!("{}\n", line.replace(".hand.len()", ".spent.len()")),
        });
    lines.collect()
}

#[test]
fn what_a_seat_cannot_see_changes_no_output_and_no_error() {
    check(
        24,
        || cases(0.6),
        |case| {
            let files = case.files().into_iter().map(|(path, text)| (path, tight_lipped(&text)));
            let Some(mut sitting) = case.start(files.collect()) else { return };
            for &step in &case.steps {
                sitting.enter(&case.command(step, sitting.game()));
                let mut writer = case.writer_at(step, sitting.game());
                let asked = sitting.game().view_of_asked().viewer();
                let other = Viewer::Seat(Seat(writer.below(sitting.game().seats().len()) as u8));
                let viewer = [asked, asked, other, Viewer::Onlooker][writer.below(4)];
                let table = sitting.session.table.clone();
                let mut one = Session { table, viewer, ..sitting.other_session() };
                let mut two = twin(&sitting, viewer, step);
                for probe in PROBES {
                    let line = writer.write(probe);
                    assert_same_text(&output(&mut one, &line), &output(&mut two, &line));
                }
                // A refusal is the same. An answer that is taken may turn a card over.
                let line = writer.write("$answer");
                let [one, two] =
                    [one, two].map(|mut it| it.execute(&line).err().map(|it| it.to_string()));
                let is_fault =
                    |it: &Option<String>| it.as_ref().is_some_and(|it| it.starts_with("scripts"));
                assert!(one == two || is_fault(&one) || is_fault(&two), "{line}: {one:?}, {two:?}");
            }
        },
    );
}
