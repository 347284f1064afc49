//! The games played at the prompt, kept in the user's data folder as they go.

use std::fs;
use std::path::{Path, PathBuf};

use super::door::{Door, Target, write_own};
use crate::base::stable_hash;
use crate::project::{Project, files};

/// How many games are kept for each project.
const KEPT: usize = 100;

/// Each game of each prompt has a numbered file of its own, so that none replaces another.
pub(crate) struct Autosave {
    folder: Option<PathBuf>,
    /// The file of the game under way, and its text.
    current: Option<(PathBuf, String)>,
}

impl Autosave {
    pub fn new(project: &Project) -> Autosave {
        let name = project.root().map_or("starter".to_owned(), folder_name);
        let folder = files::data_folder().map(|data| data.join("games").join(name));
        Autosave { folder, current: None }
    }

    /// The project's game that was played last.
    pub fn latest(&self) -> Option<PathBuf> {
        games(self.folder.as_ref()?).pop().map(|(_, path)| path)
    }

    /// The last whose text is `wanted`.
    pub fn latest_that(&self, wanted: impl Fn(&str) -> bool) -> Option<PathBuf> {
        let mut paths = games(self.folder.as_ref()?).into_iter().map(|(_, path)| path);
        paths.rfind(|path| files::read_text(path).is_ok_and(|text| wanted(&text)))
    }

    /// Writes a game under a comment, which may be empty, and returns where it is. A game that
    /// starts with another line than the last did is another game.
    pub fn keep(&mut self, comment: &str, game: &str) -> Result<&Path, String> {
        let text = [comment, game].concat();
        let start = [comment, game.split_inclusive('\n').next().unwrap_or_default()].concat();
        let path = match &self.current {
            Some((path, old)) if *old == text && path.exists() => path.clone(),
            Some((path, old)) if old.starts_with(&start) => {
                write_own(path, text.as_bytes()).map(|()| path.clone())?
            }
            _ => add(self.folder.as_ref().ok_or("there is no home folder")?, &text)?,
        };
        Ok(&self.current.insert((path, text)).0)
    }
}

/// What the data folder calls the project at `root`.
pub(super) fn folder_name(root: &Path) -> String {
    let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let hash = stable_hash(root.as_os_str().as_encoded_bytes().iter().copied());
    format!("{:08x}", hash >> 32)
}

fn add(folder: &Path, text: &str) -> Result<PathBuf, String> {
    let path = |number: u64| folder.join(format!("{number}.scenario"));
    let door = Door::open([&Target::named(&path(1))?])?;
    let old = games(folder);
    let new = path(old.iter().map(|(number, _)| number.saturating_add(1)).max().unwrap_or(1));
    door.stage(&Target::named(&new)?, text.as_bytes())?.commit()?;
    for (_, oldest) in old.iter().rev().skip(KEPT - 1) {
        // One that stays is tried again with the next game.
        let _ = fs::remove_file(oldest);
    }
    Ok(new)
}

/// Each game's number and path, by when it was last played.
fn games(folder: &Path) -> Vec<(u64, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut games: Vec<_> = entries
        .filter_map(|entry| {
            let number = entry.file_name().to_str()?.strip_suffix(".scenario")?.parse().ok()?;
            Some((entry.metadata().and_then(|it| it.modified()).ok()?, number, entry.path()))
        })
        .collect();
    games.sort();
    games.into_iter().map(|(_, number, path)| (number, path)).collect()
}

#[test]
fn each_game_has_its_own_file_and_only_the_oldest_are_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Autosave { folder: Some(folder.path().to_owned()), current: None };
    let (mut one, mut other) = (open(), open());
    let first = one.keep("", "new 1\n").unwrap().to_owned();
    assert_ne!(other.keep("", "new 1\n").unwrap(), first);
    assert_eq!(one.keep("", "new 1\npass\n").unwrap(), first);
    assert_ne!(one.keep("", "new 12\n").unwrap(), first);
    assert_eq!(fs::read_to_string(&first).unwrap(), "new 1\npass\n");
    for seed in 0..KEPT {
        one.keep("", &format!("new {seed}\n")).unwrap();
    }
    assert!(games(folder.path()).len() == KEPT && !first.exists());
    assert_eq!(fs::read_to_string(other.latest().unwrap()).unwrap(), "new 99\n");
}
