//! On arrival, assault any army with a total of {amount} in combat points.
const amount = 2;

fn on_deploy(me) {
    me.owner.attack("assault", #{ points: amount, targets: me.owner.opponents });
}
