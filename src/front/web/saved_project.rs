//! A project as it was last saved, with each language that a page can be read in.

use std::sync::Arc;

use crate::base::Diagnostics;
use crate::language::{Code, Files, Language};
use crate::project::Project;

pub(super) struct SavedProject {
    pub project: Project,
    /// English is first.
    pub languages: Vec<Arc<Language>>,
    /// The one that `--lang` or the project asks for.
    usual: Option<Code>,
    /// Of the languages whose files cannot be read. Those have only their built-in words.
    pub faults: Diagnostics,
}

impl SavedProject {
    pub fn new(project: Project, overrides: &[String], asked: Option<&str>) -> SavedProject {
        let (library, _) = project.loaded(overrides);
        let usual = asked.or(library.look.language.as_ref().map(|(code, _)| &**code));
        let usual = usual.and_then(|code| Code::parse(code).ok());
        let built_in = Language::built_in().filter_map(|code| Code::parse(code).ok());
        let own = project.languages().into_iter().flatten();
        let (mut languages, mut faults) = (Vec::<Arc<Language>>::new(), Vec::new());
        for code in built_in.chain(own).chain(usual.clone()) {
            if languages.iter().all(|known| *known.code() != code) {
                let files = project.language_files(&code, true).unwrap_or_else(|found| {
                    faults.extend(found.0);
                    Files::default()
                });
                languages.push(Arc::new(Language::new(code, files)));
            }
        }
        SavedProject { project, languages, usual, faults: Diagnostics(faults) }
    }

    /// The one that a reader has `chosen`, or else the usual one, or else their browser's.
    pub fn language(&self, chosen: &str, of_browser: &str) -> &Arc<Language> {
        let [chosen, of_browser] = [chosen, of_browser].map(|code| Code::parse(code).ok());
        let wanted = [chosen, self.usual.clone(), of_browser].into_iter().flatten();
        let find = |code: Code| self.languages.iter().find(|each| *each.code() == code);
        wanted.flat_map(|code| code.with_base()).find_map(find).unwrap_or(&self.languages[0])
    }
}
