//! The names of what packs bring.
//!
//! A faction or script has a key, which is its id after the scope of its pack: `elves` for the
//! project's own, `bob:elves` in `packs/bob/`, and `bob:ann:elves` in a pack of that pack. A name
//! is looked up in the scope of the file that writes it, so it never leads out of a pack.

use crate::base::{Diagnostic, text};

/// The folder that holds a project's packs, and the key of `kharnage.toml` that lists them.
pub(crate) const FOLDER: &str = "packs";
/// The source that `kharnage add` has built in.
pub(crate) const STARTER: &str = "starter";

/// The start of `path` that is its pack's folder, such as `packs/bob/`. Empty for the project's own.
pub(crate) fn folder_of(path: &str) -> &str {
    let mut rest = path;
    while let Some((top, below)) = rest.split_once('/')
        && top.eq_ignore_ascii_case(FOLDER)
        && let Some((_name, inside)) = below.split_once('/')
    {
        rest = inside;
    }
    &path[..path.len() - rest.len()]
}

/// The scope of the file at `path`, such as `bob:`. Empty for the project's own.
pub(crate) fn scope_of(path: &str) -> String {
    folder_of(path).split('/').skip(1).step_by(2).map(|name| text::fold(name) + ":").collect()
}

/// The key of the faction or script at `path`.
pub(crate) fn key_of(path: &str) -> String {
    [scope_of(path), text::file_id(path)].concat()
}

/// The scope and the id of a key.
pub(crate) fn split(key: &str) -> (&str, &str) {
    key.split_at(key.rfind(':').map_or(0, |colon| colon + 1))
}

/// How many packs deep a scope or a key is.
pub(crate) fn depth(key: &str) -> usize {
    key.matches(':').count()
}

/// Whether a key is of the project itself.
pub(crate) fn is_own(key: &str) -> bool {
    !key.contains(':')
}

/// The keys that have the bare `id` in a pack that `scope` itself lists.
fn in_packs<'a>(
    scope: &str,
    id: &str,
    keys: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = &'a str> {
    keys.filter(move |key| {
        let name = key.strip_prefix(scope).and_then(|name| name.split_once(':'));
        is_own(id) && name.is_some_and(|(_pack, rest)| rest == id)
    })
}

/// The key that the folded `word` means in `scope`: its own, or else that of its one pack to have it.
pub(crate) fn find<'a>(
    what: &str,
    scope: &str,
    word: &str,
    keys: impl Iterator<Item = &'a str> + Clone,
) -> Result<Option<&'a str>, Diagnostic> {
    if let Some(own) = keys.clone().find(|key| key.strip_prefix(scope) == Some(word)) {
        return Ok(Some(own));
    }
    let found: Vec<&str> = in_packs(scope, word, keys).collect();
    if found.len() > 1 {
        let fault = Diagnostic::error(format!("several packs have the {what} `{word}`"));
        return Err(
            fault.hint(format!("write {}", either(found.iter().map(|key| &key[scope.len()..]))))
        );
    }
    Ok(found.first().copied())
}

/// The shortest word for which [`find`] gives `key` in the project.
pub(crate) fn shortest<'a>(key: &'a str, keys: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let id = split(key).1;
    if is_own(key) || find("", "", id, keys) != Ok(Some(key)) { key } else { id }
}

fn either<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" or ")
}

/// What `scope` may have meant by a `word` that names none of `keys`.
pub(crate) fn suggestion<'a>(
    scope: &str,
    word: &str,
    keys: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let names: Vec<&str> = keys.filter_map(|key| key.strip_prefix(scope)).collect();
    let folded = text::fold(word);
    let (pack, id) = split(&folded);
    let called = |id: &str| {
        let namesakes: Vec<&str> = names.iter().copied().filter(|it| split(it).1 == id).collect();
        let nearest = namesakes.iter().map(|name| depth(name)).min()?;
        let namesakes = namesakes.into_iter().filter(|name| depth(name) == nearest);
        Some(format!("did you mean {}?", either(namesakes)))
    };
    let is_missing = !pack.is_empty() && !names.iter().any(|name| name.starts_with(pack));
    let pack = pack.trim_end_matches(':');
    if is_missing && scope.is_empty() && pack == STARTER {
        return Some(format!("`kharnage add {STARTER}` adds that pack"));
    }
    let ids = names.iter().map(|name| split(name).1);
    called(id).or_else(|| called(&text::nearest(id, ids)?)).or_else(|| match is_missing {
        true => Some(format!("is `{pack}` among the `{FOLDER}` of kharnage.toml?")),
        false => text::suggestion(word, names.iter().filter(|name| depth(name) <= 1)),
    })
}

/// [`suggestion`] for a faction. `starter` has the ids of the starter set's.
pub(crate) fn faction_suggestion<'a>(
    scope: &str,
    word: &str,
    keys: impl Iterator<Item = &'a str>,
    starter: &[String],
) -> Option<String> {
    let id = text::fold(word);
    match scope.is_empty() && starter.contains(&id) {
        true => Some(format!("`{id}` is in the starter set, which `kharnage add {STARTER}` adds")),
        false => suggestion(scope, word, keys),
    }
}
