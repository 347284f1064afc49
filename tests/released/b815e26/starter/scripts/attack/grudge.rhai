//! When an attack targets you, you bear a grudge. Your next attack settles it: add {amount} to
//! the combat points.
const amount = 1;

fn on_attacked(me) {
    if me.counter("grudge") == 0 {
        me.add_counter("grudge", 1);
    }
}

fn on_attack(me, attack) {
    if me.counter("grudge") > 0 {
        me.add_counter("grudge", -1);
        attack.add_points(amount);
    }
}
