//! From the hill or the Reserve, your Units have 1 more Defence.
const active_in = ["hill", "reserve"];

fn any_defence(me, unit, value) { if unit.owner == me.owner { value + 1 } else { value } }
