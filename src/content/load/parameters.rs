//! One value inside a phrase, as `--set dwarves.ironbreaker.shield.amount=2` names it, and a
//! script's default, as `--set scripts.shield.amount=2` does.

use std::sync::Arc;

use super::node::{Entry, Node, Table, Value};
use super::phrase::{Phrase, Word, is_bare, takes};
use crate::base::{Diagnostic, quotes, text};
use crate::content::model::{Arg, Param, Script, Scripts, packs};

/// A new value for the phrases that begin with one word.
#[derive(Clone, Copy)]
pub(crate) struct Rewording<'a> {
    /// A script's id or key, `reinforce`, or an attack kind. It is folded.
    pub subject: &'a str,
    /// `None` is the first.
    pub param: Option<&'a str>,
    /// As a phrase would write it.
    pub value: &'a str,
}

fn place_of<'a>(script: &'a Script, name: &str) -> Result<(usize, &'a Param), Diagnostic> {
    let found =
        script.params.iter().enumerate().find(|(_, it)| text::fold(&it.name) == text::fold(name));
    found.ok_or_else(|| {
        let hint = text::suggestion(name, script.params.iter().map(|it| &it.name));
        let fault = Diagnostic::error(format!("unknown parameter `{name}` of `{}`", script.id));
        fault.hint(hint.unwrap_or_else(|| takes(script)))
    })
}

/// `value` as a phrase of one word, and that word.
fn alone(value: &str) -> Result<(Phrase<'_>, Word), Diagnostic> {
    let phrase = Phrase { text: value, place: None, scope: None };
    Ok((phrase, phrase.split()?.0))
}

impl Rewording<'_> {
    /// `written` with the value in each alternative that is about the subject, or `None` if none
    /// is. `scope` is that of the file which has it.
    pub fn apply(
        self,
        written: &str,
        scope: &str,
        scripts: &Scripts,
    ) -> Result<Option<String>, Diagnostic> {
        let whole = Phrase { text: written, place: None, scope: Some(scope) };
        let mut new = None;
        for part in whole.alternatives().into_iter().rev() {
            let phrase = Phrase { text: written[part.clone()].trim_end(), ..whole };
            if let Some(text) = self.in_one(phrase, scripts)? {
                let span = part.start..part.start + phrase.text.len();
                new.get_or_insert_with(|| written.to_owned()).replace_range(span, &text);
            }
        }
        Ok(new)
    }

    fn in_one(self, phrase: Phrase, scripts: &Scripts) -> Result<Option<String>, Diagnostic> {
        let Ok((head, given)) = phrase.split() else { return Ok(None) };
        let (id, mut new) = (text::fold(&head.text), phrase.text.to_owned());
        let script = scripts.find_in(phrase.scope.unwrap_or_default(), &id).map(|it| &scripts[it]);
        if id != self.subject
            && script.is_none_or(|it| it.id != self.subject && it.key != self.subject)
        {
            return Ok(None);
        }
        let (reader, word) = alone(self.value)?;
        let Some(script) = script.filter(|it| self.param.is_some() || !it.params.is_empty()) else {
            if self.param.is_some() || id == "black_flag" {
                return Err(Diagnostic::error(format!("`{id}` has no such parameter")));
            }
            let least = (id == "reinforce").then_some(0);
            let number = reader.number(&format!("the number after `{id}`"), &word, least)?;
            new.truncate(head.span.end);
            return Ok(Some(if number == 0 && least.is_none() {
                new
            } else {
                format!("{new} {number}")
            }));
        };
        let (at, param) = place_of(script, self.param.unwrap_or_else(|| &script.params[0].name))?;
        reader.arg(script, param, &word)?;
        let in_order = || given.iter().filter(|it| it.name.is_none());
        let is_named = |name: &Word| text::fold(&name.text) == text::fold(&param.name);
        let named = given.iter().find(|it| it.name.as_ref().is_some_and(is_named));
        match named.or_else(|| in_order().nth(at)) {
            Some(old) => new.replace_range(old.value.span.clone(), self.value),
            None if given.len() == at && in_order().count() == at => {
                new += &format!(" {}", self.value)
            }
            None => new += &format!(" {}={}", param.name, self.value),
        }
        Ok(Some(new))
    }
}

fn spelt(node: &Node) -> Result<String, Diagnostic> {
    match &node.value {
        Value::Number(number) => Ok(number.to_string()),
        Value::Bool(truth) => Ok(truth.to_string()),
        Value::Text(text) if is_bare(text) => Ok(text.clone()),
        Value::Text(text) => Ok(quotes::enclose(text)),
        other => Err(Diagnostic::error(format!("a parameter cannot be {}", other.describe()))
            .at(node.place.clone())),
    }
}

/// Gives `entry` to the abilities and actions of `holder` that `subject` names. Returns whether it
/// has any.
pub(super) fn set_in(
    holder: &mut Table,
    subject: &str,
    entry: &Entry,
    scripts: &Scripts,
) -> Result<bool, Diagnostic> {
    let values: Vec<(Option<&str>, &Entry)> = match &entry.node.value {
        Value::Table(params) => params.iter().map(|(name, it)| (Some(&**name), it)).collect(),
        _ => vec![(None, entry)],
    };
    let mut has_any = false;
    for (_, list) in
        holder.iter_mut().filter(|(key, _)| ["abilities", "actions"].contains(&&***key))
    {
        let Value::List(items) = &mut list.node.value else { continue };
        for Node { value, place } in items {
            let Value::Text(written) = value else { continue };
            let scope = packs::scope_of(&place.source.path);
            for &(param, entry) in &values {
                // What is no parameter's value may be meant for a key, which has its own faults.
                let Ok(value) = spelt(&entry.node) else { return Ok(false) };
                let new =
                    Rewording { subject, param, value: &value }.apply(written, &scope, scripts);
                if let Some(new) = new.map_err(|fault| fault.at(entry.key.clone()))? {
                    (*written, has_any) = (new, true);
                }
            }
        }
    }
    Ok(has_any)
}

/// Changes defaults by `entry`, which is all that lies under `scripts`.
pub(super) fn set_defaults(scripts: &mut Arc<Scripts>, entry: &Entry) -> Result<(), Diagnostic> {
    fn under(entry: &Entry) -> Result<&Table, Diagnostic> {
        let Value::Table(table) = &entry.node.value else {
            let fault = Diagnostic::error("name a script and one of its parameters");
            return Err(fault
                .at(entry.key.clone())
                .hint("as in `scripts.shield.amount=2`".to_owned()));
        };
        Ok(table)
    }
    for (name, entry) in under(entry)? {
        let keys = scripts.list.iter().map(|script| script.key.as_str());
        let unknown = || {
            Diagnostic::error(format!("unknown script `{name}`"))
                .hint(packs::suggestion("", name, keys))
        };
        let id = scripts.named(name).and_then(|found| found.ok_or_else(unknown));
        let id = id.map_err(|fault| fault.at(entry.key.clone()))?;
        for (name, Entry { key, node }) in under(entry)? {
            let (at, param) = place_of(&scripts[id], name).map_err(|it| it.at(key.clone()))?;
            let value = spelt(node)?;
            let read =
                alone(&value).and_then(|(reader, word)| reader.arg(&scripts[id], param, &word));
            let default: Arg = read.map_err(|fault| fault.at(node.place.clone()))?;
            let script = &mut Arc::make_mut(scripts).list[id.0 as usize];
            Arc::make_mut(script).params[at].default = default;
        }
    }
    Ok(())
}
