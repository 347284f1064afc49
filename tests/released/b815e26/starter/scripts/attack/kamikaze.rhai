//! When an opponent destroys it, assault that army with a total of {amount} in combat points.
const amount = 2;

fn on_destroyed(me, by) {
    // `by` is `()` when nobody takes the credit.
    if by != () {
        me.owner.attack("assault", #{ points: amount, targets: [by] });
    }
}
