//! Lets a scenario name the effect that a script has, as in `do p1 cast take`.

fn mark(digit) {
    let keeper = game.players[0];
    keeper.add_counter("trace", keeper.counter("trace") * 9 + digit);
}

fn every_unit() {
    let all = game.units + game.destroyed + game.hill;
    for player in game.players {
        all += player.drawn + player.reserve + player.generals;
    }
    all
}

fn every_card() {
    let all = [];
    for player in game.players {
        all += player.hand + player.deck + player.spent;
        if player.card != () && player.card.zone == "played" { all.push(player.card); }
    }
    all
}

fn perform(player, it, effect, word, n) {
    switch effect {
        "destroy" => if it.destroy() { player.add_counter("died", 1) },
        "destroy_for_nobody" => it.destroy(()),
        "destroy_for" => it.destroy(game.players[n - 1]),
        "discard" => it.discard(),
        "deploy" => player.deploy(it),
        "take" => player.take(it),
        "move" => it.move_to(n),
        "transform" => it.transform(word),
        "put" => it.put(word),
        "top" => it.put(word, "top"),
        "count" => it.add_counter(word, n),
        "boost" => it.boost("defence", n, word),
        "arm" => it.boost(word, n, "game"),
        "lend" => it.attach(word, "game"),
        "lend_for" => it.attach("armour 1", word),
        "detach" => it.detach(word),
        "silence" => it.silence(word),
        "summon" => player.summon(word),
        "skip" => it.skip_actions(),
        "draw" => player.draw(n),
        "shuffle" => player.shuffle(word),
        "reinforce" => player.reinforce(n),
        "attack" => player.attack(word, #{ points: n }),
        "tokens" => player.add_tokens(n),
        "domination" => player.add_domination(n),
        "roll" => player.add_counter("rolled", roll(n)),
        "mark" => mark(n),
        _ => throw `no effect is called ${effect}`,
    }
}
