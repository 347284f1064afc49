//! A `respond` that waits for a name which no script announces.

use std::collections::BTreeSet;

use super::scenarios::Scenarios;
use super::subject::Subject;
use crate::base::Diagnostic;
use crate::base::text::{fold, nearest};
use crate::script::{Inspection, Word};

pub(super) fn check(
    subject: &Subject,
    inspection: &Inspection,
    scenarios: &Scenarios,
) -> Vec<Diagnostic> {
    let (mut announced, mut awaited, mut announces_any) = (BTreeSet::new(), Vec::new(), false);
    for (script, mention) in &inspection.mentions {
        if mention.words[0] == Word::Announcement {
            let (names, is_whole) = subject.strings(*script, &mention.said, &mention.place);
            if mention.members.is_empty() {
                awaited.extend(names);
            } else {
                announces_any |= !is_whole;
                announced.extend(names.into_iter().map(|(name, _)| name));
            }
        }
    }
    let warn = |(name, place): (&str, _)| {
        let near = nearest(name, &announced);
        let is_possible = name.is_empty()
            || announced.contains(name)
            || scenarios.named.contains(&fold(name))
            // A name that a script builds could be this one, so only a near miss is suspect.
            || announces_any && near.as_ref().is_none_or(|near| name.starts_with(near));
        let hint = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("`respond` hears it only from a script's `announce({name:?}, …)`"),
        };
        let warning = Diagnostic::warning(format!("no script announces `{name}`"));
        (!is_possible).then(|| warning.at(place).hint(hint))
    };
    awaited.into_iter().filter_map(warn).collect()
}
