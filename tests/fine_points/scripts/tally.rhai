//! Counts your turns.

fn on_turn_start(me) { me.add_counter("turns", 1); }
