//! It has no icons. At the end of your turn, it breaks free.

fn icons(me) {
    0
}

fn on_turn_end(me) {
    me.detach("webbed");
}
