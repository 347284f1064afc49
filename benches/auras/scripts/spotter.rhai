//! Allies that can shoot have 1 more shoot icon.
fn ally_icons(me, unit, value, kind) {
    if kind == "shoot" && unit.printed.icons(kind) > 0 { value + 1 } else { value }
}
