//! When another Unit is destroyed, this gains a scrap. With two, it has +1 Defence.
fn on_any_destroyed(me, unit) {
    if unit != me {
        me.add_counter("scrap", 1);
    }
}

fn defence(me, value) {
    value + min(1, me.counter("scrap") / 2)
}
