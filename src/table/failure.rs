//! Why a command failed. A command that fails changes nothing.

use super::refusal::{Attempt, Grounds, Refused};
use crate::base::Diagnostics;
use crate::command::Reason;
use crate::engine::{Fault, Game, Rejection, Viewer};
use crate::naming::Lookup;
use crate::script::ExprError;

#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// The command means nothing here, or its file cannot be read or written.
    Usage(String),
    Refused(Box<Refused>),
    Fault(Box<Fault>),
    Content(Diagnostics),
    /// An `expect` or a `reject` did not hold.
    Unmet(Unmet),
    /// A line of a file that `load` was replaying.
    Loading {
        path: String,
        line: usize,
        cause: Box<Failure>,
    },
    Interrupted,
}

#[derive(Clone, Debug)]
pub(crate) enum Unmet {
    /// Why an expression is false, or has no value.
    Expression(String),
    Allowed,
    OtherReason {
        refused: Box<Refused>,
        wanted: Reason,
    },
}

impl Failure {
    /// What went wrong in the innermost of the files that `load` was replaying.
    pub fn cause(&self) -> &Failure {
        if let Failure::Loading { cause, .. } = self { cause.cause() } else { self }
    }

    pub(super) fn refused(game: &Game, attempt: Option<Attempt>, grounds: Grounds) -> Failure {
        Refused::new(game.view(Viewer::Designer), attempt, grounds).into()
    }

    pub(super) fn rejected(game: &Game, attempt: Attempt, why: impl Into<Rejection>) -> Failure {
        match why.into() {
            Rejection::Fault(fault) => Failure::Fault(fault),
            Rejection::Refused(why) => {
                Failure::refused(game, Some(attempt), Grounds::of(game, why))
            }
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

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Failure {
        Failure::Refused(Box::new(refused))
    }
}

impl From<ExprError> for Failure {
    fn from(error: ExprError) -> Failure {
        match error {
            ExprError::Fault(fault) => fault.into(),
            ExprError::False(why) | ExprError::Bad(why) => Failure::Unmet(Unmet::Expression(why)),
        }
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Failure {
        Failure::Content(faults)
    }
}
