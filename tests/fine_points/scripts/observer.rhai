//! Records what your attacks show.

fn points(me, value, attack) { value + attack.points * 100 }

fn on_attack(me, attack) {
    if attack.target == () && attack.attacker == me { me.add_counter("untargeted", 1); }
    if attack.source == me { me.add_counter("own_source", 1); }
}

fn on_enemy_attacked(me, player, attack) {
    if attack.target == player { me.add_counter("target", player.seat); }
}

fn on_attack_end(me, attack) {
    if attack.target == () { me.add_counter("untargeted", 1); }
    me.add_counter("paid", attack.kills.ids.len());
    me.add_counter("left", attack.points);
}
