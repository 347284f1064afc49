//! An expression that is read in many games.

use crate::base::text::one_line;
use crate::engine::Fault;
use crate::script::{Expr, ExprError};
use crate::tools::lab::games::RunError;

/// Why a game gave no value.
pub(super) enum Stop {
    Unreadable(String),
    Fault(Fault),
}

impl From<ExprError> for Stop {
    fn from(error: ExprError) -> Stop {
        match error {
            ExprError::Bad(why) | ExprError::False(why) => Stop::Unreadable(why),
            ExprError::Fault(fault) => Stop::Fault(fault),
        }
    }
}

pub(super) fn unreadable(written: &str, why: String) -> RunError {
    RunError::Usage(format!("cannot use `{}`: {why}", one_line(written)))
}

/// As one line, which is how a scenario would hold it.
pub(super) fn compile(written: &str) -> Result<Expr, RunError> {
    Expr::compile(&one_line(written.trim())).map_err(|why| unreadable(written, why.to_string()))
}
