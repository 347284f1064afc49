//! Your shots have 1 more point for every three Units behind line 1.
fn points(me, value, attack) {
    if attack.kind != "shoot" {
        return value;
    }
    value + me.owner.army.filter(|u| u.line > 1).len() / 3
}
