//! Your card's initiative is {amount} lower.
const amount = 100;

fn initiative(me, value) { value - amount }
