//! Files whose letters may have been misread.

use crate::base::{Diagnostic, text};
use crate::project::Project;

pub(super) fn check(project: &Project) -> Vec<Diagnostic> {
    let doubt = |path: String| {
        let guess = text::guessed_encoding(&project.read(&path).ok()?);
        let message = format!("{path} {}", guess.filter(|guess| !guess.is_safe)?.message);
        Some(Diagnostic::warning(message).hint("save it as UTF-8".to_owned()))
    };
    project.sources().chain(project.scenarios()).filter_map(doubt).collect()
}
