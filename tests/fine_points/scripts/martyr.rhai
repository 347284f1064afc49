//! It dies in place of any Unit.

fn prevent_any_destroy(me, unit, by) {
    me.destroy(by);
    true
}

fn defence(me, value) { value + 2 }
fn on_destroyed() { mark(8); }
