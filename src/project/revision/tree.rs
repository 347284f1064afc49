//! What a commit has in one folder, through links and submodules. The rest of a repository may be
//! vast, so a file is read only when it is asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::OnceLock;

use super::git::Git;
use crate::base::text;
use crate::project::files;
use crate::project::layout::{self, FACTIONS, FileKind, SCRIPTS, SETTINGS};

const MAX_LINKS: usize = 40;
const MAX_NESTED_SUBMODULES: usize = 8;
/// A small repository can name one large file any number of times.
const MAX_BYTES: usize = 512 << 20;

#[derive(Debug)]
enum Node {
    File(Blob),
    Link(String),
    /// What this clone lacks, and how to get it.
    Missing {
        why: String,
        may_be_folder: bool,
    },
}

#[derive(Debug)]
struct Blob {
    /// An index of [`Tree::repositories`].
    repository: usize,
    id: String,
    size: usize,
}

#[derive(Debug, Default)]
pub(in crate::project) struct Tree {
    /// The project's own, then its submodules.
    repositories: Vec<Git>,
    /// By path from the project's folder.
    nodes: BTreeMap<String, Node>,
    /// Every file and folder as it is spelt, by its folded path.
    spellings: BTreeMap<String, String>,
    /// The first thing that was asked for and that this clone lacks.
    lacking: OnceLock<String>,
}

impl Tree {
    pub fn at(root: &Path, revision: &str) -> Result<Tree, String> {
        let git = Git::at(root)?;
        let commit = git.commit(revision)?;
        let mut tree = Tree::default();
        tree.add(git, &commit, "", 0)?;
        for path in tree.nodes.keys() {
            let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
            for path in ends.map(|end| &path[..end]) {
                tree.spellings.entry(text::fold(path)).or_insert_with(|| path.to_owned());
            }
        }
        Ok(tree)
    }

    fn add(&mut self, git: Git, commit: &str, prefix: &str, depth: usize) -> Result<(), String> {
        // Run in a subfolder, this lists only what is in it, by paths from there.
        let scope = if depth == 0 { "-r" } else { "--full-tree" };
        let listing = git.run(&["ls-tree", scope, "-r", "-l", "-z", commit], "");
        let listing = listing.map_err(|why| format!("{why}; {}", git.why_missing()))?;
        let repository = self.repositories.len();
        self.repositories.push(git.clone());
        let (listing, mut links, mut remedy) = (String::from_utf8_lossy(&listing), vec![], None);
        for (about, inner) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let [mode, kind, id, size] = about.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(format!("git lists {inner} in a form that is not known"));
            };
            let path = format!("{prefix}{inner}");
            let node = match (kind, size.parse()) {
                ("commit", _) => match self.add_submodule(&git, inner, id, &path, depth) {
                    Some(()) => continue,
                    None => Node::Missing {
                        may_be_folder: true,
                        why: format!(
                            "the submodule {path} is not here as it was then; run `git submodule \
                         update --init --recursive`, and `git fetch` in it (with `--unshallow` if \
                         it is shallow)"
                        ),
                    },
                },
                (_, Ok(size @ ..4096)) if mode == "120000" => {
                    links.push((path, (id, size)));
                    continue;
                }
                (_, Ok(size)) => Node::File(Blob { repository, id: id.to_owned(), size }),
                (_, Err(_)) => {
                    let remedy = remedy.get_or_insert_with(|| git.why_missing());
                    let why = format!("git does not have {path} as it was then; {remedy}");
                    Node::Missing { why, may_be_folder: mode == "120000" }
                }
            };
            self.nodes.insert(path, node);
        }
        let (paths, blobs): (Vec<_>, Vec<_>) = links.into_iter().unzip();
        for (path, target) in paths.into_iter().zip(git.blobs(&blobs)?) {
            self.nodes.insert(path, Node::Link(String::from_utf8_lossy(&target).into_owned()));
        }
        Ok(())
    }

    /// Reads it from where it is checked out now.
    fn add_submodule(
        &mut self,
        above: &Git,
        inner: &str,
        commit: &str,
        path: &str,
        depth: usize,
    ) -> Option<()> {
        let folder = files::confine(&above.folder, inner).ok()?;
        let is_there = depth < MAX_NESTED_SUBMODULES && folder.join(".git").exists();
        let git = is_there.then(|| Git::at(&folder))?.ok()?;
        self.add(git, commit, &format!("{path}/"), depth + 1).ok()
    }

    /// Why what has been read of the revision so far is not whole, if it is not.
    pub fn lacking(&self) -> Option<&String> {
        self.lacking.get()
    }

    fn lack(&self, why: &str) -> String {
        self.lacking.get_or_init(|| why.to_owned());
        why.to_owned()
    }

    /// `path` as the commit spells it, with no link in it. Nothing need be there.
    fn resolve(&self, path: &str) -> Result<String, String> {
        let parts = |path: &str| path.rsplit('/').map(str::to_owned).collect::<Vec<_>>();
        let outside = || format!("{path} is outside the project");
        let (mut left, mut real, mut links) = (parts(path), String::new(), 0);
        while let Some(part) = left.pop() {
            let next = match (&*part, &*real) {
                ("" | ".", _) => continue,
                ("..", "") => return Err(outside()),
                ("..", _) => real.rsplit_once('/').map_or("", |(above, _)| above).to_owned(),
                (_, "") => part,
                _ => format!("{real}/{part}"),
            };
            let is_exact = self.nodes.contains_key(&next) || self.below(&next).next().is_some();
            let spelt = self.spellings.get(&text::fold(&next)).filter(|_| !is_exact);
            let next = spelt.cloned().unwrap_or(next);
            match self.nodes.get(&next) {
                Some(Node::Missing { why, .. }) => return Err(self.lack(why)),
                Some(Node::Link(_)) if links == MAX_LINKS => {
                    return Err(format!("{path} is a link that loops"));
                }
                Some(Node::Link(target)) if target.starts_with('/') => {
                    let inside = files::confine(&self.repositories[0].folder, target).ok();
                    let root = files::confine(&self.repositories[0].folder, "")?;
                    let inside = inside.as_ref().and_then(|path| path.strip_prefix(root).ok());
                    left.extend(parts(&inside.ok_or_else(outside)?.to_string_lossy()));
                    (real, links) = (String::new(), links + 1);
                }
                Some(Node::Link(target)) => {
                    left.extend(parts(target));
                    links += 1;
                }
                _ => real = next,
            }
        }
        Ok(real)
    }

    /// What is in a real folder, at any depth, by its path from there.
    fn below(&self, folder: &str) -> impl Iterator<Item = (&str, &Node)> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let after = self.nodes.range(prefix.clone()..);
        after.map_while(move |(path, node)| Some((path.strip_prefix(&prefix)?, node)))
    }

    /// The path of every file of that kind. `pack` is a pack's folder, or empty.
    fn list(&self, pack: &str, kind: FileKind) -> Result<Vec<String>, String> {
        let mut waiting = vec![[pack, kind.folder].concat()];
        let (mut paths, mut entered) = (Vec::new(), BTreeSet::new());
        while let Some(folder) = waiting.pop() {
            let real = self.resolve(&folder)?;
            if self.below(&real).next().is_some() && !entered.insert(real.clone()) {
                return Err(format!("{folder} is read twice, because of a link"));
            }
            for (inner, node) in self.below(&real) {
                let path = format!("{folder}/{inner}");
                let may_be_folder =
                    matches!(node, Node::Link(_) | Node::Missing { may_be_folder: true, .. });
                if kind.holds(&path[pack.len()..]) {
                    paths.push(path);
                } else if may_be_folder && kind.deep && kind.covers(&path[pack.len()..]) {
                    waiting.push(path);
                }
            }
        }
        Ok(paths)
    }

    fn blob(&self, path: &str) -> Result<&Blob, String> {
        match self.nodes.get(&self.resolve(path)?) {
            Some(Node::File(blob)) if blob.size as u64 <= files::MAX_FILE => Ok(blob),
            Some(Node::File(_)) => Err(format!(
                "cannot read {path}: it is larger than the limit of {} MiB",
                files::MAX_FILE >> 20
            )),
            _ => Err(format!("cannot read {path}: there is no such file")),
        }
    }

    /// The settings, factions and scripts by path, with those of the packs: all or none.
    pub fn content(&self) -> Result<Vec<(String, Vec<u8>)>, String> {
        let settings = self.spellings.get(SETTINGS);
        let settings = settings.ok_or(format!("that commit has no {SETTINGS} in this folder"))?;
        let mut paths = vec![settings.clone()];
        let read = |pack: &str| text::decode(&self.read(&[pack, SETTINGS].concat()).ok()?).ok();
        for pack in layout::pack_folders(read).iter().map(String::as_str).chain([""]) {
            paths.extend([self.list(pack, FACTIONS)?, self.list(pack, SCRIPTS)?].concat());
        }
        let blobs = paths.iter().map(|path| self.blob(path)).collect::<Result<Vec<_>, _>>()?;
        if blobs.iter().map(|blob| blob.size).sum::<usize>() > MAX_BYTES {
            return Err(format!("its cards and scripts come to more than {} MiB", MAX_BYTES >> 20));
        }
        let mut content = Vec::new();
        for (at, git) in self.repositories.iter().enumerate() {
            let own = paths.iter().zip(&blobs).filter(|(_, blob)| blob.repository == at);
            let (paths, wanted): (Vec<_>, Vec<_>) =
                own.map(|(path, blob)| (path.clone(), (&*blob.id, blob.size))).unzip();
            content.extend(paths.into_iter().zip(git.blobs(&wanted)?));
        }
        Ok(content)
    }

    /// Any file, such as art.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let blob = self.blob(path)?;
        let read = self.repositories[blob.repository].blobs(&[(&blob.id, blob.size)]);
        Ok(read.map_err(|why| self.lack(&why))?.concat())
    }
}
