//! How long the binary takes to refuse each hostile script, and how much memory it needs.
//!
//! `cargo bench --bench limits [FILTER]`. Processor time and peak memory are read from `/proc`, so
//! only Linux shows them.

use std::fs::{self, File};
use std::process::{Command, ExitCode};
use std::time::Duration;

#[path = "../tests/limits/mod.rs"]
mod cases;
#[path = "support/cost.rs"]
mod cost;

const PROMISED_TIME: Duration = Duration::from_secs(5);
const PROMISED_MEGABYTES: f64 = 512.0;

fn measure(trial: &cases::Trial) -> std::io::Result<cost::Cost> {
    let project = trial.project();
    let input = project.path().join("input");
    fs::write(&input, &trial.commands)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_kharnage"));
    cost::measure(command.args(&trial.args).current_dir(project.path()).stdin(File::open(input)?))
}

fn main() -> std::io::Result<ExitCode> {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let mut failures = 0;
    println!("{:<40} {:>8} {:>9} {:>8}", "case", "seconds", "processor", "peak MB");
    for trial in cases::trials(false).iter().filter(|trial| trial.name.contains(&filter)) {
        let cost::Cost { time, processor, megabytes, code, stderr } = measure(trial)?;
        let (verdict, fails) = match trial.refusal {
            _ if !trial.agrees(code, &stderr) => ("WRONG RESULT", true),
            _ if time > PROMISED_TIME => ("TOO SLOW", true),
            _ if megabytes > Some(PROMISED_MEGABYTES) => ("TOO LARGE", true),
            Some(_) => ("refused", false),
            None => ("works", false),
        };
        failures += usize::from(fails);
        let processor = processor.map_or("-".to_owned(), |seconds| format!("{seconds:.2}"));
        let megabytes = megabytes.map_or("-".to_owned(), |peak| format!("{peak:.0}"));
        println!(
            "{:<40} {:>8.2} {processor:>9} {megabytes:>8}  {verdict}",
            trial.name,
            time.as_secs_f64()
        );
    }
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
