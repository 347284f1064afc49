//! Each reinforce action on your Battle cards draws {amount} more.
const amount = 1;

fn reinforcements(me, value) {
    value + amount
}
