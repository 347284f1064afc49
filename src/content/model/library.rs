//! The validated cards of one project, under one set of overrides.

use std::ops::Index;
use std::sync::Arc;

use super::ability::{Ability, Action};
use super::hooks::HookSet;
use super::look::Look;
use super::packs;
use super::rules::{AttackId, AttackKind, IconId, Rules};
use super::scripts::{Script, ScriptId, Scripts};
use crate::base::{Diagnostic, Diagnostics, Place, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FactionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct UnitDefId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CardDefId(pub u32);

/// An index into [`Library::decks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct DeckId(pub u32);

impl DeckId {
    pub const BATTLE: DeckId = DeckId(0);
    pub const BATTLE_NAME: &str = "battle";
}

/// What every faction, Unit and card has, and no rule reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Face {
    /// The id, unless the file gives one.
    pub name: String,
    pub text: String,
    /// A path from the project's folder, and where it is written.
    pub art: Option<(String, Place)>,
    /// The point of the art to keep in view, in percent from its left and from its top.
    pub focus: Option<[u8; 2]>,
    /// Where it is defined. `None` for a Unit from `define`.
    pub place: Option<Place>,
}

impl Face {
    /// Its name, or with none its id as a name.
    pub fn printed_name(&self, id: &str) -> String {
        if self.name == id { text::title(id) } else { self.name.clone() }
    }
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

impl UnitDef {
    /// Its printed icons of those kinds.
    #[inline(always)]
    pub fn points(&self, kinds: &[IconId]) -> i64 {
        let icons = |kind: IconId| self.icons[usize::from(kind.0)];
        match *kinds {
            // The usual attack has its own icon and magic, and a loop costs three times as much.
            [own, magic] => icons(own) + icons(magic),
            _ => kinds.iter().copied().map(icons).sum(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CardDef {
    pub id: String,
    pub faction: FactionId,
    pub face: Face,
    pub deck: DeckId,
    pub count: usize,
    /// 0 for the set-up card, and for every card that is no Battle card.
    pub initiative: i64,
    pub actions: Vec<Action>,
    pub tags: Vec<String>,
    /// Those that each copy starts with, by name. None is 0.
    pub counters: Vec<(String, i64)>,
    pub abilities: Vec<Ability>,
    /// The hooks of `abilities`.
    pub hooks: HookSet,
}

impl CardDef {
    pub fn is_setup(&self) -> bool {
        self.deck == DeckId::BATTLE && self.initiative == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Faction {
    pub id: String,
    /// Its id, after the scope of its pack.
    pub key: String,
    pub face: Face,
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
    /// Its parent's key.
    pub extends: Option<String>,
    /// Whether it can only be the neutral side.
    pub is_neutral: bool,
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
    pub look: Arc<Look>,
    /// The faction that is on the table with no seat.
    pub neutral: Option<FactionId>,
    /// `battle`, and then every deck that a faction names, in order.
    pub decks: Arc<[String]>,
    /// The factions that loaded, by key.
    pub factions: Arc<[Faction]>,
    /// The keys of the others, each with its own faults and those of what it uses.
    pub broken: Arc<[(String, Diagnostics)]>,
    /// As much of each broken faction as could be read. Its ids index nothing.
    pub drafts: Arc<[Draft]>,
    pub units: Arc<[UnitDef]>,
    pub cards: Arc<[CardDef]>,
    pub scripts: Arc<Scripts>,
    /// The ids of the starter set's factions, for advice.
    pub starter: &'static [String],
}

impl Library {
    /// The faction of that name, in any letter case, or why it cannot be played.
    pub fn faction(&self, name: &str) -> Result<FactionId, Diagnostics> {
        self.faction_in("", name)
    }

    /// [`Library::faction`], for a name that is written in that scope.
    pub fn faction_in(&self, scope: &str, name: &str) -> Result<FactionId, Diagnostics> {
        let sound = |key: &str| {
            let found = self.factions.binary_search_by(|faction| faction.key.as_str().cmp(key));
            found.ok().map(|at| FactionId(at as u32))
        };
        let folded = text::fold(name);
        if let Some(own) = sound(&[scope, &folded].concat()) {
            return Ok(own);
        }
        let Some(key) = packs::find("faction", scope, &folded, self.faction_keys())? else {
            let hint = packs::faction_suggestion(scope, name, self.faction_keys(), self.starter);
            return Err(Diagnostic::error(format!("unknown faction `{name}`")).hint(hint).into());
        };
        let broken = self.broken.iter().filter(|(broken, _)| broken == key);
        sound(key).ok_or_else(|| Diagnostics(broken.flat_map(|(_, it)| it.0.clone()).collect()))
    }

    /// The key of the one faction that has that name, broken or not.
    pub fn faction_key(&self, scope: &str, name: &str) -> Option<&str> {
        match self.faction_in(scope, name) {
            Ok(faction) => Some(&self[faction].key),
            Err(_) => packs::find("", scope, &text::fold(name), self.faction_keys()).ok()?,
        }
    }

    /// The shortest name of the faction that has that key.
    pub fn faction_name<'a>(&'a self, key: &'a str) -> &'a str {
        packs::shortest(key, self.faction_keys())
    }

    /// Like [`Library::faction`], for one that is to have a seat.
    pub fn seated_faction(&self, id: &str) -> Result<FactionId, Diagnostics> {
        let faction = self.faction(id)?;
        if self[faction].is_neutral {
            let fault = Diagnostic::error(format!("`{id}` is neutral, so it cannot have a seat"));
            return Err(fault
                .hint(format!("put it on the table with `--set neutral={id}`"))
                .into());
        }
        Ok(faction)
    }

    /// `name` is folded.
    pub fn deck(&self, name: &str) -> Option<DeckId> {
        self.decks.iter().position(|deck| deck == name).map(|at| DeckId(at as u32))
    }

    /// The factions with those ids, or every reason why some cannot be played.
    pub fn lineup(&self, ids: &[String]) -> Result<Vec<FactionId>, Diagnostics> {
        Library::each_of(ids, |id| self.seated_faction(id))
    }

    /// Like [`Library::lineup`], where a neutral faction will do too.
    pub fn factions_named(&self, ids: &[String]) -> Result<Vec<FactionId>, Diagnostics> {
        Library::each_of(ids, |id| self.faction(id))
    }

    fn each_of(
        ids: &[String],
        find: impl Fn(&str) -> Result<FactionId, Diagnostics>,
    ) -> Result<Vec<FactionId>, Diagnostics> {
        let mut faults = Vec::new();
        let mut found = Vec::new();
        for id in ids {
            match find(id) {
                Ok(faction) => found.push(faction),
                Err(Diagnostics(each)) => {
                    let new: Vec<_> = each.into_iter().filter(|d| !faults.contains(d)).collect();
                    faults.extend(new);
                }
            }
        }
        if faults.is_empty() { Ok(found) } else { Err(Diagnostics(faults)) }
    }

    /// The name of every faction of the project and of the packs that it lists, broken or not.
    pub fn faction_ids(&self) -> impl Iterator<Item = &str> {
        let keys = self.faction_keys().filter(|key| packs::depth(key) <= 1);
        keys.map(|key| self.faction_name(key))
    }

    /// "All factions": [`Library::faction_ids`], without those that can only be the neutral side.
    pub fn seated_faction_ids(&self) -> impl Iterator<Item = &str> {
        let all = self.factions.iter().chain(self.drafts.iter().map(|draft| &draft.faction));
        let seated = all.filter(|faction| !faction.is_neutral && packs::depth(&faction.key) <= 1);
        seated.map(|faction| self.faction_name(&faction.key))
    }

    /// The id of each of the project's own factions, broken or not.
    pub fn own_faction_ids(&self) -> impl Iterator<Item = &str> {
        self.faction_keys().filter(|key| packs::is_own(key))
    }

    pub fn faction_keys(&self) -> impl Iterator<Item = &str> + Clone {
        let sound = self.factions.iter().map(|faction| faction.key.as_str());
        sound.chain(self.broken.iter().map(|(key, _)| key.as_str()))
    }

    /// `id` is folded.
    pub fn unit(&self, faction: FactionId, id: &str) -> Option<UnitDefId> {
        self[faction].units.iter().copied().find(|&unit| self[unit].id == id)
    }

    /// `id` is folded.
    pub fn card(&self, faction: FactionId, id: &str) -> Option<CardDefId> {
        self[faction].cards.iter().copied().find(|&card| self[card].id == id)
    }

    /// The action that has that label in some card's choice.
    pub fn alternative(&self, label: &str) -> Option<&Action> {
        let actions = self.cards.iter().flat_map(|card| &card.actions);
        let mut all = actions.flat_map(|action| match action {
            Action::Choice(all) => &all[..],
            _ => &[],
        });
        all.find(|each| each.label == label).map(|each| &each.action)
    }

    pub fn hooks_of<'a>(&self, abilities: impl IntoIterator<Item = &'a Ability>) -> HookSet {
        abilities.into_iter().map(|ability| self[ability.script].hooks).collect()
    }
}

macro_rules! index {
    ($($id:ty => $output:ty, $($field:ident).+;)*) => {$(
        impl Index<$id> for Library {
            type Output = $output;

            #[inline]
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
    DeckId => String, decks;
    ScriptId => Script, scripts.list;
    AttackId => AttackKind, rules.attacks;
    IconId => String, rules.icons;
}
