//! Changes what others are worth, cover, reach and draw.

fn ally_icons(me, unit, value, kind) { if kind == "siege" { value + 1 } else { value } }
fn enemy_worth(me, unit, value) { value + 2 }
fn enemy_blocks(me, unit, value, attack) { false }
fn ally_exposed(me, unit, value, attack) { false }
fn enemy_reach(me, player, value, opponent, attack) { opponent == me.owner }
fn enemy_reinforcements(me, player, value) { value - 7 }
fn enemy_initiative(me, player, value) { -value }
