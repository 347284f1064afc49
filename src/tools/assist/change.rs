//! Edits to a project's files, for an editor to carry out.

use std::collections::BTreeMap;

use crate::base::Place;
use crate::project::Project;

#[derive(Default)]
pub(crate) struct Change {
    /// Each stretch with its new text. They do not overlap.
    pub edits: Vec<(Place, String)>,
    /// The path and the text of a new file.
    pub created: Option<(String, String)>,
    /// The old path of a file, and its new one. It is moved after its edits.
    pub moved: Option<(String, String)>,
}

impl Change {
    /// The edits by the path of their file, each list from the top down.
    pub fn by_file(&self) -> BTreeMap<&str, Vec<&(Place, String)>> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for edit in &self.edits {
            files.entry(edit.0.source.path.as_str()).or_default().push(edit);
        }
        files.values_mut().for_each(|edits| edits.sort_by_key(|edit| edit.0.span.start));
        files
    }

    /// `project` as it would play afterwards. An empty file stands for one that has moved away.
    pub fn applied_to(&self, project: &Project) -> Project {
        let mut files: BTreeMap<String, String> = self.created.iter().cloned().collect();
        for (path, edits) in self.by_file() {
            let mut text = edits[0].0.source.text.clone();
            edits.iter().rev().for_each(|(place, new)| text.replace_range(place.span.clone(), new));
            files.insert(path.to_owned(), text);
        }
        if let Some((old, new)) = &self.moved {
            let text =
                files.insert(old.clone(), String::new()).or_else(|| project.read_text(old).ok());
            files.insert(new.clone(), text.unwrap_or_default());
        }
        project.with_unsaved(files)
    }
}
