use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::{Deal, Game, PromptKind};
use crate::project::Project;
use crate::script::Rhai;

const BOTS: [Bot; 3] = [Bot::Random, Bot::Greedy, Bot::Search(6)];

fn dealt(project: &Project, ids: &[&str], seed: u64) -> Game {
    let library = project.library(&[]).unwrap();
    let factions: Vec<_> = ids.iter().map(|id| library.faction(id).unwrap()).collect();
    let mut game = Game::new(library, &Rhai, Default::default());
    game.start(Deal { factions: &factions, seed, empty: false }).unwrap();
    game
}

/// A duel whose one card runs `script` as its action, at its first question.
fn asked_by(script: &str) -> Game {
    let faction = "[units.pawn]\ncount = 6\nline = 1\ndefence = 1\n\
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
            vec!["dwarves", "goblins", "humans", "mercenaries", "orcs", "undead"], 2..=3),
    ) {
        roomy(|| {
            let (mut game, mut chance) = (dealt(&Project::starter(), &ids, seed), Chance::new(seed, 1));
            while let Some(prompt) = game.prompt() {
                if game.answers().len() > 1 && chance.below(8) == 0 {
                    let twin = game.view_of_asked().sample(&mut chance);
                    for bot in BOTS {
                        let answer = |game: &Game| bot.answer(game.view_of_asked(), &mut chance.clone()).unwrap();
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
                bot.answer(game.view_of_asked(), &mut chance),
                Ok(Answer::Choose(1)),
                "{bot}"
            );
        }
        let chances = hint(game.view_of_asked(), &mut chance).unwrap();
        assert_eq!((chances[0].0, chances[3].0), (Answer::Choose(1), Answer::Pass));

        let game = asked_by("fn action(me) { me.may_choose(`?`, me.army)?.discard(); }");
        assert_eq!(Bot::Greedy.answer(game.view_of_asked(), &mut chance), Ok(Answer::Pass));
    });
}

#[test]
fn an_imagined_fault_is_neither_reported_nor_steered_round() {
    roomy(|| {
        let game = asked_by("fn action(me) { me.add_tokens(6 / me.choose(`?`, [0, 1])); }");
        for bot in BOTS {
            let answers = (0..20)
                .map(|seed| bot.answer(game.view_of_asked(), &mut Chance::new(seed, 0)).unwrap());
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
