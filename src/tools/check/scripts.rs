//! Card text that names no parameter, and scripts that nothing uses.

use super::scenarios::Scenarios;
use super::subject::Subject;
use crate::base::text::{is_id, suggestion};
use crate::base::{Diagnostic, Place};
use crate::content::{Arg, Script, ScriptId};

pub(super) fn check(subject: &Subject, scenarios: &Scenarios) -> Vec<Diagnostic> {
    let scripts = &subject.library.scripts.list;
    // The parameters of a script that does not parse are not known.
    let read = scripts.iter().filter(|it| it.faults.is_empty() || !it.functions.is_empty());
    read.flat_map(|it| placeholders(it)).chain(unused(subject, scenarios)).collect()
}

fn placeholders(script: &Script) -> Vec<Diagnostic> {
    let params = || script.params.iter().map(|param| param.name.as_str());
    let names = script.text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    let fault = |name: &str| {
        let written = format!("{{{name}}}");
        let at = script.source.text.find(&written).unwrap_or(0);
        let hint = suggestion(name, params()).unwrap_or_else(|| format!("add `const {name} = 1;`"));
        Diagnostic::error(format!("the card text has `{written}`, which is no parameter"))
            .at(Place::new(&script.source, at..at + written.len()))
            .hint(hint)
    };
    let strays = names.filter(|name| is_id(name.trim()) && params().all(|param| param != *name));
    strays.take(crate::base::Diagnostics::MOST).map(fault).collect()
}

fn unused(subject: &Subject, scenarios: &Scenarios) -> Vec<Diagnostic> {
    let scripts = &subject.library.scripts;
    let args = subject.uses.iter().flat_map(|it| it.ability.args.iter());
    let args = args.filter_map(|arg| if let Arg::Text(text) = arg { Some(&**text) } else { None });
    let in_helpers = scripts.helpers.iter().flat_map(|helper| Script::strings(&helper.text));
    let named = scenarios.named.iter().chain(&subject.unread).map(String::as_str);
    let brought = |phrase| scripts.brought_by("", phrase);
    let mut waiting: Vec<ScriptId> =
        args.chain(in_helpers).chain(named).flat_map(brought).collect();
    waiting.extend(subject.uses.iter().map(|it| it.ability.script));
    // The loader drops a broken script from the cards that list it.
    let broken = scripts.list.iter().filter(|script| !script.faults.is_empty());
    waiting.extend(broken.filter_map(|script| scripts.find(&script.key)));
    let mut used = vec![false; scripts.list.len()];
    while let Some(id) = waiting.pop() {
        let script = &scripts[id];
        if !std::mem::replace(&mut used[id.0 as usize], true) && script.may_bring_others() {
            let strings = Script::strings(&script.source.text);
            waiting.extend(strings.flat_map(|it| scripts.brought_by(script.scope(), it)));
        }
    }
    let warn = |script: &Script| {
        let line = script.source.text.lines().next().unwrap_or_default();
        Diagnostic::warning(format!("no faction or scenario uses the script `{}`", script.id))
            .at(Place::new(&script.source, 0..line.len()))
    };
    scripts
        .list
        .iter()
        .zip(used)
        .filter(|(_, used)| !used)
        .map(|(script, _)| warn(script))
        .collect()
}
