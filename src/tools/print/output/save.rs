//! Writes one file of the output.

use std::path::Path;

use crate::base::Diagnostic;
use crate::project::write::Outputs;

/// A file's bytes, or why it could not be made.
type Made = Result<Vec<u8>, String>;

fn bytes(path: &Path, file: Made) -> Made {
    file.map_err(|cause| format!("cannot make {}: {cause}", path.display()))
}

pub(super) fn save(outputs: &Outputs, path: &Path, file: Made) -> Result<(), Diagnostic> {
    bytes(path, file).and_then(|file| outputs.write(path, &file)).map_err(Diagnostic::error)
}

pub(super) fn save_in(
    outputs: &Outputs,
    folder: &Path,
    name: &str,
    file: Made,
) -> Result<(), Diagnostic> {
    let file = bytes(&folder.join(name), file);
    file.and_then(|file| outputs.write_in(folder, name, &file)).map_err(Diagnostic::error)
}
