//! # Trapper
//! On arrival, draw a trap, and lay it face down.

fn on_deploy(me) {
    me.owner.perform("set_trap");
}
