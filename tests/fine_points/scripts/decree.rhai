//! Defence is multiplied by {factor}, and an attack destroys the attacker's enemies.
const factor = 2;

fn any_defence(me, unit, value) { value * factor }

fn on_any_attack(me, player) {
    if me == game { for unit in player.enemies { unit.destroy(); } }
}
