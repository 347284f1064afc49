//! # An Extra Place
//! Once in your turn, you may pay {price} gold to reinforce 1.
const price = 2;

fn can_use(me) {
    me.owner.counter("gold") >= price && !me.owner.reserve.is_empty()
}

fn power(me) {
    me.owner.add_counter("gold", -price);
    me.owner.reinforce(1);
}
