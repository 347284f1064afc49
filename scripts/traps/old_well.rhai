//! # Old Well
//! When an opponent deploys a Unit in line 1 with Defence {weight} or more, discard this and
//! destroy that Unit.
const weight = 3;
const active_in = ["face_down"];

fn on_enemy_deploy(me, unit) {
    // It may have fallen down another well already.
    if unit.owner in me.opponents && unit in unit.owner.line(1) && unit.defence >= weight {
        holder.discard();
        unit.destroy();
    }
}
