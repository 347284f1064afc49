//! As it is about to be destroyed, {effect} this, without saving it.
const effect = "mark";
const word = "game";
const n = 1;

fn prevent_destroy(me) { perform(me.owner, me, effect, word, n); }
