//! Writes one file of the output.

use std::path::Path;

use crate::base::Diagnostic;
use crate::project::files;

pub(super) fn save(path: &Path, file: Result<Vec<u8>, String>) -> Result<(), Diagnostic> {
    let file = file.map_err(|cause| format!("cannot make {}: {cause}", path.display()));
    file.and_then(|file| files::write_atomic(path, &file)).map_err(Diagnostic::error)
}
