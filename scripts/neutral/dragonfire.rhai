//! # Dragonfire
//! At the start of each round, its army shoots at a player whose score is higher than every other.

fn on_round_start(me) {
    let leader = game.players.find(|player| player.opponents.all(|rival| rival.score < player.score));
    if leader != () {
        me.owner.attack("shoot", #{ targets: [leader] });
    }
}
