//! +{amount} assault in the round it arrives.
const amount = 2;

fn on_deploy(me) {
    me.boost("assault", amount, "round");
}
