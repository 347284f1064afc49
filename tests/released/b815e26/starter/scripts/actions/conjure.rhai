//! Deploy a new {what} from outside the game.
const what = "elemental";

fn action(me) {
    me.summon(what);
}
