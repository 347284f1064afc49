//! What the viewer is asked, and which card or side stands for each answer.

use super::model::{Offer, Question};
use super::pictures::Painter;
use crate::base::text;
use crate::engine::{Choice, Holder, View, Viewer, Who};
use crate::render::Voice;
use crate::table::{self, About, Menu};
use crate::tools::print::Subject;

/// For each answer, what a click could give it on.
#[derive(Default)]
pub(super) struct Handles(Vec<Option<Holder>>);

impl Handles {
    pub fn of(view: View<'_>) -> Handles {
        let handle = |&answer| match view.subject_of(answer) {
            Some(Choice::Player(seat)) => Some(Holder::Player(seat)),
            Some(choice) => choice.piece(),
            None => view.power_of(answer).map(|power| power.holder()),
        };
        Handles(view.answers().iter().map(handle).collect())
    }

    /// The answer that `holder` stands for, unless it stands for several.
    pub fn find(&self, view: View<'_>, holder: Holder) -> Option<usize> {
        let all = |is_it: &dyn Fn(Holder) -> bool| -> Vec<usize> {
            (0..self.0.len()).filter(|&at| self.0[at].is_some_and(is_it)).collect()
        };
        let mut found = all(&|handle| handle == holder);
        if found.is_empty() {
            let lies_with = |handle| view.area_of(handle) == view.area_of(holder);
            found = all(&|handle| lies_with(handle) && view.holders_alike(handle, holder));
        }
        if let [only] = found[..] { Some(only) } else { None }
    }
}

impl Painter<'_> {
    pub(super) fn question(&mut self, view: View<'_>) -> Option<Question> {
        let Menu { prompt, offers } = Menu::of(view)?;
        let voice = Voice { language: self.language, position: &view };
        let task =
            view.question().map(|(text, _)| voice.phrase(text)).or_else(|| voice.task(view))?;
        let task = text::one_line(&task);
        Some(Question {
            seat: prompt.seat.to_string(),
            kind: prompt.kind.name(),
            text: task.trim_end_matches(|c: char| c == ':' || c.is_whitespace()).to_owned(),
            offers: offers.iter().map(|offer| self.offer(view, offer)).collect(),
        })
    }

    fn offer(&mut self, view: View<'_>, offer: &table::Offer) -> Offer {
        let voice = Voice { language: self.language, position: &view };
        let face = match &offer.about {
            About::Kill { unit, .. } | About::Unit(unit) => {
                Some(self.unit(&view, unit.unit.def, unit.unit.owner))
            }
            About::General(unit) | About::Power { holder: Who::Unit(unit), .. } => {
                Some(self.unit(&view, unit.def, unit.owner))
            }
            About::Card(def) | About::Power { holder: Who::Card { def, .. }, .. } => {
                Some(self.face(Subject::Card(*def)))
            }
            About::Player(seat) => Some(self.face(Subject::Faction(view.faction_id(*seat)))),
            About::Power { .. } | About::Pass | About::Nothing => None,
        };
        let object = voice.object(offer);
        Offer {
            label: if object.is_empty() { voice.label(offer) } else { object },
            details: voice.details(offer).into_iter().filter(|it| !it.is_empty()).collect(),
            face,
            price: if let About::Kill { price, .. } = offer.about { Some(price) } else { None },
            is_pass: matches!(offer.about, About::Pass),
            line: (view.viewer() == Viewer::Designer).then(|| offer.command.line.clone()),
        }
    }
}
