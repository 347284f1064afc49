//! Plays until an expression holds.

use super::reading::{Stop, compile, unreadable};
use crate::base::text::one_line;
use crate::engine::Game;
use crate::script::{Expr, ExprError};
use crate::tools::lab::games::{Failure, Plan, Recorder, RunError, Threads, Watcher};

/// The first game in which the expression held, up to that moment.
pub(crate) struct Found {
    pub game: u64,
    pub round: u32,
    pub scenario: String,
}

/// Asks the expression at every prompt and at the end.
struct Condition<'a> {
    expr: &'a Expr,
    holds: Result<bool, ExprError>,
}

impl Watcher for Condition<'_> {
    fn should_stop(&mut self, game: &mut Game) -> bool {
        self.holds = self.expr.holds(game);
        !matches!(self.holds, Ok(false))
    }
}

/// `None` if it held in none of the plan's games, or in none before Ctrl-C.
pub(crate) fn find(
    plan: &Plan,
    written: &str,
    threads: Threads<'_>,
) -> Result<Option<Found>, RunError> {
    let expr = compile(written)?;
    let play = |game: &mut Game, number| {
        let mut condition = Condition { expr: &expr, holds: Ok(false) };
        plan.play(game, &plan.seating(number), &mut condition)
            .map_err(|it| Some(Stop::Fault(it)))?;
        match condition.holds {
            Ok(false) => Ok(()),
            Ok(true) => Err(None),
            Err(error) => Err(Some(error.into())),
        }
    };
    let work = threads.run(0..plan.total(), || plan.content.game(), play)?;
    let Some((number, stop)) = work.stop else { return Ok(None) };

    let mut game = plan.content.game();
    let mut condition = (Condition { expr: &expr, holds: Ok(false) }, Recorder::at(plan, number));
    let played = plan.play(&mut game, &plan.seating(number), &mut condition);
    let (mut recorder, name) = (condition.1, plan.name_of(number));
    if played.is_ok() {
        recorder.lines.push(format!("expect {}", one_line(written.trim())));
    }
    match stop {
        _ if threads.cancel.is_raised() => Ok(None),
        None => {
            let scenario = recorder.under(&format!("Found in {name}."));
            Ok(Some(Found { game: number, round: game.round(), scenario }))
        }
        Some(Stop::Fault(fault)) => {
            Err(Failure::new(&plan.content, name, fault, &recorder.lines).into())
        }
        Some(Stop::Unreadable(why)) => Err(unreadable(
            written,
            format!(
                "{why}\nIt is read at every prompt, and failed in round {} of game {number}.",
                game.round()
            ),
        )),
    }
}
