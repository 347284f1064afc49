//! Carries snapshots over a rename. Scenarios are played again, as a transcript cannot tell an id
//! from another word that is spelt the same.

use super::trial::{Trial, Verdict};
use crate::base::{Cancel, Place, Source, text};
use crate::project::Project;

/// What becomes of the scenarios.
#[derive(Default)]
pub(crate) struct Carried {
    /// To their snapshots.
    pub edits: Vec<(Place, String)>,
    /// Those whose snapshots change in more than the id. The order of ids decides a seed's deals.
    dealt_afresh: Vec<String>,
    /// Those that no longer pass.
    failing: Vec<String>,
    /// The snapshots that have the old id, and whose scenarios did not pass before.
    left: Vec<String>,
}

impl Carried {
    pub fn has_failures(&self) -> bool {
        !self.failing.is_empty()
    }

    /// A sentence for each kind of thing that the user should look at.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let notes = [
            (
                "The order of ids decides what a seed deals, so the game has changed in",
                &self.dealt_afresh,
            ),
            ("These scenarios no longer pass:", &self.failing),
            ("These snapshots were left as they are, as their scenarios did not pass:", &self.left),
        ];
        let notes = notes.into_iter().filter(|(_, paths)| !paths.is_empty());
        notes.map(|(words, paths)| format!("{words} {}.", text::first_few(paths)))
    }
}

/// From `before` to `after`, the id `old` has become `new`. Unless only `new_deals` can explain
/// another game, that may come of a name that was missed, so the snapshot stays for its author to judge.
pub(crate) fn carry(
    [before, after]: [&Project; 2],
    [old, new]: [&str; 2],
    new_deals: bool,
    cancel: &Cancel,
) -> Carried {
    let (paths, mut carried) = (after.scenarios(), Carried::default());
    let upset = Trial::of_each(after, &paths, &[], cancel);
    let upset = upset.filter(|(_, trial)| !matches!(trial.verdict, Verdict::Passed));
    let (paths, trials): (Vec<String>, Vec<_>) = upset.map(|(path, it)| (path.clone(), it)).unzip();
    for ((path, earlier), Trial { verdict, snapshot }) in
        Trial::of_each(before, &paths, &[], cancel).zip(trials)
    {
        let (file, now) = snapshot;
        let source = Source::new(&file, before.read_text(&file).unwrap_or_default());
        let is_renamed = |(was, is): (&str, &str)| was == is || text::fold(was) == old && is == new;
        let words =
            |text| text::ids_in(text).map(|(_, word)| word.strip_suffix("'s").unwrap_or(word));
        let was = &earlier.snapshot.1;
        let is_same_game = words(was).count() == words(&now).count()
            && words(was).zip(words(&now)).all(is_renamed);
        match (earlier.verdict, verdict) {
            (Verdict::Passed, Verdict::Changed(_) | Verdict::Edited(_))
                if is_same_game || new_deals =>
            {
                carried.edits.push((Place::new(&source, 0..source.text.len()), now.clone()));
                carried.dealt_afresh.extend((!is_same_game).then(|| path.clone()));
            }
            (Verdict::Passed, _) | (Verdict::Unrecorded, Verdict::Failed(_)) => {
                carried.failing.push(path.clone())
            }
            _ => carried.left.extend(words(&source.text).any(|it| it == old).then_some(file)),
        }
    }
    carried
}
