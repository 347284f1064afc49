//! After each of your assaults that kills, destroy a Unit with Defence {limit} or less
//! in the foremost line of the last army that it hurt.
const limit = 1;

fn on_attack_end(me, attack) {
    if attack.kind != "assault" || attack.kills.is_empty() {
        return;
    }
    let underfoot = attack.kills[-1].owner.front.filter(|unit| unit.defence <= limit);
    let victim = me.owner.choose("Trample which Unit?", underfoot);
    if victim != () {
        victim.destroy();
    }
}
