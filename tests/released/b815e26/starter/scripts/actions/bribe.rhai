//! Pick an opponent. Move a Unit with Defence {limit} or less from their foremost line to your army.
const limit = 2;

fn action(me) {
    let rival = me.choose("Bribe whose army?", me.opponents);
    let turncoat = me.choose("Bribe which Unit?", rival.front.filter(|unit| unit.defence <= limit));
    if turncoat != () {
        me.take(turncoat);
    }
}
