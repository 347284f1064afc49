//! Upon {event}, {effect} this, or a Unit, card or player of your choice.
const event = "deploy";
const effect = "mark";
const word = "game";
const n = 1;
const whom = "me";

private fn react(me, now) {
    if now != event { return; }
    let it = switch whom {
        "unit" => me.owner.choose("Which Unit?", every_unit()),
        "card" => me.owner.choose("Which card?", every_card()),
        "player" => me.owner.choose("Which player?", game.players),
        _ => me,
    };
    perform(me.owner, it, effect, word, n);
}

fn on_ally_deploy(me) { react(me, "ally_deploy") }
fn on_enemy_deploy(me) { react(me, "enemy_deploy") }
fn on_enemy_destroyed(me) { react(me, "enemy_destroyed") }
fn on_any_destroyed(me) { react(me, "any_destroyed") }
fn on_attack(me) { react(me, "attack") }
fn on_attacked(me) { react(me, "attacked") }
fn on_attack_end(me) { react(me, "attack_end") }
fn on_kill(me) { react(me, "kill") }
fn on_kharnage(me) { react(me, "kharnage") }
fn on_turn_start(me) { react(me, "turn_start") }
fn on_turn_end(me) { react(me, "turn_end") }
fn on_round_start(me) { react(me, "round_start") }
fn on_round_end(me) { react(me, "round_end") }
fn on_game_end(me) { react(me, "game_end") }
