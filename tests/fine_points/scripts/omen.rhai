//! While this card is in your hand or spent, your Units have 1 more Defence.
const active_in = ["hand", "spent"];

fn ally_defence(me, unit, value) { value + 1 }
