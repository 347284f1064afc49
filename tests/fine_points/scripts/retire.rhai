//! Discard one of your Units.

fn action(me) {
    let army = me.army;
    army.reverse();
    me.choose("Which Unit?", army).discard();
}
