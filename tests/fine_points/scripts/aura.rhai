//! Your other Units have {amount} more Defence.
const amount = 1;

fn ally_defence(me, unit, value) { value + amount }
