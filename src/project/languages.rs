//! A project's `languages/` folder, and those of its packs.

use super::Project;
use super::layout::{FileKind, MESSAGES, TRANSLATIONS};
use crate::base::{Diagnostic, Diagnostics, Source, text};
use crate::content::Library;
use crate::language::{Code, Files, Language, Messages, Translation};

impl Project {
    /// The language that is asked for, or else the project's, or else English.
    pub fn language(
        &self,
        library: &Library,
        asked: Option<&str>,
    ) -> Result<Language, Diagnostics> {
        let set = library.look.language.as_ref().filter(|_| asked.is_none());
        let placed = |fault| Diagnostic { place: set.map(|(_, place)| place.clone()), ..fault };
        let code = match asked.or(set.map(|(code, _)| &**code)) {
            Some(code) => Code::parse(code).map_err(placed)?,
            None => Code::english(),
        };
        let files = self.language_files(&code, true)?;
        if !Messages::is_built_in(&code) && files.messages.is_empty() && files.content.is_empty() {
            let built_in = text::and_list(Language::built_in().map(|code| format!("`{code}`")));
            let hint =
                format!("{built_in} are built in; `kharnage translate {code}` starts another");
            return Err(
                placed(Diagnostic::error(format!("unknown language `{code}`")).hint(hint)).into()
            );
        }
        Ok(Language::new(code, files))
    }

    /// All that serves `code`. Unless `with_own`, the project's file of content for that very code
    /// is left out.
    pub fn language_files(&self, code: &Code, with_own: bool) -> Result<Files, Diagnostics> {
        let mut files = Files::default();
        for pack in [String::new()].into_iter().chain(self.store.packs()) {
            for each in code.with_base() {
                if pack.is_empty() {
                    files.messages.extend(self.messages(&each)?);
                }
                if with_own || !pack.is_empty() || each != *code {
                    let source = self.language_file(&pack, TRANSLATIONS, &each)?;
                    let parsed =
                        source.map(|(path, text)| Translation::parse(Source::new(path, text)));
                    files.content.extend(parsed.transpose().map_err(tidy)?);
                }
            }
        }
        Ok(files.with_starter(code))
    }

    pub fn messages(&self, code: &Code) -> Result<Option<Messages>, Diagnostics> {
        let file = self.messages_file(code)?;
        file.map(|(path, text)| Messages::parse(Source::new(path, text)).map_err(tidy)).transpose()
    }

    /// The path and the text of the project's own file of messages, if it has one.
    pub fn messages_file(&self, code: &Code) -> Result<Option<(String, String)>, Diagnostic> {
        self.language_file("", MESSAGES, code)
    }

    /// The path and the text of the project's own file of translated content, if it has one.
    pub fn translation_file(&self, code: &Code) -> Result<Option<(String, String)>, Diagnostic> {
        self.language_file("", TRANSLATIONS, code)
    }

    /// What is missing or out of date in the project's own file of translated content.
    pub fn untranslated(
        &self,
        library: &Library,
        code: &Code,
    ) -> Result<Vec<Diagnostic>, Diagnostics> {
        let Some((path, text)) = self.translation_file(code)? else { return Ok(Vec::new()) };
        let own = Translation::parse(Source::new(path, text)).map_err(tidy)?;
        Ok(own.warnings(library, code, &self.language_files(code, false)?.content))
    }

    fn language_file(
        &self,
        pack: &str,
        kind: FileKind,
        code: &Code,
    ) -> Result<Option<(String, String)>, Diagnostic> {
        let mut paths = self.store.list_in(pack, kind).paths.into_iter();
        let path = paths.find(|path| Code::parse(&text::file_id(path)).as_ref() == Ok(code));
        let read = |path: String| self.read_text(&path).map(|text| (path, text));
        path.map(read).transpose().map_err(Diagnostic::error)
    }

    /// The language of each of the project's own files, or why its name is none.
    pub fn languages(&self) -> Vec<Result<Code, Diagnostic>> {
        let paths = [MESSAGES, TRANSLATIONS].into_iter().flat_map(|it| self.store.list(it).paths);
        let mut paths: Vec<String> = paths.collect();
        paths.sort_by_key(|path| text::file_id(path));
        paths.dedup_by_key(|path| text::file_id(path));
        let code = |path: &String| {
            Code::parse(&text::file_id(path)).map_err(|fault| {
                Diagnostic::warning(format!("{path} is ignored, as {}", fault.message))
                    .hint(fault.hint)
            })
        };
        paths.iter().map(code).collect()
    }
}

fn tidy(faults: Vec<Diagnostic>) -> Diagnostics {
    Diagnostics(faults).tidy()
}
