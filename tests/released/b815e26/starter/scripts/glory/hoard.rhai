//! +{amount} to your score while it is in your army.
const amount = 1;

fn score(me, value) {
    value + amount
}
