//! It joins whoever would destroy it.

fn prevent_destroy(me, by) {
    by.take(me);
    true
}
