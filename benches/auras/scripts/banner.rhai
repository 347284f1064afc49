//! Allies in line 1 have +{amount} Defence.
const amount = 1;

fn ally_defence(me, unit, value) {
    if unit.line == 1 { value + amount } else { value }
}
