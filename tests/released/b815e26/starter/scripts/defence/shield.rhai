//! +{amount} Defence against shots.
const amount = 1;

fn defence(me, value, attack) {
    if attack.kind == "shoot" { value + amount } else { value }
}
