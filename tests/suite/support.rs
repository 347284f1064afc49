//! Temporary projects, and the binary run on them.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_kharnage");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn mechanics() -> PathBuf {
    repository().join("tests/mechanics")
}

pub fn conformance() -> PathBuf {
    repository().join("tests/conformance")
}

/// The files at or below `root`, in order.
pub fn files_under(root: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

/// The scenarios below `folder`, of which there must be one.
#[track_caller]
pub fn scenarios_under(folder: &Path) -> Vec<PathBuf> {
    let mut found = files_under(folder);
    found.retain(|path| path.extension().is_some_and(|extension| extension == "scenario"));
    assert!(!found.is_empty(), "no scenario in {}", folder.display());
    found
}

/// What a run of the binary gave.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Run {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Run {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs the binary in `folder`, with `input` piped in.
pub fn kharnage(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut command = assert_cmd::Command::new(BINARY);
    // What the binary remembers of its files stays out of the developer's home.
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    let output = command.current_dir(folder).args(args).write_stdin(input).output().unwrap();
    Run {
        code: output.status.code().expect("the binary was killed by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A folder that is deleted after the test.
pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A project with the conformance factions and scripts, and no scenarios.
    pub fn project() -> Folder {
        Folder::copy_of(&conformance())
    }

    /// Likewise, with the factions and scripts that show secrets, powers and the neutral side.
    pub fn mechanics() -> Folder {
        Folder::copy_of(&mechanics())
    }

    /// Likewise, with those of any project.
    pub fn copy_of(project: &Path) -> Folder {
        let folder = Folder::empty();
        for part in ["kharnage.toml", "factions", "scripts"] {
            for path in files_under(&project.join(part)) {
                folder.write(path.strip_prefix(project).unwrap(), fs::read(&path).unwrap());
            }
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Folder {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path().join(name).exists()
    }

    pub fn run(&self, args: &[&str]) -> Run {
        kharnage(self.path(), args, "")
    }

    /// Pipes `commands` to the binary, which runs them as a scenario.
    pub fn play(&self, commands: &str) -> Run {
        kharnage(self.path(), &[], commands)
    }
}
