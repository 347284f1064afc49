//! Two games that differ only in what a seat cannot see give it the same output.

use super::case::{Sitting, cases};
use super::{assert_same_text, check};
use crate::content::Zone;
use crate::engine::{Chance, Game, Seat, Viewer};
use crate::session::state::{Reply, Session};

/// What a seat might try, in order to learn what it should not.
const PROBES: [&str; 9] = [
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

/// Whether a card has an ability that is on where some seat cannot see it.
fn has_hidden_holders(game: &Game) -> bool {
    let hidden = [Zone::Reserve, Zone::Drawn, Zone::Deck, Zone::Hand];
    game.library()
        .scripts
        .list
        .iter()
        .any(|script| hidden.iter().any(|&zone| script.is_on_in(zone)))
}

#[test]
fn what_a_seat_cannot_see_changes_no_output_and_no_error() {
    check(
        24,
        || cases(0.6),
        |case| {
            // A modifier that reads a hidden zone makes it public, which is the script's doing.
            let blind = |text: String| {
                text.replace("const active_in", "// ").replace(".hand.len()", ".spent.len()")
            };
            let files = case.files().into_iter().map(|(path, text)| (path, blind(text)));
            let Some(mut sitting) = case.start(files.collect()) else { return };
            assert!(!has_hidden_holders(sitting.game()));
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
