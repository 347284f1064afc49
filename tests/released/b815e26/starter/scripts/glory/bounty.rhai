//! Each time you destroy an enemy General, take {amount} Domination.
const amount = 2;

fn on_kill(me, unit) {
    if unit.is_general {
        me.owner.add_domination(amount);
    }
}
