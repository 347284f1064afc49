//! It gives no Destruction.

fn worth(me, value) { value - 5 }
