//! Each of your Units with a printed magic icon has +{amount} magic.
const amount = 1;

// Asking for `unit.icons("magic")` here would call this very hook again, so it reads `printed`.
fn ally_icons(me, unit, value, kind) {
    if kind == "magic" && unit.printed.icons(kind) > 0 { value + amount } else { value }
}
