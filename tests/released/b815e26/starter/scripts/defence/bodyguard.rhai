//! When your General would be destroyed, this Unit is destroyed instead.

// `destroy` returns whether the bodyguard died, and the General is saved only if it did.
fn prevent_ally_destroy(me, unit, by) {
    unit.is_general && me.destroy(by)
}
