//! When you shoot, you may throw one of your {tag} Units to add {amount} to the combat points.
//! It lands on the hill, and counts for nobody.
const amount = 3;
const tag = "runt";

fn on_attack(me, attack) {
    if attack.kind != "shoot" {
        return;
    }
    let missile = me.owner.may_choose("Throw which Unit?", me.allies.having(tag));
    if missile != () {
        missile.discard();
        attack.add_points(amount);
    }
}
