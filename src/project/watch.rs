//! Waits until a file that tests depend on is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::layout::{FACTIONS, SCENARIOS, SCRIPTS, SETTINGS, SNAPSHOTS};
use super::store::Store;
use super::{Project, files};
use crate::base::{Cancel, Diagnostics};
use crate::content::packs;

const FOLDERS: [&str; 4] = [FACTIONS.folder, SCRIPTS.folder, SCENARIOS.folder, packs::FOLDER];
/// One save is several events, and the file may be missing between them.
const QUIET: Duration = Duration::from_millis(80);
/// The least time between two looks at every file.
const POLL: Duration = Duration::from_millis(500);
/// In a large project, or on a slow disk, the pause is this many times as long as a look takes.
const POLL_PAUSE: u32 = 20;

/// When each file was last saved, and its length, by path.
type Stamps = BTreeSet<(String, Option<(SystemTime, u64)>)>;

/// Events tell of a save at once. They are of folders, so a save by rename is like any other.
/// It also polls, as some disks send no events, and none comes from the far end of a link.
pub(crate) struct Watch {
    root: PathBuf,
    store: Arc<Store>,
    snapshots: bool,
    art: Vec<String>,
    watcher: Option<notify::RecommendedWatcher>,
    saved: Receiver<String>,
    stamps: Stamps,
    next_poll: Instant,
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
        let watcher = notify::RecommendedWatcher::new(handler, config).ok();
        let (store, stamps, next_poll) = (project.store.clone(), Stamps::new(), Instant::now());
        let mut watch =
            Watch { root, store, snapshots, art: Vec::new(), watcher, saved, stamps, next_poll };
        watch.listen(&watch.root.clone(), RecursiveMode::NonRecursive);
        for folder in watch.folders(|_| true) {
            watch.listen(&folder, RecursiveMode::Recursive);
        }
        watch.poll();
        Ok(watch)
    }

    /// From now on it also sees a save of the pictures and fonts that `project` names.
    pub fn follow_art(&mut self, project: &Project) {
        let mut art = project.art();
        art.retain(|path| files::confine(&self.root, path).is_ok());
        let old = std::mem::replace(&mut self.art, art);
        self.stamps.retain(|(path, _)| self.art.contains(path) || !old.contains(path));
        let new = self.art.iter().filter(|path| !old.contains(path));
        self.stamps.extend(new.map(|path| stamp(&self.root, path.clone())));
    }

    fn listen(&mut self, folder: &Path, mode: RecursiveMode) {
        // Polling covers a folder that cannot be listened to.
        let _ = self.watcher.as_mut().map(|watcher| watcher.watch(folder, mode));
    }

    /// The paths that were added, removed or saved since the last call.
    fn poll(&mut self) -> Vec<String> {
        let start = Instant::now();
        let paths = self.store.sources().into_iter().chain(self.art.iter().cloned());
        let paths = paths.filter(|path| self.snapshots || !SNAPSHOTS.holds(path));
        let now = paths.map(|path| stamp(&self.root, path)).collect();
        let before = std::mem::replace(&mut self.stamps, now);
        self.next_poll = Instant::now() + POLL.max(start.elapsed() * POLL_PAUSE);
        before.symmetric_difference(&self.stamps).map(|(path, _)| path.clone()).collect()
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
                Ok(path) => {
                    paths.push(path);
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(QUIET),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if !paths.is_empty() {
                paths.extend(self.poll());
                break;
            }
            if Instant::now() >= self.next_poll {
                paths = self.poll();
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
            self.listen(&folder, RecursiveMode::Recursive);
        }
        Some(paths)
    }
}

fn stamp(root: &Path, path: String) -> (String, Option<(SystemTime, u64)>) {
    let file = root.join(&path).metadata().ok();
    (path, file.and_then(|file| Some((file.modified().ok()?, file.len()))))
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

#[test]
fn a_save_is_seen_where_no_events_come() {
    let folder = tempfile::tempdir().unwrap();
    let save = |path: &str, text: &str| {
        super::write::write_own(&folder.path().join(path), text.as_bytes()).unwrap();
    };
    for path in ["kharnage.toml", "factions/a.toml", "scripts/b.rhai", "scenarios/c.snap"] {
        save(path, "");
    }
    let watch = Watch::new(&Project::open(Some(folder.path()), None).unwrap(), false).unwrap();
    let mut watch = Watch { watcher: None, saved: mpsc::channel().1, ..watch };
    for path in ["factions/a.toml", "scenarios/c.scenario", "scenarios/c.snap", "notes.md"] {
        save(path, "# new");
    }
    std::fs::remove_file(folder.path().join("scripts/b.rhai")).unwrap();
    let saved = watch.wait(&Cancel::default()).unwrap();
    assert_eq!(saved, ["factions/a.toml", "scenarios/c.scenario", "scripts/b.rhai"]);
}
