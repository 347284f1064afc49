//! The first time it would be destroyed each round, it survives. The points stay spent.

fn prevent_destroy(me) {
    me.add_counter("wounds", 1);
    me.counter("wounds") == 1
}

fn on_round_start(me) {
    if me.counter("wounds") > 0 {
        me.add_counter("wounds", -me.counter("wounds"));
    }
}
