//! The name of a language, and of its files.

use std::fmt;

use unic_langid::LanguageIdentifier;

use crate::base::Diagnostic;

/// The folder of a project that holds its languages.
pub(crate) const FOLDER: &str = "languages";

/// Such as `fr` or `pt-br`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code(pub(super) LanguageIdentifier);

impl Code {
    /// In any letter case, and as a system spells it: `fr_FR.UTF-8`.
    pub fn parse(written: &str) -> Result<Code, Diagnostic> {
        let tag = written.trim().split('.').next().unwrap_or_default();
        let parsed = tag.parse::<LanguageIdentifier>().ok();
        let is_short = |id: &LanguageIdentifier| id.language.as_str().len() <= 3;
        parsed.filter(|id| !id.language.is_empty() && is_short(id)).map(Code).ok_or_else(|| {
            Diagnostic::error(format!("`{written}` is not the code of a language"))
                .hint("write `en` for English, `fr` for French, or another such code".to_owned())
        })
    }

    pub fn english() -> Code {
        Code("en".parse().expect("it is a code"))
    }

    /// With no region: `fr` of `fr-ca`.
    pub fn base(&self) -> &str {
        self.0.language.as_str()
    }

    /// Itself, and then the language that it is a variety of.
    pub fn with_base(&self) -> Vec<Code> {
        let mut all = vec![
            self.clone(),
            Code(LanguageIdentifier::from_parts(self.0.language, None, None, &[])),
        ];
        all.dedup();
        all
    }

    /// The path of the project's file of messages.
    pub fn messages_path(&self) -> String {
        format!("{FOLDER}/{self}.ftl")
    }

    /// The path of the project's file of translated content.
    pub fn content_path(&self) -> String {
        format!("{FOLDER}/{self}.toml")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_string().to_ascii_lowercase())
    }
}
