//! You may save it.

fn prevent_destroy(me) {
    me.owner.add_counter("pleas", 1);
    me.owner.confirm("Save it?")
}
