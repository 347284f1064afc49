//! The project's languages: faults in their files, and what they lack.

use crate::base::{Diagnostic, Diagnostics};
use crate::content::Library;
use crate::project::Project;

pub(super) fn check(project: &Project, library: &Library) -> Vec<Diagnostic> {
    let mut found = project.language(library, None).err().unwrap_or_default().0;
    for code in project.languages() {
        let Ok(code) = code.map_err(|warning| found.push(warning)) else { continue };
        let messages = project.messages(&code);
        let of_messages = messages.map(|it| it.map(|it| it.warnings(&code)).unwrap_or_default());
        for each in [of_messages, project.untranslated(library, &code)] {
            found.extend(each.unwrap_or_else(|Diagnostics(faults)| faults));
        }
    }
    found
}
