//! How long a designer waits: for the prompt, for `reload` and for `kharnage test`.
//!
//! It drives the real binary on a copy of the starter set, and prints the median of each time.

#[path = "support/binary.rs"]
mod binary;
#[cfg(unix)]
#[path = "../tests/suite/terminal.rs"]
mod terminal;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use binary::{SMALL, kharnage};

const RUNS: usize = if SMALL { 1 } else { 7 };
const SCENARIOS: usize = if SMALL { 20 } else { 1_000 };

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{out}{err}");
    out
}

fn timed(job: impl FnOnce()) -> Duration {
    let start = Instant::now();
    job();
    start.elapsed()
}

fn median(what: &str, mut measure: impl FnMut() -> Duration) -> f64 {
    let mut times: Vec<_> = (0..RUNS).map(|_| measure()).collect();
    times.sort();
    let milliseconds = times[RUNS / 2].as_secs_f64() * 1000.0;
    println!("{what:<52}{milliseconds:>9.1} ms");
    milliseconds
}

fn starter_set() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    succeed(&mut kharnage(folder.path(), &["init", "--starter", "."]));
    folder
}

#[cfg(unix)]
fn prompt() {
    use terminal::Terminal;

    let folder = starter_set();
    let open = || {
        let mut command = kharnage(folder.path(), &[]);
        command.env("TERM", "xterm");
        let mut terminal = Terminal::open(command);
        terminal.until(|screen| screen.contains("kharnage > "));
        terminal
    };
    let leave = |mut terminal: Terminal| {
        terminal.send("\x04");
        assert_eq!(terminal.exit_code(), 0);
    };
    median("the prompt opens on the starter set", || {
        let start = Instant::now();
        let terminal = open();
        let time = start.elapsed();
        leave(terminal);
        time
    });

    // The line editor turns bracketed paste on each time that it starts to read a line.
    let enter = |terminal: &mut Terminal, line: &str| {
        terminal.send(&format!("{line}\r"));
        terminal.until(|screen| screen.split_once("\x1b[?2004h").is_some_and(|s| s.1.contains('>')))
    };
    let mut terminal = open();
    enter(&mut terminal, "new humans dwarves orcs goblins --seed 1");
    assert!(enter(&mut terminal, "auto game").contains("win"));
    let script = folder.path().join("scripts/defence/shield.rhai");
    median("`reload` of a whole four-player game", || {
        // A comment makes it compile the scripts again, and leaves every answer legal.
        fs::write(&script, fs::read_to_string(&script).unwrap() + "// edited\n").unwrap();
        timed(|| assert!(!enter(&mut terminal, "reload").contains("error")))
    });
    assert!(enter(&mut terminal, "eval game.over").contains("true"));
    leave(terminal);
}

/// A project with `number` scenarios: the starter set's own, over and over.
fn suite(number: usize) -> tempfile::TempDir {
    let folder = starter_set();
    let scenarios = folder.path().join("scenarios");
    let paths = walkdir::WalkDir::new(&scenarios).sort_by_file_name().into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "scenario"));
    let pairs: Vec<_> = paths
        .map(|path| {
            ["scenario", "snap"].map(|end| (end, fs::read(path.with_extension(end)).unwrap()))
        })
        .collect();
    fs::remove_dir_all(&scenarios).unwrap();
    for (index, pair) in pairs.iter().cycle().take(number).enumerate() {
        let subfolder = scenarios.join((index / 100).to_string());
        fs::create_dir_all(&subfolder).unwrap();
        for (end, bytes) in pair {
            fs::write(subfolder.join(format!("{index}.{end}")), bytes).unwrap();
        }
    }
    folder
}

fn tests() {
    let time = |folder: &Path, number: usize, threads: Option<&str>| {
        let cores = if threads.is_some() { "one core" } else { "all cores" };
        median(&format!("`kharnage test`, {number} scenarios, {cores}"), || {
            let mut command = kharnage(folder, &["test"]);
            command.envs(threads.map(|threads| ("RAYON_NUM_THREADS", threads)));
            timed(|| assert!(succeed(&mut command).contains(&format!("{number} passed"))))
        })
    };
    let (usual, large) = (suite(SCENARIOS), suite(SCENARIOS * 10));
    let alone = time(usual.path(), SCENARIOS, Some("1"));
    let together = time(usual.path(), SCENARIOS, None);
    let tenfold = time(large.path(), SCENARIOS * 10, None);
    let cores = std::thread::available_parallelism().unwrap();
    println!("{cores} cores are {:.1} times as fast as one", alone / together);
    println!("ten times the scenarios take {:.1} times as long", tenfold / together);
}

fn main() {
    #[cfg(unix)]
    prompt();
    tests();
}
