//! Each time you destroy an enemy Unit, it has +{amount} Defence for the rest of the round.
const amount = 1;

fn on_kill(me) {
    me.boost("defence", amount, "round");
}
