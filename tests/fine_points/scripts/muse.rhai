//! Asks three idle questions.

fn action(me) {
    me.choose("Who?", me.opponents);
    me.choose("How many?", [7]);
    me.may_choose("Anything else?", ["tea"]);
}
