//! Playing moves, by hand or by bot, and the record of each.

use super::failure::Failure;
use super::menu::move_for;
use super::moves;
use super::refusal::Attempt;
use crate::bots::{Bot, Imagination};
use crate::command::{Move, Span, Written};
use crate::engine::{Event, Game, Refusal};

/// The most text that a scenario, or one `auto`, may come to.
const MAX_VOLUME: usize = 32 << 20;

/// One line of a saved game, and what it caused.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub line: String,
    /// `None` for `new`.
    pub played: Option<Move>,
    /// Whether it answered a prompt that some seat may not know of.
    pub is_aside: bool,
    /// With every secret.
    pub events: Vec<Event>,
}

impl Played {
    pub fn new(game: &mut Game, written: Written) -> Result<Played, Failure> {
        if game.cancel().is_raised() {
            return Err(Failure::Interrupted);
        }
        let is_aside = game.is_aside() && written.played.is_answer();
        moves::apply(game, &written.played)?;
        Ok(Played::after(game, written, is_aside))
    }

    fn after(game: &mut Game, Written { line, played }: Written, is_aside: bool) -> Played {
        Played { line, played: Some(played), is_aside, events: game.take_events() }
    }

    pub fn written(&self) -> Option<Written> {
        Some(Written { line: self.line.clone(), played: self.played.clone()? })
    }
}

/// Refuses a transcript that would go on to fill the memory.
pub(crate) fn check_volume(bytes: usize) -> Result<(), Failure> {
    match bytes > MAX_VOLUME {
        true => Err("the transcript, with any files loaded, has grown to more than 32 MiB".into()),
        false => Ok(()),
    }
}

/// Tells, after each answer, whether the span that begins at `start` is over.
pub(super) fn end_of(span: Span, start: &Game) -> impl Fn(&Game) -> bool + use<> {
    let (turns, round) = (start.turns_ended(), start.round());
    move |game| {
        game.prompt().is_none()
            || match span {
                Span::Prompt => true,
                Span::Turn => game.turns_ended() != turns,
                Span::Round => game.round() != round,
                Span::Game => false,
            }
    }
}

/// Lets a bot answer.
pub(crate) fn autoplay(game: &mut Game, span: Span, bot: Bot) -> Result<Vec<Played>, Failure> {
    if game.prompt().is_none() {
        return Err(Failure::rejected(game, Attempt::Auto, Refusal::Prompt));
    }
    let is_done = end_of(span, game);
    let (mut played, mut volume, mut imagination) = (Vec::new(), 0, Imagination::default());
    loop {
        let answer = bot.answer(game.view_of_asked(), &mut game.bot_chance(), &mut imagination)?;
        if game.cancel().is_raised() {
            return Err(Failure::Interrupted);
        }
        let (written, is_aside) = (move_for(game.view_of_asked(), answer).into(), game.is_aside());
        game.answer(answer).map_err(|why| Failure::rejected(game, Attempt::Auto, why))?;
        let answered = Played::after(game, written, is_aside);
        volume += answered.events.iter().map(|event| event.kind.bulk()).sum::<usize>();
        check_volume(volume)?;
        played.push(answered);
        if is_done(game) {
            return Ok(played);
        }
    }
}
