//! Why a command failed. A command that fails changes nothing.

use std::fmt;

use crate::content::{Diagnostics, text};
use crate::engine::{Fault, Lookup, Refusal, Stop};

/// What `reject … because` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Prompt,
    Absent,
    Reach,
    Targeted,
    Empty,
    Front,
    Points,
}

impl Reason {
    pub(super) const ALL: [Reason; 7] = [
        Reason::Prompt,
        Reason::Absent,
        Reason::Reach,
        Reason::Targeted,
        Reason::Empty,
        Reason::Front,
        Reason::Points,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Reason::Prompt => "prompt",
            Reason::Absent => "absent",
            Reason::Reach => "reach",
            Reason::Targeted => "targeted",
            Reason::Empty => "empty",
            Reason::Front => "front",
            Reason::Points => "points",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Refused {
    pub reason: Reason,
    pub rule: Option<u8>,
    /// What the engine said, if it was asked.
    pub refusal: Option<Refusal>,
    pub message: String,
    /// The answers that were allowed at that moment.
    pub instead: String,
}

pub(super) fn rule_note(rule: Option<u8>) -> String {
    rule.map(|rule| format!(" (rule {rule})")).unwrap_or_default()
}

#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// The command means nothing here, or its file cannot be read or written.
    Usage(String),
    Refused(Box<Refused>),
    Fault(Box<Fault>),
    Content(Diagnostics),
    /// An `expect` or a `reject` did not hold.
    Unmet(String),
    /// A line of a file that `load` was replaying.
    Loading {
        path: String,
        line: usize,
        cause: Box<Failure>,
    },
    Interrupted,
}

impl Failure {
    pub fn exit_code(&self) -> u8 {
        match self {
            Failure::Content(_) => 2,
            Failure::Loading { cause, .. } => cause.exit_code(),
            Failure::Interrupted => 130,
            _ => 1,
        }
    }

    /// A mistake in the command, unless it points into a file.
    pub(super) fn of_phrase(faults: Diagnostics) -> Failure {
        match faults.0.iter().any(|fault| fault.place.is_some()) {
            true => Failure::Content(faults),
            false => Failure::Usage(faults.brief()),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Failure::Usage(message) | Failure::Unmet(message) => message.clone(),
            Failure::Refused(refused) => {
                format!("{}{}\n{}", refused.message, rule_note(refused.rule), refused.instead)
            }
            Failure::Fault(fault) => fault.to_string(),
            Failure::Content(faults) => format!("the content cannot be loaded\n\n{faults}"),
            Failure::Loading { path, line, cause } => format!("{path}:{line}: {cause}"),
            Failure::Interrupted => "stopped by Ctrl-C".to_owned(),
        };
        f.write_str(text::printable(message.trim_end()).as_ref())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Usage(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Failure {
        Failure::Usage(message.to_owned())
    }
}

impl From<Lookup> for Failure {
    fn from(lookup: Lookup) -> Failure {
        Failure::Usage(lookup.message())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(Box::new(fault))
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Fault::from(stop).into()
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Failure {
        Failure::Content(faults)
    }
}
