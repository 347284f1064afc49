//! After a Kharnage, every other player must cheer it, or lose {fine} of their Kharnage tokens.
const fine = 1;

fn on_any_kharnage(me, player) {
    for rival in player.opponents {
        if !rival.confirm(`Cheer ${player.id}'s Kharnage?`) {
            rival.add_tokens(-fine);
        }
    }
}
