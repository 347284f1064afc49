//! First files: a whole project, or one more faction, script or scenario. Nothing is overwritten.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::layout::{self, FileKind};
use super::write::{Outputs, create};
use super::{Project, files, starter};
use crate::base::{Diagnostic, Diagnostics, text};
use crate::content::keys::{self, Key};
use crate::content::{Action, CardDefId, Library, packs, schema};

/// The first line of a faction's file, which leads an editor to its schema.
pub(crate) const FACTION_HEADER: &str = "#:schema ../.schemas/faction.json\n";
const PROJECT_HEADER: &str = "#:schema .schemas/project.json\n";

/// New factions take them in turn, so that their armies are told apart on the table.
const COLOURS: [&str; 6] = ["#3b5f9e", "#3f7d5a", "#a8402f", "#70479b", "#a3741f", "#2b7f8c"];

/// Where GitHub looks for it.
pub(crate) const WORKFLOW: &str = ".github/workflows/kharnage.yml";

/// By path from the project's folder.
type Files = BTreeMap<String, Vec<u8>>;

/// The paths that were written, and those that were already there.
#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Written {
    pub created: Vec<String>,
    pub kept: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Template {
    Faction,
    Neutral,
    Ability,
    Action,
    Power,
    Scenario,
}

fn fault(message: impl Into<String>, hint: &str) -> Diagnostics {
    Diagnostic::error(message).hint(hint.to_owned()).into()
}

fn files_of<const N: usize>(files: [(&str, &str); N]) -> Files {
    files.into_iter().map(|(path, text)| (path.to_owned(), text.into())).collect()
}

/// Writes the project's schemas again.
pub(crate) fn refresh_schemas(
    project: &Project,
    outputs: &Outputs,
) -> Result<Written, Diagnostics> {
    let mut written = Written::default();
    for (path, bytes) in schemas() {
        outputs.write_inside(project.writable()?, &path, &bytes).map_err(Diagnostic::error)?;
        written.created.push(path);
    }
    Ok(written)
}

/// The JSON Schemas, where the first line of each TOML file looks for them.
pub(super) fn schemas() -> Files {
    files_of([
        (".schemas/faction.json", &format!("{:#}\n", schema::faction())),
        (".schemas/project.json", &format!("{:#}\n", schema::project())),
    ])
}

/// Writes a small project, or the whole starter set, into `dir`. If that is a project already,
/// only the workflow can be added.
pub(crate) fn init(
    dir: &Path,
    whole_starter_set: bool,
    with_workflow: bool,
) -> Result<Written, Diagnostics> {
    let mut workflow = files_of([(WORKFLOW, include_str!("templates/workflow.yml"))]);
    workflow.retain(|_, _| with_workflow);
    if files::entry_named(dir, layout::SETTINGS).is_some() {
        if with_workflow && !whole_starter_set {
            return write(dir, workflow, Files::new());
        }
        let message = format!("{} is a project already", dir.display());
        return Err(fault(message, "`kharnage new` adds a faction, a script or a scenario to it"));
    }
    let content = if whole_starter_set {
        starter::files().into_iter().map(|(path, bytes)| (path, bytes.into_owned())).collect()
    } else {
        let knights = faction("knights", "\"shield 2\"", &Library::default());
        files_of([
            (layout::SETTINGS, &[PROJECT_HEADER, include_str!("templates/kharnage.toml")].concat()),
            ("factions/knights.toml", &knights),
            ("scripts/shield.rhai", &script(Template::Ability, "shield")),
            ("scenarios/shield.scenario", include_str!("templates/shield.scenario")),
        ])
    };
    let mut extras = files_of([
        ("README.md", include_str!("templates/README.md")),
        (".gitignore", "# Snapshots that await `kharnage review`.\n*.snap.new\n"),
        (".gitattributes", "# Snapshots are the same on every platform.\n*.snap text eol=lf\n"),
    ]);
    extras.extend(schemas().into_iter().chain(workflow));
    write(dir, content, extras)
}

/// Writes one commented file, whose path is the first of those created. `name` may start with
/// subfolders, except for a faction.
pub(crate) fn add(
    project: &Project,
    template: Template,
    name: &str,
) -> Result<Written, Diagnostics> {
    let root = project.writable()?;
    let kind = match template {
        Template::Faction | Template::Neutral => layout::FACTIONS,
        Template::Ability | Template::Action | Template::Power => layout::SCRIPTS,
        Template::Scenario => layout::SCENARIOS,
    };
    let stem = stem(kind, name)?;
    let word = stem.rsplit('/').next().unwrap_or_default();
    let id = text::fold(word);
    let path = project.path_for(kind, &text::fold(&stem));
    let taken = project.store.list(kind).paths.into_iter().find(|other| match template {
        Template::Scenario => text::fold(other) == text::fold(&path),
        _ => text::file_id(other) == id,
    });
    if let Some(other) = taken {
        return Err(fault(format!("{other} exists already"), "choose another name"));
    }
    let library = project.library(&[]).unwrap_or_default();
    let meaning = match template {
        Template::Faction | Template::Neutral => {
            Key::find(keys::PROJECT, &id).map(|_| "a part of kharnage.toml")
        }
        Template::Action => {
            let is_taken = Action::WORDS.contains(&&*id) || library.rules.attack(&id).is_some();
            is_taken.then_some("an action of the rules")
        }
        _ => None,
    };
    if let Some(meaning) = meaning {
        return Err(fault(format!("`{id}` already means {meaning}"), "choose another name"));
    }
    let (text, extras) = match template {
        Template::Faction => (faction(word, "", &library), schemas()),
        Template::Neutral => (neutral(word), schemas()),
        Template::Scenario => (scenario(&*project.library(&[])?)?, Files::new()),
        _ => (script(template, &id), Files::new()),
    };
    write(root, files_of([(&path, &text)]), extras).map(|done| Written { kept: vec![], ..done })
}

/// `name` without the kind's own folder and extension, which people often type too.
fn stem(kind: FileKind, name: &str) -> Result<String, Diagnostics> {
    let name = text::composed(name).replace('\\', "/");
    let stem = name.strip_suffix(&format!(".{}", kind.extension)).unwrap_or(&name);
    let stem = stem.strip_prefix(&format!("{}/", kind.folder)).unwrap_or(stem);
    if !stem.split('/').all(text::is_id) || (stem.contains('/') && !kind.deep) {
        return Err(fault(format!("`{name}` cannot be an id"), text::ID_RULE));
    }
    Ok(stem.to_owned())
}

/// A faction that suits the project's lines, and shares no initiative with its other factions.
fn faction(word: &str, abilities: &str, library: &Library) -> String {
    let mut text = [FACTION_HEADER, include_str!("templates/faction.toml")]
        .concat()
        .replace("{abilities}", abilities)
        .replace("{colour}", COLOURS[library.faction_keys().count() % COLOURS.len()])
        .replace("{second_line}", &library.rules.lines.min(2).to_string())
        .replace("{third_line}", &library.rules.lines.min(3).to_string());
    let mut taken: BTreeSet<i64> = library.cards.iter().map(|card| card.initiative).collect();
    let mut initiative = 20;
    while text.contains("{initiative}") {
        let free = (initiative..=i64::MAX).find(|&n| taken.insert(n)).unwrap_or(initiative);
        text = text.replacen("{initiative}", &free.to_string(), 1);
        initiative += 30;
    }
    text.replace("{name}", &text::title(word))
}

fn neutral(word: &str) -> String {
    let text = [FACTION_HEADER, include_str!("templates/neutral.toml")].concat();
    text.replace("{name}", &text::title(word)).replace("{id}", &text::fold(word))
}

fn script(template: Template, id: &str) -> String {
    match template {
        _ if id.starts_with('_') => {
            let name = id.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            include_str!("templates/helpers.rhai").replace("{id}", &name)
        }
        Template::Action => include_str!("templates/action.rhai").replace("{id}", id),
        Template::Power => include_str!("templates/power.rhai").replace("{id}", id),
        _ => include_str!("templates/ability.rhai").replace("{id}", id),
    }
}

/// A scenario with the factions whose own abilities are least likely to upset its figures.
fn scenario(library: &Library) -> Result<String, Diagnostics> {
    let playable = library.factions.iter().filter(|faction| {
        let is_played = |&card: &CardDefId| library[card].initiative > 0 && library[card].count > 0;
        !faction.is_neutral && faction.cards.iter().any(is_played)
    });
    let Some(faction) = playable.min_by_key(|it| (packs::depth(&it.key), it.abilities.len()))
    else {
        let hint = "`kharnage new faction NAME` writes one, and `kharnage check` shows any faults";
        return Err(fault("a scenario needs a faction that can be played", hint));
    };
    let house = if library.house.is_empty() { "" } else { " --set house=[]" };
    let neutral = if library.neutral.is_none() { "" } else { " --set neutral=\"\"" };
    let lineup = format!("{0} {0}{house}{neutral}", faction.key);
    Ok(include_str!("templates/new.scenario").replace("{lineup}", &lineup))
}

/// Writes all of `content` or none, and those of `extras` that are not there yet.
fn write(root: &Path, content: Files, extras: Files) -> Result<Written, Diagnostics> {
    let exists = |path: &String| root.join(files::as_spelt(root, path)).symlink_metadata().is_ok();
    if let Some(path) = content.keys().find(|path| exists(path)) {
        let message = format!("{} exists already", root.join(path).display());
        return Err(fault(message, "nothing was written; move it, or choose another name"));
    }
    let (kept, extras): (Files, Files) = extras.into_iter().partition(|(path, _)| exists(path));
    let new: Vec<_> = content.into_iter().chain(extras).collect();
    let created = new.iter().map(|(path, _)| path.clone()).collect();
    create(root, new).map_err(Diagnostic::error)?;
    Ok(Written { created, kept: kept.into_keys().collect() })
}
