//! Attacks cannot destroy it until only Elite Units are left in its line.

fn exposed(me, value) {
    value && me.owner.line(me.line).lacking("elite").is_empty()
}
