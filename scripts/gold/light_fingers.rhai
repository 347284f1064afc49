//! # Light Fingers
//! On arrival, gain {amount} gold.
const amount = 2;

fn on_deploy(me) {
    me.owner.add_counter("gold", amount);
}
