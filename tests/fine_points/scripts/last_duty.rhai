//! Once, it dies in place of an ally.

fn prevent_ally_destroy(me) {
    me.detach("last_duty");
    me.destroy()
}
