//! The real binary, kept away from the user's own files.

use std::path::Path;
use std::process::Command;

/// `cargo test --all-targets` runs a benchmark unoptimised, to see that it works.
pub const SMALL: bool = cfg!(debug_assertions);

pub fn kharnage(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kharnage"));
    command.current_dir(folder).args(args).env("NO_COLOR", "1");
    for name in ["HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
        command.env(name, folder);
    }
    command
}
