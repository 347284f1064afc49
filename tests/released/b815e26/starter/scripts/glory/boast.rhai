//! In a round in which you destroy an enemy Unit, add {amount} to your Destruction points.
const amount = 1;

fn destruction(me, value) {
    if me.owner.kills.is_empty() { value } else { value + amount }
}
