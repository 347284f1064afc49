//! As it deploys, {effect} this, or a Unit of your choice.
const effect = "mark";
const word = "game";
const n = 1;
const ask = false;

fn on_deploy(me) {
    let it = if ask { me.owner.choose("Which Unit?", every_unit()) } else { me };
    perform(me.owner, it, effect, word, n);
}
