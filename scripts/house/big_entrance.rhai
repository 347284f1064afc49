//! # Big Entrance
//! As the game starts, a player who was dealt a {tag} card deploys every other {tag} card from
//! their Reserve.
const tag = "giant";

// No ability works during set-up, so `colossus` has fetched nothing.
fn on_game_start(me) {
    for player in me.players.filter(|player| !player.army.having(tag).is_empty()) {
        for part in player.reserve.having(tag) {
            player.deploy(part);
        }
    }
}
