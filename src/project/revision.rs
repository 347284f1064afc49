//! A project as it was at a git revision.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Project, files, layout};
use crate::base::{Diagnostic, Diagnostics};

/// The extensions of a project's own files. The rest of a repository may be vast.
const KEPT: [&str; 7] = ["toml", "rhai", "scenario", "png", "jpg", "jpeg", "svg"];

impl Project {
    /// This project's folder as it was committed at `revision`, held in memory with its art.
    pub fn at_revision(&self, revision: &str) -> Result<Project, Diagnostics> {
        let cannot = |why: String| {
            Diagnostic::error(format!("cannot read the project at `{revision}`")).hint(why)
        };
        let root = self.root().ok_or_else(|| {
            cannot("there is no project here, and the starter set has no history".to_owned())
        })?;
        Ok(Project::from_files(files_at(root, revision).map_err(cannot)?))
    }
}

fn files_at(root: &Path, revision: &str) -> Result<BTreeMap<String, Vec<u8>>, String> {
    git(root, &["rev-parse", "--git-dir"], "")?;
    let unknown = || "git has no such commit; try `HEAD`, a branch or a tag".to_owned();
    // Git would take it for a flag.
    if revision.starts_with('-') {
        return Err(unknown());
    }
    let commit = git(root, &["rev-parse", "--verify", &format!("{revision}^{{commit}}")], "");
    let commit = String::from_utf8(commit.map_err(|_| unknown())?).map_err(|_| unknown())?;

    // Run in a subfolder, this lists only what is in it, by paths from there.
    let listing = git(root, &["ls-tree", "-r", "-l", "-z", commit.trim()], "")?;
    let listing = String::from_utf8_lossy(&listing);
    let blobs: Vec<_> = listing.split('\0').filter_map(Blob::parse).collect();
    check_size(blobs.iter().map(|blob| blob.size))?;
    let wanted: String = blobs.iter().map(|blob| format!("{}\n", blob.id)).collect();
    let output = git(root, &["cat-file", "--batch"], &wanted)?;

    let (mut found, mut links, mut rest) = (BTreeMap::new(), Vec::new(), &output[..]);
    for blob in blobs {
        // Each is a line about it, its bytes, and a line break.
        let start = rest.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (bytes, after) = rest[start..].split_at_checked(blob.size + 1).ok_or("git stopped")?;
        let bytes = &bytes[..blob.size];
        rest = after;
        if blob.is_link {
            let target = files::beside(blob.path, &String::from_utf8_lossy(bytes));
            links.extend(target.map(|target| (blob.path, target)));
        } else {
            found.insert(blob.path.to_owned(), bytes.to_vec());
        }
    }
    let linked = links.iter().flat_map(|(link, target)| {
        found.iter().filter_map(move |(path, bytes)| {
            let below = path.strip_prefix(target).filter(|b| b.is_empty() || b.starts_with('/'))?;
            Some((format!("{link}{below}"), bytes))
        })
    });
    check_size(linked.clone().map(|(path, bytes)| path.len() + bytes.len()))?;
    let linked: Vec<_> = linked.map(|(path, bytes)| (path, bytes.clone())).collect();
    found.extend(linked);
    if !found.keys().any(|path| path.eq_ignore_ascii_case(layout::SETTINGS)) {
        return Err(format!("that commit has no {} in this folder", layout::SETTINGS));
    }
    Ok(found)
}

/// A small repository can name one large file any number of times.
fn check_size(mut sizes: impl Iterator<Item = usize>) -> Result<(), &'static str> {
    let left = sizes.try_fold(512_usize << 20, usize::checked_sub);
    left.map(drop).ok_or("its cards, scripts and art come to more than 512 MiB")
}

struct Blob<'a> {
    id: &'a str,
    size: usize,
    path: &'a str,
    is_link: bool,
}

impl Blob<'_> {
    /// An entry of `git ls-tree -l`, if it is a file that a project could use.
    fn parse(entry: &str) -> Option<Blob<'_>> {
        let (about, path) = entry.split_once('\t')?;
        let [mode, "blob", id, size] = about.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let size = size.parse().ok().filter(|&size| size as u64 <= files::MAX_FILE)?;
        let extension = path.rsplit('.').next()?.to_ascii_lowercase();
        let is_link = mode == "120000";
        (is_link || KEPT.contains(&extension.as_str())).then_some(Blob { id, size, path, is_link })
    }
}

fn git(folder: &Path, args: &[&str], input: &str) -> Result<Vec<u8>, String> {
    let cannot_run = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => "git is not installed, or is not on the PATH".to_owned(),
        _ => format!("cannot run git: {}", files::reason(&error)),
    };
    let mut command = Command::new("git");
    // A stranger's repository must not make git fetch anything, or run a program. Older versions
    // know only the second variable.
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none");
    command.args(["-c", "core.fsmonitor=", "-C"]).arg(folder).args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_run)?;
    let stdin = child.stdin.take();
    // Written while the answer is read, or both pipes would fill. Git reports an early end itself.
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
