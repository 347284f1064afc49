//! `--set PATH=VALUE`, as a small table to merge over a file's.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeValue;

use super::keys::{self, Key, Kind};
use super::node::{self, Builder, Entry, Node, Table, Value};
use super::{parameters, syntax};
use crate::base::{Diagnostic, Place, Source, text};
use crate::content::model::Scripts;

/// The name of the file that an override's faults point to.
const ORIGIN: &str = "--set";

pub(super) fn caused(fault: &Diagnostic) -> bool {
    fault.place.as_ref().is_some_and(|place| place.source.path == ORIGIN)
}

/// The first word of the path, folded, and all that lies under it.
pub(super) fn parse(written: &str) -> Result<(String, Entry), Diagnostic> {
    let source = Source::new(ORIGIN, text::composed(written.trim()));
    let malformed = |span| {
        Diagnostic::error("an override is written PATH=VALUE")
            .at(Place::new(&source, span))
            .hint("as in `rules.shout=true` or `dwarves.thane.defence=4`".to_owned())
    };
    let (path, _) = source.text.split_once('=').ok_or_else(|| malformed(0..source.text.len()))?;
    let steps: Vec<Place> = split(&source, 0..path.len(), '.').collect();
    let name = |step: &Place| text::fold(source.text[step.span.clone()].trim_matches(['"', '\'']));
    let Some((last, outer)) = steps.split_last() else { return Err(malformed(0..path.len())) };
    if steps.len() > 8 || steps.iter().any(|step| step.span.is_empty()) {
        return Err(malformed(0..path.len()));
    }
    let in_rules = name(&steps[0]) == "rules";
    let tables = if in_rules { [keys::RULES, keys::ATTACK] } else { [keys::UNIT, keys::CARD] };
    let key = match outer.last().map(name).as_deref() {
        None => Key::find(keys::PROJECT, &name(last)),
        // An icon kind or a counter may be called as a key is.
        Some("icons" | "counters") if outer.len() > 2 => None,
        Some(_) => tables.into_iter().find_map(|keys| Key::find(keys, &name(last))),
    };
    let node = value(trimmed(&source, path.len() + 1..source.text.len()), key.map(|k| k.kind))?;
    let mut inner = (name(last), Entry { key: last.clone(), node });
    for step in outer.iter().rev() {
        inner = (name(step), wrap(step, inner));
    }
    Ok(inner)
}

fn wrap(key: &Place, inner: (String, Entry)) -> Entry {
    let place = inner.1.key.clone();
    Entry { key: key.clone(), node: Node { value: Value::Table([inner].into()), place } }
}

fn trimmed(source: &Arc<Source>, span: Range<usize>) -> Place {
    let part = &source.text[span.clone()];
    let start = span.end - part.trim_start().len();
    Place::new(source, start..start + part.trim().len())
}

fn split(source: &Arc<Source>, span: Range<usize>, at: char) -> impl Iterator<Item = Place> {
    let mut start = span.start;
    source.text[span].split(at).map(move |part| {
        let place = trimmed(source, start..start + part.len());
        start += part.len() + 1;
        place
    })
}

/// TOML, or else a bare string. A shell eats the quotes of `["a","b"]`, so a list needs none.
fn value(place: Place, kind: Option<Kind>) -> Result<Node, Diagnostic> {
    let Place { source, span } = &place;
    let written = &source.text[span.clone()];
    let is_list = matches!(kind, Some(Kind::Texts | Kind::Numbers(..)));
    match DeValue::parse(written) {
        Ok(parsed) if matches!(kind, Some(Kind::Text)) && !parsed.get_ref().is_str() => {}
        Ok(parsed) => {
            let mut faults = Vec::new();
            let node = Builder { source, offset: span.start, faults: &mut faults }.node(&parsed);
            return faults.pop().map_or(Ok(node), Err);
        }
        Err(error) if written.starts_with(text::is_curly_quote) => {
            return Err(syntax::explain(source, &error));
        }
        Err(_) => {}
    }
    if !is_list {
        return Ok(Node { value: Value::Text(written.to_owned()), place });
    }
    let brackets = usize::from(written.starts_with('[') && written.ends_with(']'));
    let items = split(source, span.start + brackets..span.end - brackets, ',');
    let items = items.filter(|item| !item.span.is_empty()).map(|item| value(item, None));
    Ok(Node { value: Value::List(items.collect::<Result<_, _>>()?), place: place.clone() })
}

/// Merges `over` into a faction, where `ID.key` is short for `units.ID.key` and its like.
pub(super) fn apply(
    faction: &mut Table,
    id: &str,
    over: &Table,
    scripts: &Scripts,
) -> Result<(), Diagnostic> {
    for (name, entry) in over {
        let section = section(faction, id, name, entry);
        let is_free = !matches!(section, Ok(Some(_))) && Key::find(keys::FACTION, name).is_none();
        if is_free && parameters::set_in(faction, name, entry, scripts)? {
            continue;
        }
        let mut full = match section? {
            Some(section) => {
                Table::from([(section.to_owned(), wrap(&entry.key, (name.clone(), entry.clone())))])
            }
            None => Table::from([(name.clone(), entry.clone())]),
        };
        let mut faults = Vec::new();
        node::normalise_keys(&mut full, keys::FACTION, &mut faults);
        faults.pop().map_or(Ok(()), Err)?;
        take_parameters(faction, &mut full, scripts)?;
        node::merge(faction, full);
    }
    Ok(())
}

fn table_at<'t>(table: &'t mut Table, name: &str) -> Option<&'t mut Table> {
    if let Value::Table(inner) = &mut table.get_mut(name)?.node.value { Some(inner) } else { None }
}

/// Applies, and takes out of `over`, what it says of the abilities and actions of Units and cards.
fn take_parameters(
    faction: &mut Table,
    over: &mut Table,
    scripts: &Scripts,
) -> Result<(), Diagnostic> {
    for (section, keys) in [("units", keys::UNIT), ("generals", keys::UNIT), ("cards", keys::CARD)]
    {
        for (id, piece) in table_at(over, section).into_iter().flatten() {
            let holder = table_at(faction, section).and_then(|all| table_at(all, id));
            let (Some(holder), Value::Table(said)) = (holder, &mut piece.node.value) else {
                continue;
            };
            for (name, entry) in
                said.clone().into_iter().filter(|it| Key::find(keys, &it.0).is_none())
            {
                if parameters::set_in(holder, &name, &entry, scripts)? {
                    said.remove(&name);
                } else if scripts.named(&name).is_ok_and(|script| script.is_some()) {
                    let fault = Diagnostic::error(format!("`{id}` does not have `{name}`"));
                    return Err(fault
                        .at(entry.key)
                        .hint("set its `abilities` or `actions`".to_owned()));
                }
            }
        }
    }
    Ok(())
}

/// The section that holds `name`, or `None` if it is a key of the faction itself.
fn section(
    faction: &Table,
    id: &str,
    name: &str,
    entry: &Entry,
) -> Result<Option<&'static str>, Diagnostic> {
    let sections =
        ["units", "generals", "cards"].into_iter().filter_map(|section| {
            match &faction.get(section)?.node.value {
                Value::Table(table) => Some((section, table)),
                _ => None,
            }
        });
    let holders: Vec<_> = sections.clone().filter(|(_, table)| table.contains_key(name)).collect();
    let key = Key::find(keys::FACTION, name);
    let fault = |message| Diagnostic::error(message).at(entry.key.clone());
    match holders[..] {
        _ if !matches!(entry.node.value, Value::Table(_))
            && (key.is_some() || holders.is_empty()) =>
        {
            Ok(None)
        }
        _ if key.is_some_and(|key| matches!(key.kind, Kind::Tables(_))) => Ok(None),
        [(section, _)] => Ok(Some(section)),
        [] => {
            let ids = sections.flat_map(|(_, table)| table.keys());
            Err(fault(format!("`{id}` has no Unit or card `{name}`"))
                .hint(text::suggestion(name, ids)))
        }
        [(first, _), (second, _), ..] => {
            Err(fault(format!("`{id}` has two things called `{name}`"))
                .hint(format!("write `{id}.{first}.{name}` or `{id}.{second}.{name}`")))
        }
    }
}
