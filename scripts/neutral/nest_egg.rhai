//! # Nest Egg
//! At the start of each round, it gains {amount} treasure. Whoever destroys it takes 1 Domination
//! for each treasure.
const amount = 1;

fn on_round_start(me) {
    me.add_counter("treasure", amount);
}

// A destroyed Unit reads as it last stood, with its counters.
fn on_destroyed(me, by) {
    if by != () {
        by.add_domination(me.counter("treasure"));
    }
}
