//! Your shots may destroy Units in any line.

fn enemy_exposed(me, unit, value, attack) {
    value || (attack.kind == "shoot" && attack.attacker == me.owner)
}
