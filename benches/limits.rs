//! How long the binary takes to refuse each hostile script, and how much memory it needs.
//!
//! `cargo bench --bench limits [FILTER]`. Processor time and peak memory are read from `/proc`, so
//! only Linux shows them.

use std::fs::{self, File};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

#[path = "../tests/limits/mod.rs"]
mod cases;

const PROMISED_TIME: Duration = Duration::from_secs(5);
const PROMISED_MEGABYTES: u64 = 512;
/// A case that hangs is ended here.
const PATIENCE: Duration = Duration::from_secs(60);

struct Measure {
    time: Duration,
    /// In hundredths of a second.
    processor: Option<u64>,
    megabytes: Option<u64>,
    agrees: bool,
}

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn processor_time(process: u32) -> Option<u64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    user_and_system.map(|ticks| ticks.parse::<u64>().ok()).sum()
}

fn measure(trial: &cases::Trial) -> std::io::Result<Measure> {
    let project = trial.project();
    let [input, errors] = ["input", "errors"].map(|name| project.path().join(name));
    fs::write(&input, &trial.commands)?;
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_kharnage"))
        .current_dir(project.path())
        .stdin(File::open(input)?)
        .stdout(Stdio::null())
        .stderr(File::create(&errors)?)
        .spawn()?;
    let (mut processor, mut megabytes) = (None, None);
    let status = loop {
        megabytes = megabytes.max(peak_megabytes(child.id()));
        processor = processor.max(processor_time(child.id()));
        match child.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() > PATIENCE => child.kill()?,
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    let time = start.elapsed();
    Ok(Measure {
        time,
        processor,
        megabytes,
        agrees: trial.agrees(status.code(), &fs::read_to_string(errors)?),
    })
}

fn main() -> std::io::Result<ExitCode> {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let mut failures = 0;
    println!("{:<40} {:>8} {:>9} {:>8}", "case", "seconds", "processor", "peak MB");
    for trial in cases::trials(false).iter().filter(|trial| trial.name.contains(&filter)) {
        let Measure { time, processor, megabytes, agrees } = measure(trial)?;
        let (verdict, fails) = match trial.refusal {
            _ if !agrees => ("WRONG RESULT", true),
            _ if time > PROMISED_TIME => ("TOO SLOW", true),
            _ if megabytes > Some(PROMISED_MEGABYTES) => ("TOO LARGE", true),
            Some(_) => ("refused", false),
            None => ("works", false),
        };
        failures += usize::from(fails);
        let processor = processor.map_or("-".to_owned(), |it| format!("{:.2}", it as f64 / 100.0));
        let megabytes = megabytes.map_or("-".to_owned(), |peak| peak.to_string());
        println!(
            "{:<40} {:>8.2} {processor:>9} {megabytes:>8}  {verdict}",
            trial.name,
            time.as_secs_f64()
        );
    }
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
