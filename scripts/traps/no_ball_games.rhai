//! # No Ball Games
//! When a shot targets you, discard this and gain {amount} gold.
const amount = 4;
const active_in = ["face_down"];

fn on_attacked(me, attack) {
    if attack.kind == "shoot" {
        holder.discard();
        me.add_counter("gold", amount);
    }
}
