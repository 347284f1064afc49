//! Once a turn, before an assault, you may pay {price} Domination to reinforce 1.

// The line above is the card text. Each `const` is a parameter, with its default.
// A faction, a Unit or a card takes this power with: abilities = ["{id} 2"]
const price = 1;

// Whether it is on offer at a `use` prompt. This hook can change nothing.
fn can_use(me) {
    game.next_action == "assault" && me.owner.domination >= price
}

// What happens when its player answers `use {id}`.
fn power(me) {
    me.owner.add_domination(-price);
    me.owner.reinforce(1);
}
