//! What must hold of every game, tried on generated factions, scripts and commands.
//!
//! `KHARNAGE_SOAK=SECONDS[:SEED]` makes each test draw new cases for that long.

mod case;
mod compiled;
mod found;
mod fuzz;
mod grammar;
mod properties;
mod sight;

use std::cell::RefCell;
use std::fmt::Write;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::state::{Reply, Session};
use crate::bots::Bot;
use crate::command::Span;
use crate::engine::{Game, Viewer};
use crate::render;
use crate::table::{self, Menu, position};

thread_local! {
    /// The files and commands of the case that failed last, which is the smallest.
    static FAILED_AT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Tries `property` on that many cases, the same ones at each run, or on many more in a soak.
fn check<S: Strategy>(
    cases: u32,
    strategy: impl Fn() -> S + Send,
    property: impl Fn(S::Value) + Send,
) {
    let soak = std::env::var("KHARNAGE_SOAK").unwrap_or_else(|_| "0:0".to_owned());
    let (seconds, seed) = soak.split_once(':').unwrap_or((&soak, "1"));
    let [seconds, seed] =
        [seconds, seed].map(|n| n.parse::<u64>().expect("KHARNAGE_SOAK is SECONDS[:SEED]"));
    let end = Instant::now() + Duration::from_secs(seconds);
    let run = move || {
        for batch in 1.. {
            let mut runner = TestRunner::new(ProptestConfig {
                cases,
                rng_seed: RngSeed::Fixed((seed << 32) + batch),
                failure_persistence: None,
                max_shrink_iters: 300,
                ..ProptestConfig::default()
            });
            let outcome = runner.run(&strategy(), |value| {
                property(value);
                Ok(())
            });
            if let Err(error) = outcome {
                panic!("the smallest case that fails:\n{}\n{error}", FAILED_AT.take());
            }
            if Instant::now() >= end {
                return println!("{} cases", batch * u64::from(cases));
            }
        }
    };
    crate::script::on_large_stack(run).unwrap();
}

/// What a command that must work prints.
#[track_caller]
fn said(session: &mut Session, line: &str) -> String {
    match session.execute(line) {
        Ok(Reply::Said { events, text }) => events + text.as_str(),
        Ok(_) => String::new(),
        Err(failure) => panic!("`{line}` fails: {failure}"),
    }
}

/// The position with each Unit's number, the answers, and the commands and events so far.
fn portrait(session: &Session) -> String {
    let history = session.table().unwrap().history();
    let game = &history.game;
    let mut out = position::digest(game);
    let rolls: Vec<i64> = game.pinned_rolls().collect();
    let _ = writeln!(out, "{:?} {:?} {rolls:?}", game.answers(), game.question());
    for unit in game.all_units() {
        let _ = write!(out, "{unit} {:?} {:?}, ", game.zone(unit), game.given_name(unit));
    }
    for played in history.played() {
        let _ = writeln!(out, "> {}", played.line);
        played
            .events
            .iter()
            .for_each(|event| out.extend([&render::sentence(game, &event.kind), "\n"]));
    }
    out
}

/// The events of the next round or so, which show the random streams and the steps under way.
fn future(game: &Game) -> Result<Vec<String>, String> {
    let mut game = game.clone();
    let played = table::autoplay(&mut game, Span::Round, Bot::Random);
    let events =
        played.map_err(|failure| failure.to_string())?.into_iter().flat_map(|each| each.events);
    Ok(events.map(|event| render::sentence(&game, &event.kind)).collect())
}

/// The command for each answer.
fn offered(game: &Game) -> Vec<String> {
    let offers = Menu::of(game.view(Viewer::Designer)).into_iter().flat_map(|menu| menu.offers);
    offers.map(|offer| offer.command.line).collect()
}

#[track_caller]
fn assert_same_text(one: &str, other: &str) {
    assert!(one == other, "\n{}", similar::TextDiff::from_lines(one, other).unified_diff());
}

#[track_caller]
fn assert_same_game(one: &Session, other: &Session) {
    assert_same_text(&portrait(one), &portrait(other));
    assert_eq!(future(one.game().unwrap()), future(other.game().unwrap()));
}
