//! One test for each promise.

use std::collections::BTreeSet;
use std::fs;

use super::case::{Case, Sitting, cases};
use super::{assert_same_game, assert_same_text, check, future, portrait, said};
use crate::command::{Command, Edit, Move};
use crate::content::{Hook, IconId, Zone};
use crate::engine::{
    Answer, CardId, Choice, EventKind, Game, PromptKind, Quantity, Seat, UnitId, Viewer,
};
use crate::project::Project;
use crate::render;
use crate::script::{self, API, Use};
use crate::session::state::{Options, Session};
use crate::table::{Failure, moves, position};

fn for_any_game(count: u32, property: impl Fn(Case) + Send) {
    check(count, || cases(0.8), property);
}

#[test]
fn the_generated_scripts_use_every_hook_effect_question_and_zone() {
    let files = (0..60).flat_map(|content| Case { scripted: true, content, steps: vec![] }.files());
    let scripts: String = files.map(|(_, text)| text).collect();
    let hooks = Hook::functions().map(|(hook, form)| format!("fn {}(", hook.function(form)));
    let calls = API.iter().filter(|member| member.kind != Use::Read);
    let zones = Zone::OF_UNITS.iter().chain(&Zone::OF_CARDS);
    let wanted = hooks
        .chain(calls.map(|member| format!("{}(", member.name())))
        .chain(zones.map(|zone| format!("[\"{}\", ", zone.name())));
    let missing: Vec<String> = wanted.filter(|word| !scripts.contains(word)).collect();
    assert_eq!(missing, [""; 0]);
}

/// Every Unit and card in the game. Each must be in one list, the one that it names.
fn census(game: &Game) -> (BTreeSet<UnitId>, BTreeSet<CardId>) {
    let (mut units, mut cards) = (BTreeSet::new(), BTreeSet::new());
    for seat in game.sides() {
        for zone in Zone::OF_UNITS {
            let shared = matches!(zone, Zone::Destroyed | Zone::Hill);
            for unit in game.units_in(seat, zone) {
                if !shared || game.owner(unit) == seat {
                    assert_eq!((game.owner(unit), game.zone(unit)), (seat, zone), "{unit}");
                    assert!(units.insert(unit), "{unit} is listed twice");
                }
            }
        }
        for area in game.areas(seat, &Zone::OF_CARDS) {
            for card in game.cards_in(area) {
                assert!(cards.insert(card), "{card} is listed twice");
            }
        }
        assert!(game.army(seat).is_sorted_by_key(|&unit| (game.line(unit), game.arrival(unit))));
    }
    // A pick stands, even if an edit has removed the card.
    cards.extend(game.seats().filter_map(|seat| game.pick(seat)));
    let present: BTreeSet<_> = game.all_units().filter(|&it| game.zone(it) != Zone::Gone).collect();
    assert_eq!(units, present);
    (units, cards)
}

#[test]
fn cards_are_conserved() {
    for_any_game(24, |case| {
        let mut before = (BTreeSet::new(), BTreeSet::new());
        case.play(|sitting| {
            let (game, history) = (sitting.game(), sitting.session.table().unwrap().history());
            let (units, cards) = census(game);
            let summoned = history
                .last()
                .events()
                .filter(|it| matches!(it.kind, EventKind::Deploys { from: Some(Zone::Gone), .. }))
                .count();
            match Command::parse(&sitting.typed.last().unwrap().0).unwrap() {
                Some(Command::New(_)) => {
                    let (lib, factions) = (game.library(), game.sides().map(|it| game.faction(it)));
                    let printed = factions.map(|faction| {
                        let deck = faction.cards.iter().filter(|&&it| Some(it) != faction.setup);
                        let units = faction.units.iter().map(|&unit| lib[unit].count);
                        units.chain(deck.map(|&card| lib[card].count)).sum::<usize>()
                    });
                    assert_eq!(units.len() + cards.len(), printed.sum::<usize>() + summoned);
                }
                Some(Command::Move(Move::Edit(Edit::Fill { .. } | Edit::Remove(..))))
                | Some(Command::Undo(_) | Command::Redo(_)) => {}
                Some(Command::Move(_) | Command::Auto(..)) => {
                    assert!(units.is_superset(&before.0));
                    assert_eq!(cards, before.1);
                    if !history.played().any(|played| played.line.starts_with("deploy")) {
                        assert_eq!(units.len(), before.0.len() + summoned);
                    }
                }
                _ => assert_eq!((&units, &cards), (&before.0, &before.1)),
            }
            before = (units, cards);
        });
    });
}

/// Whether a Unit or a card is offered, itself or as an equal copy.
fn is_offered(game: &Game, wanted: &Choice) -> bool {
    let is_option = game.question().is_none_or(|(_, options)| options.contains(wanted));
    let anywhere = game.question().is_some();
    let mut offered =
        game.answers().iter().filter_map(|&answer| game.view(Viewer::Designer).subject_of(answer));
    is_option
        && offered.any(|each| match (&each, wanted) {
            (&Choice::Unit(a), &Choice::Unit(b)) => {
                game.alike(a, b) && (anywhere || game.zone(a) == game.zone(b))
            }
            (&Choice::Card(a), &Choice::Card(b)) => {
                game.cards_alike(a, b) && (anywhere || game.card_zone(a) == game.card_zone(b))
            }
            _ => each == *wanted,
        })
}

fn try_every_answer(game: &Game) {
    let attempt = |line: &str| moves::apply(&mut game.clone(), &Move::parse(line).unwrap());
    let accepts = |line: &str| match attempt(line) {
        Ok(()) => Some(true),
        Err(Failure::Refused(_)) => Some(false),
        Err(Failure::Fault(_)) => None,
        Err(other) => panic!("`{line}` is neither accepted nor refused: {other}"),
    };
    let offered: Vec<String> = super::offered(game);
    assert_eq!(BTreeSet::from_iter(&offered).len(), offered.len(), "{offered:?}");
    assert_eq!(game.prompt().is_some(), !game.answers().is_empty());
    for line in &offered {
        assert_ne!(accepts(line), Some(false), "`{line}` is offered");
    }
    for line in ["pass", "shout", "play raid", "general boss", "target p1", "kill pawn", "choose 7"]
    {
        let verb = line.split(' ').next().unwrap();
        if !offered.iter().any(|each| each.starts_with(verb)) {
            assert_eq!(accepts(line), Some(false), "`{line}` is not offered");
        }
    }

    let Some(kind) = game.prompt().map(|prompt| prompt.kind) else { return };
    let (units, cards) = census(game);
    let units = units.into_iter().map(|unit| (unit.to_string(), Choice::Unit(unit)));
    let cards = cards.into_iter().map(|card| (card.to_string(), Choice::Card(card)));
    let seats = game.sides().map(|seat| (seat.to_string(), Choice::Player(seat)));
    let candidates: Vec<(String, Choice)> = match kind {
        PromptKind::Play => cards.collect(),
        PromptKind::General | PromptKind::Kill => units.collect(),
        PromptKind::Target => seats.collect(),
        PromptKind::Choose => units.chain(cards).chain(seats).collect(),
        PromptKind::Shout | PromptKind::Use => Vec::new(),
    };
    for (word, choice) in candidates {
        let line = format!("{} {word}", kind.name());
        if let Some(accepted) = accepts(&line) {
            assert_eq!(accepted, is_offered(game, &choice), "`{line}`, among {offered:?}");
        }
    }
}

#[test]
fn every_offered_answer_is_accepted_and_every_other_refused() {
    for_any_game(12, |case| drop(case.play(|sitting| try_every_answer(sitting.game()))));
}

#[test]
fn a_command_that_fails_or_only_looks_changes_nothing() {
    for_any_game(24, |case| {
        let Some(mut sitting) = case.start(case.files()) else { return };
        // The twin hears only the commands that may change the game.
        let mut twin = sitting.other_session();
        said(&mut twin, &sitting.typed[0].0);
        for &step in &case.steps {
            let line = case.command(step, sitting.game());
            let acts = matches!(
                Command::parse(&line),
                Ok(Some(
                    Command::Move(_) | Command::Auto(..) | Command::Undo(_) | Command::Redo(_)
                ))
            );
            if sitting.enter(&line) && acts {
                said(&mut twin, &line);
            } else {
                assert_same_text(&portrait(&sitting.session), &portrait(&twin));
            }
        }
        assert_eq!(said(&mut sitting.session, "redo 99"), said(&mut twin, "redo 99"));
        assert_same_game(&sitting.session, &twin);
    });
}

#[test]
fn undo_gives_the_game_as_it_was_and_redo_the_game_as_it_is() {
    for_any_game(16, |case| {
        let mut seen = Vec::new();
        let played = case.play(|Sitting { session, .. }| {
            let moves = session.table().unwrap().history().moves();
            seen.resize(moves + 1, None);
            seen[moves] = Some((portrait(session), session.game().unwrap().clone()));
        });
        let Some(mut sitting) = played else { return };
        let last = seen.len() - 1;
        for count in [1, last / 3, last].map(|count| count.min(last)) {
            for (verb, expected) in [("undo", &seen[last - count]), ("redo", &seen[last])] {
                said(&mut sitting.session, &format!("{verb} {count}"));
                if let Some((drawn, game)) = expected {
                    assert_same_text(&portrait(&sitting.session), drawn);
                    assert_eq!(future(sitting.game()), future(game));
                }
            }
        }
    });
}

#[test]
fn save_then_load_gives_the_same_game() {
    for_any_game(24, |case| {
        let Some(mut sitting) = case.play(|_| {}) else { return };
        said(&mut sitting.session, "save game");
        let mut other = sitting.other_session();
        said(&mut other, "load game");
        assert_same_game(&sitting.session, &other);
    });
}

/// Pins the game, and checks that the scenario gives its snapshot and the same position on
/// `project`. Returns what `pin` said.
pub(super) fn pin_then_run(sitting: &mut Sitting, project: Project) -> String {
    let reply = said(&mut sitting.session, "pin it --force");
    assert!(!project.scripts().list.is_empty() || reply.contains("from the position"), "{reply}");
    let [scenario, snapshot] = ["scenario", "snap"].map(|ending| {
        let path = sitting.scratch.path().join(format!("_scenarios_it.{ending}"));
        fs::read_to_string(path).unwrap()
    });
    let mut other = Session::new(project, Options::default());
    let run = other.run("scenarios/it.scenario", &scenario);
    assert_eq!(run.stop.map(|stop| stop.report), None, "{reply}{scenario}");
    assert_same_text(&snapshot, &render::snapshot("scenarios/it.scenario", &run.transcript));
    assert_same_text(&position::digest(sitting.game()), &position::digest(other.game().unwrap()));
    reply
}

#[test]
fn pin_then_run_gives_the_same_game() {
    check(
        12,
        || cases(1.0),
        |case| {
            let Some(mut sitting) = case.play(|_| {}) else { return };
            let project = sitting.session.project.clone();
            pin_then_run(&mut sitting, project);
        },
    );
}

#[test]
fn with_no_scripts_a_pin_starts_from_the_position_and_outlives_a_change_of_counts() {
    check(
        48,
        || cases(0.0),
        |case| {
            let mut sitting = case.play(|_| {}).unwrap();
            let recounted = sitting.files.iter().map(|(path, text)| {
                (path, text.replace("count = 1", "count = 5").replace("count = 4", "count = 3"))
            });
            let project = Project::from_files(recounted);
            pin_then_run(&mut sitting, project);
        },
    );
}

/// What `why` would call each value of a Unit, and how to read it.
fn unit_readings(game: &Game, unit: UnitId) -> Vec<(String, Quantity)> {
    let mut readings: Vec<(String, Quantity)> = vec![
        ("Defence".to_owned(), Quantity::Defence(unit)),
        ("Worth".to_owned(), Quantity::Worth(unit)),
        ("Blocks".to_owned(), Quantity::Blocks(unit)),
        ("Exposed".to_owned(), Quantity::Exposed(unit)),
    ];
    for (at, icon) in game.library().rules.icons.iter().enumerate() {
        readings.push((icon.clone(), Quantity::Icons(unit, IconId(at as u16))));
    }
    readings
}

fn seat_readings(seat: Seat) -> Vec<(String, Quantity)> {
    vec![
        ("Score".to_owned(), Quantity::Score(seat)),
        ("Destruction".to_owned(), Quantity::Destruction(seat)),
    ]
}

/// Every value that a modifier could change, or `None` for each whose script faults.
fn values(game: &mut Game) -> Vec<Option<i64>> {
    let units = game.units().flat_map(|unit| unit_readings(game, unit));
    let readings: Vec<_> = units.chain(game.seats().flat_map(seat_readings)).collect();
    readings
        .iter()
        .map(|&(_, quantity)| game.reader(Viewer::Designer).number(quantity).ok())
        .collect()
}

/// A number that nearly any change to the game changes.
const GAUGE: &str = "game.players.reduce(|sum, p| (sum * 31 + p.army.reduce(|n, u| (n * 3 + u.line \
    + u.counter(\"mark\") + u.abilities.len()) % 101, 0) + p.reserve.len() * 2 + p.hand.len() * 3 \
    + p.spent.len() + p.tokens * 5 + p.domination * 7 + p.counter(\"mark\") * 11) % 9973, \
    game.round + game.points * 13 + game.hill.len() * 17)";

/// Makes [`GAUGE`] a modifier, which an expression can check without reading any modifier.
fn with_gauge(mut files: Vec<(String, String)>) -> Vec<(String, String)> {
    let settings = files[0].1.replace("house0\"", "house0\", ").replacen("]\n", "\"gauge\"]\n", 1);
    files[0].1 = settings + "[rules.attacks.gauge]\nicons = [\"gauge\"]\nreach = \"any\"\n";
    let hook = format!(
        "fn any_icons(me, unit, value, kind) {{ if kind == \"gauge\" {{ {GAUGE} }} else {{ value }} }}"
    );
    files.push(("scripts/gauge.rhai".to_owned(), hook));
    files
}

#[test]
fn a_remembered_modifier_equals_a_fresh_one() {
    check(
        4,
        || cases(1.0),
        |case| {
            let Some(mut sitting) = case.start(with_gauge(case.files())) else { return };
            for (at, &step) in case.steps.iter().enumerate() {
                sitting.enter(&case.command(step, sitting.game()));
                // The table's own game is read, so that it fills whatever it remembers.
                sitting.enter("show");
                let mut replayed = sitting.other_session();
                let history = sitting.session.table().unwrap().history();
                let game = &mut history.game.clone();
                for (at, answer) in game.answers().to_vec().into_iter().enumerate() {
                    if let Answer::Kill(unit) = answer {
                        let fresh = game.reader(Viewer::Designer).explain(Quantity::Defence(unit));
                        assert_eq!(
                            game.prices()[at],
                            fresh.unwrap().value.as_number(),
                            "the price of {unit}"
                        );
                    }
                }
                if game.units().next().is_some() {
                    let gauge =
                        script::evaluate(game, "game.units[0].icons(\"gauge\")", Viewer::Designer);
                    if let Ok(gauge) = gauge {
                        assert_eq!(gauge, script::evaluate(game, GAUGE, Viewer::Designer).unwrap());
                    }
                }
                // The replay has read nothing.
                if at % 16 == 8 {
                    let remembered = values(game);
                    history.played().for_each(|played| drop(said(&mut replayed, &played.line)));
                    assert_eq!(remembered, values(&mut replayed.game().unwrap().clone()));
                }
            }
        },
    );
}

/// The number after `title` in the words of `why`, and the number of the last step under it.
fn explained(text: &str, title: &str) -> Option<(i64, i64)> {
    let number = |word: &str| match word {
        "yes" | "no" => Some(i64::from(word == "yes")),
        _ => word.parse().ok(),
    };
    let mut lines = text.lines().skip_while(|line| !line.starts_with(title));
    let heading = number(lines.next()?.split_once(": ")?.1.split(' ').next()?)?;
    let steps =
        lines.take_while(|line| line.starts_with(' ')).filter(|line| !line.starts_with("     "));
    let last = steps.filter_map(|line| number(line.split_whitespace().next()?)).last();
    Some((heading, last.unwrap_or(0)))
}

#[test]
fn why_ends_at_the_value_in_use_and_changes_nothing() {
    for_any_game(12, |case| {
        case.play(|sitting| {
            let (before, mut game) = (portrait(&sitting.session), sitting.game().clone());
            let turn = sitting.typed.len();
            let seat = Seat((turn % game.seats().len()) as u8);
            let mut questions = vec![(format!("why score {seat}"), seat_readings(seat))];
            let units: Vec<UnitId> = game.units().chain(game.destroyed().to_vec()).collect();
            if let Some(&unit) = units.get(turn % units.len().max(1)) {
                questions.push((format!("why {unit}"), unit_readings(&game, unit)));
            }
            if let Some(attack) = game.attack() {
                let title = format!("{} by", game.library()[attack.kind].id);
                let text = said(&mut sitting.session, "why points");
                assert_eq!(
                    explained(&text, &title),
                    Some((game.points(), game.points())),
                    "{text}"
                );
            }
            for (line, readings) in questions {
                // A script that faults has no value.
                if matches!(sitting.session.execute(&line), Err(Failure::Fault(_))) {
                    continue;
                }
                let text = said(&mut sitting.session, &line);
                for (at, (title, read)) in readings.iter().enumerate() {
                    match explained(&text, title) {
                        Some(shown) => {
                            let value = game.reader(Viewer::Designer).number(*read).unwrap();
                            assert_eq!(shown, (value, value), "{title} in:\n{text}");
                        }
                        None => assert!(at > 0, "no {title} in:\n{text}"),
                    }
                }
            }
            assert_same_text(&before, &portrait(&sitting.session));
        });
    });
}
