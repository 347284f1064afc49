//! # Beehive
//! When an opponent destroys one of your Units, you may discard this to shoot at that army with
//! a total of {amount} in combat points.
const amount = 3;
const active_in = ["face_down"];

fn on_ally_destroyed(me, unit, by) {
    if by in me.opponents && me.confirm("Tip over the Beehive?") {
        holder.discard();
        me.attack("shoot", #{ points: amount, targets: [by] });
    }
}
