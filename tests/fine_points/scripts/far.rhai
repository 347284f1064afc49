//! You reach every opponent.

fn reach() { true }
