//! Assault anyone with 3 points.

fn action(me) { me.attack("assault", #{ points: 3, targets: game.players + game.players }); }
