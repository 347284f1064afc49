//! +{amount} Defence for itself, and +1 for every Unit against shots. It reads nothing of the game.
const amount = 2;

fn any_defence(me, unit, value, attack) {
    value + if unit == me { amount } else { 0 } + if attack.kind == "shoot" { 1 } else { 0 }
}
