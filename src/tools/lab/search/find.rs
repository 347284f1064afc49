//! Plays until an expression holds.

use crate::base::text::one_line;
use crate::engine::{Answer, Fault, Game};
use crate::script::{Expr, ExprError};
use crate::tools::lab::games::{Failure, Plan, Recorder, RunError, Threads, Watcher};

/// The first game in which the expression held, up to that moment.
pub(crate) struct Found {
    pub game: u64,
    pub round: u32,
    pub scenario: String,
}

/// Asks the expression at every prompt and at the end, and passes the answers on.
struct Condition<'a, W> {
    expr: &'a Expr,
    holds: Result<bool, ExprError>,
    inner: W,
}

impl<W: Watcher> Watcher for Condition<'_, W> {
    fn should_stop(&mut self, game: &mut Game) -> bool {
        self.holds = self.expr.holds(game);
        !matches!(self.holds, Ok(false))
    }

    fn on_answer(&mut self, game: &Game, answer: Answer) {
        self.inner.on_answer(game, answer);
    }
}

enum Stop {
    Holds,
    Unreadable(String),
    Fault(Fault),
}

/// `None` if it held in none of the plan's games, or in none before Ctrl-C.
pub(crate) fn find(
    plan: &Plan,
    written: &str,
    threads: Threads<'_>,
) -> Result<Option<Found>, RunError> {
    let unreadable = |why| RunError::Usage(format!("cannot use `{}`: {why}", one_line(written)));
    // The scenario will hold it as one line.
    let written = one_line(written.trim());
    let expr = Expr::compile(&written).map_err(|error| match error {
        ExprError::Bad(why) | ExprError::False(why) => unreadable(why),
        ExprError::Fault(fault) => unreadable(fault.to_string()),
    })?;
    let play = |game: &mut Game, number| {
        let mut condition = Condition { expr: &expr, holds: Ok(false), inner: () };
        plan.play(game, &plan.seating(number), &mut condition).map_err(Stop::Fault)?;
        match condition.holds {
            Ok(false) => Ok(()),
            Ok(true) => Err(Stop::Holds),
            Err(ExprError::Bad(why) | ExprError::False(why)) => Err(Stop::Unreadable(why)),
            Err(ExprError::Fault(fault)) => Err(Stop::Fault(fault)),
        }
    };
    let work = threads.run(0..plan.total(), || plan.content.game(), play)?;
    let Some((number, stop)) = work.stop else { return Ok(None) };

    let mut game = plan.content.game();
    let mut condition =
        Condition { expr: &expr, holds: Ok(false), inner: Recorder::at(plan, number) };
    let played = plan.play(&mut game, &plan.seating(number), &mut condition);
    let (mut recorder, name) = (condition.inner, plan.name_of(number));
    if played.is_ok() {
        recorder.lines.push(format!("expect {written}"));
    }
    match stop {
        _ if threads.cancel.is_raised() => Ok(None),
        Stop::Holds => {
            let scenario = recorder.under(&format!("Found in {name}."));
            Ok(Some(Found { game: number, round: game.round(), scenario }))
        }
        Stop::Fault(fault) => Err(Failure::new(&plan.content, name, fault, &recorder.lines).into()),
        Stop::Unreadable(why) => Err(unreadable(format!(
            "{why}\nIt is read at every prompt, and failed in round {} of game {number}.",
            game.round()
        ))),
    }
}
