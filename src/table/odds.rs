//! `odds`: how an expression ends, when bots play on from here many times.

use rayon::prelude::*;

use super::failure::Failure;
use super::played::end_of;
use super::refusal::Attempt;
use crate::base::stats::{Figure, Spread};
use crate::bots::Imagination;
use crate::command::Odds;
use crate::engine::{Chance, Game};
use crate::script::{self, Expr};

/// The games are played in lots, so that a fault is that of the first game which has one, whatever
/// the threads.
const LOT: u64 = 512;

pub(super) fn odds(game: &Game, asked: &Odds) -> Result<Spread, Failure> {
    let expr = Expr::compile(&asked.expression)?;
    game.prompt().ok_or("the game is over; `eval` shows a value")?;
    let pool = script::thread_pool().build();
    let pool = pool.map_err(|error| format!("cannot start a thread: {error}"))?;
    let (seed, mut spread) = (game.hint_chance().word(), Spread::default());
    let (mut first, mut lot) = (0, 1);
    while first < asked.games {
        let numbers = first..asked.games.min(first + lot);
        let play = |number| play_on(game, asked, &expr, Chance::new(seed, number));
        for figure in pool.install(|| numbers.into_par_iter().map(play).collect::<Vec<_>>()) {
            spread.count(figure?);
        }
        // The first lots are small, as a game that runs away takes seconds to fault.
        (first, lot) = (first + lot, LOT.min(lot * 4));
    }
    Ok(spread)
}

fn play_on(start: &Game, asked: &Odds, expr: &Expr, mut chance: Chance) -> Result<Figure, Failure> {
    let (mut game, mut imagination) = (start.reshuffled(&mut chance), Imagination::default());
    let is_done = end_of(asked.span, start);
    loop {
        let answer = asked.bot.answer(game.view_of_asked(), &mut chance, &mut imagination)?;
        let answered = game.answer(answer);
        if game.cancel().is_raised() {
            return Err(Failure::Interrupted);
        }
        answered.map_err(|why| Failure::rejected(&game, Attempt::Auto, why))?;
        if is_done(&game) {
            return Ok(expr.figure(&mut game)?);
        }
    }
}
