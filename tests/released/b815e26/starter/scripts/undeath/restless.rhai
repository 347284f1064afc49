//! While it lies on the hill, roll a d6 at the start of each round. On {needs} or more, deploy it.
const active_in = ["hill"];
const needs = 4;

fn on_round_start(me) {
    if roll(6) >= needs {
        me.owner.deploy(me);
    }
}
