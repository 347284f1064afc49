//! Plays until an expression holds.

use super::plan::Watcher;
use super::record::Scribe;
use super::{Crew, Failure, Halt, Plan};
use crate::base::text::one_line;
use crate::engine::{Answer, Fault, Game};
use crate::script::{Expr, ExprError};

/// The first game in which the expression held, up to that moment.
pub(crate) struct Found {
    pub game: u64,
    pub round: u32,
    pub scenario: String,
}

/// Asks the expression at every prompt and at the end, and passes the answers on.
struct Lookout<'a, W> {
    expr: &'a Expr,
    sight: Result<bool, ExprError>,
    listener: W,
}

impl<W: Watcher> Watcher for Lookout<'_, W> {
    fn has_seen_enough(&mut self, game: &mut Game) -> bool {
        self.sight = self.expr.holds(game);
        !matches!(self.sight, Ok(false))
    }

    fn hears(&mut self, game: &Game, answer: Answer) {
        self.listener.hears(game, answer);
    }
}

enum Stop {
    Holds,
    Unreadable(String),
    Fault(Fault),
}

/// `None` if it held in none of the plan's games, or in none before Ctrl-C.
pub(crate) fn find(plan: &Plan, written: &str, crew: Crew<'_>) -> Result<Option<Found>, Halt> {
    let unreadable = |why| Halt::Usage(format!("cannot use `{}`: {why}", one_line(written)));
    // The scenario will hold it as one line.
    let written = one_line(written.trim());
    let expr = Expr::compile(&written).map_err(|error| match error {
        ExprError::Bad(why) | ExprError::False(why) => unreadable(why),
        ExprError::Fault(fault) => unreadable(fault.to_string()),
    })?;
    let play = |game: &mut Game, number| {
        let mut lookout = Lookout { expr: &expr, sight: Ok(false), listener: () };
        plan.play(game, &plan.seating(number), &mut lookout).map_err(Stop::Fault)?;
        match lookout.sight {
            Ok(false) => Ok(()),
            Ok(true) => Err(Stop::Holds),
            Err(ExprError::Bad(why) | ExprError::False(why)) => Err(Stop::Unreadable(why)),
            Err(ExprError::Fault(fault)) => Err(Stop::Fault(fault)),
        }
    };
    let work = crew.run(0..plan.total(), || plan.content.game(), play)?;
    let Some((number, stop)) = work.stop else { return Ok(None) };

    let mut game = plan.content.game();
    let mut lookout = Lookout { expr: &expr, sight: Ok(false), listener: Scribe::at(plan, number) };
    let played = plan.play(&mut game, &plan.seating(number), &mut lookout);
    let (mut scribe, name) = (lookout.listener, plan.name_of(number));
    if played.is_ok() {
        scribe.lines.push(format!("expect {written}"));
    }
    match stop {
        _ if crew.cancel.is_raised() => Ok(None),
        Stop::Holds => {
            let scenario = scribe.under(&format!("Found in {name}."));
            Ok(Some(Found { game: number, round: game.round(), scenario }))
        }
        Stop::Fault(fault) => Err(Failure::new(&plan.content, name, fault, &scribe.lines).into()),
        Stop::Unreadable(why) => Err(unreadable(format!(
            "{why}\nIt is read at every prompt, and failed in round {} of game {number}.",
            game.round()
        ))),
    }
}
