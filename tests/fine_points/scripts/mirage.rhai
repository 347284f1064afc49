//! Summon a herald, and {effect} it at once.
const effect = "discard";

fn action(me) { perform(me, me.summon("herald"), effect, "", 0); }
