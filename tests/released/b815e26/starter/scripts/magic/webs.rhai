//! On arrival, pick an enemy Unit. It has no icons until the end of its owner's next turn.

fn on_deploy(me) {
    let prey = me.owner.choose("Web which Unit?", me.owner.enemies);
    if prey != () {
        // `webbed` takes itself off, which may be in a later round.
        prey.attach("webbed", "game");
    }
}
