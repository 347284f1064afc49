//! Announces each round.

fn on_round_start() { log(`Hear ye: round ${game.round}`); }
