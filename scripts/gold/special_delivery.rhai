//! # Special Delivery
//! Once in your turn, you may pay up to {limit} gold to shoot with a total of that many combat
//! points.
const limit = 3;

fn can_use(me) {
    me.owner.counter("gold") > 0
}

fn power(me) {
    let pies = me.owner.choose("Pay how much gold?", 1..=min(limit, me.owner.counter("gold")));
    me.owner.add_counter("gold", -pies);
    me.owner.attack("shoot", #{ points: pies });
}
