//! The project that is to become a pack, and its name.

use std::path::{Path, PathBuf};

use super::gathered::Gathered;
use super::{archive, folder};
use crate::base::{Diagnostic, text};
use crate::content::packs;
use crate::project::{files, portable, starter};

pub(crate) struct Pack {
    /// Folded.
    pub(super) name: String,
    pub(super) gathered: Gathered,
    /// Its real place, if it came from a folder.
    pub(super) home: Option<PathBuf>,
}

impl Pack {
    /// Reads `starter`, a folder or a `.zip`. With no `name`, it takes that of its source.
    pub fn read(source: &Path, name: Option<&str>) -> Result<Pack, Diagnostic> {
        let refusal = |why| Diagnostic::error(format!("cannot add {}: {why}", source.display()));
        let own_name = |name: Option<&std::ffi::OsStr>| {
            text::slug(&name.unwrap_or_default().to_string_lossy())
        };
        let (mut gathered, mut home) = (Gathered::default(), None);
        let own = if source.as_os_str() == packs::STARTER {
            gathered.files = starter::files();
            packs::STARTER.to_owned()
        } else if source.is_dir() {
            gathered = folder::read(source).map_err(refusal)?;
            home = source.canonicalize().ok();
            own_name(source.file_name().or(home.as_deref().and_then(Path::file_name)))
        } else if source.is_file() {
            gathered = archive::read(source).map_err(refusal)?;
            own_name(source.file_stem())
        } else {
            let why =
                source.metadata().map_or_else(|it| files::reason(&it), |_| "it is no file".into());
            let hint =
                format!("name `{}`, the folder of a project, or a .zip of one", packs::STARTER);
            return Err(refusal(why).hint(hint));
        };
        let name = name.map_or(own, text::fold);
        let why = match text::is_id(&name) && name.contains(char::is_alphanumeric) {
            true => portable::fault(&name),
            false => Some(text::ID_RULE.to_owned()),
        };
        match why {
            Some(why) => Err(Diagnostic::error(format!("`{name}` cannot be the name of a pack"))
                .hint(format!("{why}; `--as NAME` gives it another"))),
            None => Ok(Pack { name, gathered, home }),
        }
    }

    /// From the folder of the project that it joins.
    pub(super) fn folder(&self) -> String {
        format!("{}/{}", packs::FOLDER, self.name)
    }
}
