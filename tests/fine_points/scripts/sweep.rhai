//! Destroy every enemy Unit.

fn action(me) {
    for unit in me.enemies { unit.destroy(); }
}
