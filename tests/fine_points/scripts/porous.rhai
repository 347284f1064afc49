//! It covers nobody.

fn blocks() { false }
