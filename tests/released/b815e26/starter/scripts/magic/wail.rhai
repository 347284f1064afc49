//! On arrival, pick an enemy Unit. It loses its abilities for good, and has -{amount} Defence
//! this round (at least 1).
const amount = 2;

fn on_deploy(me) {
    let victim = me.owner.choose("Wail at which Unit?", me.owner.enemies);
    if victim != () {
        victim.silence("game");
        victim.boost("defence", -amount, "round");
    }
}
