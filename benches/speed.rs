//! How fast `kharnage sim` is beside the same game hard-coded: `cargo bench --bench speed`. If
//! `KHARNAGE_RELEASED` names another build, that plays the same games too.
//!
//! The runs take turns and the best of each is kept, so the ratios hold on a machine that is busy
//! now and then. A run of `sim` is timed from outside, with its start and its report. Each lasts about
//! a second, so that those count for little.

mod baseline;
#[path = "support/memory.rs"]
mod memory;

use std::ffi::{OsStr, OsString};
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TURNS: usize = 5;
const BASELINE_GAMES: u64 = 250_000;
const TODAY: &str = env!("CARGO_BIN_EXE_kharnage");
/// It never changes, and every build can read it.
const STARTER: &str = "tests/released/b815e26/starter";
const AURAS: &str = "benches/auras";
const FOUR: &str = "humans dwarves orcs goblins";
const SIX: &str = "north north north north north north";

#[derive(Clone, Copy)]
struct Run {
    name: &'static str,
    project: &'static str,
    factions: &'static str,
    bot: &'static str,
    games: u64,
    threads: u32,
    set: Option<&'static str>,
}

const fn run(
    name: &'static str,
    (project, factions): (&'static str, &'static str),
    bot: &'static str,
    games: u64,
) -> Run {
    Run { name, project, factions, bot, games, threads: 1, set: None }
}

const PLAIN: Run = run("plain", ("tests/conformance", "red blue green black"), "random", 96_000);
const SMALL: Run = Run {
    set: Some("north.muster.actions=reinforce 12"),
    ..run("six armies of 12 auras", (AURAS, SIX), "greedy", 12)
};
const LARGE: Run =
    Run { name: "six armies of 24 auras", set: Some("north.muster.actions=reinforce 24"), ..SMALL };
const RUNS: [Run; 8] = [
    PLAIN,
    Run { name: "plain, on two threads", threads: 2, ..PLAIN },
    run("starter", (STARTER, FOUR), "random", 24_000),
    run("auras", (AURAS, "north south east west"), "random", 7_200),
    run("starter", (STARTER, FOUR), "greedy", 960),
    run("starter duel", (STARTER, "humans orcs"), "search:80", 72),
    SMALL,
    LARGE,
];

impl Run {
    fn command(&self, binary: &OsStr) -> Command {
        let mut command = Command::new(binary);
        command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-C", self.project, "sim"]);
        command.args(self.factions.split(' ')).args(["--bot", self.bot, "--format", "json"]);
        command.args(["--games", &self.games.to_string(), "--threads", &self.threads.to_string()]);
        command.args(self.set.iter().flat_map(|set| ["--set", set]));
        command
    }

    /// In games a second.
    fn speed(&self, binary: &OsStr) -> f64 {
        let started = Instant::now();
        let output = self.command(binary).output().expect("kharnage starts");
        let seconds = started.elapsed().as_secs_f64();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
        assert_eq!(report["games"], self.games);
        self.games as f64 / seconds
    }

    /// In MB.
    fn peak_memory(&self) -> Option<f64> {
        let mut command = self.command(TODAY.as_ref());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
        let mut peak = None;
        loop {
            peak = memory::peak_megabytes(child.id()).or(peak);
            if let Some(exit) = child.try_wait().expect("kharnage can be waited for") {
                assert!(exit.success(), "sim failed");
                return peak;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn baseline_speed() -> f64 {
    let started = Instant::now();
    black_box(baseline::simulate(black_box(BASELINE_GAMES), black_box(1)));
    BASELINE_GAMES as f64 / started.elapsed().as_secs_f64()
}

fn main() {
    assert_eq!(PLAIN.factions, baseline::names().join(" "));
    let released: Option<OsString> = std::env::var_os("KHARNAGE_RELEASED");
    let (mut limit, mut best) = (0.0_f64, [(0.0_f64, 0.0_f64); RUNS.len()]);
    for _ in 0..TURNS {
        limit = limit.max(baseline_speed());
        for (run, (today, other)) in RUNS.iter().zip(&mut best) {
            *today = today.max(run.speed(TODAY.as_ref()));
            *other = other.max(released.as_ref().map_or(0.0, |binary| run.speed(binary)));
        }
    }

    println!("The hard-coded game: {limit:.0} games a second.\n");
    println!("{:<24}{:<11}{:>14}{:>12}", "Factions", "Bot", "Games a second", "Share");
    for (run, (today, other)) in RUNS.iter().zip(best) {
        let share = format!("1/{:.1}", limit / today);
        print!("{:<24}{:<11}{today:>14.1}{share:>12}", run.name, run.bot);
        match released {
            Some(_) => println!("{:>8.2} times the other build", today / other),
            None => println!(),
        }
    }

    println!("\nPeak memory, on two threads:");
    let six = run(
        "six starter factions",
        (STARTER, "humans dwarves orcs goblins undead mercenaries"),
        "random",
        20_000,
    );
    for run in [Run { games: 10_000, ..PLAIN }, Run { games: 1_000_000, ..PLAIN }, six] {
        let peak = Run { threads: 2, ..run }.peak_memory();
        let peak = peak.map_or("measured only on Linux".to_owned(), |peak| format!("{peak:.1} MB"));
        println!("{:<24}{:>9} games  {peak}", run.name, run.games);
    }
}
