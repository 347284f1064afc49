//! How time and peak memory grow when one thing in a project is ten times its usual size.
//!
//! `cargo bench --bench growth [FILTER]`. It drives the real binary, on one thread.

#[path = "support/binary.rs"]
mod binary;
#[path = "support/cost.rs"]
mod cost;

use std::fs;

use binary::{SMALL, kharnage};
use cost::Cost;

const RUNS: usize = if SMALL { 1 } else { 5 };
const GAMES: &str = if SMALL { "2" } else { "500" };

#[derive(Clone, Copy)]
struct Size {
    factions: usize,
    scripts: usize,
    /// The Units that each player starts with.
    army: usize,
    rounds: usize,
    lines: usize,
}

const USUAL: Size = Size { factions: 6, scripts: 30, army: 20, rounds: 4, lines: 1_000 };

const CHECK: &[&str] = &["check"];
const MUTATE: &[&str] = &["test", "--update", "--mutate"];
const EXPORT: &[&str] = &["export", "-o", "cards.xlsx"];
const SIM: &[&str] = &["sim", "f0", "f1", "--games", GAMES, "--bot", "random", "--threads", "1"];
const GAME: &[&str] = &["run", "game.txt"];
const LONG: &[&str] = &["run", "long.txt"];

/// What is made ten times as large, and the commands that it could slow.
const TRIALS: [(&str, Size, &[&[&str]]); 6] = [
    ("60 factions", Size { factions: 60, ..USUAL }, &[CHECK, EXPORT, SIM]),
    ("300 scripts", Size { scripts: 300, ..USUAL }, &[CHECK, SIM]),
    ("both of those", Size { factions: 60, scripts: 300, ..USUAL }, &[CHECK, MUTATE]),
    ("armies of 200", Size { army: 200, ..USUAL }, &[SIM, GAME]),
    ("40 rounds", Size { rounds: 40, ..USUAL }, &[SIM, GAME]),
    ("10,000 lines", Size { lines: 10_000, ..USUAL }, &[LONG]),
];

/// Each is about its own Unit: an aura on every Unit is work for every pair of them.
const SCRIPTS: [&str; 3] = [
    "fn defence(me, value, attack) { if attack.kind == \"shoot\" { value + amount } else { value } }",
    "fn icons(me, value, kind) { if kind == \"assault\" { value + amount } else { value } }",
    "fn on_destroyed(me) { me.owner.add_counter(\"fallen\", amount); }",
];

/// Six kinds of Unit, half of them with a script, and enough Units and cards for every round.
fn faction(number: usize, size: Size) -> String {
    let (army, draw) = (size.army, size.army / 2);
    let mut text = format!("[cards.start]\ninitiative = 0\nactions = [\"reinforce {army}\"]\n");
    for kind in 0..6 {
        let (count, line) = ((army + draw * size.rounds).div_ceil(6), kind % 3 + 1);
        let icon = ["assault", "shoot"][kind % 2];
        text += &format!("[units.u{kind}]\ncount = {count}\nline = {line}\ndefence = 2\n");
        text += &format!("icons = {{ {icon} = 1 }}\n");
        if kind < 3 {
            text += &format!("abilities = [\"s{}\"]\n", (number * 3 + kind) % size.scripts);
        }
        let (count, initiative) = (size.rounds.div_ceil(4), number * 6 + kind + 1);
        text += &format!("[cards.c{kind}]\ncount = {count}\ninitiative = {initiative}\n");
        text += &format!("actions = [\"reinforce {}\", \"{icon}\"]\n", draw / 2);
    }
    text
}

/// Runs that script, whichever of [`SCRIPTS`] it is.
fn scenario(script: usize, size: Size) -> String {
    let faction = script % size.factions;
    format!(
        "new f{faction} f0 --empty\nset p1.army u4\ngive p1.u4 s{script}\nshow\n\
         do p2 shoot 9\ntarget p1\nkill u4\n"
    )
}

/// One game that never ends: each stretch makes new Units, attacks, looks, and goes back.
fn long_scenario(lines: usize) -> String {
    let stretch = "set p2.army u0*4 u1*4\ndo p1 shoot 6\ntarget p2\nkill u0\nwhy p2.u0\nundo 2\nredo\n\
                   undo\npass\nexpect p2.army.len() == 8\n";
    let stretches = stretch.repeat(lines / stretch.lines().count());
    format!("new f0 f1\n{stretches}undo {lines}\nredo {lines}\n")
}

fn project(size: Size) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("kharnage.toml", &format!("format = 1\nrules.rounds = {}\n", size.rounds));
    for number in 0..size.factions {
        write(&format!("factions/f{number}.toml"), &faction(number, size));
    }
    for (number, hook) in SCRIPTS.iter().cycle().take(size.scripts).enumerate() {
        let text = format!("//! Worth {{amount}}.\nconst amount = 1;\n{hook}\n");
        write(&format!("scripts/s{number}.rhai"), &text);
        write(&format!("scenarios/s{number}.scenario"), &scenario(number, size));
    }
    let game =
        |seed| format!("new f0 f1 --seed {seed}\nauto game --bot greedy\nundo\nredo\nshow\n");
    write("game.txt", &(0..if SMALL { 1 } else { 20 }).map(game).collect::<String>());
    write("long.txt", &long_scenario(if SMALL { size.lines / 10 } else { size.lines }));
    folder
}

/// The run of median time.
fn median(size: Size, args: &[&str]) -> Cost {
    let folder = project(size);
    let run = |_| {
        let cost = cost::measure(kharnage(folder.path(), args).env("RAYON_NUM_THREADS", "1"));
        let cost = cost.unwrap();
        assert_eq!(cost.code, Some(0), "kharnage {}\n{}", args.join(" "), cost.stderr);
        cost
    };
    let mut runs: Vec<Cost> = (0..RUNS).map(run).collect();
    runs.sort_by_key(|cost| cost.time);
    runs.swap_remove(RUNS / 2)
}

fn compared(pair: [Option<f64>; 2]) -> String {
    match pair {
        [Some(usual), Some(large)] if usual > 0.0 => {
            format!("{usual:.0} → {large:.0} | {:.1}", large / usual)
        }
        _ => "- | -".to_owned(),
    }
}

fn main() {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    println!(
        "| Ten times | Command | Milliseconds | Ratio | Processor ms | Ratio | Peak MB | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (name, size, commands) in TRIALS.into_iter().filter(|trial| trial.0.contains(&filter)) {
        for args in commands {
            let costs = [USUAL, size].map(|size| median(size, args));
            let time = compared(costs.each_ref().map(|cost| Some(cost.time.as_secs_f64() * 1e3)));
            let processor = compared(costs.each_ref().map(|cost| Some(cost.processor? * 1e3)));
            let memory = compared(costs.map(|cost| cost.megabytes));
            println!("| {name} | `{}` | {time} | {processor} | {memory} |", args[0]);
        }
    }
}
