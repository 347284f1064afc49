//! # Only Sleeping
//! At the start of each round, this side deploys its own Units from the hill.

fn on_round_start(me) {
    for unit in game.hill.filter(|unit| unit.owner == me) {
        me.deploy(unit);
    }
}
