//! Summon a herald, and discard it.

fn action(me) { me.summon("herald").discard(); }
