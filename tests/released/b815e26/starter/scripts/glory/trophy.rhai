//! Each time you make a Kharnage, take {amount} Domination as well as the token.
const amount = 1;

fn on_kharnage(me) {
    me.owner.add_domination(amount);
}
