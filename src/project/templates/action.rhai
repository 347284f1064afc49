//! Your front line has +{amount} Defence until the end of the round.

// The line above is the card text. Each `const` is a parameter, with its default.
// A Battle card takes this action with: actions = ["{id} 2"]
const amount = 1;

// `me` is the player whose card it is.
fn action(me) {
    for unit in me.front {
        unit.boost("defence", amount, "round");
    }
}
