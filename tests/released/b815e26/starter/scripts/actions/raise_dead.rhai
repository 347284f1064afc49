//! Deploy any Unit from the hill in your army, whoever it fought for.

fn action(me) {
    let corpse = me.choose("Raise which Unit?", game.hill);
    if corpse != () {
        me.deploy(corpse);
    }
}
