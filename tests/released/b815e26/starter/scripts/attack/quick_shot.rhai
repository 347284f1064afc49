//! At the start of your turn, shoot with a total of {amount} in combat points.
const amount = 1;

fn on_turn_start(me) {
    me.owner.attack("shoot", #{ points: amount });
}
