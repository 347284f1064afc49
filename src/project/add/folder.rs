//! A project's folder, read whole. A link is read as what it leads to, if that is in the folder.

use std::fs;
use std::path::Path;

use super::gathered::{self, Gathered, MAX_ENTRIES};
use crate::project::files;
use crate::project::layout::SETTINGS;

pub(super) fn read(root: &Path) -> Result<Gathered, String> {
    if files::entry_named(root, SETTINGS).is_none() {
        return Err(format!("it is not a project, as it has no {SETTINGS}"));
    }
    let (mut gathered, mut count) = (Gathered::default(), 0);
    // Each folder, with its real place and those of the folders that led to it.
    let mut waiting = vec![(String::new(), vec![files::confine(root, "")?])];
    while let Some((folder, trail)) = waiting.pop() {
        let unreadable = |error| format!("cannot read {folder}.: {}", files::reason(&error));
        for entry in fs::read_dir(root.join(&folder)).map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name();
            let path = [&*folder, &name.to_string_lossy()].concat();
            count += 1;
            if count > MAX_ENTRIES {
                return Err(gathered::too_many());
            } else if gathered::is_litter(&name.to_string_lossy()) {
                continue;
            } else if name.to_str().is_none() {
                gathered.left_out.insert(path, "its name is not UTF-8".to_owned());
                continue;
            }
            let real =
                files::confine(root, &path).map_err(|why| match root.join(&path).exists() {
                    true => format!("{path} is a link that leads outside it"),
                    false => why,
                })?;
            if trail.contains(&real) {
                return Err(format!("{path} is a link that loops back to a folder above it"));
            } else if real.is_dir() {
                waiting.push((path + "/", [&trail[..], &[real]].concat()));
            } else {
                let read =
                    || files::bytes_of(&real).map_err(|why| format!("cannot read {path}: {why}"));
                gathered.take(path.clone(), real.metadata().map_or(0, |it| it.len()), read)?;
            }
        }
    }
    Ok(gathered)
}
