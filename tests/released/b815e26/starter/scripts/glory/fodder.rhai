//! It gives no Destruction points.

fn worth(me) {
    0
}
