//! All that a report needs to know of a run, so that shards can be merged without the project.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::holders::abilities_of;
use super::pairing::Pairing;
use super::plan::Plan;
use crate::base::paths::shell_word;
use crate::content::{DeckId, Faction, Library, ScriptId};
use crate::engine::SEATS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Study {
    pub release: String,
    /// The project's fingerprint.
    pub content: String,
    pub overrides: Vec<String>,
    pub field: Pairing,
    /// For each line-up.
    pub games: u64,
    pub seed: u64,
    pub rounds: usize,
    pub entrants: Vec<Entrant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub neutral: Option<Neutral>,
    /// The key of every script, and whether an entrant, the neutral side or a house rule has it.
    pub scripts: Vec<(String, bool)>,
}

/// The faction that is on the table with no seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Neutral {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub id: String,
    pub name: String,
    pub colour: Option<[u8; 3]>,
    pub bot: String,
    /// The faction's Units, then its cards.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    /// That of a card which is no Battle card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck: Option<String>,
    /// False for the set-up card, and for a count of 0.
    pub dealt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Card,
    General,
    Unit,
}

impl Study {
    pub fn of(plan: &Plan) -> Study {
        let library = &*plan.content.library;
        let factions = plan.factions.iter().map(|&faction| &library[faction]);
        let mut held: BTreeSet<ScriptId> = library.house.iter().map(|rule| rule.script).collect();
        let neutral = library.neutral.map(|faction| &library[faction]);
        let dealt =
            factions.clone().chain(neutral).flat_map(|faction| abilities_of(library, faction, 1));
        held.extend(dealt.map(|ability| ability.script));
        let entrants = factions.zip(&plan.bots).map(|(faction, bot)| Entrant {
            id: library.faction_name(&faction.key).to_owned(),
            name: faction.face.name.clone(),
            colour: faction.colour,
            bot: bot.to_string(),
            pieces: pieces_of(library, faction),
        });
        let scripts = (0..).map(ScriptId).zip(&library.scripts.list);
        Study {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            content: format!("{:016x}", plan.content.project.fingerprint()),
            overrides: plan.content.overrides.clone(),
            field: plan.field,
            games: plan.games,
            seed: plan.seed,
            rounds: library.rules.rounds as usize,
            entrants: entrants.collect(),
            neutral: neutral.map(|faction| Neutral {
                id: library.faction_name(&faction.key).to_owned(),
                name: faction.face.name.clone(),
            }),
            scripts: scripts.map(|(id, script)| (script.key.clone(), held.contains(&id))).collect(),
        }
    }

    pub fn players(&self) -> usize {
        self.field.players(self.entrants.len())
    }

    /// [`Pairing::named`].
    pub fn named(&self) -> usize {
        self.field.named(self.entrants.len())
    }

    /// Whether its entrants can fill its tables. A shard may have been edited.
    pub fn is_sound(&self) -> bool {
        let (players, entrants) = (self.players(), self.entrants.len());
        let named = if let Pairing::Field { named, .. } = self.field { named } else { entrants };
        SEATS.contains(&players) && players <= entrants && (1..=entrants).contains(&named)
    }

    pub fn fair_share(&self) -> f64 {
        1.0 / self.players() as f64
    }

    pub fn total(&self) -> u64 {
        self.games.saturating_mul(self.field.tables(self.entrants.len()))
    }

    /// The command line that plays these games again, with `extra` after the factions.
    pub fn command(&self, verb: &str, extra: &[String]) -> String {
        let mut words = vec!["kharnage".to_owned(), verb.to_owned()];
        let (listed, flag) = match self.field {
            Pairing::Table | Pairing::AsListed => (self.entrants.len(), None),
            Pairing::Matrix | Pairing::Tables { .. } => (self.entrants.len(), Some("--matrix")),
            Pairing::Listed { .. } => (0, Some("--playtests")),
            // `compare` takes one faction to mean its field.
            Pairing::Field { named, .. } => {
                (named, (verb == "sim" || named > 1).then_some("--field"))
            }
        };
        words.extend(self.entrants.iter().take(listed).map(|entrant| entrant.id.clone()));
        words.extend(flag.map(str::to_owned));
        if !self.field.is_one_table() && self.players() > 2 {
            words.extend(["--players".to_owned(), self.players().to_string()]);
        }
        words.extend_from_slice(extra);
        let mut bots: Vec<&str> = self.entrants.iter().map(|entrant| &*entrant.bot).collect();
        if bots.iter().all(|&bot| bot == bots[0]) {
            bots.truncate(1);
        }
        let flags = [
            ("--games", self.games.to_string()),
            ("--seed", self.seed.to_string()),
            ("--bot", bots.join(",")),
        ];
        let overrides = self.overrides.iter().map(|each| ("--set", each.clone()));
        for (flag, value) in flags.into_iter().chain(overrides) {
            words.extend([flag.to_owned(), value]);
        }
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}

fn pieces_of(library: &Library, faction: &Faction) -> Vec<Piece> {
    let units = faction.units.iter().map(|&unit| &library[unit]).map(|unit| Piece {
        id: unit.id.clone(),
        name: unit.face.name.clone(),
        kind: if unit.is_general { Kind::General } else { Kind::Unit },
        deck: None,
        dealt: unit.count > 0,
    });
    let cards = faction.cards.iter().map(|&card| Piece {
        id: library[card].id.clone(),
        name: library[card].face.name.clone(),
        kind: Kind::Card,
        deck: Some(library[card].deck)
            .filter(|&it| it != DeckId::BATTLE)
            .map(|it| library[it].clone()),
        dealt: library[card].count > 0 && faction.setup != Some(card),
    });
    units.chain(cards).collect()
}
