//! At the end of a round in which you destroyed an enemy Unit, it becomes a {rank}.
const rank = "knight";

fn on_round_end(me) {
    if !me.owner.kills.is_empty() {
        // Naming its own faction keeps this right in an army that has bribed or raised it.
        me.transform(`${me.faction}.${rank}`);
    }
}
