//! The kinds of thing that a script names with a string. Each says here which words it has and
//! what they mean, for a running script and for `check` alike. Letter case does not count.

use super::value::Handle;
use crate::base::{Diagnostic, Diagnostics, text};
use crate::content::{self, AttackId, DeckId, HolderKind, IconId, Library, UnitDefId, packs};
use crate::engine::{self, Game, Stop, effects};
use crate::naming;

/// What decides which words of a kind there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// They are the same in every project.
    Fixed,
    /// They are some of the zones, which are fixed too.
    Zones,
    /// `kharnage.toml`, or for decks the factions' files.
    Settings,
    Scripts,
    /// The Units of the factions. They have no list: what an id means depends on who says it.
    Factions,
    /// Any script with its parameters, if such a holder can have it. These have no list either.
    Phrases(HolderKind),
    /// Whatever a Battle card could list. No list either.
    Actions,
    /// Whatever a script announces. No list either.
    Announcements,
}

pub(super) trait Vocabulary {
    /// For "unknown duration `week`".
    const WHAT: &str;
    const ORIGIN: Origin;
    type Meaning;

    /// Each word as a message offers it, with its meaning.
    fn entries(_: &Library) -> impl Iterator<Item = (&str, Self::Meaning)> {
        std::iter::empty()
    }

    /// `word` is folded.
    fn find(library: &Library, word: &str) -> Option<Self::Meaning> {
        Self::entries(library).find(|entry| entry.0 == word).map(|entry| entry.1)
    }

    /// What `word` means as an argument of a method of `receiver`.
    fn resolve(game: &mut Game, _receiver: Handle, word: &str) -> Result<Self::Meaning, Stop> {
        let library = game.library();
        Self::find(library, &text::folded(word)).ok_or_else(|| {
            let names = Self::entries(library).map(|entry| entry.0);
            Stop::misuse(text::unknown(Self::WHAT, word, names))
        })
    }
}

macro_rules! vocabularies {
    ($($(#[$about:meta])* $kind:ident,)*) => {
        /// What a string can name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Word {
            $($(#[$about])* $kind,)*
        }

        $(pub(super) enum $kind {})*

        impl Word {
            pub fn what(self) -> &'static str {
                match self { $(Word::$kind => $kind::WHAT,)* }
            }

            pub fn origin(self) -> Origin {
                match self { $(Word::$kind => $kind::ORIGIN,)* }
            }

            /// The words to offer.
            pub fn names(self, library: &Library) -> Vec<&str> {
                match self { $(Word::$kind => $kind::entries(library).map(|it| it.0).collect(),)* }
            }

            /// Whether `word`, which is folded, is one of its names or another spelling of one.
            pub fn has(self, library: &Library, word: &str) -> bool {
                match self { $(Word::$kind => $kind::find(library, word).is_some(),)* }
            }
        }
    };
}

vocabularies! {
    Icon,
    AttackKind,
    /// `defence` or an icon kind.
    Stat,
    /// Wherever a Unit or a card can be.
    Zone,
    /// Where a Unit can be put.
    UnitZone,
    /// Where a card can be put.
    CardZone,
    /// Where a card can be.
    ZoneOfCards,
    Deck,
    /// The Reserve, or the pile of a deck.
    Pile,
    End,
    Until,
    UnitId,
    ScriptId,
    /// A script with its parameters, as in `poison 2`.
    UnitAbility,
    PlayerAbility,
    Action,
    /// The `name` of `announce` and `respond`. Here letter case counts.
    Announcement,
}

impl Vocabulary for Icon {
    const WHAT: &str = "icon kind";
    const ORIGIN: Origin = Origin::Settings;
    type Meaning = IconId;

    fn entries(library: &Library) -> impl Iterator<Item = (&str, IconId)> {
        library.rules.icons.iter().enumerate().map(|(at, id)| (id.as_str(), IconId(at as u16)))
    }
}

impl Vocabulary for AttackKind {
    const WHAT: &str = "attack kind";
    const ORIGIN: Origin = Origin::Settings;
    type Meaning = AttackId;

    fn entries(library: &Library) -> impl Iterator<Item = (&str, AttackId)> {
        let kinds = library.rules.attacks.iter().enumerate();
        kinds.map(|(at, kind)| (kind.id.as_str(), AttackId(at as u16)))
    }
}

impl Vocabulary for Stat {
    const WHAT: &str = "stat";
    const ORIGIN: Origin = Origin::Settings;
    type Meaning = engine::Stat;

    fn entries(library: &Library) -> impl Iterator<Item = (&str, engine::Stat)> {
        let icons = Icon::entries(library).map(|(id, icon)| (id, engine::Stat::Icon(icon)));
        icons.chain([("defence", engine::Stat::Defence)])
    }

    fn find(library: &Library, word: &str) -> Option<engine::Stat> {
        match word {
            "defence" | "defense" => Some(engine::Stat::Defence),
            _ => Icon::find(library, word).map(engine::Stat::Icon),
        }
    }
}

macro_rules! zones {
    ($($kind:ident $what:literal $zones:expr;)*) => {$(
        impl Vocabulary for $kind {
            const WHAT: &str = $what;
            const ORIGIN: Origin = Origin::Zones;
            type Meaning = content::Zone;

            fn entries(_: &Library) -> impl Iterator<Item = (&str, content::Zone)> {
                use content::Zone::{self, *};
                $zones.into_iter().map(|zone: Zone| (zone.name(), zone))
            }
        }
    )*};
}

zones! {
    Zone "zone" Zone::OF_UNITS.into_iter().chain(Zone::OF_CARDS).chain([Gone]);
    UnitZone "zone for a Unit" [Reserve, Generals];
    CardZone "zone for a card" [Deck, Hand, FaceDown, FaceUp];
    ZoneOfCards "zone of cards" [Deck, Hand, Played, Spent, FaceDown, FaceUp];
}

impl Vocabulary for Deck {
    const WHAT: &str = "deck";
    const ORIGIN: Origin = Origin::Settings;
    type Meaning = DeckId;

    fn entries(library: &Library) -> impl Iterator<Item = (&str, DeckId)> {
        library.decks.iter().enumerate().map(|(at, name)| (name.as_str(), DeckId(at as u32)))
    }
}

impl Vocabulary for Pile {
    const WHAT: &str = "pile";
    const ORIGIN: Origin = Origin::Settings;
    /// `None` is the Reserve.
    type Meaning = Option<DeckId>;

    fn entries(library: &Library) -> impl Iterator<Item = (&str, Option<DeckId>)> {
        let decks = Deck::entries(library).map(|(name, deck)| (name, Some(deck)));
        [("reserve", None), ("deck", Some(DeckId::BATTLE))].into_iter().chain(decks)
    }
}

impl Vocabulary for Action {
    const WHAT: &str = "action";
    const ORIGIN: Origin = Origin::Actions;
    type Meaning = content::Action;

    fn resolve(game: &mut Game, _: Handle, phrase: &str) -> Result<content::Action, Stop> {
        game.charge(phrase.len() as u64)?;
        if let Some(action) = effects::quoted_action(game, phrase) {
            return Ok(action);
        }
        let Library { rules, scripts, .. } = &**game.library();
        content::Action::parse_in(effects::running_scope(game, phrase), phrase, rules, scripts)
            .map_err(|faults| Stop::misuse(faults.brief()))
    }
}

impl Vocabulary for Announcement {
    const WHAT: &str = "announcement";
    const ORIGIN: Origin = Origin::Announcements;
    type Meaning = ();
}

impl Vocabulary for End {
    const WHAT: &str = "end of a pile";
    const ORIGIN: Origin = Origin::Fixed;
    type Meaning = engine::End;

    fn entries(_: &Library) -> impl Iterator<Item = (&str, engine::End)> {
        [("top", engine::End::Top), ("bottom", engine::End::Bottom)].into_iter()
    }
}

impl Vocabulary for Until {
    const WHAT: &str = "duration";
    const ORIGIN: Origin = Origin::Fixed;
    type Meaning = engine::Until;

    fn entries(_: &Library) -> impl Iterator<Item = (&str, engine::Until)> {
        engine::Until::ALL.into_iter().map(|until| (until.name(), until))
    }
}

impl Vocabulary for UnitId {
    const WHAT: &str = "Unit";
    const ORIGIN: Origin = Origin::Factions;
    type Meaning = UnitDefId;

    /// A bare id is looked for in the faction of the receiver's player, and then in the holder's,
    /// so that a Unit which changed sides can still call its own kind. Said of a Unit, it is also
    /// looked for in that Unit's faction, and in that of the ability's owner.
    fn resolve(game: &mut Game, receiver: Handle, id: &str) -> Result<UnitDefId, Stop> {
        let (seat, others) = match receiver {
            Handle::Player(seat) => (Some(seat), [None; 2]),
            Handle::Unit(unit) => {
                let caster = effects::ability_owner(game).map(|seat| game.faction_id(seat));
                (Some(game.owner(unit)), [game.unit(unit).faction, caster])
            }
            _ => (None, [None; 2]),
        };
        let scope = effects::running_scope(game, id);
        naming::find_def_in(game, scope, id, seat.as_slice()).or_else(|message| {
            if let Some(def) = in_play(game, id, seat) {
                return Ok(def);
            }
            let home = game.faction_of(effects::running_holder(game));
            let mut factions = home.iter().chain(others.iter().flatten());
            let def = factions.find_map(|&faction| game.library().unit(faction, &text::fold(id)));
            def.ok_or_else(|| Stop::misuse(message))
        })
    }
}

/// The Unit `faction.id`, where a script has read the faction's bare id from the game. That may be
/// a faction which its pack has no name for.
fn in_play(game: &Game, word: &str, first: Option<engine::Seat>) -> Option<UnitDefId> {
    let (script, library) = (effects::running_script(game)?, game.library());
    let (faction, id) = word.split_once('.')?;
    let mut sources = script.helpers.iter().chain([&script.source]);
    if sources.any(|source| source.text.contains(&format!("{faction}."))) {
        return None;
    }
    let seated = first.into_iter().chain(game.seats()).map(|seat| game.faction_id(seat));
    let all = seated.chain(game.all_units().filter_map(|unit| game.unit(unit).faction));
    all.filter(|&it| library[it].id == faction).find_map(|it| library.unit(it, &text::fold(id)))
}

impl Vocabulary for ScriptId {
    const WHAT: &str = "ability";
    const ORIGIN: Origin = Origin::Scripts;
    type Meaning = content::ScriptId;

    fn entries(library: &Library) -> impl Iterator<Item = (&str, content::ScriptId)> {
        let scripts = library.scripts.list.iter().enumerate();
        scripts.map(|(at, script)| (script.key.as_str(), content::ScriptId(at as u32)))
    }

    fn find(library: &Library, word: &str) -> Option<content::ScriptId> {
        library.scripts.find(word)
    }

    fn resolve(game: &mut Game, _: Handle, word: &str) -> Result<content::ScriptId, Stop> {
        let (library, scope) = (game.library(), effects::running_scope(game, word));
        library.scripts.find_in(scope, &text::folded(word)).ok_or_else(|| {
            let hint = packs::suggestion(scope, word, Self::entries(library).map(|it| it.0));
            let unknown = Diagnostic::error(format!("unknown {} `{word}`", Self::WHAT));
            Stop::misuse(Diagnostics::from(unknown.hint(hint)).brief())
        })
    }
}

macro_rules! abilities {
    ($($kind:ident $holder:ident;)*) => {$(
        impl Vocabulary for $kind {
            const WHAT: &str = "ability";
            const ORIGIN: Origin = Origin::Phrases(HolderKind::$holder);
            type Meaning = content::Ability;

            fn resolve(game: &mut Game, _: Handle, phrase: &str) -> Result<Self::Meaning, Stop> {
                game.charge(phrase.len() as u64)?;
                let (scope, scripts) = (effects::running_scope(game, phrase), &game.library().scripts);
                content::Ability::parse_in(scope, phrase, scripts, HolderKind::$holder)
                    .map_err(|faults| Stop::misuse(faults.brief()))
            }
        }
    )*};
}

abilities! {
    UnitAbility Unit;
    PlayerAbility Player;
}
