//! Assaults cannot destroy it, and pass beneath it to the lines behind.

fn exposed(me, value, attack) {
    value && attack.kind != "assault"
}

fn blocks(me, value, attack) {
    value && attack.kind != "assault"
}
