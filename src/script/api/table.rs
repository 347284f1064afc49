//! Every property, method and function of the game that a script has.
//!
//! A row is its text in `help` and in `docs/scripts.md`, and then
//! `Use name(argument: Type) -> Type = code;`. A property has no brackets. The code gets each word
//! as what it means, and an effect has been allowed and charged for by then.

use super::member::{Argument, Implementation, Member, Use};
use super::types::Type;
use super::value::ScriptValue;
use super::words::{self, Vocabulary, Word};
use super::{bodies, give, take};
use crate::content::{DeckId, Zone};
use crate::engine::{Area, End, Holder, Seat, effects};

macro_rules! table {
    (|$game:ident, $viewer:ident| $($on:ident $receiver:ident {$(
        $(#[doc = $about:literal])+
        $kind:ident $name:ident $(($($arg:ident: $takes:ident $(($word:ident))?),*))?
            -> $gives:ident $(($given:ident))? = $code:expr;
    )*})*) => {
        pub(crate) static API: &[Member] = &[$($(Member {
            on: Type::$on,
            name: stringify!($name),
            args: table!(@maybe $(&[$(
                Argument { name: stringify!($arg), takes: Type::$takes $((Word::$word))? }
            ),*])?),
            gives: Type::$gives $((Word::$given))?,
            kind: Use::$kind,
            about: concat!($($about),+).trim_ascii_start(),
        },)*)*];

        /// Each member, with its code made for one kind of value.
        pub(in crate::script) fn implementations<V: ScriptValue>()
        -> impl Iterator<Item = (&'static Member, Implementation<V>)> {
            API.iter().zip([$($({
                let implementation: Implementation<V> = |$game, heap, $viewer, values| {
                    if Use::$kind.is_effect() {
                        $game.begin_effect(stringify!($name))?;
                    }
                    let result = {
                        let values = &mut take::Given { values, heap };
                        let $receiver = take::$on(values)?;
                        take::Receiver::note(&$receiver, $game);
                        let _not_always_used = $viewer;
                        $(
                            $(let $arg = take::$takes(values)?;)*
                            $($(let $arg = words::$word::resolve($game, $receiver.into(), &$arg)?;)?)*
                        )?
                        $code
                    };
                    Ok(give::$gives(heap, result))
                };
                implementation
            },)*)*])
        }
    };
    (@maybe) => { None };
    (@maybe $value:expr) => { Some($value) };
}

table! {
    |game, viewer|

    Game _table {
        /// The round, from 1. The last one, once the game is over.
        Read round -> Number = game.round();
        /// Every player, by seat.
        Read players -> Players = game.seats();
        /// The neutral side, or `()` if there is none.
        Read neutral -> Player = game.neutral();
        /// This round's turn order. Empty before the reveal.
        Read order -> Players = game.order();
        /// The player whose turn it is, or `()`.
        Read active -> Player = game.active();
        /// The Units of all armies, by seat, and then the neutral side's.
        Read units -> Units = game.units();
        /// This round's dead, oldest first.
        Read destroyed -> Units = game.destroyed();
        /// The Units on the hill, oldest first.
        Read hill -> Units = game.hill();
        /// Whether the game has ended.
        Read over -> Bool = game.is_over();
        /// Who won. Empty until the end.
        Read winners -> Players = game.winners();
        /// What is asked now, such as `"kill"`. `""` once the game is over.
        Read prompt -> Text = game.prompt().map_or("", |prompt| prompt.kind.name());
        /// Who is asked now, or `()`.
        Read waiting_for -> Player = game.prompt().map(|prompt| prompt.seat);
        /// The distinct answers to the prompt, as sorted strings, without `pass`.
        Read options -> Words = bodies::options(game, viewer)?;
        /// The combat points left in the attack, or 0 outside one.
        Read points -> Number = game.points();
        /// While powers are on offer before an action, and being used, that action's first word.
        /// At all other times `""`.
        Read next_action -> Text = bodies::next_action(game);
        /// A counter of the table's. It starts at 0.
        Read counter(name: Text) -> Number = bodies::counter(game, Holder::House, &name)?;
        /// Changes a counter of the table's. Never below 0.
        Effect add_counter(name: Text, n: Number) -> Nothing =
            effects::add_counter(game, Holder::House, &name, n)?;
    }

    Player seat {
        /// `"p1"` to `"p6"`, or `"neutral"`.
        Read id -> Text = seat.to_string();
        /// From 1. The neutral side's is 0.
        Read seat -> Number = if seat == Seat::NEUTRAL { 0 } else { seat.0 + 1 };
        /// The faction's id.
        Read faction -> Text = &game.faction(seat).id;
        /// The player itself, so that `me.owner` suits a Unit and a Player alike.
        Read owner -> Player = seat;
        /// By line, then by arrival.
        Read army -> Units = game.army(seat);
        /// The Units in line `n`.
        Read line(n: Number) -> Units = bodies::line(game, seat, n)?;
        /// The Units in the foremost line that has any.
        Read front -> Units = game.front(seat);
        /// The Reserve, top first.
        Read reserve -> Units = bodies::secret_units(game, viewer, seat, Zone::Reserve)?;
        /// The Units that are face down in a `reinforce`, top first.
        Read drawn -> Units = bodies::secret_units(game, viewer, seat, Zone::Drawn)?;
        /// The Generals in the hand.
        Read generals -> Units = game.generals(seat);
        /// The Battle deck, top first.
        Read deck -> Cards = bodies::cards(game, viewer, Area::plain(seat, Zone::Deck))?;
        /// The Battle cards in the hand, by initiative.
        Read hand -> Cards = bodies::cards(game, viewer, Area::plain(seat, Zone::Hand))?;
        /// The Battle cards that are used up.
        Read spent -> Cards = game.cards_in(Area::plain(seat, Zone::Spent));
        /// The cards of every deck that lie face down, by arrival.
        Read face_down -> Cards = bodies::cards(game, viewer, Area::plain(seat, Zone::FaceDown))?;
        /// The cards of every deck that lie face up, by arrival.
        Read face_up -> Cards = bodies::cards(game, viewer, Area::plain(seat, Zone::FaceUp))?;
        /// One deck's cards in a zone, as `cards("traps", "hand")`. A pile is top first, a Battle
        /// hand by initiative, and any other zone by arrival.
        Read cards(deck: Word(Deck), zone: Word(ZoneOfCards)) -> Cards =
            bodies::cards_of_deck(game, viewer, seat, (deck, zone))?;
        /// This round's card once it is revealed, wherever it has gone since, or `()`.
        Read card -> Card = game.played(seat);
        /// The enemy Units destroyed this round, oldest first.
        Read kills -> Units = game.kills(seat);
        /// This round's Destruction points.
        Read destruction -> Number = game.destruction(seat)?;
        /// Domination points so far.
        Read domination -> Number = game.domination(seat);
        /// Kharnage tokens.
        Read tokens -> Number = game.tokens(seat);
        /// Domination and tokens together.
        Read score -> Number = game.score(seat)?;
        /// The players to the left and right, by seat.
        Read neighbours -> Players = game.neighbours(seat);
        /// All other players, by seat.
        Read opponents -> Players = game.opponents(seat);
        /// The Units in the opponents' armies, and then the neutral side's.
        Read enemies -> Units = game.enemies(seat).flat_map(|other| game.army(other));
        /// The ids of the player's abilities: lent ones too, but not the card's.
        Read abilities -> Words = bodies::abilities(game, Holder::Player(seat));
        /// A counter. It starts at 0.
        Read counter(name: Text) -> Number = bodies::counter(game, Holder::Player(seat), &name)?;
        /// Puts a Unit from anywhere into this army, as this player's, and returns it.
        Effect deploy(unit: Unit) -> Unit = effects::deploy(game, seat, unit)?;
        /// Deploys a new copy of a Unit of this player's faction, or of another (`"blue.wall"`),
        /// and returns it.
        Effect summon(id: Word(UnitId)) -> Unit = effects::summon(game, seat, id)?;
        /// Moves a Unit here from another army. It keeps its counters; there is no placement and no
        /// Kharnage. Or moves a card from any zone into this hand, as this player's from now on.
        Effect take(unit_or_card: Piece) -> Nothing = bodies::take(game, seat, unit_or_card)?;
        /// Queues a `reinforce n`.
        Effect reinforce(n: Number) -> Nothing = effects::reinforce(game, seat, n)?;
        /// Queues an attack.
        Effect attack(kind: Word(AttackKind)) -> Nothing =
            effects::order_attack(game, seat, kind, Default::default())?;
        /// Queues an attack with `#{ points: 3, targets: list }`. Given `points` skip the `points`
        /// modifiers, and given `targets` the `reach` ones. In place of `points`, `bonus: 2` adds to
        /// the icons, before the modifiers.
        Effect attack(kind: Word(AttackKind), options: Options) -> Nothing =
            effects::order_attack(game, seat, kind, options)?;
        /// Queues any action, such as `"assault 1"`, as a card would run it. It opens no `use`
        /// prompt.
        Effect perform(action: Word(Action)) -> Nothing = effects::perform(game, seat, action)?;
        /// Runs the `respond` hooks at once, and returns whether one gave `true`. `value` is anything
        /// that an option may be, or `()`.
        Announce announce(name: Text, value: Any) -> Bool =
            bodies::announce(game, seat, &name, value)?;
        /// Drops the actions of this round's card that have not begun.
        Effect skip_actions() -> Nothing = effects::skip_actions(game, seat)?;
        /// Draws Battle cards, even past `hand_size`.
        Effect draw(n: Number) -> Nothing = drop(effects::draw(game, seat, n, DeckId::BATTLE)?);
        /// Draws up to `n` cards of that deck into the hand, and returns them.
        Effect draw(n: Number, deck: Word(Deck)) -> Cards = effects::draw_from(game, seat, n, deck)?;
        /// Shuffles the `"reserve"`, the Battle `"deck"`, or the pile of any deck by its name.
        Effect shuffle(pile: Word(Pile)) -> Nothing = effects::shuffle(game, seat, pile)?;
        /// Shows Units or cards to this player alone. Nobody is asked.
        Effect look(text: Sentence, list: List) -> Nothing = bodies::look(game, seat, &text, list)?;
        /// Gives or takes Kharnage tokens. Never below 0.
        Effect add_tokens(n: Number) -> Nothing = effects::add_tokens(game, seat, n)?;
        /// Gives or takes Domination. Never below 0.
        Effect add_domination(n: Number) -> Nothing = effects::add_domination(game, seat, n)?;
        /// Changes a counter. Never below 0.
        Effect add_counter(name: Text, n: Number) -> Nothing =
            effects::add_counter(game, Holder::Player(seat), &name, n)?;
        /// Lends the player an ability, such as `"fury 2"`.
        Effect attach(ability: Word(PlayerAbility), until: Word(Until)) -> Nothing =
            effects::attach(game, Holder::Player(seat), ability, until)?;
        /// Takes back a lent ability.
        Effect detach(script: Word(ScriptId)) -> Nothing =
            effects::detach(game, Holder::Player(seat), script)?;
        /// Asks the player to pick one of a list, or of a range such as `0..=3`, and returns it. An
        /// empty one gives `()`.
        Question choose(text: Sentence, list: Choices) -> Any =
            bodies::choose(game, seat, &text, list, false)?;
        /// Like `choose`, but the player may `pass`, which gives `()`.
        Question may_choose(text: Sentence, list: Choices) -> Any =
            bodies::choose(game, seat, &text, list, true)?;
        /// Asks the player for `yes` or `no`.
        Question confirm(text: Sentence) -> Bool = bodies::confirm(game, seat, &text)?;
    }

    Unit unit {
        /// Its id in its faction.
        Read id -> Text = &game.unit(unit).id;
        /// The name on its card.
        Read name -> Text = &game.unit(unit).face.name;
        /// Whose it is now.
        Read owner -> Player = game.owner(unit);
        /// The id of the faction that it comes from.
        Read faction -> Text = game.unit(unit).faction.map_or("", |it| &game.library()[it].id);
        /// `"reserve"`, `"generals"`, `"drawn"`, `"army"`, `"destroyed"` or `"hill"`.
        Read zone -> Word(Zone) = game.zone(unit).name();
        /// From 1, the nearest to the hill.
        Read line -> Number = game.line(unit);
        /// Against the attack under way, if there is one.
        Read defence -> Number = game.defence(unit)?;
        /// Its icons of one kind.
        Read icons(icon: Word(Icon)) -> Number = game.icons(unit, icon)?;
        /// What its icons add to that kind of attack.
        Read points(kind: Word(AttackKind)) -> Number = game.unit_points(unit, kind)?;
        /// Its reinforcement flags.
        Read flags -> Number = game.unit(unit).flags;
        /// Its values before any ability.
        Read printed -> Printed = unit;
        /// Its tags.
        Read tags -> Words = &game.unit(unit).tags;
        /// The ids of its abilities, lent and silenced ones too.
        Read abilities -> Words = bodies::abilities(game, Holder::Unit(unit));
        /// Whether it has that tag or ability.
        Read has(word: Text) -> Bool = bodies::has(game, Holder::Unit(unit), &word)?;
        /// Whether it is a General.
        Read is_general -> Bool = game.unit(unit).is_general;
        /// The other Units in its owner's army.
        Read allies -> Units = game.army(game.owner(unit)).iter().filter(move |&&it| it != unit);
        /// A counter. It starts at 0.
        Read counter(name: Text) -> Number = bodies::counter(game, Holder::Unit(unit), &name)?;
        /// Destroys it, to the credit of the ability's owner. Returns whether it died: `false` if
        /// it was saved, or is in no army.
        Destroy destroy() -> Bool = effects::destroy(game, unit, effects::ability_owner(game))?;
        /// Destroys it, to the credit of a Player, or of nobody with `()`.
        Destroy destroy(by: Credit) -> Bool = effects::destroy(game, unit, by)?;
        /// Sends it to the hill at once: no credit, no Kharnage, no trigger.
        Effect discard() -> Nothing = effects::discard_unit(game, unit)?;
        /// Moves it to another line. It keeps its arrival, and no trigger fires.
        Effect move_to(line: Number) -> Nothing = effects::move_to(game, unit, line)?;
        /// Makes it a fresh copy of another Unit. It keeps its arrival, and no trigger fires.
        Effect transform(id: Word(UnitId)) -> Nothing = effects::transform(game, unit, id)?;
        /// Puts it in its owner's `"generals"`, or at the bottom of the `"reserve"`. No trigger
        /// fires.
        Effect put(zone: Word(UnitZone)) -> Nothing =
            effects::put_unit(game, unit, zone, End::Bottom)?;
        /// Like `put`, at the `"top"` or the `"bottom"`.
        Effect put(zone: Word(UnitZone), end: Word(End)) -> Nothing =
            effects::put_unit(game, unit, zone, end)?;
        /// Adds `n` to its `"defence"` or to an icon kind.
        Effect boost(stat: Word(Stat), n: Number, until: Word(Until)) -> Nothing =
            effects::boost(game, unit, stat, n, until)?;
        /// Turns all its abilities off.
        Effect silence(until: Word(Until)) -> Nothing = effects::silence(game, unit, until)?;
        /// Changes a counter. Never below 0.
        Effect add_counter(name: Text, n: Number) -> Nothing =
            effects::add_counter(game, Holder::Unit(unit), &name, n)?;
        /// Lends it an ability, such as `"poison 1"`.
        Effect attach(ability: Word(UnitAbility), until: Word(Until)) -> Nothing =
            effects::attach(game, Holder::Unit(unit), ability, until)?;
        /// Takes back a lent ability.
        Effect detach(script: Word(ScriptId)) -> Nothing =
            effects::detach(game, Holder::Unit(unit), script)?;
    }

    Printed unit {
        /// The line on its card.
        Read line -> Number = game.unit(unit).line;
        /// The Defence on its card.
        Read defence -> Number = game.unit(unit).defence;
        /// The icons of one kind on its card.
        Read icons(icon: Word(Icon)) -> Number = game.unit(unit).icons[usize::from(icon.0)];
    }

    Card card {
        /// Its id in its faction.
        Read id -> Text = &game.card(card).id;
        /// The name on the card.
        Read name -> Text = &game.card(card).face.name;
        /// The id of the faction that it comes from.
        Read faction -> Text = &game.library()[game.card(card).faction].id;
        /// Its deck's name. A Battle card's is `"battle"`.
        Read deck -> Word(Deck) = &game.library()[game.card(card).deck];
        /// As printed. 0 for a card of another deck.
        Read initiative -> Number = game.card(card).initiative;
        /// Its actions, as strings for `perform`.
        Read actions -> Words = effects::quote_actions(game, card);
        /// Its tags.
        Read tags -> Words = &game.card(card).tags;
        /// Whether it has that tag or ability.
        Read has(word: Text) -> Bool = bodies::has(game, Holder::Card(card), &word)?;
        /// Whose it is.
        Read owner -> Player = game.card_owner(bodies::in_sight(game, viewer, card)?);
        /// `"deck"`, `"hand"`, `"played"`, `"spent"`, `"face_down"` or `"face_up"`.
        Read zone -> Word(Zone) = game.card_zone(bodies::in_sight(game, viewer, card)?).name();
        /// A counter, which it keeps in every zone.
        Read counter(name: Text) -> Number =
            bodies::counter(game, Holder::Card(bodies::in_sight(game, viewer, card)?), &name)?;
        /// Spends it.
        Effect discard() -> Nothing = effects::discard_card(game, card)?;
        /// Puts it in its owner's `"hand"`, `"face_down"`, `"face_up"`, or at the bottom of its own
        /// `"deck"`.
        Effect put(zone: Word(CardZone)) -> Nothing =
            effects::put_card(game, card, zone, End::Bottom)?;
        /// Like `put`, at the `"top"` or the `"bottom"`.
        Effect put(zone: Word(CardZone), end: Word(End)) -> Nothing =
            effects::put_card(game, card, zone, end)?;
        /// Changes a counter. Never below 0.
        Effect add_counter(name: Text, n: Number) -> Nothing =
            effects::add_counter(game, Holder::Card(card), &name, n)?;
    }

    Attack _attack {
        /// Such as `"assault"`. `""` outside an attack.
        Read kind -> Word(AttackKind) = game.attack().map_or("", |it| &game.library()[it.kind].id);
        /// Who attacks, or `()` outside an attack.
        Read attacker -> Player = game.attack().map(|it| it.attacker);
        /// Who is the target now, or `()`.
        Read target -> Player = game.attack().and_then(|it| it.target());
        /// The combat points left. 0 while `points` modifiers run.
        Read points -> Number = game.points();
        /// The Units that it paid for and that died.
        Read kills -> Units = game.attack_kills();
        /// The holder whose ability started it, or `()`.
        Read source -> Any = game.attack().and_then(|it| give::handle(it.source));
        /// Changes the points left. Never below 0.
        Effect add_points(n: Number) -> Nothing = effects::add_points(game, n)?;
    }

    List list {
        /// The ids of the Units, cards or Players in it.
        Read ids -> Words = bodies::ids(game, list)?;
        /// The Units or cards in it with that tag or ability. It is shorter and much quicker than `filter`.
        Read having(word: Text) -> List = bodies::having(game, list, &word, true)?;
        /// The Units or cards in it without that tag or ability.
        Read lacking(word: Text) -> List = bodies::having(game, list, &word, false)?;
    }

    Nothing _none {
        /// A number from 1 to `sides`.
        Roll roll(sides: Number) -> Number = effects::roll(game, sides)?;
        /// Writes a line in the game's log.
        Read log(text: Sentence) -> Nothing = effects::log(game, &text)?;
    }
}
