//! # Eviction
//! Once a game, in your turn, you may pay {price} gold to put an opponent's Unit at the bottom of
//! its Reserve. Generals cannot be evicted.
const price = 1;

private fn tenants(player) {
    player.enemies.filter(|unit| unit.owner in player.opponents && !unit.is_general)
}

// The player keeps the mark, as a Unit loses its counters when it leaves its army.
fn can_use(me) {
    me.owner.counter("eviction") == 0
        && me.owner.counter("gold") >= price
        && !tenants(me.owner).is_empty()
}

fn power(me) {
    me.owner.add_counter("eviction", 1);
    me.owner.add_counter("gold", -price);
    me.owner.choose("Evict which Unit?", tenants(me.owner)).put("reserve");
}
