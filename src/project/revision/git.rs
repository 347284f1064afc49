//! Asking git, in a way that makes it fetch nothing and run nothing.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::project::files;

/// Git sets these for a hook. They would hide where in the repository a folder lies.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"];

const FETCH_ALL: &str =
    "this is a partial clone, and `git fetch --refetch --no-filter` fetches the rest";

/// Git, run in one folder.
#[derive(Clone, Debug)]
pub(super) struct Git {
    pub folder: PathBuf,
    /// Whether only the environment says where the repository is.
    inherits: bool,
}

impl Git {
    pub fn at(folder: &Path) -> Result<Git, String> {
        let open = |inherits| {
            let git = Git { folder: folder.to_owned(), inherits };
            git.run(&["rev-parse", "--git-dir"], "").map(|_| git)
        };
        open(false).or_else(|why| open(true).map_err(|_| why))
    }

    /// The id of the commit that `revision` names.
    pub fn commit(&self, revision: &str) -> Result<String, &'static str> {
        // Git would take one that starts with `-` for a flag.
        let name = (!revision.starts_with('-')).then(|| format!("{revision}^{{commit}}"));
        name.and_then(|name| self.line(&["rev-parse", "--verify", &name])).ok_or_else(|| match self
            .line(&["rev-parse", "--is-shallow-repository"])
            .as_deref()
        {
            Some("true") => {
                "git has no such commit in this shallow clone; \
                     `git fetch --unshallow --tags` fetches the rest"
            }
            _ => "git has no such commit; try `HEAD`, a branch or a tag",
        })
    }

    /// Why git lacks a part of a commit that it has.
    pub fn why_missing(&self) -> &'static str {
        let keys = r"^(remote\..*\.promisor|extensions\.partialclone)$";
        match self.line(&["config", "--get-regexp", keys]) {
            Some(_) => FETCH_ALL,
            None => "the repository may be damaged, which `git fsck` would show",
        }
    }

    /// The bytes of each blob, given by its id and size.
    pub fn blobs(&self, wanted: &[(&str, usize)]) -> Result<Vec<Vec<u8>>, String> {
        let ids: String = wanted.iter().map(|(id, _)| format!("{id}\n")).collect();
        let output = self.run(&["cat-file", "--batch"], &ids)?;
        let (mut blobs, mut rest) = (Vec::new(), &output[..]);
        for &(_, size) in wanted {
            // Each is a line about it, its bytes, and a line break.
            let start = rest.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let (bytes, after) = rest[start..].split_at_checked(size + 1).ok_or("git stopped")?;
            blobs.push(bytes[..size].to_vec());
            rest = after;
        }
        Ok(blobs)
    }

    fn line(&self, args: &[&str]) -> Option<String> {
        Some(String::from_utf8(self.run(args, "").ok()?).ok()?.trim().to_owned())
    }

    pub fn run(&self, args: &[&str], input: &str) -> Result<Vec<u8>, String> {
        let cannot_run = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => "git is not installed, or is not on the PATH".to_owned(),
            _ => format!("cannot run git: {}", files::reason(&error)),
        };
        let mut command = Command::new("git");
        for name in HOOK_VARIABLES.into_iter().filter(|_| !self.inherits) {
            command.env_remove(name);
        }
        // A stranger's repository must not make git fetch anything, or run a program. Older
        // versions know only the second variable.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none");
        command.args(["-c", "core.fsmonitor=", "-C"]).arg(&self.folder).args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot_run)?;
        let stdin = child.stdin.take();
        // Written while the answer is read, or both pipes would fill. Git reports an early end.
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
            child.wait_with_output()
        });
        let output = output.map_err(cannot_run)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let first = complaint.lines().next().unwrap_or_default();
        Err(format!("git says: {}", first.trim_start_matches("fatal: ")))
    }
}
