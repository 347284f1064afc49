//! On arrival, pick an enemy Unit in any line and roll a d{sides}.
//! Destroy it if you roll more than its Defence.
const sides = 6;

fn on_deploy(me) {
    let victim = me.owner.choose("Aim the missiles at which Unit?", me.owner.enemies);
    if victim != () && roll(sides) > victim.defence {
        victim.destroy();
    }
}
