//! One game of a plan, as a scenario that expects its result.

use super::failure::{Failure, RunError};
use super::plan::Plan;
use super::recorder::Recorder;
use super::study::Study;
use crate::engine::Fault;

/// One game of a plan, with its result as expectations.
pub(crate) struct Recording {
    pub scenario: String,
    /// By seat.
    pub players: Vec<Finish>,
}

#[derive(serde::Serialize)]
pub(crate) struct Finish {
    pub seat: String,
    pub faction: String,
    pub bot: String,
    pub score: i64,
    pub won: bool,
}

pub(crate) fn record(plan: &Plan, number: u64) -> Result<Recording, RunError> {
    let (mut game, mut recorder) = (plan.content.game(), Recorder::at(plan, number));
    let seating = plan.seating(number);
    let played = plan.play(&mut game, &seating, &mut recorder).and_then(|()| {
        let seats = game.seats().zip(seating.entrants());
        let players = seats.map(|(seat, &entrant)| {
            Ok(Finish {
                seat: seat.to_string(),
                faction: game.library().faction_name(&game.faction(seat).key).to_owned(),
                bot: plan.bots[entrant].to_string(),
                score: game.inspect(|game| game.score(seat))?,
                won: game.winners().has(seat),
            })
        });
        players.collect::<Result<Vec<_>, Fault>>()
    });
    let players = played.map_err(|fault| {
        Failure::new(&plan.content, plan.name_of(number), fault, &recorder.lines)
    })?;
    recorder.lines.extend([String::new(), "expect game.over".to_owned()]);
    recorder
        .lines
        .extend(players.iter().map(|p| format!("expect {}.score == {}", p.seat, p.score)));
    let command = Study::of(plan).command("sim", &[]);
    Ok(Recording { scenario: recorder.under(&format!("Game {number} of: {command}")), players })
}
