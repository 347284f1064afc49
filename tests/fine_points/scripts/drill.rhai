//! As you attack, drill your other Units, and the rearmost ten times more.

fn on_attack(me) {
    me.owner.army.filter(|u| u != me).for_each(|| this.add_counter("drills", 1));
    me.owner.army.filter(|u| u != me).pop().add_counter("drills", 10);
}
