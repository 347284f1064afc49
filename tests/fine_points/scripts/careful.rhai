//! Tries what cannot be done.

fn action(me) {
    let unit = me.army[0];
    let attempts = [
        || me.summon("nothing"),
        || unit.boost("luck", 1, "turn"),
        || unit.boost("defence", 1, "ever"),
        || unit.put("deck"),
        || unit.attach("nothing", "turn"),
        || me.attack("nothing"),
        || roll(0),
    ];
    for attempt in attempts {
        try { attempt.call(); } catch { me.add_counter("caught", 1); }
    }
    try { me.add_counter("chosen", me.choose("How many?", [2, 10, 1, 2])); } catch { me.add_counter("caught", 100); }
}
