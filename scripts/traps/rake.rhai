//! # Rake
//! When an attack targets you, you may discard this. The attack loses {amount} combat points.
const amount = 3;
const active_in = ["face_down"];

// On a card, `me` is the player and `holder` is the card.
fn on_attacked(me, attack) {
    // Another Rake may have stopped the attack already.
    if attack.points > 0 && me.confirm("Let them step on the Rake?") {
        holder.discard();
        attack.add_points(-amount);
    }
}
