//! The validated cards of one project, under one set of overrides.

use std::ops::Index;
use std::sync::Arc;

use super::ability::{Ability, Action};
use super::hooks::HookSet;
use super::rules::{AttackId, AttackKind, IconId, Rules};
use super::scripts::{Script, ScriptId, Scripts};
use crate::base::{Diagnostic, Diagnostics, Place, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FactionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct UnitDefId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CardDefId(pub u32);

/// What every faction, Unit and card has, and no rule reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Face {
    /// The id, unless the file gives one.
    pub name: String,
    pub text: String,
    /// A path from the project's folder, and where it is written.
    pub art: Option<(String, Place)>,
    /// Where it is defined. `None` for a Unit from `define`.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnitDef {
    pub id: String,
    /// `None` for a Unit from `define`.
    pub faction: Option<FactionId>,
    pub face: Face,
    pub is_general: bool,
    pub count: usize,
    pub line: u16,
    pub defence: i64,
    /// By [`IconId`], one for every kind.
    pub icons: Vec<i64>,
    pub flags: i64,
    pub tags: Vec<String>,
    pub abilities: Vec<Ability>,
    /// The hooks of `abilities`.
    pub hooks: HookSet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CardDef {
    pub id: String,
    pub faction: FactionId,
    pub face: Face,
    pub count: usize,
    pub initiative: i64,
    pub actions: Vec<Action>,
    pub abilities: Vec<Ability>,
    /// The hooks of `abilities`.
    pub hooks: HookSet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Faction {
    pub id: String,
    pub face: Face,
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
    pub extends: Option<String>,
    pub abilities: Vec<Ability>,
    /// Units and Generals by id, those with a count of 0 too.
    pub units: Vec<UnitDefId>,
    /// Cards by id, the set-up card and those with a count of 0 too.
    pub cards: Vec<CardDefId>,
    pub setup: Option<CardDefId>,
}

/// A faction, numbered as the next of a library.
#[derive(Debug)]
pub(crate) struct Draft {
    pub faction: Faction,
    pub units: Vec<UnitDef>,
    pub cards: Vec<CardDef>,
}

/// A clone shares the factions and the scripts, so its cost does not grow with the project.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    pub rules: Rules,
    pub house: Vec<Ability>,
    /// The factions that loaded, by id.
    pub factions: Arc<[Faction]>,
    /// The ids of the others, each with its own faults and those of what it uses.
    pub broken: Arc<[(String, Diagnostics)]>,
    /// As much of each broken faction as could be read. Its ids index nothing.
    pub drafts: Arc<[Draft]>,
    pub units: Arc<[UnitDef]>,
    pub cards: Arc<[CardDef]>,
    pub scripts: Arc<Scripts>,
}

impl Library {
    /// The faction with that id, in any letter case, or why it cannot be played.
    pub fn faction(&self, id: &str) -> Result<FactionId, Diagnostics> {
        let folded = text::fold(id);
        if let Ok(at) = self.factions.binary_search_by(|faction| faction.id.cmp(&folded)) {
            return Ok(FactionId(at as u32));
        }
        if let Some((_, faults)) = self.broken.iter().find(|(broken, _)| *broken == folded) {
            return Err(faults.clone());
        }
        let unknown = Diagnostic::error(format!("unknown faction `{id}`"));
        Err(unknown.hint(text::suggestion(id, self.faction_ids())).into())
    }

    /// The factions with those ids, or every reason why some cannot be played.
    pub fn lineup(&self, ids: &[String]) -> Result<Vec<FactionId>, Diagnostics> {
        let mut faults = Vec::new();
        let mut found = Vec::new();
        for id in ids {
            match self.faction(id) {
                Ok(faction) => found.push(faction),
                Err(Diagnostics(each)) => {
                    let new: Vec<_> = each.into_iter().filter(|d| !faults.contains(d)).collect();
                    faults.extend(new);
                }
            }
        }
        if faults.is_empty() { Ok(found) } else { Err(Diagnostics(faults)) }
    }

    /// The id of every faction, broken or not.
    pub fn faction_ids(&self) -> impl Iterator<Item = &str> {
        let sound = self.factions.iter().map(|faction| faction.id.as_str());
        sound.chain(self.broken.iter().map(|(id, _)| id.as_str()))
    }

    /// `id` is folded.
    pub fn unit(&self, faction: FactionId, id: &str) -> Option<UnitDefId> {
        self[faction].units.iter().copied().find(|&unit| self[unit].id == id)
    }

    /// `id` is folded.
    pub fn card(&self, faction: FactionId, id: &str) -> Option<CardDefId> {
        self[faction].cards.iter().copied().find(|&card| self[card].id == id)
    }

    pub fn hooks_of<'a>(&self, abilities: impl IntoIterator<Item = &'a Ability>) -> HookSet {
        abilities.into_iter().map(|ability| self[ability.script].hooks).collect()
    }
}

macro_rules! index {
    ($($id:ty => $output:ty, $($field:ident).+;)*) => {$(
        impl Index<$id> for Library {
            type Output = $output;

            fn index(&self, id: $id) -> &$output {
                &self.$($field).+[id.0 as usize]
            }
        }
    )*};
}

index! {
    FactionId => Faction, factions;
    UnitDefId => UnitDef, units;
    CardDefId => CardDef, cards;
    ScriptId => Script, scripts.list;
    AttackId => AttackKind, rules.attacks;
    IconId => String, rules.icons;
}
