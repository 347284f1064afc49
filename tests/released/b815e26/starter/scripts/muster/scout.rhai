//! Your Battle cards have -{amount} initiative as they are revealed.
const amount = 30;

fn initiative(me, value) {
    value - amount
}
