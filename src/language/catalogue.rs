//! The program's own messages, in Fluent: those that are built in, and a project's over them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

pub(crate) use fluent_bundle::FluentValue as Value;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::code::Code;
use super::typography;
use crate::base::{Diagnostic, Place, Source, text};

macro_rules! built_in {
    ($code:literal) => {
        concat!(
            include_str!(concat!("../../assets/languages/", $code, "/cards.ftl")),
            "\n",
            include_str!(concat!("../../assets/languages/", $code, "/play.ftl")),
            "\n",
            include_str!(concat!("../../assets/languages/", $code, "/lab.ftl")),
            "\n",
            include_str!(concat!("../../assets/languages/", $code, "/page.ftl")),
        )
    };
}

pub(super) const ENGLISH: &str = built_in!("en");
pub(super) const BUILT_IN: [(&str, &str); 2] = [("en", ENGLISH), ("fr", built_in!("fr"))];

pub(super) fn built_in(code: &Code) -> Option<&'static str> {
    BUILT_IN.iter().find(|(each, _)| *each == code.base()).map(|(_, messages)| *messages)
}

/// The best wording first. The last is the built-in English, which has every message.
pub(super) struct Catalogue(Vec<FluentBundle<FluentResource>>);

impl Catalogue {
    /// The first of `own` wins.
    pub fn new(code: &Code, own: &[Messages]) -> Catalogue {
        let own = own.iter().rev().map(|messages| &*messages.source.text);
        let own: Vec<&str> = built_in(code).into_iter().chain(own).collect();
        let mut bundles = vec![bundle(code, &own)];
        if own != [ENGLISH] {
            bundles.push(bundle(&Code::english(), &[ENGLISH]));
        }
        Catalogue(bundles)
    }

    pub fn say(&self, id: &str, args: &[(&'static str, Value<'_>)]) -> Option<String> {
        let args: FluentArgs = args.iter().cloned().collect();
        self.0.iter().find_map(|bundle| {
            let (pattern, mut faults) = (bundle.get_message(id)?.value()?, Vec::new());
            let said = bundle.format_pattern(pattern, Some(&args), &mut faults);
            faults.is_empty().then(|| text::printable(&said).into_owned())
        })
    }
}

fn bundle(code: &Code, texts: &[&str]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![code.0.clone()]);
    // Terminals and fonts would show the marks that it puts around a value.
    bundle.set_use_isolating(false);
    bundle.set_transform(typography::of(code));
    for text in texts {
        let parsed = FluentResource::try_new((*text).to_owned());
        bundle.add_resource_overriding(parsed.unwrap_or_else(|(sound_part, _)| sound_part));
    }
    bundle
}

/// The id of each message of a file, with its lines. A line `#id = …` counts if `with_hidden`.
pub(super) fn entries(file: &str, with_hidden: bool) -> Vec<(&str, Range<usize>)> {
    let (mut found, mut at, mut is_open) = (Vec::<(&str, Range<usize>)>::new(), 0, false);
    for line in file.split_inclusive('\n') {
        let shown = line.strip_prefix("# ").filter(|_| with_hidden).unwrap_or(line);
        let id = shown.split_once('=').map(|(id, _)| id.trim_end());
        match id.filter(|id| text::is_id(id)) {
            Some(id) => {
                found.push((id, at..at + line.len()));
                is_open = true;
            }
            None if line.starts_with('#') => is_open = false,
            None => {
                if let Some((_, span)) = found.last_mut().filter(|_| is_open && line != "\n") {
                    span.end = at + line.len();
                }
            }
        }
        at += line.len();
    }
    found
}

/// Each `$variable` of a message, and where its `$` is.
pub(super) fn variables(message: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_in_braces =
        |at: &usize| message[..*at].matches('{').count() > message[..*at].matches('}').count();
    message.match_indices('$').map(|(at, _)| at).filter(is_in_braces).filter_map(|at| {
        let name = message[at + 1..].split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        name.starts_with(char::is_alphabetic).then_some((at, name))
    })
}

/// The variables that each message is given.
pub(super) fn offered() -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut all = BTreeMap::<_, BTreeSet<_>>::new();
    for (_, file) in BUILT_IN {
        for (id, span) in entries(file, false) {
            let names = all.entry(id).or_default();
            names.extend(variables(&file[span]).map(|(_, name)| name));
            // A message that names a Unit is always told its gender.
            names.extend(names.contains("unit").then_some("gender"));
        }
    }
    all
}

/// A project's `.ftl` file.
pub(crate) struct Messages {
    source: Arc<Source>,
}

impl Messages {
    /// How deep `{` may nest. Fluent's parser recurses.
    const MAX_DEPTH: usize = 50;

    pub fn parse(source: Arc<Source>) -> Result<Messages, Vec<Diagnostic>> {
        let fault =
            |span, message: String| Diagnostic::error(message).at(Place::new(&source, span));
        let mut depth = 0_usize;
        for (at, mark) in source.text.match_indices(['{', '}', '(', ')']) {
            depth = if matches!(mark, "{" | "(") { depth + 1 } else { depth.saturating_sub(1) };
            if depth > Self::MAX_DEPTH {
                return Err(vec![fault(at..at + 1, "too many brackets are open here".to_owned())]);
            }
        }
        let mut faults = Vec::new();
        if let Err((_, errors)) = FluentResource::try_new(source.text.clone()) {
            faults.extend(errors.into_iter().map(|error| {
                let start = error.slice.as_ref().map_or(error.pos.start, |entry| entry.start);
                let line = source.text.get(start..).and_then(|rest| rest.lines().next());
                let end = start + line.map_or(0, str::len);
                fault(start..end, "this message cannot be read".to_owned()).hint(error.to_string())
            }));
        }
        let offered = offered();
        for (id, span) in entries(&source.text, false) {
            let Some(known) = offered.get(id) else { continue };
            for (at, name) in variables(&source.text[span.clone()]) {
                if !known.contains(name) {
                    let at = span.start + at;
                    let unknown =
                        fault(at..at + 1 + name.len(), format!("`{id}` has no `${name}`"));
                    faults.push(unknown.hint(text::suggestion(name, known)));
                }
            }
        }
        if faults.is_empty() { Ok(Messages { source }) } else { Err(faults) }
    }

    /// For each message that the program never says, and for those that `code` still lacks.
    pub fn warnings(&self, code: &Code) -> Vec<Diagnostic> {
        let (offered, file) = (offered(), &self.source.text);
        let own = entries(file, false);
        let is_used = |id: &str| offered.contains_key(id) || file.matches(id).nth(1).is_some();
        let mut found: Vec<_> = (own.iter().filter(|(id, _)| !is_used(id)))
            .map(|(id, span)| {
                Diagnostic::warning(format!("unknown message `{id}`"))
                    .at(Place::new(&self.source, span.start..span.start + id.len()))
                    .hint(
                        text::nearest(id, offered.keys()).map(|it| format!("did you mean `{it}`?")),
                    )
            })
            .collect();
        let lacking = offered.keys().filter(|id| own.iter().all(|(each, _)| each != *id));
        let lacking: Vec<_> = lacking.collect();
        if built_in(code).is_none() && code.with_base().len() == 1 && !lacking.is_empty() {
            let (path, count) = (&self.source.path, text::count(lacking.len(), "message"));
            let hint = format!("such as `{}`; players read those in English", lacking[0]);
            let warning = Diagnostic::warning(format!("{path} lacks {count}")).hint(hint);
            found.push(warning.at(Place::new(&self.source, 0..0)));
        }
        found
    }

    pub fn is_built_in(code: &Code) -> bool {
        built_in(code).is_some()
    }

    /// `old`, and then as a comment each message that it does not have yet. Also how many those are.
    pub fn refreshed(old: Option<&str>, code: &Code) -> (String, usize) {
        const HEAD: &str = "\
            ### The program's own words, in Fluent (https://projectfluent.org).\n\
            ### To use your own wording of a message, remove the `# ` from each of its lines.\n";
        let mut file = old.unwrap_or(HEAD).trim_end().to_owned() + "\n";
        let had: BTreeSet<&str> =
            entries(old.unwrap_or_default(), true).into_iter().map(|(id, _)| id).collect();
        let model = built_in(code).unwrap_or(ENGLISH);
        let mut new = entries(model, false);
        new.retain(|(id, _)| !had.contains(id));
        for (_, span) in &new {
            file.push('\n');
            file.extend(model[span.clone()].lines().map(|line| format!("# {line}\n")));
        }
        (file, new.len())
    }
}
