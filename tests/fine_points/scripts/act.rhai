//! You {effect}.
const effect = "draw";
const word = "game";
const n = 1;

fn action(me) { perform(me, me, effect, word, n); }
