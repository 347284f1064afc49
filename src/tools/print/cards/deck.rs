//! A faction's definitions turned into cards, each with its pile and its number of copies.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::card::{Card, Kind, Rank, Rule, Step, Tally, Unit};
use crate::base::text::{and_list, count, fold, title};
use crate::base::{Diagnostic, Place};
use crate::content::{
    Ability, Action, Arg, AttackKind, CardDef, Face, Faction, FactionId, Library, Reach, UnitDef,
    UnitDefId, packs,
};
use crate::project::Project;
use crate::tools::print::draw::{Art, Colour, Icon};
use crate::tools::print::hash::hash;

/// The copies of a Unit that is only summoned.
const SUMMONED_COPIES: usize = 3;
/// More flags than this would not fit after an action's name.
const MOST_FLAGS: i64 = 6;

/// Where a card lies before a game is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pile {
    Reserve,
    Summoned,
    Generals,
    Battle,
    SetUp,
    Faction,
    Domination,
    Tokens,
    Hill,
}

impl Pile {
    pub fn name(self) -> &'static str {
        match self {
            Pile::Reserve => "Reserve",
            Pile::Summoned => "Summoned Units",
            Pile::Generals => "Generals",
            Pile::Battle => "Battle cards",
            Pile::SetUp => "Set-up card",
            Pile::Faction => "Faction card",
            Pile::Domination => "Domination",
            Pile::Tokens => "Kharnage tokens",
            Pile::Hill => "The hill",
        }
    }
}

pub(crate) struct Entry {
    pub card: Card,
    /// Names its files, and tells it from every other card: `dwarves.general.thane`.
    pub key: String,
    pub pile: Pile,
    pub copies: usize,
    pub place: Option<Place>,
}

/// A faction's cards, or the extras.
pub(crate) struct Deck {
    pub id: String,
    /// What the names of its files start with.
    pub stem: String,
    pub name: String,
    pub colour: Colour,
    /// For the backs.
    pub art: Option<Arc<Art>>,
    pub entries: Vec<Entry>,
}

impl Deck {
    /// The back of a pile's cards, with its key. A General hides in the hand, so it has the Battle
    /// cards' back.
    pub fn back(&self, pile: Pile) -> (String, Card) {
        let (name, icon) = match pile {
            Pile::Reserve | Pile::Summoned => ("Reserve", Icon::Flag),
            Pile::Generals | Pile::Battle | Pile::SetUp | Pile::Faction => ("Battle", Icon::Sword),
            Pile::Domination | Pile::Tokens | Pile::Hill => ("Spoils", Icon::Crown),
        };
        let card = Card {
            id: self.id.clone(),
            name: name.to_owned(),
            faction: self.name.clone(),
            colour: self.colour,
            kind: Kind::Back(name, icon),
            abilities: Vec::new(),
            flavour: String::new(),
            art: self.art.clone(),
        };
        (format!("{}.back.{}", self.stem, name.to_lowercase()), card)
    }
}

pub(crate) struct DeckBuilder<'a> {
    project: &'a Project,
    library: &'a Library,
    /// By path, so that a file is read, and a fault in it reported, once.
    art: BTreeMap<String, Option<Arc<Art>>>,
    /// Art that cannot be used. Its cards are dealt without it.
    pub faults: Vec<Diagnostic>,
}

impl<'a> DeckBuilder<'a> {
    pub fn new(project: &'a Project, library: &'a Library) -> DeckBuilder<'a> {
        DeckBuilder { project, library, art: BTreeMap::new(), faults: Vec::new() }
    }

    /// A faction with no abilities of its own gets a card only if `always_faction_card`.
    pub fn deck(&mut self, id: FactionId, always_faction_card: bool) -> Deck {
        let library = self.library;
        let faction = &library[id];
        let counted = faction.units.iter().filter(|&&unit| library[unit].count > 0).copied();
        let units = counted.map(|unit| (unit, false));
        let units = units.chain(summoned(library, faction).into_iter().map(|unit| (unit, true)));
        let mut units: Vec<_> = units.collect();
        units.sort_by_key(|&(unit, _)| library[unit].line);
        let mut cards: Vec<_> = faction.cards.iter().map(|&card| &library[card]).collect();
        cards.retain(|card| card.count > 0);
        cards.sort_by_key(|card| card.initiative);

        let mut entries = Vec::new();
        for (unit, is_summoned) in units {
            entries.push(self.unit(faction, &library[unit], is_summoned));
        }
        entries.extend(cards.into_iter().map(|card| self.battle(faction, card)));
        let own = self.card(faction, None, &faction.face, &faction.abilities, Kind::Faction);
        let deck = Deck {
            id: faction.id.clone(),
            stem: stem(faction),
            name: own.faction.clone(),
            colour: own.colour,
            art: own.art.clone(),
            entries: Vec::new(),
        };
        if always_faction_card || !faction.abilities.is_empty() {
            let (key, place) = (format!("{}.faction", deck.stem), faction.face.place.clone());
            entries.push(Entry { card: own, key, pile: Pile::Faction, copies: 1, place });
        }
        entries.sort_by_key(|entry| entry.pile);
        Deck { entries, ..deck }
    }

    /// `summoner` may have it from another faction.
    fn unit(&mut self, summoner: &Faction, unit: &UnitDef, is_summoned: bool) -> Entry {
        let library = self.library;
        let faction = unit.faction.map_or(summoner, |faction| &library[faction]);
        let (rank, pile, copies) = match (is_summoned, unit.is_general) {
            (true, true) => (Rank::General, Pile::Summoned, SUMMONED_COPIES),
            (true, false) => (Rank::Summoned, Pile::Summoned, SUMMONED_COPIES),
            (false, true) => (Rank::General, Pile::Generals, unit.count),
            (false, false) => (Rank::Unit, Pile::Reserve, unit.count),
        };
        let kinds = library.rules.icons.iter().zip(&unit.icons);
        let icons =
            kinds.map(|(id, &count)| Tally { icon: Icon::of_kind(id), name: title(id), count });
        let name = if unit.flags == 1 { "Flag" } else { "Flags" }.to_owned();
        let flags = Tally { icon: Icon::Flag, name, count: unit.flags };
        let kind = Kind::Unit(Unit {
            rank,
            line: unit.line,
            lines: library.rules.lines,
            defence: unit.defence,
            icons: icons.chain([flags]).filter(|tally| tally.count > 0).collect(),
            tags: unit.tags.clone(),
        });
        let card = self.card(faction, Some(&unit.id), &unit.face, &unit.abilities, kind);
        let key = match unit.is_general {
            _ if faction.key != summoner.key => {
                format!("{}.unit.{}.{}", stem(summoner), stem(faction), unit.id)
            }
            true => format!("{}.general.{}", stem(faction), unit.id),
            false => format!("{}.unit.{}", stem(faction), unit.id),
        };
        Entry { card, key, pile, copies, place: unit.face.place.clone() }
    }

    fn battle(&mut self, faction: &Faction, def: &CardDef) -> Entry {
        let actions = def.actions.iter().map(|action| step(self.library, action)).collect();
        let is_usual = |ability: &Ability| self.library[ability.script].active_in.is_none();
        let for_the_round = !def.abilities.is_empty() && def.abilities.iter().all(is_usual);
        let kind = Kind::Battle { initiative: def.initiative, actions, for_the_round };
        Entry {
            card: self.card(faction, Some(&def.id), &def.face, &def.abilities, kind),
            key: format!("{}.card.{}", stem(faction), def.id),
            pile: if def.initiative == 0 { Pile::SetUp } else { Pile::Battle },
            copies: def.count,
            place: def.face.place.clone(),
        }
    }

    /// With no `id`, the faction's own card.
    fn card(
        &mut self,
        faction: &Faction,
        id: Option<&str>,
        face: &Face,
        abilities: &[Ability],
        kind: Kind,
    ) -> Card {
        let name = |face: &Face, id| if face.name == id { title(id) } else { face.name.clone() };
        let default_colour = || Colour::from_seed(hash(faction.id.as_bytes()));
        Card {
            id: id.map_or(faction.id.clone(), |id| format!("{}.{id}", faction.id)),
            name: name(face, id.unwrap_or(&faction.id)),
            faction: name(&faction.face, &faction.id),
            colour: faction.colour.map_or_else(default_colour, Colour),
            kind,
            abilities: abilities.iter().map(|ability| rule(self.library, ability)).collect(),
            flavour: face.text.clone(),
            art: self.art(face),
        }
    }

    fn art(&mut self, face: &Face) -> Option<Arc<Art>> {
        let (path, place) = face.art.as_ref()?;
        let project = self.project;
        let pack = packs::folder_of(path);
        let read = |linked: &str| match linked.starts_with(pack) {
            true => project.read(linked),
            false => Err(format!("{linked} is outside the pack")),
        };
        let load = || match Art::load(path, &read) {
            Ok(art) => Some(Arc::new(art)),
            Err(cause) => {
                let fault = Diagnostic::error(format!("cannot use the art `{path}`"));
                self.faults.push(fault.at(place.clone()).hint(cause));
                None
            }
        };
        self.art.entry(path.clone()).or_insert_with(load).clone()
    }
}

/// Its key, with no `:`, which Windows refuses in the name of a file.
fn stem(faction: &Faction) -> String {
    faction.key.replace(':', ".")
}

pub(super) fn rule(library: &Library, ability: &Ability) -> Rule {
    let script = &library[ability.script];
    let name = title(&script.id);
    if script.text.trim().is_empty() {
        let words = [name].into_iter().chain(ability.args.iter().map(Arg::to_string));
        return Rule { name: words.collect::<Vec<_>>().join(" "), text: String::new() };
    }
    // A script's lines break where its author's editor did; only an empty line means a break.
    let text = ability.card_text(&library.scripts);
    let paragraphs: Vec<_> = text.trim().split("\n\n").map(|p| p.replace('\n', " ")).collect();
    Rule { name, text: paragraphs.join("\n") }
}

pub(super) fn step(library: &Library, action: &Action) -> Step {
    let step =
        |icon, name: String, text: String| Step { icon, rule: Rule { name, text }, flags: 0 };
    match action {
        Action::Reinforce(n) => {
            let text = format!("Draw and deploy {}.", count(*n, "Unit"));
            let flags = if (0..=MOST_FLAGS).contains(n) { *n as usize } else { 0 };
            Step { flags, ..step(Icon::Flag, format!("Reinforce {n}"), text) }
        }
        Action::BlackFlag => {
            let text = "Deploy a General from your hand, or else reinforce 1.";
            step(Icon::BlackFlag, "Black flag".to_owned(), text.to_owned())
        }
        Action::Attack { kind, bonus } => {
            let kind = &library[*kind];
            let (name, text) = (title(&kind.id), attack_text(library, kind, *bonus));
            let name = if *bonus == 0 { name } else { format!("{name} {bonus:+}") };
            step(Icon::of_kind(&kind.id), name, text)
        }
        Action::Script(ability) => {
            Step { icon: Icon::Bolt, rule: rule(library, ability), flags: 0 }
        }
        Action::Choice(_) => {
            let rules: Vec<Rule> =
                action.alternatives().map(|it| self::step(library, it).rule).collect();
            let (names, texts): (Vec<_>, Vec<_>) =
                rules.into_iter().map(|it| (it.name, it.text)).unzip();
            step(Icon::Bolt, names.join(" or "), texts.join(" Or: "))
        }
    }
}

fn attack_text(library: &Library, kind: &AttackKind, bonus: i64) -> String {
    let reach = match kind.reach {
        Reach::Neighbours => "neighbours",
        Reach::Any => "any army",
    };
    let icons = and_list(kind.icons.iter().map(|&icon| &library[icon]));
    match (icons.is_empty(), bonus) {
        (true, _) => format!("Attack {reach} with {}.", count(bonus, "point")),
        (false, 0) => format!("Attack {reach} with your {icons} icons."),
        (false, _) => format!("Attack {reach} with your {icons} icons, {bonus:+}."),
    }
}

/// The Units that a faction needs and does not count: its own with a count of 0, and other
/// factions' that its scripts name. A count of 0 also removes an inherited Unit, so one of those
/// must be named too.
fn summoned(library: &Library, faction: &Faction) -> BTreeSet<UnitDefId> {
    let parent = faction.extends.as_ref().and_then(|parent| library.faction(parent).ok());
    let is_removed = |unit: &UnitDef| {
        unit.count == 0 && parent.is_some_and(|parent| library.unit(parent, &unit.id).is_some())
    };
    let (removed, kept): (Vec<UnitDefId>, Vec<UnitDefId>) =
        faction.units.iter().partition(|&&unit| is_removed(&library[unit]));
    let words = named_words(library, faction, &kept);
    let own = kept.into_iter().filter(|&unit| library[unit].count == 0);
    let in_full = words.iter().filter_map(|(scope, word)| {
        let (home, id) = word.split_once('.')?;
        library.unit(library.faction_in(scope, home).ok()?, id)
    });
    let in_full: BTreeSet<UnitDefId> = in_full.collect();
    let bare: BTreeSet<&String> = words.iter().map(|(_, word)| word).collect();
    let named = removed
        .into_iter()
        .filter(|unit| bare.contains(&library[*unit].id) || in_full.contains(unit));
    let foreign = in_full.iter().copied().filter(|unit| !faction.units.contains(unit));
    own.chain(named).chain(foreign).collect()
}

/// The parameters and the quoted words of the scripts that a faction plays with, each after its scope.
fn named_words<'a>(
    library: &'a Library,
    faction: &Faction,
    units: &[UnitDefId],
) -> BTreeSet<(&'a str, String)> {
    let cards = faction.cards.iter().map(|&card| &library[card]).filter(|card| card.count > 0);
    let of_cards = cards.flat_map(|card| {
        let scripts = card.actions.iter().filter_map(|action| match action {
            Action::Script(ability) => Some(ability),
            _ => None,
        });
        card.abilities.iter().chain(scripts)
    });
    let of_units = units.iter().flat_map(|&unit| &library[unit].abilities);
    let abilities = faction.abilities.iter().chain(&library.house).chain(of_units).chain(of_cards);
    let (mut words, mut scripts) = (BTreeSet::new(), BTreeSet::new());
    for ability in abilities {
        let args = ability.args.iter().map(Arg::to_string);
        words.extend(args.map(|arg| (ability.scope_of(&arg, &library.scripts), fold(&arg))));
        scripts.insert(ability.script);
    }
    for script in scripts {
        // A parameter's default is among the arguments if it is in use.
        let lines = library[script].source.text.lines().filter(|line| !line.starts_with("const "));
        let quoted = lines.flat_map(|line| line.split(['"', '`']).skip(1).step_by(2));
        words.extend(quoted.map(|word| (library[script].scope(), fold(word))));
    }
    words
}
