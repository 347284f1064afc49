//! Enemy Units behind line 1 have 1 less Defence, while no General leads them.
fn enemy_defence(me, unit, value) {
    if unit.line > 1 && unit.allies.all(|u| !u.is_general) { value - 1 } else { value }
}
