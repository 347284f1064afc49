//! # Set a Trap
//! Draw a trap, and lay it face down.

fn action(me) {
    for trap in me.draw(1, "traps") {
        trap.put("face_down");
    }
}
