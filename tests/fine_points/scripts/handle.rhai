//! Choose a card anywhere, and {effect} it.
const effect = "discard";
const word = "hand";
const n = 1;

fn action(me) {
    perform(me, me.choose("Which card?", every_card()), effect, word, n);
}
