//! Your attacks gain {amount} points.
const amount = 1;

fn on_attack(me, attack) { attack.add_points(amount); }
