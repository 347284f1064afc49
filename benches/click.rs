//! How long a click waits: from sending an answer to having the state that shows it.
//!
//! People at the real server play whole games, each with a page that waits for changes as a browser
//! does. The time includes the write to the disk, and leaves out the browser's own drawing.

#[path = "support/binary.rs"]
mod binary;
#[path = "../tests/suite/serve/browser.rs"]
mod browser;

use std::time::{Duration, Instant};

use serde_json::json;

use binary::{SMALL, kharnage};
use browser::{Link, Server};

const GAMES: u32 = if SMALL { 1 } else { 5 };
const PROMISE: Duration = Duration::from_millis(100);
const FACTIONS: [&str; 6] = ["humans", "dwarves", "goblins", "orcs", "undead", "mercenaries"];

/// Gives the first answer to each question, and times each click.
fn play(link: &Link) -> Vec<Duration> {
    let (mut times, mut state) = (Vec::new(), link.turn());
    while state["ticket"].is_string() {
        let start = Instant::now();
        assert_eq!(link.answer(&state, 0), 204);
        let shown = link.state_where(|next| next["ticket"] != state["ticket"], |_| {});
        times.push(start.elapsed());
        state = if browser::is_turn(&shown) { shown } else { link.turn() };
    }
    assert_eq!(state["frame"]["isOver"], true);
    times
}

/// Returns whether 99 clicks in 100 keep the promise.
fn measure(server: &Server, what: &str, people: usize, bots: usize) -> bool {
    let mut times = Vec::new();
    for seed in 0..GAMES {
        let seat = |at: usize| json!({ "faction": FACTIONS[at], "bot": (at >= people).then_some("search") });
        let seats: Vec<_> = (0..people + bots).map(seat).collect();
        let links = server.playtest(json!({ "seats": seats, "seed": seed.to_string() }));
        std::thread::scope(|scope| {
            let pages: Vec<_> = links[..people].iter().map(|it| scope.spawn(|| play(it))).collect();
            times.extend(pages.into_iter().flat_map(|page| page.join().unwrap()));
        });
    }
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    let [median, late, worst] = [50, 99, 100].map(|percent| at(percent).as_secs_f64() * 1000.0);
    println!("{what:<40}{:>7}{median:>11.1}{late:>11.1}{worst:>11.1}", times.len());
    at(99) <= PROMISE
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&mut kharnage(folder.path(), &["serve", "--port", "0"]));
    println!("{:<40}{:>7}{:>11}{:>11}{:>11}", "", "clicks", "median ms", "99% ms", "worst ms");
    let mut is_kept = measure(&server, "two people", 2, 0);
    if !SMALL {
        is_kept &= measure(&server, "two people and a search bot", 2, 1);
        is_kept &= measure(&server, "six people", 6, 0);
        // Its first answer takes minutes, so it has a core until the server stops.
        let bot = json!({ "faction": "orcs", "bot": "search:1000000" });
        server.playtest(json!({ "seats": [bot, bot] }));
        is_kept &= measure(&server, "two people, while another bot thinks", 2, 0);
        assert!(is_kept, "more than one click in 100 took over 100 ms");
    }
}
