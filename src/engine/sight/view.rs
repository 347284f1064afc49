//! A game as one viewer may see it.

use std::ops::Deref;

use super::viewer::Viewer;
use crate::base::Cancel;
use crate::content::Zone;
use crate::engine::game::Game;
use crate::engine::model::{
    Answer, Area, CardId, Chance, Choice, Holder, Prompt, PromptKind, Seat, Step, UnitId,
};
use crate::engine::state::{Glimpse, Position, Power};

/// All that is public, through [`Position`], and those secrets that are this viewer's.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    game: &'a Game,
    viewer: Viewer,
}

/// What a zone holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contents<T> {
    /// A pile is top first.
    Seen(Vec<T>),
    /// This many, face down.
    Hidden(usize),
}

impl<T> Contents<T> {
    pub fn len(&self) -> usize {
        match self {
            Contents::Seen(all) => all.len(),
            Contents::Hidden(count) => *count,
        }
    }

    pub fn seen(self) -> Option<Vec<T>> {
        if let Contents::Seen(all) = self { Some(all) } else { None }
    }
}

impl Game {
    #[inline]
    pub fn view(&self, viewer: Viewer) -> View<'_> {
        View { game: self, viewer }
    }

    /// The view of the seat that is asked, or an onlooker's once the game is over.
    #[inline]
    pub fn view_of_asked(&self) -> View<'_> {
        self.view(self.prompt().map_or(Viewer::Onlooker, |prompt| Viewer::Seat(prompt.seat)))
    }
}

impl Deref for View<'_> {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        self.game
    }
}

impl<'a> View<'a> {
    pub fn viewer(self) -> Viewer {
        self.viewer
    }

    pub fn cancel(self) -> &'a Cancel {
        self.game.cancel()
    }

    pub fn sees(self, holder: Holder) -> bool {
        self.area_of(holder).is_none_or(|area| self.viewer.sees_into(area.seat, area.zone))
    }

    /// What `look` has shown this viewer, and is still where it was.
    pub fn glimpses(self) -> impl Iterator<Item = &'a Glimpse> {
        self.game.state.glimpses.iter().filter(move |it| self.viewer == Viewer::Seat(it.seat))
    }

    pub fn units_in(self, seat: Seat, zone: Zone) -> Contents<UnitId> {
        self.contents(Area::plain(seat, zone), || self.game.units_in(seat, zone))
    }

    pub fn cards_in(self, area: Area) -> Contents<CardId> {
        self.contents(area, || self.game.cards_in(area))
    }

    fn contents<T>(self, area: Area, list: impl FnOnce() -> Vec<T>) -> Contents<T> {
        match self.viewer.sees_into(area.seat, area.zone) {
            true => Contents::Seen(list()),
            false => Contents::Hidden(self.size_of(area)),
        }
    }

    /// The card picked face down, if there is one and this viewer knows it.
    pub fn pick(self, seat: Seat) -> Option<CardId> {
        self.game.pick(seat).filter(|_| self.viewer.shares_secrets_of(seat))
    }

    /// How a player's initiative came about.
    pub fn initiative_steps(self, seat: Seat) -> Vec<Step> {
        self.viewer.steps(self[seat].initiative_steps.clone())
    }

    /// Whether it knows what may be answered now.
    #[inline]
    pub fn sees_answers(self) -> bool {
        self.prompt().is_none_or(|Prompt { seat, kind, .. }| {
            self.viewer.shares_secrets_of(seat)
                || !matches!(kind, PromptKind::Play | PromptKind::Choose | PromptKind::Use)
        })
    }

    /// [`Game::answers`], or none if they are another seat's secret.
    #[inline]
    pub fn answers(self) -> &'a [Answer] {
        if self.sees_answers() { self.game.answers() } else { &[] }
    }

    pub fn prices(self) -> &'a [i64] {
        self.game.prices()
    }

    pub fn question(self) -> Option<(&'a str, &'a [Choice])> {
        self.game.question().filter(|_| self.sees_answers())
    }

    /// [`Game::is_choosing_action`].
    pub fn is_choosing_action(self) -> bool {
        self.sees_answers() && self.game.is_choosing_action()
    }

    /// The power that an answer uses, if it uses one.
    pub fn power_of(self, answer: Answer) -> Option<&'a Power> {
        match answer {
            Answer::Use(at) if self.sees_answers() => self.game.powers().get(at as usize),
            _ => None,
        }
    }

    /// What an answer picks, if it picks anything.
    pub fn subject_of(self, answer: Answer) -> Option<Choice> {
        match answer {
            Answer::Play(card) => Some(Choice::Card(card)),
            Answer::General(unit) | Answer::Kill(unit) => Some(Choice::Unit(unit)),
            Answer::Target(seat) => Some(Choice::Player(seat)),
            Answer::Choose(at) => self.question()?.1.get(at as usize).cloned(),
            Answer::Use(_) | Answer::Shout | Answer::Pass => None,
        }
    }

    /// A game that this viewer cannot tell from the true one, to play on in.
    pub fn sample(self, chance: &mut Chance) -> Game {
        let mut sample = self.game.spare();
        self.sample_into(chance, &mut sample);
        sample
    }

    /// [`View::sample`], in the memory of a game that is no longer needed.
    pub fn sample_into(self, chance: &mut Chance, sample: &mut Game) {
        self.game.sample(self.viewer, chance, sample);
    }

    /// Memory for [`View::sample_into`].
    pub fn spare(self) -> Game {
        self.game.spare()
    }
}
