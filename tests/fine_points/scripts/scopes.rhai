//! Writes a digit for each form of a Player's hooks.
const first = 1;

fn any_points(me, player, value, attack) { value * 10 + first + 2 }
fn enemy_points(me, player, value) { value * 10 + first + 1 }
fn points(me, value) { value * 10 + first }

fn any_score(me, player, value) { value * 10 + first + 2 }
fn enemy_score(me, player, value) { value * 10 + first + 1 }
fn score(me, value) { value * 10 + first }

fn any_destruction(me, player, value) { value * 10 + first + 2 }
fn enemy_destruction(me, player, value) { value * 10 + first + 1 }
fn destruction(me, value) { value * 10 + first }

fn on_any_attack_end(me, player, attack) { mark(first + 2); }
fn on_enemy_attack_end(me, player) { mark(first + 1); }
fn on_attack_end() { mark(first); }

fn on_kill(me, unit) { me.add_counter("kills", 100); }
fn on_enemy_kill(me, player, unit) { if unit.owner == me { me.add_counter("kills", 10); } }
fn on_any_kill(me, player, unit) { me.add_counter("kills", 1); }

fn on_enemy_kharnage(me, player, victim) {
    me.add_counter("shouter", player.seat);
    me.add_counter("victim", victim.seat);
}
