//! When it would be destroyed ahead of line {refuge}, it runs there instead. The points stay spent.
const refuge = 3;

fn prevent_destroy(me) {
    let can_run = me.line < refuge;
    if can_run {
        me.move_to(refuge);
    }
    can_run
}
