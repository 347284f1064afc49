//! +1 assault icon for every two other Units with the tag {kin}.
const kin = "beast";

fn icons(me, value, kind) {
    if kind == "assault" { value + me.allies.filter(|u| u.has(kin)).len() / 2 } else { value }
}
