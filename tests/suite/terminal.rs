//! A program on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rexpect::process::{PtyProcess, WaitStatus};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// It reads the terminal itself, as rexpect's sessions poll and do not decode UTF-8.
pub struct Terminal {
    process: PtyProcess,
    keys: File,
    screen: Receiver<Vec<u8>>,
}

impl Terminal {
    pub fn open(command: Command) -> Terminal {
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(1000));
        let [keys, mut output] = [(); 2].map(|()| process.get_file_handle().unwrap());
        let (sender, screen) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        Terminal { process, keys, screen }
    }

    pub fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    /// The output since the last call, once it is complete.
    #[track_caller]
    pub fn until(&mut self, is_complete: impl Fn(&str) -> bool) -> String {
        let mut bytes = Vec::new();
        loop {
            let text = String::from_utf8_lossy(&bytes).replace('\r', "");
            if is_complete(&text) {
                return text;
            }
            match self.screen.recv_timeout(PATIENCE) {
                Ok(more) => bytes.extend(more),
                Err(why) => panic!("{why}, after this output:\n{text}"),
            }
        }
    }

    /// Waits for the program to end.
    pub fn exit_code(self) -> i32 {
        while self.screen.recv_timeout(PATIENCE).is_ok() {}
        match self.process.wait().unwrap() {
            WaitStatus::Exited(_, code) => code,
            other => panic!("it did not exit: {other:?}"),
        }
    }
}
