//! Puts edits into the factions' files.

use std::collections::BTreeSet;

use toml_edit::{Array, InlineTable, TableLike};

use super::knobs::{Edits, Knob, What, knobs_of};
use crate::content::Rewording;
use crate::content::keys::{self, Key};
use crate::project::Project;
use crate::project::write::toml_text::{TomlText, inner, put, respace, spelling};
use crate::tools::lab::games::Content;

/// All or none. Returns the paths of the files that changed.
pub(super) fn write(
    content: &Content,
    knobs: &[Knob],
    edits: &Edits,
) -> Result<Vec<String>, String> {
    let (mut project, mut keys) = (content.project.clone(), BTreeSet::new());
    for (&at, &to) in edits {
        let file = with_edit(&project, &knobs[at], to);
        let file =
            file.ok_or_else(|| format!("cannot write `{}`; set it by hand", knobs[at].path))?;
        project = project.with_unsaved([file]);
        keys.insert(&knobs[at].faction);
    }
    // `--set` may hide a value, and a list from a pack may have names that the project lacks.
    let library = project.library(&content.overrides).ok();
    for (&at, &to) in edits {
        let Knob { path, faction, .. } = &knobs[at];
        let now = library
            .iter()
            .flat_map(|it| it.faction(faction).map(|id| knobs_of(it, &it[id])))
            .flatten();
        if !now.into_iter().any(|knob| knob.path == *path && knob.from == to) {
            return Err(format!(
                "no file was changed, as `{path}` would not come to {to}; \
                 is it given by --set, or by a pack?"
            ));
        }
    }
    let files = keys.into_iter().map(|key| project.faction_file(key));
    let files: Vec<_> =
        files.map(|(path, text)| (path, text.unwrap_or_default().to_owned())).collect();
    content.project.edit_factions(&files)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// The path of the knob's file, and its new text.
fn with_edit(project: &Project, knob: &Knob, to: i64) -> Option<(String, String)> {
    let (path, old) = project.faction_file(&knob.faction);
    let mut text = TomlText::new(old?).ok()?;
    let holder = match &knob.piece {
        Some((section, id)) => text.piece(section, id),
        None => text.top(),
    };
    let keys_before = holder.len();
    match &knob.what {
        What::Key(name) => set(holder, name, to.into()),
        What::Icon(kind) => {
            let icons = inner(holder, "icons", toml_edit::value(InlineTable::new()));
            let known = spelling(icons, kind);
            put(icons, known.as_ref().unwrap_or(kind), to.into(), false);
            if known.is_none() {
                respace(holder, "icons");
            }
        }
        What::Phrase { list, subject, param } => {
            let piece = knob.piece.iter().flat_map(|(section, id)| [*section, id]);
            let old = project.written(&knob.faction, &piece.chain([*list]).collect::<Vec<_>>());
            let rewording = Rewording { subject, param: param.as_deref(), value: &to.to_string() };
            let new = old.into_iter().map(|phrase| {
                let new = rewording.apply(phrase, "", project.scripts()).ok()?;
                Some(new.unwrap_or_else(|| phrase.to_owned()))
            });
            set(holder, list, new.collect::<Option<Array>>()?.into());
        }
    }
    if let Some((section, id)) = knob.piece.as_ref().filter(|_| holder.len() != keys_before) {
        respace(text.section(section), id);
    }
    Some((path, text.finish()))
}

/// Under the spelling that the file has.
fn set(holder: &mut dyn TableLike, name: &str, value: toml_edit::Value) {
    let alias = Key::find(keys::UNIT, name).and_then(|key| key.alias);
    let key = spelling(holder, name).or_else(|| spelling(holder, alias?));
    put(holder, key.as_deref().unwrap_or(name), value, false);
}
