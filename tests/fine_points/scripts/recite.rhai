//! Names a counter after {number}, {truth} and {word}.
const number = 0;
const truth = false;
const word = "none";

private fn phrase() { [1].map(|_x| `${number} ${truth} ${word} ${word.len()}`)[0] }

fn action(me) { me.add_counter(phrase(), 1); }
