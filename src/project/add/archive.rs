//! A project in a `.zip`, read within bounds: a small one can unpack to gigabytes.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::gathered::{self, Gathered, MAX_BYTES, MAX_ENTRIES};
use crate::project::files;
use crate::project::layout::SETTINGS;

/// A file that is only too large for a project, such as a PDF, is left out up to this size.
const MAX_ENTRY: u64 = 32 << 20;

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is damaged, or is no .zip archive ({error})")
}

fn fault(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            format!(
                "it is packed in a way that cannot be read ({error}); unpack it, and add the folder"
            )
        }
        _ => damaged(error),
    }
}

/// An entry's name as a path with `/` and no empty part, unless it leads out.
fn path_of(name: &str) -> Result<String, String> {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let is_absolute = name.starts_with(['/', '\\']) || name.as_bytes().get(1) == Some(&b':');
    match is_absolute || parts.clone().any(|part| part == "..") {
        true => Err(format!("its file {name} would land outside the pack")),
        false => Ok(parts.collect::<Vec<_>>().join("/")),
    }
}

/// The folder in the archive that is the project: people pack a folder, or what is in one.
fn top<'a>(paths: impl Iterator<Item = &'a str>) -> Result<&'a str, String> {
    let mut tops: Vec<&str> = paths
        .filter_map(|path| {
            let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
            name.eq_ignore_ascii_case(SETTINGS).then_some(folder)
        })
        .collect();
    tops.sort_by_key(|top| (top.matches('/').count(), *top));
    let first = *tops.first().ok_or(format!("it holds no project, as it has no {SETTINGS}"))?;
    match tops.iter().find(|other| !other.starts_with(first)) {
        Some(other) => {
            Err(format!("it holds two projects, {first} and {other}; unpack it, and add one"))
        }
        None => Ok(first),
    }
}

pub(super) fn read(path: &Path) -> Result<Gathered, String> {
    let file = File::open(path).map_err(|error| files::reason(&error))?;
    if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
        return Err(gathered::too_large());
    }
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(fault)?;
    if archive.len() > MAX_ENTRIES {
        return Err(gathered::too_many());
    }
    let (mut entries, mut total) = (Vec::new(), 0);
    for at in 0..archive.len() {
        let entry = archive.by_index_raw(at).map_err(fault)?;
        // Many programs write UTF-8 without saying so.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(fault)?.into_owned(),
        };
        let path = path_of(&name)?;
        total += entry.size().min(MAX_ENTRY);
        if entry.size() > MAX_ENTRY {
            return Err(format!(
                "its file {path} is larger than the limit of {} MiB",
                MAX_ENTRY >> 20
            ));
        } else if total > MAX_BYTES {
            return Err(gathered::too_large());
        } else if name.ends_with(['/', '\\']) || path.split('/').any(gathered::is_litter) {
            continue;
        } else if entry.is_symlink() {
            return Err(format!("its file {path} is a link; unpack it, and add the folder"));
        } else if entry.encrypted() {
            return Err("it has a password; unpack it, and add the folder".to_owned());
        }
        entries.push((at, path, entry.size()));
    }
    let top = top(entries.iter().map(|(_, path, _)| path.as_str()))?;
    let mut gathered = Gathered::default();
    for (at, path, size) in &entries {
        let Some(inside) = path.strip_prefix(top) else { continue };
        gathered.take(inside.to_owned(), *size, || {
            // The size that an archive declares may be false.
            let mut entry = archive.by_index(*at).map_err(fault)?.take(size + 1);
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes).map_err(|error| damaged(format!("{path}: {error}")))?;
            match bytes.len() as u64 == *size {
                true => Ok(bytes),
                false => Err(damaged(format!("{path} is not of the size that it claims"))),
            }
        })?;
    }
    Ok(gathered)
}
