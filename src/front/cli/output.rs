//! Results to stdout, errors to stderr, and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::base::{Diagnostic, Diagnostics, text};

pub(super) type Outcome = Result<(), Exit>;

/// A command's end, other than success.
pub(super) struct Exit {
    code: u8,
    /// For stderr. Colour codes are dropped unless it is a terminal.
    message: String,
}

impl Exit {
    /// Code 1: a scenario failed, a script faulted or a check found an error.
    pub fn failed(message: impl Into<String>) -> Exit {
        Exit { code: 1, message: Diagnostic::error(message).render(true) }
    }

    /// Code 2: bad usage, or a file that cannot be read or written.
    pub fn usage(message: impl Into<String>) -> Exit {
        Diagnostics::from(Diagnostic::error(message)).into()
    }

    /// A code whose reason has already been shown.
    pub fn quiet(code: u8) -> Exit {
        Exit { code, message: String::new() }
    }

    /// A failure to write the output. A closed pipe ends the command quietly.
    pub fn from_output(error: io::Error) -> Exit {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Exit::quiet(0),
            _ => Exit::usage(format!("cannot write the output: {error}")),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.message.is_empty()
    }
}

impl From<Diagnostics> for Exit {
    fn from(faults: Diagnostics) -> Exit {
        Exit { code: 2, message: faults.render(true) }
    }
}

/// Writes a result and a line break. A closed pipe ends the command quietly.
pub(super) fn say(result: impl Display) -> Outcome {
    writeln!(anstream::stdout().lock(), "{result}").map_err(Exit::from_output)
}

pub(super) fn say_json(result: &impl serde::Serialize) -> Outcome {
    let json = serde_json::to_string_pretty(result);
    let json = json.map_err(|error| Exit::usage(format!("cannot write JSON: {error}")))?;
    say(text::printable_json(&json))
}

/// Writes progress, a timing or an error, and a line break.
pub(super) fn note(message: impl Display) {
    // There is nowhere left to report a failure to write to stderr.
    let _ = writeln!(anstream::stderr().lock(), "{message}");
}

pub(super) fn finish(outcome: Outcome) -> ExitCode {
    let Err(exit) = outcome else { return ExitCode::SUCCESS };
    if !exit.message.is_empty() {
        note(exit.message);
    }
    ExitCode::from(exit.code)
}
