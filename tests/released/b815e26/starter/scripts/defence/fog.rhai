//! Enemy {kind} attacks cannot target you.
const kind = "shoot";

fn enemy_reach(me, player, value, opponent, attack) {
    if opponent == me.owner && attack.kind == kind { false } else { value }
}
