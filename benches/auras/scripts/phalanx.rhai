//! +1 Defence while another Unit stands in its line.
fn defence(me, value) {
    if me.allies.some(|u| u.line == me.line) { value + 1 } else { value }
}
