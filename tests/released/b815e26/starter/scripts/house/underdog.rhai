//! At the start of each round, a player whose score is lower than every other reinforces {amount}.
const amount = 2;

fn on_round_start(me) {
    for player in me.players {
        if player.opponents.all(|rival| rival.score > player.score) {
            player.reinforce(amount);
        }
    }
}
