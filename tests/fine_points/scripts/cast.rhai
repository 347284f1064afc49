//! Choose a Unit anywhere, and {effect} it.
const effect = "destroy";
const word = "game";
const n = 1;

fn action(me) {
    perform(me, me.choose("Which Unit?", every_unit()), effect, word, n);
}
