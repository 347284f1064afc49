//! 2 more Destruction.

fn destruction(me, value) { value + 2 }
