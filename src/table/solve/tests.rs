use super::order::may_read_order;
use super::search::{solve, solve_within};
use crate::bots::{Bot, Imagination};
use crate::engine::{Answer, Chance, Deal, Game, PromptKind, Seat};
use crate::project::Project;
use crate::script::{self, Expr};

/// The best value and the number of lines, with nothing remembered. `None` if there are too many.
fn brute_force(mut game: Game, seat: Seat, expr: &Expr, left: &mut u32) -> Option<(i64, u64)> {
    *left = left.checked_sub(1)?;
    let Some(prompt) = game.prompt() else {
        return Some((expr.figure(&mut game).unwrap().value, 1));
    };
    let (mut values, mut lines) = (Vec::new(), 0);
    for &answer in game.answers().iter().chain(prompt.may_pass.then_some(&Answer::Pass)) {
        let mut next = game.clone();
        next.answer(answer).unwrap();
        let (value, more) = brute_force(next, seat, expr, left)?;
        values.push(value);
        lines += more;
    }
    let best = if prompt.seat == seat { values.iter().max() } else { values.iter().min() };
    Some((*best?, lines))
}

/// Each `target` prompt of a game between two random bots.
fn attacks(project: &Project, seed: u64) -> Vec<Game> {
    let library = project.library(&[]).unwrap();
    let ids: Vec<&str> = library.seated_faction_ids().collect();
    let mut chance = Chance::new(seed, 0);
    let factions = [0; 2].map(|_| library.faction(ids[chance.below(ids.len())]).unwrap());
    let mut game = Game::new(library.clone(), &script::Rhai, Default::default());
    game.start(Deal { factions: &factions, seed, empty: false }).unwrap();
    let mut found = Vec::new();
    while let Some(prompt) = game.prompt() {
        found.extend((prompt.kind == PromptKind::Target).then(|| game.clone()));
        let answer =
            Bot::Random.answer(game.view_of_asked(), &mut chance, &mut Imagination::default());
        game.answer(answer.unwrap()).unwrap();
    }
    found
}

#[test]
fn it_agrees_with_brute_force_on_the_value_and_the_number_of_lines() {
    let expressions = [
        "ME.destruction * 100 + ME.army.len() - game.units.len()",
        "if ME.kills.is_empty() { 0 } else { ME.kills[0].defence * 10 - ME.kills[-1].defence }",
    ];
    let compare = move || {
        let (project, mut compared, mut most) = (Project::starter(), 0, 0);
        for game in (0..10).flat_map(|seed| attacks(&project, seed)) {
            let seat = game.prompt().unwrap().seat;
            for text in expressions.map(|it| it.replace("ME", &seat.to_string())) {
                let expr = Expr::compile(&text).unwrap();
                let truth = brute_force(game.until_turn_ends(), seat, &expr, &mut 600);
                let Some(truth) = truth else { break };
                let solution = solve(&game, &text).unwrap();
                assert_eq!((solution.best.value, solution.lines), truth, "{text}");
                assert!(solution.is_proved);
                (compared, most) = (compared + 1, most.max(truth.1));
            }
        }
        assert!(compared > 100 && most > 150, "{compared} positions, of up to {most} lines");
    };
    script::on_large_stack(compare).unwrap();
}

#[test]
fn it_searches_fewer_positions_than_there_are_lines_and_says_when_it_gave_up() {
    let units = (0..6).map(|n| format!("units.u{n} = {{ line = 1, defence = 1 }}\n"));
    let cards = "cards.muster = { initiative = 0, actions = ['reinforce 6'] }\n\
        cards.raid = { initiative = 1, actions = ['assault 6'] }";
    let project = Project::from_files([("factions/a.toml", units.collect::<String>() + cards)]);
    let game = &attacks(&project, 0)[0];
    // One `pass`, and every order of every set of the six.
    let all = solve_within(game, "p1.kills.len()", 200).unwrap();
    assert_eq!((all.is_proved, all.lines, all.best.value), (true, 1 + 1_957, 6));
    assert!(!solve_within(game, "p1.kills.len()", 50).unwrap().is_proved);
    assert!(!solve_within(game, "p1.kills.ids == []", 200).unwrap().is_proved);
}

#[test]
fn only_a_count_or_a_test_of_the_dead_is_blind_to_their_order() {
    for blind in [
        "p1.kills.len()",
        "game.destroyed\n.filter(|u| (u.line) == 1).ids.contains(\"a\")",
        "fn on_destroyed(me) { me.zone == \"destroyed\" } \n// kills",
    ] {
        assert!(!may_read_order(blind), "{blind}");
    }
    for seeing in ["p1.kills[0]", "p1.kills.ids", "kills(p1)", "game.destroyed.filter(|u| true)[0]"]
    {
        assert!(may_read_order(seeing), "{seeing}");
    }
}
