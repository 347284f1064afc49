//! It shelters its allies, and dies when you attack.

fn ally_defence(me, unit, value) { value + 1 }

fn on_attack(me) {
    if source == () { me.owner.add_counter("printed", 1) } else { source.owner.add_counter("lent", 1) }
    me.destroy();
}
