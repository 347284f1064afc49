//! At the end of each round, deploy in your army one enemy Unit that you destroyed this round,
//! with printed Defence {limit} or less.
const limit = 2;

fn on_round_end(me) {
    // Another recruiter may already have raised some of them.
    let dead = me.owner.kills
        .filter(|unit| unit.zone == "destroyed" && unit.printed.defence <= limit);
    let recruit = me.owner.choose("Recruit which Unit?", dead);
    if recruit != () {
        me.owner.deploy(recruit);
    }
}
