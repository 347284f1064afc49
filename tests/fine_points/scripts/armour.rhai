//! {amount} more Defence.
const amount = 1;

fn defence(me, value) { value + amount }
