//! Your Units in line 1 have +{amount} Defence.
const amount = 1;

// On a card, `me` is the player, and all of that player's Units are allies.
fn ally_defence(me, unit, value) {
    if unit.line == 1 { value + amount } else { value }
}
