//! Where playtests are kept: those under way in the vault, and finished ones in the project.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::record::{FORMAT, Record};
use crate::base::text;
use crate::project::write::{Outputs, Vault};
use crate::project::{Project, files};

const GAME: &str = ".game.json";
const CARDS: &str = ".cards.json";
const LONGEST_NAME: usize = 60;

pub(crate) struct Storage {
    pub vault: Vault,
    /// The project's folder, or the working directory if it has none.
    pub root: PathBuf,
    pub outputs: Outputs,
    /// Gets each sentence that is for the terminal.
    pub tell: fn(&str),
}

/// The files that a playtest is played on, so that later edits cannot change its past.
#[derive(Serialize, Deserialize)]
struct Cards {
    format: u32,
    files: BTreeMap<String, String>,
}

impl Storage {
    pub fn names(&self) -> Vec<String> {
        self.vault.stems(GAME)
    }

    /// The day and the factions, and a number if another playtest has that name.
    pub(super) fn free_name(&self, started: u64, factions: &[String]) -> String {
        let day = chrono::DateTime::from_timestamp_millis(started as i64).unwrap_or_default();
        let factions: Vec<_> = factions.iter().map(|key| text::slug(key)).collect();
        let whole = format!("{}-{}", day.date_naive(), factions.join("-"));
        let stem: String = whole.chars().take(LONGEST_NAME).collect();
        let is_free = |name: &String| {
            let paths = [true, false].map(|is_over| self.root.join(Storage::path(name, is_over)));
            !paths.iter().any(|path| files::exists(path))
                && !files::exists(&self.vault.path(&format!("{name}{GAME}")))
        };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}-{n}")));
        names.find(is_free).unwrap_or_default()
    }

    /// From the project's folder. Only a finished game is a `.scenario`, so that only those count.
    pub(super) fn path(name: &str, is_over: bool) -> String {
        format!("playtests/{name}.{}", if is_over { "scenario" } else { "unfinished" })
    }

    fn read<T: DeserializeOwned>(&self, file: &str) -> Result<T, String> {
        let path = self.vault.path(file);
        let fault = |why: &str| format!("cannot read {}: {why}", path.display());
        let bytes = self.vault.read(file)?.ok_or_else(|| fault("there is no such file"))?;
        let damaged = |error: serde_json::Error| fault(&format!("it is damaged: {error}"));
        let value: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if value["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(fault("a later version of kharnage wrote it"));
        }
        serde_json::from_value(value).map_err(damaged)
    }

    fn write(&self, file: &str, value: &impl Serialize) -> Result<(), String> {
        self.vault.write(file, &serde_json::to_vec(value).map_err(|error| error.to_string())?)
    }

    pub(super) fn load(&self, name: &str) -> Result<(Record, Project), String> {
        let record = self.read(&format!("{name}{GAME}"))?;
        let cards: Cards = self.read(&format!("{name}{CARDS}"))?;
        Ok((record, Project::from_files(cards.files)))
    }

    pub(super) fn keep(&self, name: &str, record: &Record) -> Result<(), String> {
        self.write(&format!("{name}{GAME}"), record)
    }

    pub(super) fn keep_cards(&self, name: &str, project: &Project) -> Result<(), String> {
        self.write(&format!("{name}{CARDS}"), &Cards { format: FORMAT, files: project.texts() })
    }

    /// Writes the game under `playtests/`.
    pub(super) fn file(&self, name: &str, record: &Record, is_over: bool) -> Result<(), String> {
        self.outputs.write_inside(
            &self.root,
            &Storage::path(name, is_over),
            record.scenario().as_bytes(),
        )
    }

    pub(super) fn forget(&self, name: &str) -> Result<(), String> {
        [GAME, CARDS].iter().try_for_each(|ending| self.vault.remove(&format!("{name}{ending}")))
    }
}
