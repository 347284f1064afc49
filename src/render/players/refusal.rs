//! Why the rules refuse an answer, and what would work.

use super::voice::Voice;
use crate::engine::Seat;
use crate::language::say;
use crate::table::{Grounds, Refused};

impl Voice<'_> {
    /// `typed` is what the player wrote.
    pub fn refusal(self, typed: &str, refused: &Refused) -> String {
        const SHOWN: usize = 30;
        let (language, why) = (self.language, self.grounds(&refused.grounds));
        let mut out = match refused.grounds.rule() {
            Some(rule) => say!(language, "refused-by-rule", typed = typed, why = why, n = rule),
            None => say!(language, "refused", typed = typed, why = why),
        };
        let offers = refused.instead.iter().flat_map(|menu| &menu.offers).take(SHOWN);
        let labels: Vec<String> = offers.map(|offer| self.label(offer)).collect();
        if !labels.is_empty() {
            out = format!("{out}\n{}", say!(language, "you-can", answers = labels.join(", ")));
        }
        out
    }

    pub fn grounds(self, grounds: &Grounds) -> String {
        use Grounds::*;
        let language = self.language;
        let of = |id, seat: &Seat| say!(language, id, seat = self.seat(*seat));
        match grounds {
            GameOver => say!(language, "why-over"),
            Mistimed(prompt) => of("why-mistimed", &prompt.seat),
            NotInHand(seat) => of("why-not-in-hand", seat),
            NotAGeneral(seat) => of("why-not-a-general", seat),
            NotInTarget(seat) => of("why-not-in-target", seat),
            // The last four are edits', which no real game has.
            NotAnOption | NotOnOffer(_) | CardIsPicked | NotIn(_) | NoneStands(_)
            | HoldsNoCounter(_) => {
                say!(language, "why-not-an-option")
            }
            OwnArmy => say!(language, "why-own-army"),
            NotNamed(seat) | OutOfReach(seat) => of("why-out-of-reach", seat),
            NotANeighbour { neighbours, .. } => {
                say!(language, "why-not-a-neighbour", seats = self.seats(*neighbours))
            }
            Targeted => say!(language, "why-targeted"),
            Empty(seat) => of("why-empty", seat),
            Covered { line, blocker, blocker_line, .. } => {
                let (unit, gender) = (self.unit(blocker.def), self.gender(blocker.def));
                say!(
                    language,
                    "why-covered",
                    n = *line,
                    unit = unit,
                    gender = gender,
                    front = *blocker_line
                )
            }
            Unexposed(_) => say!(language, "why-unexposed"),
            NoneExposed(seat) => of("why-none-exposed", seat),
            TooTough { defence, points, .. } => {
                say!(language, "why-too-tough", n = *defence, points = self.points(*points))
            }
            NoneAffordable { seat, points } => {
                say!(
                    language,
                    "why-none-affordable",
                    seat = self.seat(*seat),
                    points = self.points(*points)
                )
            }
        }
    }
}
