//! One thing that could be written.

use crate::base::text;
use crate::tools::assist::passage::Passage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Hook,
    Property,
    Method,
    Variable,
    Keyword,
    Key,
    Script,
    /// A Unit, a card or a faction.
    Content,
    Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Suggestion {
    pub label: String,
    pub sort: Sort,
    /// A few words to show beside it.
    pub detail: String,
    pub about: Passage,
    /// The text to write.
    pub insert: String,
    /// The same with its gaps, as `${1:name}` and `$0`, for an editor that steps through them.
    pub snippet: Option<String>,
}

/// Where the word that is being written starts, and what could replace it.
pub(super) type Offer = (usize, Vec<Suggestion>);

impl Suggestion {
    pub(super) fn new(label: impl Into<String>, sort: Sort) -> Suggestion {
        let label = label.into();
        let (detail, about, snippet) = Default::default();
        Suggestion { insert: label.clone(), label, sort, detail, about, snippet }
    }

    pub(super) fn each<S: AsRef<str>>(
        labels: impl IntoIterator<Item = S>,
        sort: Sort,
    ) -> Vec<Suggestion> {
        labels.into_iter().map(|label| Suggestion::new(label.as_ref(), sort)).collect()
    }

    pub(super) fn detail(self, detail: impl Into<String>) -> Suggestion {
        Suggestion { detail: detail.into(), ..self }
    }

    pub(super) fn about(self, about: Passage) -> Suggestion {
        Suggestion { about, ..self }
    }
}

/// Where the id that ends `before` starts. It may have any of `signs` in it.
pub(super) fn start_of_id(before: &str, signs: &[char]) -> usize {
    before
        .trim_end_matches(|c: char| {
            c != '\'' && text::is_id(c.encode_utf8(&mut [0; 4])) || signs.contains(&c)
        })
        .len()
}
