//! How an expression ends, over whole games.

use super::reading::{Stop, compile, unreadable};
use crate::base::stats::{Figure, Spread};
use crate::base::text::one_line;
use crate::engine::Game;
use crate::script::{Expr, ExprError};
use crate::tools::lab::games::{Failure, Plan, Recorder, RunError, Threads, Watcher};

/// Keeps the highest figure of those that it reads.
struct Highest<'a> {
    expr: &'a Expr,
    at_every_prompt: bool,
    figure: Result<Option<Figure>, ExprError>,
}

impl Watcher for Highest<'_> {
    fn should_stop(&mut self, game: &mut Game) -> bool {
        if let Ok(best) = self.figure
            && (self.at_every_prompt || game.prompt().is_none())
        {
            self.figure = self.expr.figure(game).map(|figure| best.max(Some(figure)));
        }
        match self.figure {
            Ok(best) => best.is_some_and(|it| it.is_condition && it.value == 1),
            Err(_) => true,
        }
    }
}

/// With `ever`, each game counts with the highest figure that it had at any prompt or at its end.
/// After Ctrl-C, the spread is of the games that had ended.
pub(crate) fn odds(
    plan: &Plan,
    written: &str,
    ever: bool,
    threads: Threads<'_>,
) -> Result<Spread, RunError> {
    let expr = compile(written)?;
    let watcher = || Highest { expr: &expr, at_every_prompt: ever, figure: Ok(None) };
    let play = |(game, spread): &mut (Game, Spread), number| {
        let mut highest = watcher();
        let played = plan.play(game, &plan.seating(number), &mut highest);
        if !threads.cancel.is_raised() {
            played.map_err(Stop::Fault)?;
            highest.figure?.into_iter().for_each(|figure| spread.count(figure));
        }
        Ok(())
    };
    let work = threads.run(0..plan.total(), || (plan.content.game(), Spread::default()), play)?;
    let Some((number, stop)) = work.stop else {
        return Ok(work.workers.into_iter().map(|it| it.1).fold(Spread::default(), Spread::plus));
    };
    match stop {
        Stop::Unreadable(why) => {
            Err(unreadable(written, format!("{why}\nIt failed in game {number}.")))
        }
        Stop::Fault(fault) => {
            let mut both = (watcher(), Recorder::at(plan, number));
            if plan.play(&mut plan.content.game(), &plan.seating(number), &mut both).is_ok() {
                both.1.lines.push(format!("eval {}", one_line(written.trim())));
            }
            Err(Failure::new(&plan.content, plan.name_of(number), fault, &both.1.lines).into())
        }
    }
}
