//! Reinforce 2 more.

fn reinforcements(me, value) { value + 2 }
