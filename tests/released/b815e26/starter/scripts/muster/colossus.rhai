//! On arrival, deploy every other {tag} card from your Reserve and your face-down Units.
const tag = "giant";

fn on_deploy(me) {
    for part in me.owner.drawn.having(tag) + me.owner.reserve.having(tag) {
        me.owner.deploy(part);
    }
}
