//! The changes that would mend a finding of `check`. They follow its own words, so the two agree.

use std::fmt::Write;
use std::ops::Range;

use super::catalogue::{Assistant, Slot};
use super::change::Change;
use super::passage::{assignment, signature};
use crate::base::{Diagnostic, Place, text};
use crate::content::{Arg, Form, HolderKind, Hook, outline, packs};
use crate::project::{Project, portable};

/// Each with its title. The likeliest is first.
pub(crate) fn fixes(project: &Project, finding: &Diagnostic) -> Vec<(String, Change)> {
    let Some(place) = finding.place.as_ref().map(Place::as_written) else { return Vec::new() };
    let said = format!("{}; {}", finding.message, finding.hint.as_deref().unwrap_or_default());
    let (complaint, advice) = said.split_once("did you mean ").unwrap_or((&said, ""));
    let replace = |meant: &str| {
        let wrong = misspelt(&place, quoted(complaint), meant)?;
        let change = Change { edits: vec![(wrong, meant.to_owned())], ..Change::default() };
        Some((format!("Change to `{meant}`"), change))
    };
    let nearest = quoted(advice.split('?').next().unwrap_or_default()).filter_map(replace);
    nearest.chain(new_script(project, &place, &finding.message)).collect()
}

/// What a message has between backticks.
fn quoted(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

/// Where the one of `words` that is most like `meant` is written: at `place`, or else on its line.
fn misspelt<'a>(place: &Place, words: impl Iterator<Item = &'a str>, meant: &str) -> Option<Place> {
    let text = &place.source.text;
    let start = text[..place.span.start].rfind('\n').map_or(0, |end| end + 1);
    let end =
        text[place.span.end..].find('\n').map_or(text.len(), |length| place.span.end + length);
    let words = words.map(|word| word.trim_matches(['{', '}'])).filter(|word| *word != meant);
    let mut words: Vec<_> = words.map(text::fold).collect();
    // A finding about a key may name no word, and then the key is the one.
    words.extend(words.is_empty().then(|| text::fold(text[place.span.clone()].trim_matches('"'))));
    let word = words.iter().min_by_key(|word| strsim::damerau_levenshtein(word, meant))?;
    let find = |span: Range<usize>| {
        let runs: Vec<_> = text::ids_in(&text[span.clone()]).collect();
        let parts = text::ids_in(word).count().max(1);
        let mut stretches = runs.windows(parts).map(|run| {
            span.start + run[0].0..span.start + run[parts - 1].0 + run[parts - 1].1.len()
        });
        stretches.find(|stretch| text::fold(&text[stretch.clone()]) == *word)
    };
    Some(Place::new(&place.source, find(place.span.clone()).or_else(|| find(start..end))?))
}

/// A script that does nothing yet, and that takes the parameters which are given to it here.
fn new_script(project: &Project, place: &Place, message: &str) -> Option<(String, Change)> {
    let rest =
        ["unknown ability `", "unknown action `"].iter().find_map(|it| message.strip_prefix(it))?;
    let id = text::fold(rest.split('`').next()?);
    let can_name_a_script =
        text::is_id(&id) && !id.starts_with('_') && portable::device(&id).is_none();
    if !can_name_a_script || !packs::folder_of(&place.source.path).is_empty() {
        return None;
    }
    let written = &place.source.text;
    let calls = Assistant::new(project).names_in(&place.source).calls.into_iter();
    let calls =
        calls.filter(|(span, _)| span.start <= place.span.end && place.span.start <= span.end);
    let mut calls =
        calls.filter_map(|(span, slot)| Some((outline::calls(written, span).pop()?, slot)));
    let call = calls.find(|(call, _)| text::fold(&written[call.head.clone()]) == id);

    let hook = match call.as_ref().map(|call| call.1) {
        _ if message.starts_with("unknown action") => Hook::Action,
        Some(Slot::Ability(HolderKind::Unit)) => Hook::OnDeploy,
        _ => Hook::OnRoundStart,
    };
    let mut script = "//! Write the card text here.\n".to_owned();
    for (index, (name, value)) in call.iter().flat_map(|call| &call.0.given).enumerate() {
        let value = &written[value.clone()];
        let value = (value.parse().map(Arg::Int).ok().or(value.parse().map(Arg::Bool).ok()))
            .unwrap_or_else(|| Arg::Text(value.to_owned()));
        let stem = if matches!(value, Arg::Int(_)) { "amount" } else { "what" };
        let name = match name {
            Some(name) => written[name.clone()].to_owned(),
            None if index == 0 => stem.to_owned(),
            None => format!("{stem}_{}", index + 1),
        };
        let _ = writeln!(script, "const {};", assignment(&name, &value));
    }
    let _ = write!(script, "\n// {}\nfn {} {{\n}}\n", hook.about(), signature(hook, Form::Own));
    let path = project.script_path(&id);
    Some((
        format!("Create the script {path}"),
        Change { created: Some((path, script)), ..Change::default() },
    ))
}
