//! 5 more Defence against shots, and 10 more outside an attack.

fn defence(me, value, attack) {
    switch attack.kind { "shoot" => value + 5, "" if attack.target == () => value + 10, _ => value }
}
