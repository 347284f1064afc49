//! # Open for Hire
//! Once in their turn, a player may pay {price} Domination to look at the top {depth} Units of
//! this Reserve, and deploy one of them. The rest go to the bottom.
const price = 1;
const depth = 2;

// `me` is the neutral side, and every player is its enemy.
fn enemy_can_use(me, player) {
    player.domination >= price && !me.reserve.is_empty()
}

fn enemy_power(me, player) {
    player.add_domination(-price);
    let offer = me.reserve.extract(0, depth);
    let hired = player.choose("Hire whom?", offer);
    for unit in offer {
        if unit == hired { player.deploy(unit); } else { unit.put("reserve"); }
    }
}
