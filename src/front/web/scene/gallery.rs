//! Every card of every faction, for the designer.

use serde_json::{Value, json};

use super::pictures::Painter;
use crate::content::{DeckId, FactionId};
use crate::tools::print::Subject;

impl Painter<'_> {
    /// Each faction that can be loaded. `zones` are those that an edit can put a card in.
    pub(crate) fn gallery(&mut self) -> Vec<Value> {
        let lib = self.library();
        let faction = |id: FactionId| {
            let (faction, mut cards) = (&lib[id], Vec::new());
            let mut add = |subject, id: &str, count: usize, zones: Vec<String>| {
                let (face, word) = (self.face(subject), format!("{}.{id}", faction.key));
                cards.push(json!({ "face": face, "word": word, "count": count, "zones": zones }));
            };
            let mut units = faction.units.clone();
            units.sort_by_key(|&unit| (lib[unit].is_general, lib[unit].line));
            for unit in units {
                let zones = ["army", if lib[unit].is_general { "generals" } else { "reserve" }];
                let zones = zones.map(str::to_owned).into();
                add(Subject::Unit(unit), &lib[unit].id, lib[unit].count, zones);
            }
            let mut others = faction.cards.clone();
            others.sort_by_key(|&card| (lib[card].deck, lib[card].initiative));
            for card in others {
                let def = &lib[card];
                let of_deck = ["hand", "deck", "spent"].map(|zone| match def.deck {
                    DeckId::BATTLE => zone.to_owned(),
                    deck => format!("{}.{zone}", &lib[deck]),
                });
                let zones = of_deck.into_iter().chain(["face_down", "face_up"].map(str::to_owned));
                add(
                    Subject::Card(card),
                    &def.id,
                    def.count,
                    zones.filter(|_| !def.is_setup()).collect(),
                );
            }
            json!({
                "id": faction.key,
                "name": self.language.faction(faction).printed_name(&faction.id),
                "colour": self.colour(id),
                "face": self.face(Subject::Faction(id)),
                "isNeutral": faction.is_neutral,
                "cards": cards,
            })
        };
        (0..lib.factions.len() as u32).map(FactionId).map(faction).collect()
    }
}
