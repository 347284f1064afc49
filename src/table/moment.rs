//! One position of a game, taken out of its table to be looked at.

use super::board::Board;
use super::failure::Failure;
use super::history::History;
use super::played::Played;
use super::refusal::Grounds;
use crate::content::Zone;
use crate::engine::{Answer, Area, Game, PromptKind, Rejection, Seat, View, Viewer};

/// A copy, so nothing here changes the game.
#[derive(Clone)]
pub(crate) struct Moment {
    game: Game,
    /// How many commands came before it, but for `new`.
    pub moves: usize,
}

impl Moment {
    pub fn start_of(history: &History) -> Result<Moment, Failure> {
        Ok(Moment { game: history.position(0)?, moves: 0 })
    }

    pub fn now(history: &History) -> Moment {
        Moment { game: history.game.clone(), moves: history.moves() }
    }

    /// The latest that `viewer` may know of. While another seat is asked an aside, that is the
    /// position before it, as the game would otherwise be seen to stop for a hidden card.
    pub fn known_to(history: &History, viewer: Viewer) -> Result<Moment, Failure> {
        let mut moment = Moment::now(history);
        while moment.moves > 0 && moment.asks_aside_from(viewer) {
            let moves = moment.moves - 1;
            moment = Moment { game: history.position(moves)?, moves };
        }
        Ok(moment)
    }

    /// Whether the prompt is one that `viewer` may not know of: it is another seat's, and only
    /// hidden cards have brought it about.
    pub fn asks_aside_from(&self, viewer: Viewer) -> bool {
        let Some(prompt) = self.game.prompt() else { return false };
        let has_open_power = prompt.kind == PromptKind::Use
            && self.game.powers().iter().any(|power| self.view(viewer).sees(power.holder()));
        self.game.is_aside() && !viewer.shares_secrets_of(prompt.seat) && !has_open_power
    }

    /// Goes on by the next line of its game.
    pub fn step(&mut self, played: &Played) -> Result<(), Failure> {
        if let Some(written) = played.written() {
            Played::new(&mut self.game, written)?;
            self.moves += 1;
        }
        Ok(())
    }

    /// The position in which `seat` will be asked for its Battle card, if the cards are being
    /// picked and it has yet to pick. The engine asks in seat order, and a pick is secret and fires
    /// no hook, so any will do for the seats before it.
    pub fn at_pick_of(&self, seat: Seat) -> Option<Moment> {
        let has_cards = self.game.size_of(Area::plain(seat, Zone::Hand)) > 0;
        let mut game = (has_cards && !self.game.has_picked(seat)).then(|| self.game.clone())?;
        loop {
            let prompt = game.prompt().filter(|prompt| prompt.kind == PromptKind::Play)?;
            if prompt.seat == seat {
                return Some(Moment { game, moves: self.moves });
            }
            game.answer(*game.answers().first()?).ok()?;
        }
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        self.game.view(viewer)
    }

    pub fn board(&mut self, viewer: Viewer) -> Board {
        Board::whole(self.game.reader(viewer))
    }

    /// Why the rules refuse an answer of the seat that is asked, if they do.
    pub fn refusal(&mut self, viewer: Viewer, answer: Answer) -> Option<Grounds> {
        match self.game.reader(viewer).check(answer) {
            Err(Rejection::Refused(refusal)) => Some(Grounds::of(&self.game, refusal)),
            _ => None,
        }
    }
}
