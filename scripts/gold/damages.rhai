//! # Damages
//! Each time an attack targets you, gain {amount} gold.
const amount = 1;

fn on_attacked(me) {
    me.owner.add_counter("gold", amount);
}
