//! Reads one faction, after `extends` and `--set` have been merged into it.

use super::fields::{Fields, Reader};
use super::node::Table;
use super::{decks, keys};
use crate::base::{Place, text};
use crate::content::model::{
    Action, CardDef, CardDefId, DeckId, Draft, Face, Faction, FactionId, HolderKind, Library,
    MAX_CARDS, MAX_NUMBER, UnitDef, UnitDefId, packs,
};

/// The factions that have been read so far. The next takes its numbers after theirs.
#[derive(Default)]
pub(super) struct Numbered {
    pub factions: Vec<Faction>,
    pub units: Vec<UnitDef>,
    pub cards: Vec<CardDef>,
}

pub(super) struct FactionReader<'a> {
    pub reader: Reader<'a>,
    /// For its rules and scripts.
    pub library: &'a Library,
    pub earlier: &'a Numbered,
    /// False after a syntax error, when a key that seems missing may only be unread.
    pub complete: bool,
}

/// One `[section.id]` table.
#[derive(Clone, Copy)]
struct Piece<'t> {
    id: &'t str,
    place: &'t Place,
    fields: Fields<'t>,
}

impl FactionReader<'_> {
    /// `key` and `parent` are keys.
    pub fn read(&mut self, key: &str, parent: Option<&str>, place: &Place, table: &Table) -> Draft {
        let id = packs::split(key).1;
        let fields = self.reader.fields(table, keys::FACTION);
        let mut units = Vec::new();
        for section in ["units", "generals"] {
            let pieces = self.pieces(fields, section, keys::UNIT);
            for &piece in &pieces {
                self.require(piece, &["line", "defence"], &pieces);
                units.push(self.unit(piece, section == "generals"));
            }
        }
        units.sort_by(|a, b| a.id.cmp(&b.id));
        let pieces = self.pieces(fields, "cards", keys::CARD);
        let mut cards = Vec::new();
        let mut setups = Vec::new();
        for &piece in &pieces {
            let card = self.card(piece, &pieces);
            if card.is_setup() && card.count > 0 {
                setups.push((cards.len(), piece));
            }
            cards.push(card);
        }
        self.one_setup(&setups);
        self.distinct(&units);
        self.limit(id, place, &units, &cards);

        let unit_id = |at| UnitDefId((self.earlier.units.len() + at) as u32);
        let card_id = |at| CardDefId((self.earlier.cards.len() + at) as u32);
        let faction = Faction {
            id: id.to_owned(),
            key: key.to_owned(),
            units: (0..units.len()).map(unit_id).collect(),
            cards: (0..cards.len()).map(card_id).collect(),
            setup: setups.first().map(|&(at, _)| card_id(at)),
            face: self.face(Piece { id, place, fields }),
            colour: self.colour(fields),
            extends: self.reader.text(fields, "extends").and(parent).map(str::to_owned),
            is_neutral: self.reader.boolean(fields, "neutral").unwrap_or(false),
            abilities: self.reader.abilities(fields, "abilities", HolderKind::Player),
        };
        Draft { faction, units, cards }
    }

    fn id(&self) -> FactionId {
        FactionId(self.earlier.factions.len() as u32)
    }

    fn pieces<'t>(
        &mut self,
        of: Fields<'t>,
        name: &str,
        keys: &'static [keys::Key],
    ) -> Vec<Piece<'t>> {
        let tables = self.reader.tables(of, name).into_iter();
        let piece =
            |(id, place, table)| Piece { id, place, fields: self.reader.fields(table, keys) };
        tables.map(piece).collect()
    }

    fn require(&mut self, piece: Piece, required: &[&str], all: &[Piece]) {
        if !self.complete || self.reader.is_full() {
            return;
        }
        let missing = required.iter().filter(|key| !piece.fields.mentions(key));
        let missing: Vec<String> = missing.map(|key| format!("`{key}`")).collect();
        if missing.is_empty() {
            return;
        }
        // Under `extends` or `--set`, the likely cause is a misspelt id.
        let elsewhere = all.iter().filter(|other| other.place.source != piece.place.source);
        let hint = match text::nearest(piece.id, elsewhere.map(|other| other.id)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add {} to this table", text::and_list(&missing)),
        };
        let message = format!("`{}` has no {}", piece.id, missing.join(" and no "));
        self.reader.fault(piece.place, message, hint);
    }

    fn face(&mut self, Piece { id, place, fields }: Piece) -> Face {
        let focus = self.focus(fields);
        let mut said = |key| self.reader.text(fields, key).filter(|(s, _)| !s.trim().is_empty());
        Face {
            name: said("name").map_or(id.into(), |(name, _)| text::one_line(name).into()),
            text: said("text").map_or(String::new(), |(flavour, _)| {
                text::printable(&flavour.replace("\r\n", "\n")).into()
            }),
            art: said("art").map(|(path, at)| (art_path(path, at), at.clone())),
            focus,
            place: Some(place.clone()),
        }
    }

    fn focus(&mut self, of: Fields) -> Option<[u8; 2]> {
        let faults = self.reader.faults.len();
        let numbers = self.reader.numbers(of, "focus")?;
        if numbers.len() != 2 && self.reader.faults.len() == faults {
            let hint = "write [50, 20] for the middle, near the top".to_owned();
            self.reader.fault(
                &of.get("focus")?.place,
                "`focus` takes two numbers".to_owned(),
                hint,
            );
        }
        Some(<[i64; 2]>::try_from(numbers).ok()?.map(|percent| percent as u8))
    }

    fn colour(&mut self, of: Fields) -> Option<[u8; 3]> {
        let (written, place) = self.reader.text(of, "colour")?;
        let parsed = written.parse::<svgtypes::Color>().or_else(|_| format!("#{written}").parse());
        if parsed.is_err() {
            let hint = "write a code such as \"#8b4513\", or an English name such as \"teal\"";
            self.reader.fault(place, format!("unknown colour `{written}`"), hint.to_owned());
        }
        parsed.ok().map(|colour| [colour.red, colour.green, colour.blue])
    }

    fn unit(&mut self, piece: Piece, is_general: bool) -> UnitDef {
        let of = piece.fields;
        let abilities = self.reader.abilities(of, "abilities", HolderKind::Unit);
        UnitDef {
            id: piece.id.to_owned(),
            faction: Some(self.id()),
            face: self.face(piece),
            is_general,
            count: self.reader.number(of, "count").unwrap_or(1) as usize,
            line: self.line(of).unwrap_or(1),
            defence: self.reader.number(of, "defence").unwrap_or(1),
            icons: self.icons(of),
            flags: self.reader.number(of, "flags").unwrap_or(0),
            tags: self.reader.words(of, "tags", "a tag"),
            hooks: self.library.hooks_of(&abilities),
            abilities,
        }
    }

    fn line(&mut self, of: Fields) -> Option<u16> {
        let (line, lines) = (self.reader.number(of, "line")?, self.library.rules.lines);
        if line > i64::from(lines) {
            let message =
                format!("there is no line {line}: an army has {}", text::count(lines, "line"));
            let hint = "`lines`, under `[rules]` in kharnage.toml, sets how many".to_owned();
            self.reader.fault(&of.get("line")?.place, message, hint);
        }
        Some(line as u16)
    }

    fn icons(&mut self, of: Fields) -> Vec<i64> {
        let rules = &self.library.rules;
        let mut icons = vec![0; rules.icons.len()];
        let like = "`{ assault = 1 }`";
        let table = of.get("icons").and_then(|node| self.reader.table("icons", node, like));
        for (kind, entry) in table.into_iter().flatten() {
            if let Some(icon) = rules.icon(kind) {
                let number = self.reader.within(kind, &entry.node, (0, MAX_NUMBER));
                icons[usize::from(icon.0)] = number.unwrap_or(0);
            } else if !self.reader.is_full() {
                let hint = text::suggestion(kind, &rules.icons);
                self.reader.fault(&entry.key, format!("unknown icon `{kind}`"), hint);
            }
        }
        icons
    }

    /// `None` if the key is there, but names no deck.
    fn deck(&mut self, of: Fields) -> Option<DeckId> {
        if of.get("deck").is_none() {
            return Some(DeckId::BATTLE);
        }
        let (written, place) = self.reader.text(of, "deck")?;
        let name = text::fold(written.trim());
        if decks::TAKEN.contains(&&*name) {
            let hint = "commands and scripts use that word for something else".to_owned();
            self.reader.fault(place, format!("a deck cannot be called `{name}`"), hint);
            return None;
        }
        self.reader.id(written.trim(), place, "a deck's name").then(|| self.library.deck(&name))?
    }

    fn counters(&mut self, of: Fields) -> Vec<(String, i64)> {
        let like = "`{ worth = 2 }`";
        let table = of.get("counters").and_then(|node| self.reader.table("counters", node, like));
        let counters = table.into_iter().flatten().filter_map(|(name, entry)| {
            let value = self.reader.within(name, &entry.node, (0, MAX_NUMBER))?;
            (value > 0).then(|| (text::one_line(name).into_owned(), value))
        });
        counters.collect()
    }

    fn initiative(&mut self, piece: Piece, deck: Option<DeckId>, all: &[Piece]) -> i64 {
        let Some(other) = deck.filter(|&deck| deck != DeckId::BATTLE) else {
            if deck.is_some() && !piece.fields.mentions_wrongly("deck") {
                self.require(piece, &["initiative"], all);
            }
            return self.reader.number(piece.fields, "initiative").unwrap_or(1);
        };
        for key in ["initiative", "actions"] {
            if let Some(node) = piece.fields.get(key) {
                let (id, deck) = (piece.id, &self.library[other]);
                let message = format!("`{id}` is a card of `{deck}`, so it can have no `{key}`");
                let hint = "only a Battle card is played; give this one `abilities`".to_owned();
                self.reader.fault(&node.place, message, hint);
            }
        }
        0
    }

    fn card(&mut self, piece: Piece, all: &[Piece]) -> CardDef {
        let deck = self.deck(piece.fields);
        let initiative = self.initiative(piece, deck, all);
        let Library { rules, scripts, .. } = self.library;
        let abilities = self.reader.abilities(piece.fields, "abilities", HolderKind::Card);
        CardDef {
            id: piece.id.to_owned(),
            faction: self.id(),
            face: self.face(piece),
            count: self.reader.number(piece.fields, "count").unwrap_or(1) as usize,
            deck: deck.unwrap_or(DeckId::BATTLE),
            initiative,
            tags: self.reader.words(piece.fields, "tags", "a tag"),
            counters: self.counters(piece.fields),
            actions: self.reader.parsed(piece.fields, "actions", |text, place| {
                Action::parse_at(text, Some(place), rules, scripts)
            }),
            hooks: self.library.hooks_of(&abilities),
            abilities,
        }
    }

    fn one_setup(&mut self, setups: &[(usize, Piece)]) {
        let Some(((_, first), others)) = setups.split_first() else { return };
        for (_, other) in others {
            let place = other.fields.get("initiative").map_or(other.place, |node| &node.place);
            let message = format!("`{}` and `{}` both have initiative 0", first.id, other.id);
            self.reader.fault(place, message, "a faction has one set-up card".to_owned());
        }
    }

    /// `units` is sorted by id.
    fn distinct(&mut self, units: &[UnitDef]) {
        for pair in units.windows(2).filter(|pair| pair[0].id == pair[1].id) {
            if let Some(place) = &pair[1].face.place {
                let message = format!("`{}` is both a Unit and a General", pair[1].id);
                self.reader.fault(place, message, "give one of them another id".to_owned());
            }
        }
    }

    fn limit(&mut self, id: &str, file: &Place, units: &[UnitDef], cards: &[CardDef]) {
        let counts = units.iter().map(|unit| (unit.count, &unit.face));
        let counts = counts.chain(cards.iter().map(|card| (card.count, &card.face)));
        let copies: u64 = counts.clone().map(|(count, _)| count as u64).sum();
        let total = copies.max((units.len() + cards.len()) as u64) as i64;
        if total > MAX_CARDS as i64 {
            let largest = counts.max_by_key(|(count, _)| *count);
            let place = largest.and_then(|(_, face)| face.place.as_ref()).unwrap_or(file);
            let (total, most) = (text::thousands(total), text::thousands(MAX_CARDS as i64));
            let message = format!("`{id}` has {total} cards, and a faction has at most {most}");
            self.reader.fault(place, message, "lower a `count`".to_owned());
        }
    }
}

/// From the project's folder. An absolute path is left as it is, to be refused when it is read.
pub(super) fn art_path(written: &str, place: &Place) -> String {
    let path = text::one_line(written).replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.as_bytes().get(1) == Some(&b':');
    if is_absolute { path } else { [packs::folder_of(&place.source.path), &path].concat() }
}
