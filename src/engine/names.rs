//! From users' words to Units, and from answers back to words.

use rustc_hash::FxHashMap;

use super::{Answer, CardId, Choice, Game, Seat, Stop, Tag, UnitId, Who};
use crate::content::{AttackId, IconId, UnitDefId, text};

/// Why a word names no one Unit. Each holds the message.
#[derive(Clone, Debug)]
pub(crate) enum Lookup {
    /// No faction has it, or it names a seat that is not in the game.
    Unknown(String),
    /// It exists, but not among the candidates.
    Absent(String),
    Ambiguous(String),
}

impl Lookup {
    pub fn message(self) -> String {
        let (Lookup::Unknown(message) | Lookup::Absent(message) | Lookup::Ambiguous(message)) =
            self;
        message
    }
}

impl Game {
    /// The Unit that `word` names, for a command or expression that could take any.
    pub fn any_unit(&self, word: &str) -> Result<UnitId, Lookup> {
        self.find_unit(word, self.units(), "in an army")
    }

    /// The Unit that an id, a given name, `p2.spear` or `@12` names. A name or number finds its
    /// Unit anywhere. An id is looked for among `candidates`, which are described as `place`.
    pub fn find_unit(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = UnitId>,
        place: &str,
    ) -> Result<UnitId, Lookup> {
        if let Some(unit) = self.exact_unit(word)? {
            return Ok(unit);
        }
        let mut copies = self.copies(word, candidates)?;
        copies.sort_by_key(|&unit| self.arrival(unit));
        let mut kinds: Vec<UnitId> = Vec::new();
        for unit in copies {
            if !kinds.iter().any(|&kind| self.alike(kind, unit)) {
                kinds.push(unit);
            }
        }
        match kinds[..] {
            [] => Err(Lookup::Absent(format!("there is no {} {place}", text::fold(word)))),
            [unit] => Ok(unit),
            _ => {
                let each = kinds.iter().map(|&unit| format!("\n  {unit}: {}", self.portray(unit)));
                let list: String = each.take(20).collect();
                Err(Lookup::Ambiguous(format!("`{word}` could be several Units; name one:{list}")))
            }
        }
    }

    /// The Unit with that given name or number, if `word` is one.
    pub fn exact_unit(&self, word: &str) -> Result<Option<UnitId>, Lookup> {
        let Some(digits) = word.strip_prefix('@') else {
            return Ok(self.state.names.get(&*text::folded(word)).copied());
        };
        match digits.parse::<u32>() {
            Ok(number) if (1..=self.state.units.len()).contains(&(number as usize)) => {
                Ok(Some(UnitId(number - 1)))
            }
            _ => Err(Lookup::Unknown(format!("no Unit has the number `{word}`"))),
        }
    }

    /// The Battle card with that number, if `word` is one.
    pub fn numbered_card(&self, word: &str) -> Option<CardId> {
        let index = word.strip_prefix('@')?.parse::<u32>().ok()?.checked_sub(CardId::FIRST)?;
        ((index as usize) < self.state.cards.len()).then_some(CardId(index))
    }

    /// The candidates that `spear`, `p2.spear` or `red.spear` could mean.
    pub fn copies(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = UnitId>,
    ) -> Result<Vec<UnitId>, Lookup> {
        let word = text::fold(word);
        let (prefix, id) = word.split_once('.').map_or((None, &*word), |(a, b)| (Some(a), b));
        let (mut owner, mut faction) = (None, None);
        match prefix {
            Some(seat) if Seat::named(seat).is_some() => {
                owner = Some(self.seat_named(seat).map_err(Lookup::Unknown)?);
            }
            Some(name) => {
                let found = self.lib.faction(name);
                faction = Some(found.map_err(|faults| Lookup::Unknown(faults.brief()))?);
            }
            None => {}
        }
        let fits = |&unit: &UnitId| {
            let def = self.unit(unit);
            (def.id == id || owner.is_some() && self.given_name(unit) == Some(id))
                && owner.is_none_or(|owner| owner == self.owner(unit))
                && faction.is_none_or(|faction| Some(faction) == def.faction)
        };
        let copies: Vec<UnitId> = candidates.into_iter().filter(fits).collect();
        if copies.is_empty() && !self.knows_id(id) {
            let units = self.all_units().map(|unit| &*self.unit(unit).id);
            let names = self.state.names.keys().map(|name| &**name);
            let made = self.made().map(|(_, def)| &*def.id);
            return Err(Lookup::Unknown(text::unknown("Unit", id, units.chain(names).chain(made))));
        }
        Ok(copies)
    }

    /// Whether any faction, `define` or `as` has this folded id.
    pub fn knows_id(&self, id: &str) -> bool {
        self.lib.units.iter().any(|def| def.id == id)
            || self.lib.cards.iter().any(|def| def.id == id)
            || self.made().any(|(_, def)| def.id == id)
            || self.state.names.contains_key(id)
    }

    pub fn seat_named(&self, word: &str) -> Result<Seat, String> {
        Seat::named(word).filter(|&seat| self.has_seat(seat)).ok_or_else(|| {
            format!("`{word}` is no player: this game has p1 to p{}", self.seats().len())
        })
    }

    /// The Unit that `wall` or `blue.wall` prints. A bare id is one from `define`, or else of
    /// the first of these seats' factions to have it.
    pub fn find_def(&self, word: &str, seats: &[Seat]) -> Result<UnitDefId, String> {
        let word = text::fold(word);
        let (factions, id) = match word.split_once('.') {
            Some((faction, id)) => (vec![self.lib.faction(faction).map_err(|d| d.brief())?], id),
            None => match self.made().find(|(_, def)| def.id == word) {
                Some((def, _)) => return Ok(def),
                None => (seats.iter().map(|&seat| self.faction_id(seat)).collect(), &*word),
            },
        };
        if let Some(def) = factions.iter().find_map(|&faction| self.lib.unit(faction, id)) {
            return Ok(def);
        }
        let names = text::and_list(factions.iter().map(|&faction| &self.lib[faction].id));
        if factions.iter().any(|&faction| self.lib.card(faction, id).is_some()) {
            return Err(format!("`{id}` is a Battle card of {names}, not a Unit"));
        }
        let seated = self.seats().map(|seat| self.faction(seat));
        let mut others = seated.chain(&self.lib.factions);
        if let Some(other) = others.find(|f| f.units.iter().any(|&def| self.lib[def].id == id)) {
            return Err(format!(
                "there is no `{id}` in {names}; did you mean `{}.{id}`?",
                other.id
            ));
        }
        let own = factions.iter().flat_map(|&faction| &self.lib[faction].units);
        let ids = own.map(|&def| &self.lib[def].id).chain(self.made().map(|(_, def)| &def.id));
        Err(text::unknown("Unit", id, ids))
    }

    /// For a script's `icons(kind)`.
    pub fn icon_named(&self, word: &str) -> Result<IconId, Stop> {
        let rules = &self.lib.rules;
        let unknown = || Stop::misuse(text::unknown("icon kind", word, &rules.icons));
        rules.icon(&text::folded(word)).ok_or_else(unknown)
    }

    /// For a script's `points(kind)`.
    pub fn attack_named(&self, word: &str) -> Result<AttackId, Stop> {
        let rules = &self.lib.rules;
        let kinds = rules.attacks.iter().map(|kind| &kind.id);
        let unknown = || Stop::misuse(text::unknown("attack kind", word, kinds));
        rules.attack(&text::folded(word)).ok_or_else(unknown)
    }

    /// "spear", or "hero (spear)".
    pub fn unit_name(&self, unit: Tag) -> String {
        let id = &self.unit_def(unit.def).id;
        self.given_name(unit.id).map_or_else(|| id.clone(), |name| format!("{name} ({id})"))
    }

    /// "p1's spear", "p1's card raid", "p1", "the house".
    pub fn describe(&self, who: Who) -> String {
        match who {
            Who::Unit(unit) => format!("{}'s {}", unit.owner, self.unit_name(unit)),
            Who::Card(owner, card, _) => format!("{owner}'s card {}", self.lib[card].id),
            Who::Player(seat) => seat.to_string(),
            Who::House => "the house".to_owned(),
        }
    }

    /// A Unit with all that tells it from its other copies.
    pub fn portray(&self, unit: UnitId) -> String {
        let mut parts = vec![self.describe(Who::Unit(self.tag(unit)))];
        let def = self.unit(unit);
        if let Some(faction) = def.faction.filter(|&f| f != self.faction_id(self.owner(unit))) {
            parts.push(format!("of {}", self.lib[faction].id));
        }
        parts.push(format!("line {}", self.line(unit)));
        parts.extend(self.traits(unit));
        parts.join(", ")
    }

    /// A Unit's abilities, counters, boosts and silence, each in a few words.
    pub fn traits(&self, unit: UnitId) -> Vec<String> {
        let holder = super::Holder::Unit(unit);
        let abilities = self.abilities_of(holder).map(|(ability, lender)| {
            ability.spell(&self.lib.scripts) + if lender.is_some() { " (lent)" } else { "" }
        });
        let counters = self.counters(holder).map(|(name, value)| format!("{name}={value}"));
        let boosts = self.boosts(unit).iter();
        let boosts =
            boosts.map(|boost| format!("{:+} {}", boost.amount, self.stat_name(boost.stat)));
        let silence = self.silenced(unit).map(|_| "silenced".to_owned());
        abilities.chain(counters).chain(boosts).chain(silence).collect()
    }

    pub fn stat_name(&self, stat: super::Stat) -> &str {
        match stat {
            super::Stat::Defence => "Defence",
            super::Stat::Icon(kind) => &self.lib[kind],
        }
    }

    /// What an answer picks, if it picks anything.
    pub fn subject_of(&self, answer: Answer) -> Option<Choice> {
        match answer {
            Answer::Play(card) => Some(Choice::Card(card)),
            Answer::General(unit) | Answer::Kill(unit) => Some(Choice::Unit(unit)),
            Answer::Target(seat) => Some(Choice::Player(seat)),
            Answer::Choose(at) => self.question()?.1.get(at as usize).cloned(),
            Answer::Shout | Answer::Pass => None,
        }
    }

    /// The word for each of [`Game::answers`]: an id, or a number where an id would be unclear.
    pub fn labels(&self) -> Vec<String> {
        let words = self.answers().iter().map(|&answer| match self.subject_of(answer) {
            Some(Choice::Unit(unit)) => (self.unit(unit).id.clone(), Some(unit.to_string())),
            Some(Choice::Card(card)) => (self.card(card).id.clone(), Some(card.to_string())),
            Some(Choice::Player(seat)) => (seat.to_string(), None),
            Some(Choice::Text(text)) => (text::one_line(&text).into_owned(), None),
            Some(Choice::Int(number)) => (number.to_string(), None),
            None => ("shout".to_owned(), None),
        });
        let words: Vec<(String, Option<String>)> = words.collect();
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for (word, _) in &words {
            *uses.entry(word).or_default() += 1;
        }
        let label = |(word, number): &(String, Option<String>)| match number {
            Some(number) if uses[&**word] > 1 => number.clone(),
            _ => word.clone(),
        };
        words.iter().map(label).collect()
    }

    /// `game.options`.
    pub fn options(&self) -> Vec<String> {
        let mut labels = self.labels();
        labels.sort();
        labels.dedup();
        labels
    }
}
