//! Why a script stopped.

use std::fmt;

/// Why a script cannot go on.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// It asked, and will be run again once there is an answer.
    Question,
    /// A bad argument. A script may catch it; if it does not, it is a fault.
    Misuse(Box<Fault>),
    Fault(Box<Fault>),
}

impl Stop {
    #[cold]
    pub fn misuse(message: impl Into<String>) -> Stop {
        Stop::Misuse(Box::new(Fault::new(message)))
    }

    #[cold]
    pub fn fault(message: impl Into<String>) -> Stop {
        Stop::Fault(Box::new(Fault::new(message)))
    }

    /// Says where it happened, unless that is known already.
    pub fn at(mut self, path: &str, line: usize) -> Stop {
        if let Stop::Misuse(fault) | Stop::Fault(fault) = &mut self {
            fault.place.get_or_insert_with(|| (path.to_owned(), line));
        }
        self
    }
}

/// A script went wrong, or the game outgrew a limit. The game that gave it must be thrown away,
/// unless it was only being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub message: String,
    /// The script's path and line.
    pub place: Option<(String, usize)>,
    /// The hook that was running, and its holder.
    pub during: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), place: None, during: None }
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Fault {
        match stop {
            Stop::Question => Fault::new("a script asked a question where none can be answered"),
            Stop::Misuse(fault) | Stop::Fault(fault) => *fault,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((path, line)) = &self.place {
            write!(f, "{path}:{line}: ")?;
        }
        f.write_str(&self.message)?;
        self.during.iter().try_for_each(|during| write!(f, "\n  in {during}"))
    }
}
