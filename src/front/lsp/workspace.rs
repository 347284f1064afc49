//! One project, with the files of it that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gen_lsp_types::{Location, Uri};

use super::positions::{Buffer, Encoding};
use super::uri;
use crate::base::{Place, text};
use crate::project::{Project, Purpose};

pub(super) struct Document {
    pub path: String,
    pub uri: String,
    pub version: Option<i32>,
    pub buffer: Buffer,
}

pub(super) struct Workspace {
    pub root: PathBuf,
    /// That of `root`, as the editor spells it.
    uri: String,
    /// With the open files laid over it, as of the last [`Workspace::update`].
    pub project: Project,
    /// The same without them.
    pub saved: Project,
    /// By folded path.
    open: BTreeMap<String, Document>,
    /// The paths that were opened or edited since the last update, the latest last.
    edited: Vec<String>,
    must_reread: bool,
    encoding: Encoding,
}

/// The folder of the project that a URI is in, that folder's URI, and the path from there.
pub(super) fn home_of(file: &str) -> Option<(PathBuf, &str, String)> {
    let path = uri::to_path(file)?;
    let root = Project::owner_of(&path)?;
    let parts: Vec<_> =
        path.strip_prefix(&root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some((root, uri::above(file, parts.len()), parts.join("/")))
}

impl Workspace {
    pub fn open(root: &Path, uri: &str, encoding: Encoding) -> Option<Workspace> {
        let saved = Project::open(Some(root), None).ok()?;
        let (root, uri, project) = (root.to_owned(), uri.to_owned(), saved.clone());
        let (open, edited, must_reread) = Default::default();
        Some(Workspace { root, uri, project, saved, open, edited, must_reread, encoding })
    }

    pub fn document(&self, path: &str) -> Option<&Document> {
        self.open.get(&text::fold(path))
    }

    pub fn open_scenarios(&self) -> impl Iterator<Item = &str> {
        let paths = self.open.values().map(|document| document.path.as_str());
        paths.filter(|path| Purpose::of(path) == Some(Purpose::Scenario))
    }

    pub fn edit(&mut self, document: Document) {
        self.edited.retain(|path| *path != document.path);
        self.edited.push(document.path.clone());
        self.open.insert(text::fold(&document.path), document);
    }

    pub fn close(&mut self, path: &str) {
        self.open.remove(&text::fold(path));
        self.reread();
    }

    /// Has the next update read the disk again.
    pub fn reread(&mut self) {
        self.must_reread = true;
    }

    /// Brings `project` up to date. If there was anything to do, returns the paths that were edited.
    pub fn update(&mut self) -> Option<Vec<String>> {
        let (edited, must_reread) =
            (std::mem::take(&mut self.edited), std::mem::take(&mut self.must_reread));
        // A switch of branches may take `kharnage.toml` away for a moment.
        if must_reread && let Ok(saved) = self.saved.reopen() {
            self.saved = saved;
        }
        let base = if must_reread { &self.saved } else { &self.project };
        let news = self.open.values().filter(|it| must_reread || edited.contains(&it.path));
        self.project = base.with_unsaved(news.map(|it| (&it.path, it.buffer.plain())));
        (must_reread || !edited.is_empty()).then_some(edited)
    }

    pub fn uri_of(&self, path: &str) -> Uri {
        Uri(self.document(path).map_or_else(|| uri::below(&self.uri, path), |it| it.uri.clone()))
    }

    /// The file as the editor has it, or would have it once opened.
    pub fn buffer(&self, path: &str) -> Buffer {
        if let Some(document) = self.document(path) {
            return document.buffer.clone();
        }
        let bytes = self.project.read(path).unwrap_or_default();
        let text = match str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\0') => text.trim_start_matches('\u{feff}').to_owned(),
            _ => text::decode(&bytes).unwrap_or_default(),
        };
        Buffer::new(text, self.encoding)
    }

    /// `places` are sorted by file.
    pub fn locations(&self, places: &[Place]) -> Vec<Location> {
        let files = places.chunk_by(|a, b| a.source.path == b.source.path);
        let of_file = files.flat_map(|places| {
            let path = &places[0].source.path;
            let (uri, buffer) = (self.uri_of(path), self.buffer(path));
            places
                .iter()
                .map(move |place| Location { uri: uri.clone(), range: buffer.range(place) })
        });
        of_file.collect()
    }
}
