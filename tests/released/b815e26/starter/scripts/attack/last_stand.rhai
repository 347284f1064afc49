//! +{amount} assault while your army has {size} Units or fewer.
const amount = 2;
const size = 4;

fn icons(me, value, kind) {
    if kind == "assault" && me.owner.army.len() <= size { value + amount } else { value }
}
