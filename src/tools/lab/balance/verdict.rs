//! What a variant changed, and how much of that may be claimed.

use serde::Serialize;

use super::ending::Ending;
use crate::base::stats::{Changes, ENOUGH, Threshold, WIN, excludes};
use crate::language::say;
use crate::tools::lab::wording::Wording;

/// A shorter run that shows no difference has shown little.
const ENOUGH_GAMES: u64 = 10 * ENOUGH;

/// What a variant changed for one entrant, over pairs of games.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shift {
    wins: Changes,
    scores: Changes,
    /// Whether its kills or its tokens ever differed.
    otherwise: bool,
}

impl Shift {
    pub fn of(before: &Ending, after: &Ending, seat: usize) -> Shift {
        let rest = |ending: &Ending| (ending.kills[seat], ending.tokens[seat]);
        Shift {
            wins: Changes::of(before.shares[seat] as i64, after.shares[seat] as i64),
            scores: Changes::of(before.scores[seat], after.scores[seat]),
            otherwise: rest(before) != rest(after),
        }
    }

    pub fn add(&mut self, other: Shift) {
        self.wins.add(other.wins);
        self.scores.add(other.scores);
        self.otherwise |= other.otherwise;
    }

    /// If not, it cannot raise a false alarm.
    pub fn changed_a_win(&self) -> bool {
        self.wins.changed > 0
    }
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Change {
    pub difference: f64,
    pub difference_ci: [f64; 2],
    pub score_difference: f64,
    pub score_difference_ci: [f64; 2],
    pub verdict: Verdict,
    #[serde(skip)]
    shift: Shift,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Real,
    Noise,
    TooFewGames,
    /// No game gave this faction another result.
    Identical,
}

impl Change {
    pub fn new(shift: Shift, threshold: Threshold) -> Change {
        let Shift { wins, scores, otherwise } = shift;
        let verdict = if wins.games == 0 {
            Verdict::TooFewGames
        } else if wins.changed + scores.changed == 0 && !otherwise {
            Verdict::Identical
        } else if wins.changed < ENOUGH && excludes(wins.mean(WIN).interval, 0.0) {
            Verdict::TooFewGames
        } else if wins.changed >= ENOUGH && wins.lean(threshold) {
            Verdict::Real
        } else {
            Verdict::Noise
        };
        let rate = if verdict == Verdict::Identical { wins.mean(WIN) } else { wins.of_rate() };
        let score = scores.mean(1);
        Change {
            difference: rate.value,
            difference_ci: rate.interval,
            score_difference: score.value,
            score_difference_ci: score.interval,
            verdict,
            shift,
        }
    }

    /// Its own interval leaves out 0, but among so many rows that is not enough.
    fn is_suspect(self) -> bool {
        self.verdict == Verdict::Noise && excludes(self.difference_ci, 0.0)
    }

    pub fn words(self, w: Wording<'_>) -> String {
        let id = match self.verdict {
            Verdict::Real if self.difference > 0.0 => "lab-stronger",
            Verdict::Real => "lab-weaker",
            Verdict::Noise if self.is_suspect() => "lab-chance",
            Verdict::Noise if !self.shift.changed_a_win() => "lab-same-wins",
            Verdict::Noise => "lab-noise",
            Verdict::TooFewGames => "lab-too-few",
            Verdict::Identical => "lab-identical",
        };
        say!(w, id)
    }
}

/// One variant in a sentence or two. It speaks of the win rates of the first `judged` rows.
pub(super) fn headline(
    rows: &[(&str, Change)],
    judged: usize,
    games: u64,
    players: usize,
    w: Wording<'_>,
) -> String {
    let names = |rows: &[(&str, Change)], test: fn(Change) -> bool| {
        w.and_list(
            rows.iter().filter(|(_, change)| test(*change)).map(|(label, _)| label.to_string()),
        )
    };
    let (judged, rivals) = rows.split_at(judged);
    let real = judged.iter().filter(|(_, change)| change.verdict == Verdict::Real);
    let real = w.and_list(real.map(|(label, change)| {
        let way = if change.difference > 0.0 { "lab-up" } else { "lab-down" };
        say!(w, way, points = w.fixed(change.difference.abs() * 100.0, 1), name = *label)
    }));
    if !real.is_empty() {
        return say!(w, "lab-real", list = real);
    }
    let mut sentences = Vec::new();
    let is_short = games < ENOUGH_GAMES;
    if rows.iter().all(|(_, change)| change.verdict == Verdict::Identical) {
        sentences.push(say!(w, "lab-no-difference"));
        sentences.extend(is_short.then(|| say!(w, "lab-can-miss", n = games)));
        return sentences.join(" ");
    }
    if games > 0 && !rows.iter().any(|(_, change)| change.shift.changed_a_win()) {
        sentences.push(match &*names(rows, |change| change.shift.scores.changed > 0) {
            "" => say!(w, "lab-only-kills"),
            scored => say!(w, "lab-only-scores", names = scored),
        });
    }
    if is_short || judged.iter().any(|(_, change)| change.verdict == Verdict::TooFewGames) {
        sentences.push(say!(w, "lab-cannot-tell"));
    } else {
        let ends = judged.iter().flat_map(|(_, change)| change.shift.wins.of_rate().interval);
        let bound = (ends.map(f64::abs).fold(0.0, f64::max) * 1000.0).ceil() / 10.0;
        let suspects = names(judged, Change::is_suspect);
        let id = if sentences.is_empty() { "lab-bound-noise" } else { "lab-bound" };
        sentences.push(say!(w, id, points = w.fixed(bound, 1)));
        sentences.extend((!suspects.is_empty()).then(|| say!(w, "lab-settle", names = suspects)));
    }
    // Gains against one rival and losses against another can cancel out.
    let rivals = names(rivals, |change| change.verdict == Verdict::Real);
    let met =
        if players == 2 && judged.len() == 1 { "lab-duels-changed" } else { "lab-rivals-changed" };
    sentences.extend((!rivals.is_empty()).then(|| say!(w, met, names = rivals)));
    sentences.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of 1,000 games, so many are now won and so many now lost.
    fn change(won: usize, lost: usize, claims: usize) -> Change {
        let mut shift = Shift::default();
        for game in 0..1_000 {
            let (mut before, mut after) = (Ending::default(), Ending::default());
            after.shares[0] = if game < won { WIN } else { 0 };
            before.shares[0] = if (won..won + lost).contains(&game) { WIN } else { 0 };
            shift.add(Shift::of(&before, &after, 0));
        }
        Change::new(shift, Threshold::among(claims))
    }

    #[test]
    fn what_is_real_alone_may_be_chance_among_many() {
        let said =
            |claims| headline(&[("a", change(62, 38, claims))], 1, 1_000, 2, Wording::english());
        assert_eq!(said(1), "A real difference: the win rate is up 2.4 points for a.");
        assert_eq!(
            said(6),
            "Noise: if there is a difference, it is likely under 4.4 points. \
             More --games would settle it for a."
        );
        assert_eq!(change(62, 38, 6).words(Wording::english()), "may be chance");
        assert_eq!(change(80, 20, 6).words(Wording::english()), "real: stronger");
    }

    #[test]
    fn duels_that_cancel_out_are_named() {
        let rows = [("a", change(50, 50, 1)), ("b", change(50, 0, 3)), ("c", change(0, 50, 3))];
        let said = headline(&rows, 1, 1_000, 2, Wording::english());
        assert!(said.ends_with("points. But its duels with b and c did change."), "{said}");
    }

    #[test]
    fn other_kills_are_a_difference_and_no_game_is_no_evidence() {
        let said = |shift, games| {
            headline(
                &[("a", Change::new(shift, Threshold::among(1)))],
                1,
                games,
                2,
                Wording::english(),
            )
        };
        let (before, mut after) = (Ending::default(), Ending::default());
        assert!(said(Shift::of(&before, &after, 0), 1).contains("But 1 game can miss a lot"));
        after.kills[0] = 1;
        assert!(said(Shift::of(&before, &after, 0), 1).contains("but kills or Kharnages did"));
        assert!(said(Shift::default(), 0).starts_with("Too few games"));
    }
}
