//! How fast `kharnage sim --bot random` is beside the same game hard-coded: `cargo bench --bench speed`.
//!
//! The runs take turns and the best of each is kept, so the ratios hold on a machine that is busy
//! now and then. A run of `sim` is timed from outside, with its start and its report.

mod baseline;
#[path = "support/memory.rs"]
mod memory;

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TURNS: usize = 5;
const BASELINE_GAMES: u64 = 500_000;
const PLAIN_GAMES: u64 = 200_000;
const SCRIPTED_GAMES: u64 = 6_000;
const PLAIN: &str = "tests/conformance";
const SCRIPTED: [&str; 4] = ["humans", "dwarves", "orcs", "goblins"];

fn sim(project: &str, factions: [&str; 4], games: u64, threads: u32) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kharnage"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-C", project, "sim"]).args(factions);
    command.args(["--bot", "random", "--format", "json"]);
    command.args(["--games", &games.to_string(), "--threads", &threads.to_string()]);
    command
}

/// In games a second.
fn speed(project: &str, factions: [&str; 4], games: u64, threads: u32) -> f64 {
    let started = Instant::now();
    let output = sim(project, factions, games, threads).output().expect("kharnage starts");
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert_eq!(report["games"], games);
    games as f64 / seconds
}

fn baseline_speed() -> f64 {
    let started = Instant::now();
    black_box(baseline::simulate(black_box(BASELINE_GAMES), black_box(1)));
    BASELINE_GAMES as f64 / started.elapsed().as_secs_f64()
}

/// In MB.
fn peak_memory(games: u64) -> Option<f64> {
    let mut command = sim(PLAIN, baseline::names(), games, 2);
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

fn row(what: &str, measured: &str, target: &str, met: Option<bool>) {
    let verdict = met.map_or("", |met| if met { "met" } else { "MISSED" });
    println!("{}", format!("{what:<36}{measured:<42}{target:<14}{verdict}").trim_end());
}

fn main() {
    let mut best = [0.0_f64; 4];
    for _ in 0..TURNS {
        let speeds = [
            baseline_speed(),
            speed(PLAIN, baseline::names(), PLAIN_GAMES, 1),
            speed(PLAIN, baseline::names(), PLAIN_GAMES, 2),
            speed(".", SCRIPTED, SCRIPTED_GAMES, 1),
        ];
        best = std::array::from_fn(|at| best[at].max(speeds[at]));
    }
    let [limit, one, two, scripted] = best;
    let share = |speed: f64| format!("1/{:.1} of it, {speed:.0} games a second", limit / speed);

    row("sim --bot random", "measured", "target", None);
    row("the baseline, one thread", &format!("{limit:.0} games a second"), "", None);
    row("plain factions, one thread", &share(one), "1/4", Some(one * 4.0 >= limit));
    row("scripted factions, one thread", &share(scripted), "1/100", Some(scripted * 1e2 >= limit));
    let gain = two / one;
    row("two threads against one", &format!("{gain:.2} times"), "1.7 times", Some(gain >= 1.7));
    let what = "peak memory, 10,000 and 1,000,000";
    match peak_memory(10_000).zip(peak_memory(1_000_000)) {
        Some((few, many)) => {
            let measured = format!("{few:.1} MB and {many:.1} MB");
            row(what, &measured, "under 100 MB", Some(few.max(many) < 100.0));
        }
        None => row(what, "measured only on Linux", "under 100 MB", None),
    }
}
