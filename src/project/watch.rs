//! Waits until a file that tests depend on is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::layout::{FACTIONS, SCENARIOS, SCRIPTS, SETTINGS};
use super::{Project, files};
use crate::base::{Cancel, Diagnostic, Diagnostics};

const FOLDERS: [&str; 3] = [FACTIONS.folder, SCRIPTS.folder, SCENARIOS.folder];
/// One save is several events, and the file may be missing between them.
const QUIET: Duration = Duration::from_millis(80);

/// It watches folders, never files, so a save by rename is seen like any other.
pub(crate) struct Watch {
    root: PathBuf,
    watcher: notify::RecommendedWatcher,
    saved: Receiver<String>,
}

fn cannot_watch(error: notify::Error) -> Diagnostics {
    Diagnostic::error(format!("cannot watch the project's files: {error}")).into()
}

impl Watch {
    /// Sees every save from now on. A run that writes `snapshots` itself does not watch them.
    pub fn new(project: &Project, snapshots: bool) -> Result<Watch, Diagnostics> {
        let root = project.root_or("there are no files to watch")?;
        // Some systems name a changed file by its real path, whatever was asked for.
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let (sender, saved) = mpsc::channel();
        let top = root.clone();
        let handler = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            if matches!(event.kind, EventKind::Access(_)) {
                return;
            }
            let paths = event.paths.iter().filter_map(|path| watched(&top, path, snapshots));
            for path in paths.chain(event.need_rescan().then(|| "the project".to_owned())) {
                // Nobody is listening once the watch has ended.
                let _ = sender.send(path);
            }
        };
        let config = notify::Config::default().with_follow_symlinks(false);
        let mut watcher = notify::RecommendedWatcher::new(handler, config).map_err(cannot_watch)?;
        watcher.watch(&root, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        let mut watch = Watch { root, watcher, saved };
        for folder in watch.folders(|_| true) {
            watch.watcher.watch(&folder, RecursiveMode::Recursive).map_err(cannot_watch)?;
        }
        Ok(watch)
    }

    /// The project's own folders, as they are spelt, that are `wanted`.
    fn folders(&self, wanted: impl Fn(&String) -> bool) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.root).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let names = names.filter(|name| is_folder_name(name) && wanted(name));
        let inside = names.filter_map(|name| files::confine(&self.root, name).ok());
        inside.filter(|folder| folder.is_dir()).collect()
    }

    /// The paths that were saved since the last call, sorted. `None` after Ctrl-C.
    pub fn wait(&mut self, cancel: &Cancel) -> Option<Vec<String>> {
        let mut paths = Vec::new();
        loop {
            if cancel.is_raised() {
                return None;
            }
            match self.saved.recv_timeout(QUIET) {
                Ok(path) => paths.push(path),
                Err(RecvTimeoutError::Timeout) if paths.is_empty() => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        paths.sort();
        paths.dedup();
        // What has gone and had no extension was a folder or, beside a save, an editor's own file.
        let is_sure = |path: &String| path.contains('.') || self.root.join(path).exists();
        if paths.iter().any(is_sure) {
            paths.retain(is_sure);
        }
        for folder in self.folders(|name| paths.contains(name)) {
            // A folder that has gone again is seen when it comes back.
            let _ = self.watcher.watch(&folder, RecursiveMode::Recursive);
        }
        Some(paths)
    }
}

fn is_folder_name(name: &str) -> bool {
    FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder))
}

/// `path` from the project's folder, if a change to it could change a test.
fn watched(root: &Path, path: &Path, snapshots: bool) -> Option<String> {
    let name = path.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/");
    let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
    let matters = match extension.as_ref().and_then(|extension| extension.to_str()) {
        _ if !name.contains('/') => is_folder_name(&name) || name.eq_ignore_ascii_case(SETTINGS),
        Some("toml" | "rhai" | "scenario") => true,
        Some("snap") => snapshots,
        Some(_) => path.is_dir(),
        None => !path.is_file(),
    };
    (matters && !name.split('/').any(files::is_ignored)).then_some(name)
}
