//! Add {amount} to the combat points of your {kind} actions.
const amount = 2;
const kind = "assault";

fn points(me, value, attack) {
    if attack.kind == kind { value + amount } else { value }
}
