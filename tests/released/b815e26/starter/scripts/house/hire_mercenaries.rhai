//! At the start of each round, each player in seat order may pay {price} Domination to deploy a
//! new Mercenary: an Assassin, an Ogre or a Pistolier.
const price = 1;

// A house rule belongs to the table, so `me` is the game.
fn on_round_start(me) {
    let for_hire = ["assassin", "ogre", "pistolier"];
    for player in me.players.filter(|player| player.domination >= price) {
        let hired = player.may_choose(`Hire whom for ${price} Domination?`, for_hire);
        if hired != () {
            player.add_domination(-price);
            player.summon(`mercenaries.${hired}`);
        }
    }
}
