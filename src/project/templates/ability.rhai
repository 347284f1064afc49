//! +{amount} Defence against shots.

// The line above is the card text. Each `const` is a parameter, with its default.
// A Unit takes this ability with: abilities = ["{id} 2"]
const amount = 1;

// Each function is a hook. `me` is the Unit that has the ability.
// At the prompt, `help hooks` lists them all.
fn defence(me, value, attack) {
    if attack.kind == "shoot" { value + amount } else { value }
}
