//! What a pack would do to a project, and whether it may be added.

use std::borrow::Cow;

use serde::Serialize;

use super::pack::Pack;
use crate::base::{Diagnostic, Diagnostics, text};
use crate::content::{Difference, packs};
use crate::project::layout::{FACTIONS, SCRIPTS, SETTINGS};
use crate::project::store::InMemory;
use crate::project::write::PackWriter;
use crate::project::{Project, files};

#[derive(Debug, Serialize)]
pub(crate) struct Added {
    pub name: String,
    pub folder: String,
    /// Whether it took the place of a pack of that name.
    pub updated: bool,
    /// The shortest name of each.
    pub factions: Vec<String>,
    pub scripts: Vec<String>,
    pub not_applied: Vec<Difference>,
    /// What was left out or kept, and what no longer works.
    pub notes: Vec<String>,
}

impl Pack {
    /// Copies it into `project` and lists it there, or changes nothing.
    pub fn add_to(&self, project: &Project, update: bool) -> Result<Added, Diagnostics> {
        let (root, name, folder) = (project.writable()?, &self.name, self.folder());
        let refusal = |why: String, hint: &str| Diagnostic::error(why).hint(hint.to_owned()).into();
        let is_home =
            |path: &str| self.home.is_some() && self.home == files::place_in(root, path).ok();
        if is_home("") {
            return Err(refusal("a project cannot be its own pack".into(), "name another project"));
        }
        let writer = PackWriter::open(root, &folder).map_err(Diagnostic::error)?;
        // No other `kharnage` can change the list from here on.
        let before = project.reopen()?;
        let settings = before.contents().settings.as_settings();
        let is_listed = settings.packs().contains(name);
        // A folder that was put there by hand needs only to be listed.
        let is_in_place = is_home(&folder) && writer.is_taken();
        if writer.is_taken() && !update && (is_listed || !is_in_place) {
            let hint = "`--update` replaces it, and `--as NAME` adds this one beside it";
            return Err(refusal(format!("{folder} exists already"), hint));
        }
        let listing = settings.with_pack(name).map_err(Diagnostics)?;
        let after = self.tried_in(&before, &listing);
        let mut added = self.report(&before, &after)?;
        added.updated = is_listed && writer.is_taken();
        let files = (!is_in_place).then_some(&self.gathered.files);
        let kept = writer.write(files, (!is_listed).then_some(&listing));
        added.notes.extend(kept.map_err(Diagnostic::error)?);
        Ok(added)
    }

    /// The project in memory, with this pack and with those settings.
    fn tried_in(&self, project: &Project, settings: &str) -> Project {
        let folder = self.folder() + "/";
        let old = project.contents().files().filter(|file| file.unreadable.is_none());
        let old = old.map(|file| (file.source.path.clone(), file.source.text.as_bytes()));
        let old = old.filter(|(path, _)| !text::fold(path).starts_with(&folder));
        let new = self.gathered.files.iter().filter(|(path, _)| is_loaded(path));
        let new = new.map(|(path, bytes)| (format!("{folder}{path}"), &**bytes));
        let own = (project.contents().settings.source.path.clone(), settings.as_bytes());
        let all =
            old.chain(new).chain([own]).map(|(path, bytes)| (path, Cow::from(bytes.to_vec())));
        Project::in_memory(all.collect::<InMemory>())
    }

    fn report(&self, before: &Project, after: &Project) -> Result<Added, Diagnostics> {
        let (name, folder) = (&self.name, self.folder());
        let ((old, old_faults), (new, mut faults)) = (before.loaded(&[]), after.loaded(&[]));
        // A project that lacks two packs must be able to get them one by one.
        let is_old =
            |fault: &Diagnostic| old_faults.0.iter().any(|old| old.message == fault.message);
        faults.0.retain(|fault| !is_old(fault) || fault.message.contains(&format!("{folder}/")));
        let art: Vec<String> = after.art().iter().map(|path| text::fold(path)).collect();
        let mut notes = Vec::new();
        for (path, why) in &self.gathered.left_out {
            match is_loaded(path) || art.contains(&text::fold(&format!("{folder}/{path}"))) {
                true => faults.0.push(Diagnostic::error(format!("cannot copy {path}: {why}"))),
                false => notes.push(format!("{path} is left out: {why}.")),
            }
        }
        if !faults.0.is_empty() {
            faults.0.push(Diagnostic::error(format!(
                "`{name}` was not added, and nothing was written"
            )));
            return Err(faults);
        }

        let is_its = |key: &&str| packs::split(key).0.strip_suffix(':') == Some(name);
        for (key, faults) in new.broken.iter() {
            if is_its(&key.as_str()) || old.factions.iter().any(|sound| sound.key == *key) {
                let why = faults.0.first().map_or("", |fault| &fault.message);
                notes.push(format!("`{key}` cannot be played: {why}. `kharnage check` says more."));
            }
        }
        for key in old.faction_keys().filter(|key| !packs::is_own(key) && !is_its(key)) {
            if old.faction_name(key) != new.faction_name(key) {
                let id = packs::split(key).1;
                notes
                    .push(format!("Two packs now have `{id}`, so write `{key}` or `{name}:{id}`."));
            }
        }
        let factions =
            new.faction_keys().filter(is_its).map(|key| new.faction_name(key).to_owned());
        let scripts = new.scripts.list.iter().map(|script| &*script.key).filter(is_its);
        Ok(Added {
            name: name.clone(),
            folder,
            updated: false,
            factions: factions.collect(),
            scripts: scripts.map(str::to_owned).collect(),
            not_applied: after.documents().differences(name, &new.rules),
            notes,
        })
    }
}

/// Whether a project would read that file of a pack as settings, a faction or a script.
fn is_loaded(path: &str) -> bool {
    let inside = &path[packs::folder_of(path).len()..];
    inside.eq_ignore_ascii_case(SETTINGS) || FACTIONS.holds(inside) || SCRIPTS.holds(inside)
}
