//! What scripts can read of the game.

use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Position};

use super::arguments;
use super::sandbox::Attempt;
use super::session::{with_frame, with_game};
use super::value::{self, Handle, List, Printed, TheAttack, TheGame, maybe};
use crate::content::Zone;
use crate::engine::{CardId, Game, Holder, Seat, Stop, UnitId, Viewer};
use crate::naming;

/// What a property can give.
trait Readable: 'static {
    fn into_value(self) -> Attempt<Dynamic>;
}

macro_rules! readable {
    ($($type:ty),*) => {$(
        impl Readable for $type {
            fn into_value(self) -> Attempt<Dynamic> {
                Ok(Dynamic::from(self))
            }
        }
    )*};
}

readable!(i64, bool, ImmutableString, Dynamic, Seat, Printed);

impl Readable for List {
    fn into_value(self) -> Attempt<Dynamic> {
        self.charged().map(Dynamic::from_array)
    }
}

/// Adds the properties of one type.
struct Of<'a, T>(&'a mut Engine, std::marker::PhantomData<T>);

fn of<T>(engine: &mut Engine) -> Of<'_, T> {
    Of(engine, std::marker::PhantomData)
}

impl<T: Copy + 'static> Of<'_, T> {
    fn get<R: Readable>(self, name: &str, read: impl Fn(&mut Game, T) -> R + 'static) -> Self {
        self.work_out(name, move |game, it| Ok(read(game, it)))
    }

    /// A property that runs modifiers, or may be hidden.
    fn work_out<R: Readable>(
        self,
        name: &str,
        read: impl Fn(&mut Game, T) -> Result<R, Stop> + 'static,
    ) -> Self {
        self.0
            .register_get(name, move |it: &mut T| with_game(|game| read(game, *it))?.into_value());
        self
    }

    /// After `a.b.len()` Rhai tries to write `b` back, and is slow to find that it cannot. In a
    /// program with no assignment to a property, that is all that a write can be.
    fn ignore_write_back<V: Clone + 'static>(self, names: &[&'static str]) -> Self {
        for &name in names {
            // Pure, or Rhai would refuse it for a constant such as `game`.
            let setter = FuncRegistration::new(format!("set${name}")).with_purity(true);
            setter.register_into_engine(self.0, move |_: &mut T, _: V| -> Attempt<()> {
                if with_frame(|frame| frame.program.sets_properties) == Some(false) {
                    return Ok(());
                }
                let message = format!("No writable property '{name}' of ''");
                Err(EvalAltResult::ErrorDotExpr(message, Position::NONE).into())
            });
        }
        self
    }
}

fn word(text: &str) -> ImmutableString {
    text.into()
}

fn copied<T: Copy + 'static>(items: &[T]) -> List {
    List::of(items.iter().copied())
}

fn abilities(game: &Game, holder: Holder) -> List {
    List::of(game.abilities_of(holder).map(|(ability, _)| word(&game.library()[ability.script].id)))
}

fn viewer() -> Viewer {
    with_frame(|frame| frame.viewer).unwrap_or(Viewer::Designer)
}

fn hidden(what: String) -> Stop {
    Stop::fault(format!("{what} is hidden"))
}

fn hidden_zone(game: &mut Game, seat: Seat, zone: Zone) -> Result<List, Stop> {
    game.note_read(seat, zone);
    let view = game.view(viewer());
    let seen = match zone {
        Zone::Deck | Zone::Hand => view.cards_in(seat, zone).seen().map(List::of),
        _ => view.units_in(seat, zone).seen().map(List::of),
    };
    seen.ok_or_else(|| hidden(format!("`{seat}.{}`", zone.name())))
}

/// An expression's `unit("hero")`.
pub(super) fn named_unit(name: &str) -> Attempt<UnitId> {
    with_game(|game| {
        game.charge(game.units().count() as u64 + name.len() as u64)?;
        let unit = naming::any_unit(game, name).map_err(|lookup| Stop::misuse(lookup.message()))?;
        let is_seen = game.view(viewer()).sees(Holder::Unit(unit));
        if is_seen { Ok(unit) } else { Err(hidden(format!("`{name}`"))) }
    })
}

pub(super) fn register(engine: &mut Engine) {
    register_game(engine);
    register_player(engine);
    register_unit(engine);
    of::<CardId>(engine)
        .get("id", |game, card| word(&game.card(card).id))
        .get("name", |game, card| word(&game.card(card).face.name))
        .get("initiative", |game, card| game.card(card).initiative)
        .get("owner", |game, card| game.card_owner(card))
        .get("zone", |game, card| word(game.card_zone(card).name()));
    engine.register_get("kind", |_: &mut TheAttack| super::session::attack_kind(word));
    of::<TheAttack>(engine)
        .get("attacker", |game, _| maybe(game.attack().map(|attack| attack.attacker)))
        .get("target", |game, _| maybe(game.attack().and_then(|attack| attack.target())))
        .get("points", |game, _| game.points())
        .get("kills", |game, _| copied(game.attack_kills()))
        .get("source", |game, _| {
            game.attack().map_or(Dynamic::UNIT, |it| value::to_rhai(it.source, game))
        })
        .ignore_write_back::<Seat>(&["attacker", "target"])
        .ignore_write_back::<Array>(&["kills"]);
    add_counter(engine, Holder::Unit);
    add_counter(engine, Holder::Card);
    add_counter(engine, Holder::Player);
    engine.register_get("ids", |list: &mut Array| with_game(|game| ids(game, list))?.charged());
    for (name, wanted) in [("having", true), ("lacking", false)] {
        engine.register_fn(name, move |list: Array, word: &str| {
            with_game(|game| sift(game, list, word, wanted))
        });
    }
}

fn add_counter<T: Copy + 'static>(engine: &mut Engine, holder: fn(T) -> Holder) {
    engine.register_fn("counter", move |it: T, name: &str| {
        with_game(|game| {
            game.charge(name.len() as u64 / 16).map(|()| game.counter(holder(it), name))
        })
    });
}

/// The Units for which `has(word)` is `wanted`.
fn sift(game: &mut Game, mut list: Array, word: &str, wanted: bool) -> Result<Array, Stop> {
    game.charge(list.len() as u64 * (1 + word.len() as u64 / 16))?;
    let mut stranger = None;
    list.retain(|item| match Handle::of(item) {
        Some(Handle::Unit(unit)) => game.has(unit, word) == wanted,
        _ => stranger.replace(value::describe(item)).is_some(),
    });
    stranger.map_or(Ok(list), |found| {
        Err(Stop::misuse(format!("this needs a list of Units, but the list has {found}")))
    })
}

fn ids(game: &mut Game, list: &Array) -> Result<List, Stop> {
    game.charge(list.len() as u64 / 2)?;
    let id = |item| {
        Handle::of(item).and_then(|handle| handle.id(game)).ok_or_else(|| {
            let found = value::describe(item);
            Stop::misuse(format!(
                "`ids` needs a list of Units, cards or Players, but this has {found}"
            ))
        })
    };
    list.iter().map(id).collect::<Result<Vec<_>, _>>().map(List::of)
}

fn register_game(engine: &mut Engine) {
    of::<TheGame>(engine)
        .get("round", |game, _| i64::from(game.round()))
        .get("players", |game, _| List::of(game.seats()))
        .get("order", |game, _| copied(game.order()))
        .get("active", |game, _| maybe(game.active()))
        .get("units", |game, _| List::of(game.units()))
        .get("destroyed", |game, _| copied(game.destroyed()))
        .get("hill", |game, _| copied(game.hill()))
        .get("over", |game, _| game.is_over())
        .get("winners", |game, _| List::of(game.winners()))
        .get("prompt", |game, _| word(game.prompt().map_or("", |prompt| prompt.kind.name())))
        .get("waiting_for", |game, _| maybe(game.prompt().map(|prompt| prompt.seat)))
        .get("points", |game, _| game.points())
        .work_out("options", |game, _| {
            if let Some(prompt) = game.prompt().filter(|_| !game.view(viewer()).sees_answers()) {
                return Err(hidden(format!("what {} may answer", prompt.seat)));
            }
            game.charge(4 * game.answers().len() as u64)?;
            Ok(List::of(naming::options(game.view(viewer()))))
        })
        .ignore_write_back::<Array>(&["players", "units", "destroyed", "hill"]);
}

fn register_player(engine: &mut Engine) {
    of::<Seat>(engine)
        .get("id", |_, seat| word(&seat.to_string()))
        .get("seat", |_, seat| i64::from(seat.0) + 1)
        .get("faction", |game, seat| word(&game.faction(seat).id))
        .get("owner", |_, seat| seat)
        .get("army", |game, seat| copied(game.army(seat)))
        .get("front", |game, seat| copied(game.front(seat)))
        .work_out("reserve", |game, seat| hidden_zone(game, seat, Zone::Reserve))
        .work_out("drawn", |game, seat| hidden_zone(game, seat, Zone::Drawn))
        .work_out("deck", |game, seat| hidden_zone(game, seat, Zone::Deck))
        .work_out("hand", |game, seat| hidden_zone(game, seat, Zone::Hand))
        .get("generals", |game, seat| copied(game.generals(seat)))
        .get("spent", |game, seat| List::of(game.cards_in(seat, Zone::Spent)))
        .get("card", |game, seat| maybe(game.played(seat)))
        .get("kills", |game, seat| copied(game.kills(seat)))
        .work_out("destruction", Game::destruction)
        .get("domination", |game, seat| game.domination(seat))
        .get("tokens", |game, seat| game.tokens(seat))
        .work_out("score", Game::score)
        .get("neighbours", |game, seat| List::of(game.neighbours(seat)))
        .get("opponents", |game, seat| List::of(game.opponents(seat)))
        .get("enemies", |game, seat| {
            List::of(game.opponents(seat).flat_map(|it| game.army(it)).copied())
        })
        .get("abilities", |game, seat| abilities(game, Holder::Player(seat)))
        .ignore_write_back::<Seat>(&["owner"])
        .ignore_write_back::<Array>(&["army", "front", "reserve", "kills", "opponents", "enemies"]);
    engine.register_fn("line", |seat: Seat, line: i64| {
        let units = with_game(|game| {
            game.charge(game.army(seat).len() as u64 / 32)?;
            let army = game.army(seat).iter().copied();
            Ok(List::of(army.filter(|&unit| i64::from(game.line(unit)) == line)))
        });
        units?.charged()
    });
}

fn register_unit(engine: &mut Engine) {
    of::<UnitId>(engine)
        .get("id", |game, unit| word(&game.unit(unit).id))
        .get("name", |game, unit| word(&game.unit(unit).face.name))
        .get("owner", |game, unit| game.owner(unit))
        .get("faction", |game, unit| {
            word(game.unit(unit).faction.map_or("", |it| &game.library()[it].id))
        })
        .get("zone", |game, unit| word(game.zone(unit).name()))
        .get("line", |game, unit| i64::from(game.line(unit)))
        .work_out("defence", Game::defence)
        .get("flags", |game, unit| game.unit(unit).flags)
        .get("printed", |_, unit| Printed(unit))
        .get("tags", |game, unit| List::of(game.unit(unit).tags.iter().map(|tag| word(tag))))
        .get("abilities", |game, unit| abilities(game, Holder::Unit(unit)))
        .get("is_general", |game, unit| game.unit(unit).is_general)
        .get("allies", |game, unit| {
            List::of(game.army(game.owner(unit)).iter().copied().filter(|&other| other != unit))
        })
        .ignore_write_back::<Seat>(&["owner"])
        .ignore_write_back::<Array>(&["allies"]);
    of::<Printed>(engine)
        .get("line", |game, Printed(unit)| i64::from(game.unit(unit).line))
        .get("defence", |game, Printed(unit)| game.unit(unit).defence);
    engine
        .register_fn("has", |unit: UnitId, word: &str| {
            with_game(|game| game.charge(word.len() as u64 / 16).map(|()| game.has(unit, word)))
        })
        .register_fn("icons", |unit: UnitId, icon: &str| {
            with_game(|game| game.icons(unit, arguments::icon(game, icon)?))
        })
        .register_fn("icons", |Printed(unit): Printed, icon: &str| {
            with_game(|game| Ok(game.unit(unit).icons[usize::from(arguments::icon(game, icon)?.0)]))
        })
        .register_fn("points", |unit: UnitId, kind: &str| {
            with_game(|game| game.unit_points(unit, arguments::attack_kind(game, kind)?))
        });
}
