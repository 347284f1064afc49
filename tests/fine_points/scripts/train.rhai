//! Summon a wolf, and then teach it a deploy ability.

fn action(me) { me.summon("wolf").attach("arriving mark n=6", "game"); }
