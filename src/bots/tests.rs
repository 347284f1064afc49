use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::{Deal, Game, PromptKind};
use crate::project::Project;
use crate::script::Compiled;

const BOTS: [Bot; 3] = [Bot::Random, Bot::Greedy, Bot::Search(6)];

fn dealt(project: &Project, ids: &[&str], seed: u64) -> Game {
    let library = project.library(&[]).unwrap();
    let factions: Vec<_> = ids.iter().map(|id| library.faction(id).unwrap()).collect();
    let mut game = Game::new(library, &Compiled, Default::default());
    game.start(Deal { factions: &factions, seed, empty: false }).unwrap();
    game
}

/// A duel whose one card runs `script` as its action, at its first question.
fn asked_by(script: &str) -> Game {
    let faction = "[units.pawn]\ncount = 6\nline = 1\ndefence = 1\n\
        [units.ogre]\ncount = 6\nline = 1\ndefence = 1\n\
        [cards.muster]\ninitiative = 0\nactions = ['reinforce 2']\n\
        [cards.ask]\ninitiative = 1\nactions = ['ask']";
    let project = Project::from_files([("factions/a.toml", faction), ("scripts/ask.rhai", script)]);
    let mut game = dealt(&project, &["a", "a"], 0);
    while game.prompt().unwrap().kind == PromptKind::Play {
        game.answer(game.answers()[0]).unwrap();
    }
    game
}

/// Scripts need more stack than a test's thread has.
fn roomy<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    crate::script::on_large_stack(job).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_a_seat_cannot_see_never_changes_its_answer(
        seed: u64,
        ids in prop::sample::subsequence(
            vec!["dwarves", "goblins", "halflings", "humans", "mercenaries", "orcs", "undead"], 2..=3),
    ) {
        roomy(|| {
            let (mut game, mut chance) = (dealt(&Project::starter(), &ids, seed), Chance::new(seed, 1));
            while let Some(prompt) = game.prompt() {
                if game.answers().len() > 1 && chance.below(8) == 0 {
                    let twin = game.view_of_asked().sample(&mut chance);
                    for bot in BOTS {
                        let answer = |game: &Game| bot.answer(game.view_of_asked(), &mut chance.clone(), &mut Imagination::default()).unwrap();
                        assert_eq!(answer(&game), answer(&twin), "{bot} at {prompt:?}");
                    }
                }
                game.answer(super::any(game.answers(), &mut chance)).unwrap();
            }
        });
    }
}

#[test]
fn a_question_is_answered_by_what_its_options_do() {
    roomy(|| {
        let game = asked_by("fn action(me) { me.add_tokens(me.may_choose(`?`, [1, 9, 2]) ?? 0); }");
        let mut chance = Chance::default();
        for bot in [Bot::Greedy, Bot::Search(60)] {
            assert_eq!(
                bot.answer(game.view_of_asked(), &mut chance, &mut Imagination::default()),
                Ok(Answer::Choose(1)),
                "{bot}"
            );
        }
        let chances = hint(game.view_of_asked(), &mut chance).unwrap();
        assert_eq!((chances[0].0, chances[3].0), (Answer::Choose(1), Answer::Pass));

        let game = asked_by("fn action(me) { me.may_choose(`?`, me.army)?.discard(); }");
        assert_eq!(
            Bot::Greedy.answer(game.view_of_asked(), &mut chance, &mut Imagination::default()),
            Ok(Answer::Pass)
        );
    });
}

#[test]
fn an_imagined_fault_is_neither_reported_nor_steered_round() {
    roomy(|| {
        let game = asked_by("fn action(me) { me.add_tokens(6 / me.choose(`?`, [0, 1])); }");
        for bot in BOTS {
            let answers = (0..20).map(|seed| {
                bot.answer(
                    game.view_of_asked(),
                    &mut Chance::new(seed, 0),
                    &mut Imagination::default(),
                )
                .unwrap()
            });
            let answers: Vec<_> = answers.collect();
            assert!(answers.contains(&Answer::Choose(0)), "{bot} hides the fault");
        }
        let chances = hint(game.view_of_asked(), &mut Chance::default()).unwrap();
        assert_eq!(chances[1], (Answer::Choose(0), 0.0));
    });
}

#[test]
fn names_are_read_in_any_case_and_written_back() {
    for name in ["random", "greedy", "search", "search:25"] {
        assert_eq!(name.to_uppercase().parse::<Bot>().unwrap().to_string(), name);
    }
    assert!("gredy".parse::<Bot>().unwrap_err().contains("did you mean `greedy`?"));
    assert!("search:0".parse::<Bot>().unwrap_err().contains("from 1 to"));
    assert!("greedy:3".parse::<Bot>().unwrap_err().contains("takes no number"));
}

/// How often, in 40 tries, a bot gives each of the first two answers at the game's question.
fn first_two(bot: Bot, game: &Game) -> [usize; 2] {
    let answer = |seed| {
        bot.answer(game.view_of_asked(), &mut Chance::new(seed, 0), &mut Imagination::default())
    };
    let answers: Vec<Answer> = (0..40).map(|seed| answer(seed).unwrap()).collect();
    [0, 1].map(|at| answers.iter().filter(|&&answer| answer == Answer::Choose(at)).count())
}

#[test]
fn a_bot_does_not_know_what_a_script_read_before_it_asked() {
    roomy(|| {
        for (read, ask, wins) in [
            ("me.reserve[0].id", "[`pawn`, `ogre`]", "said == read"),
            ("me.reserve[0]", "[`pawn`, `ogre`]", "said == read.id"),
            ("me.reserve.ids", "[`pawn`, `ogre`]", "said == read[0]"),
            // The question shows two of the pile, and what wins depends on a third.
            (
                "me.reserve",
                "read.extract(0, 1) + [`other`]",
                "(said == `other`) == (read[1].id == `ogre`)",
            ),
        ] {
            let script = format!(
                "fn action(me) {{ let read = {read}; let said = me.choose(`?`, {ask}); if {wins} {{ me.add_domination(50); }} }}"
            );
            let counts = first_two(Bot::Greedy, &asked_by(&script));
            assert!(counts.iter().all(|&count| count >= 5), "{script}: {counts:?}");
        }
    });
}

#[test]
fn a_bot_does_know_what_the_question_tells() {
    roomy(|| {
        let game = asked_by(
            "fn action(me) { let top = me.reserve[0].id; let other = if top == `pawn` { `ogre` } else { `pawn` };
                if me.choose(`It is ${top}.`, [other, top]) == top { me.add_domination(50); } }",
        );
        assert_eq!(first_two(Bot::Greedy, &game), [0, 40]);
    });
}

#[test]
fn a_bot_does_not_know_a_sealed_bid() {
    roomy(|| {
        let asked = asked_by(
            "fn action(me) { let rival = me.opponents[0]; let bid = me.choose(`?`, [0, 1]);
                if rival.choose(`?`, [0, 1]) == bid { rival.add_domination(50); } }",
        );
        let counts = [0, 1].map(|bid| {
            let mut game = asked.clone();
            game.answer(Answer::Choose(bid)).unwrap();
            [Bot::Greedy, Bot::Search(8)].map(|bot| first_two(bot, &game))
        });
        assert_eq!(counts[0], counts[1]);
    });
}

#[test]
fn a_hint_plays_no_game_once_it_is_cancelled() {
    roomy(|| {
        let game = asked_by("fn action(me) { me.choose(`?`, [0, 1]); }");
        game.cancel().raise();
        assert_eq!(hint(game.view_of_asked(), &mut Chance::default()), Ok(Vec::new()));
    });
}
