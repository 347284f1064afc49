//! The time and the peak memory of one run of a program.

#[path = "memory.rs"]
mod memory;

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A run that hangs is ended here.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Cost {
    pub time: Duration,
    /// In seconds. This and the memory are read from `/proc`, so only Linux has them.
    pub processor: Option<f64>,
    pub megabytes: Option<f64>,
    /// `None` if a signal ended the run.
    pub code: Option<i32>,
    pub stderr: String,
}

fn processor_seconds(process: u32) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    user_and_system.map(|hundredths| Some(hundredths.parse::<f64>().ok()? / 100.0)).sum()
}

pub fn measure(command: &mut Command) -> io::Result<Cost> {
    let mut errors: File = tempfile::tempfile()?;
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(errors.try_clone()?).spawn()?;
    let (mut processor, mut megabytes) = (None, None);
    let status = loop {
        megabytes = memory::peak_megabytes(child.id()).or(megabytes);
        processor = processor_seconds(child.id()).or(processor);
        match child.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() > PATIENCE => child.kill()?,
            None => std::thread::sleep(Duration::from_micros(250)),
        }
    };
    let (time, mut stderr) = (start.elapsed(), String::new());
    errors.rewind()?;
    errors.read_to_string(&mut stderr)?;
    Ok(Cost { time, processor, megabytes, code: status.code(), stderr })
}
