//! Replacing files whole, one writer at a time.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{Duration, Instant};

use crate::base::{paths, stable_hash};
use crate::project::files::{self, reason};

/// Shared by the writes under way. It belongs to the process, as Ctrl-C does.
static WRITING: RwLock<()> = RwLock::new(());
/// No writer of ours holds a folder for this long, so the lock is then some other program's.
const LOCK_WAIT: Duration = Duration::from_secs(5);
/// How long another program may have a file open before that counts as a fault.
const OPEN_WAIT: Duration = Duration::from_secs(1);
/// Windows's number for that fault.
const SHARING_VIOLATION: i32 = 32;
const MAX_LINKS: usize = 40;

/// Waits for the writes under way. No other starts while the result is held.
pub(crate) fn stop_writing() -> RwLockWriteGuard<'static, ()> {
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Where a file goes.
pub(super) struct Target {
    /// Absolute, and with no link in it.
    pub real: PathBuf,
    /// What messages call it.
    pub shown: String,
}

impl Target {
    /// A path that the user named. Its links are followed wherever they lead.
    pub fn named(path: &Path) -> Result<Target, String> {
        let target = Target { real: path.to_owned(), shown: path.display().to_string() };
        target.old_metadata().map_err(|error| target.fault(&error))?;
        let real = resolve(path, MAX_LINKS).map_err(|error| target.fault(&error))?;
        Ok(Target { real, ..target })
    }

    /// A path in a project. Its links are followed only while they stay inside.
    pub fn inside(root: &Path, path: &str) -> Result<Target, String> {
        Ok(Target { real: files::place_in(root, path)?, shown: path.to_owned() })
    }

    pub fn exists(&self) -> bool {
        self.real.symlink_metadata().is_ok()
    }

    pub fn refusal(&self, why: &str) -> String {
        format!("cannot write {}: {why}", self.shown)
    }

    /// Refuses to make a file or folder with a name in which `fault` finds one.
    pub fn check_new_names(&self, fault: fn(&str) -> Option<String>) -> Result<(), String> {
        let mut new = self.real.ancestors().take_while(|path| !path.exists());
        let why = new.find_map(|path| fault(&path.file_name()?.to_string_lossy()));
        why.map_or(Ok(()), |why| Err(self.refusal(&format!("{why}; choose another name"))))
    }

    /// Moves what is there to `NAME.EXT.old`, and an earlier one under a number. Returns the
    /// sentence that says so.
    pub fn keep_old(&self) -> Result<String, String> {
        let named = |ending: &str| {
            let mut path = self.real.clone().into_os_string();
            path.push(ending);
            PathBuf::from(path)
        };
        // Through a link, the kept file is not beside the name that the user knows.
        let is_link = Path::new(&self.shown).is_symlink() && !self.real.is_symlink();
        let shown = if is_link {
            paths::plain(&self.real).display().to_string()
        } else {
            self.shown.clone()
        };
        let put = |from: &Path, to: &Path| rename(from, to).map_err(|e| self.fault(&e));
        let is_free = |ending: &String| named(ending).symlink_metadata().is_err();
        let mut said = format!("{shown} may have held your work, so it is kept as {shown}.old.");
        let old = named(".old");
        if old.symlink_metadata().is_ok() {
            let ending = (2u64..).map(|n| format!(".old.{n}")).find(is_free).unwrap_or_default();
            put(&old, &named(&ending))?;
            said += &format!(" The one before it is now {shown}{ending}.");
        }
        put(&self.real, &old)?;
        Ok(said)
    }

    pub fn folder(&self) -> &Path {
        self.real.parent().unwrap_or(&self.real)
    }

    fn old_metadata(&self) -> io::Result<Option<fs::Metadata>> {
        match fs::metadata(&self.real) {
            Ok(old) if !old.is_file() => {
                Err(io::Error::other("it is a folder or a device, not a file"))
            }
            Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            old => Ok(old.ok()),
        }
    }

    pub fn fault(&self, error: &io::Error) -> String {
        self.refusal(&match error.kind() {
            _ if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                "another program has it open".to_owned()
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                "it or its folder is read-only, or another program has it open".to_owned()
            }
            io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
                "a file stands where its folder should be".to_owned()
            }
            _ => reason(error),
        })
    }
}

/// The real place of `path`, which need not exist, after at most that many links.
fn resolve(path: &Path, links: usize) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let missing = match path.canonicalize() {
        Ok(real) => return Ok(real),
        Err(error) => error,
    };
    let folder = resolve(path.parent().ok_or(missing)?, links)?;
    let Some(name) = path.file_name() else {
        return Ok(folder.parent().unwrap_or(&folder).to_owned());
    };
    match (fs::read_link(folder.join(name)), links.checked_sub(1)) {
        (Ok(link), Some(left)) => resolve(&folder.join(link), left),
        (Ok(_), None) => Err(io::Error::other("it is a link that loops")),
        (Err(_), _) => Ok(folder.join(name)),
    }
}

/// While it is open, Ctrl-C waits, and so does any other `kharnage` that would write in the
/// folders that it has locked. What is read from them now is therefore what will be replaced.
pub(super) struct Door {
    _locks: Vec<File>,
    _writing: RwLockReadGuard<'static, ()>,
}

impl Door {
    /// Makes and locks the folder of each target.
    pub fn open<'a>(targets: impl IntoIterator<Item = &'a Target>) -> Result<Door, String> {
        // Always in one order, or two writers could each wait for the other.
        let mut folders = BTreeSet::new();
        for target in targets {
            fs::create_dir_all(target.folder()).map_err(|error| target.fault(&error))?;
            folders.insert(target.folder());
        }
        let _locks = folders.into_iter().filter_map(lock).collect();
        Ok(Door { _locks, ..Door::unlocked() })
    }

    /// For a write that does not depend on what is there.
    pub fn unlocked() -> Door {
        Door { _locks: vec![], _writing: WRITING.read().unwrap_or_else(PoisonError::into_inner) }
    }

    /// Writes the new bytes beside the target.
    pub fn stage<'a>(&'a self, target: &'a Target, bytes: &[u8]) -> Result<Staged<'a>, String> {
        let stage = || {
            let old = target.old_metadata()?;
            fs::create_dir_all(target.folder())?;
            // Opened by hand, as a temporary file would be private to its owner.
            let mut file = tempfile::Builder::new()
                .prefix(".kharnage-")
                .make_in(target.folder(), |at| File::create_new(at))?;
            file.as_file_mut().write_all(bytes)?;
            if let Some(old) = old {
                file.as_file().set_permissions(old.permissions())?;
            }
            Ok(file.into_temp_path())
        };
        Ok(Staged { file: stage().map_err(|error| target.fault(&error))?, target })
    }

    /// Every file is staged before any takes its place.
    pub fn write_all(&self, files: &[(Target, Vec<u8>)]) -> Result<(), String> {
        let staged = files.iter().map(|(target, bytes)| self.stage(target, bytes));
        staged.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Staged::commit)
    }
}

/// Windows moves or replaces no file that another program has open, and a virus scanner, an editor
/// or a second `kharnage` often has, for a moment.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(if cfg!(windows) { OPEN_WAIT } else { Duration::ZERO }, || fs::rename(from, to))
}

fn patiently(wait: Duration, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_open = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_open(&error) && start.elapsed() < wait => {
                std::thread::sleep(Duration::from_millis(10));
            }
            done => return done,
        }
    }
}

/// `None` on a file system that has no locks.
fn lock(folder: &Path) -> Option<File> {
    // Windows cannot open a folder as a file.
    let stand_in = |_| {
        let hash = stable_hash(folder.as_os_str().as_encoded_bytes().iter().copied());
        let path = files::data_folder()?.join("locks");
        fs::create_dir_all(&path).ok()?;
        File::create(path.join(format!("{hash:016x}"))).ok()
    };
    let (file, start) = (File::open(folder).map_or_else(stand_in, Some)?, Instant::now());
    loop {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_WAIT => {
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(_) => return None,
        }
    }
}

/// A file's new bytes, ready to take its place.
pub(super) struct Staged<'a> {
    file: tempfile::TempPath,
    target: &'a Target,
}

impl Staged<'_> {
    pub fn commit(mut self) -> Result<(), String> {
        rename(&self.file, &self.target.real).map_err(|error| self.target.fault(&error))?;
        self.file.disable_cleanup(true);
        Ok(())
    }

    /// [`Target::keep_old`], and then [`Staged::commit`].
    pub fn commit_keeping_old(self) -> Result<String, String> {
        let said = self.target.keep_old()?;
        self.commit().map_err(|why| format!("{why}. {said}"))?;
        Ok(said)
    }
}

/// Writes a file in a folder that is the program's own, over whatever is there.
pub(crate) fn write_own(path: &Path, bytes: &[u8]) -> Result<(), String> {
    Door::unlocked().stage(&Target::named(path)?, bytes)?.commit()
}

#[test]
fn only_a_file_that_is_open_is_waited_for() {
    let after = |wait, first: io::Error| {
        let mut faults = vec![first];
        patiently(wait, || faults.pop().map_or(Ok(()), Err)).is_ok()
    };
    assert!(after(Duration::MAX, io::Error::from_raw_os_error(SHARING_VIOLATION)));
    assert!(after(Duration::MAX, io::ErrorKind::PermissionDenied.into()));
    assert!(!after(Duration::MAX, io::ErrorKind::NotFound.into()));
    assert!(!after(Duration::ZERO, io::ErrorKind::PermissionDenied.into()));
}
