//! Events in plain English. Users' snapshots hold these words, so they are part of the format:
//! a sentence that has been released must never change.

use crate::content::{Zone, text};
use crate::engine::{Choice, EventKind, Game, HookRef, Payment, Seat, Standing, Until, Who};

pub(super) fn place(zone: Zone) -> &'static str {
    match zone {
        Zone::Reserve => "the Reserve",
        Zone::Generals | Zone::Hand => "the hand",
        Zone::Drawn => "the face-down Units",
        Zone::Army => "an army",
        Zone::Destroyed => "this round's dead",
        Zone::Hill => "the hill",
        Zone::Deck => "the deck",
        Zone::Played => "play",
        Zone::Spent => "the spent cards",
        Zone::Gone => "outside the game",
    }
}

/// "in the Reserve", "on the hill".
pub(super) fn within(zone: Zone) -> String {
    let word = match zone {
        Zone::Hill => "on ",
        Zone::Destroyed | Zone::Drawn => "among ",
        Zone::Gone => "",
        _ => "in ",
    };
    format!("{word}{}", place(zone))
}

pub(super) fn span(until: Until) -> String {
    format!("for the {}", until.name())
}

pub(super) fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}

/// The function's name, as in `on_enemy_attack`.
pub(super) fn function(game: &Game, hook: HookRef) -> String {
    let declared = &game.library()[hook.script].functions[hook.function];
    declared.hook.function(declared.form)
}

fn short_reserve(count: i64, left: usize) -> String {
    match left {
        _ if i64::try_from(left).is_ok_and(|left| left >= count) => String::new(),
        0 => ", but the Reserve is empty".to_owned(),
        _ => format!(", but the Reserve has only {left}"),
    }
}

fn payment(Payment { price, left }: Payment) -> String {
    format!("{} ({left} left)", text::count(price, "point"))
}

fn change(change: i64, what: impl Fn(i64) -> String, now: i64) -> String {
    let verb = if change < 0 { "loses" } else { "gains" };
    format!("{verb} {} (now {now})", what(change.abs()))
}

fn seats(seats: impl IntoIterator<Item = Seat>) -> Vec<String> {
    seats.into_iter().map(|seat| seat.to_string()).collect()
}

pub(super) fn sentence(game: &Game, event: &EventKind) -> String {
    let lib = game.library();
    let who = |who: &Who| game.describe(*who);
    let unit = |tag| game.describe(Who::Unit(tag));
    match event {
        EventKind::GameStarts => {
            let players = game.seats().map(|seat| format!("{seat} {}", game.faction(seat).id));
            format!("the game starts: {}", players.collect::<Vec<_>>().join(", "))
        }
        EventKind::RoundStarts(round) => format!("round {round} starts"),
        EventKind::Picks(seat, card) => format!("{seat} picks {}", lib[*card].id),
        EventKind::Reveals { seat, card, initiative } => {
            let (id, printed) = (&lib[*card].id, lib[*card].initiative);
            let note = if printed == *initiative {
                String::new()
            } else {
                format!(" (printed {printed})")
            };
            format!("{seat} reveals {id}, with initiative {initiative}{note}")
        }
        EventKind::HasNoCard(seat) => format!("{seat} has no Battle card, and takes no turn"),
        EventKind::Order(order) => format!("the turn order is {}", seats(order.clone()).join(", ")),
        EventKind::TurnStarts(seat, card) => {
            format!("{seat}'s turn starts, with {}", lib[*card].id)
        }
        EventKind::TurnEnds(seat) => format!("{seat}'s turn ends"),
        EventKind::Reinforces { seat, count, left } => {
            format!("{seat} reinforces {count}{}", short_reserve(*count, *left))
        }
        EventKind::Flags { unit, count, left } => {
            let (flags, short) =
                (if *count == 1 { "flag" } else { "flags" }, short_reserve(*count, *left));
            format!(
                "{} reinforces {count} for the {flags} of {}{short}",
                unit.owner,
                game.unit_name(*unit)
            )
        }
        EventKind::BlackFlag { seat, general: true, .. } => {
            format!("{seat} calls a General for the black flag")
        }
        EventKind::BlackFlag { seat, left, .. } => {
            format!("{seat} reinforces 1 for the black flag{}", short_reserve(1, *left))
        }
        EventKind::Deploys { unit, line, from } => {
            let (seat, name) = (unit.owner, game.unit_name(*unit));
            match from {
                None => format!("{seat} deploys {name} in line {line}"),
                Some(Zone::Gone) => format!("{seat} summons {name} in line {line}"),
                Some(zone) => {
                    format!("{seat} deploys {name} in line {line}, from {}", place(*zone))
                }
            }
        }
        EventKind::Attacks { seat, kind, points } => {
            let points = text::count(*points, "point");
            match &*lib[*kind].id {
                "assault" => format!("{seat} assaults with {points}"),
                "shoot" => format!("{seat} shoots with {points}"),
                kind => format!("{seat} attacks by {kind} with {points}"),
            }
        }
        EventKind::Targets { seat, target } => format!("{seat} targets {target}"),
        EventKind::Spares { seat, target } => format!("{seat} spares the rest of {target}'s army"),
        EventKind::Destroys { unit: dead, by, paid } => match (by, paid) {
            (Some(by), Some(paid)) => {
                format!("{by} destroys {} for {}", unit(*dead), payment(*paid))
            }
            (Some(by), None) => format!("{by} destroys {}", unit(*dead)),
            (None, _) => format!("{} is destroyed, by nobody", unit(*dead)),
        },
        EventKind::Survives { unit: saved, paid: None } => format!("{} is saved", unit(*saved)),
        EventKind::Survives { unit: saved, paid: Some(paid) } => {
            format!("{} is saved, and the attack still pays {}", unit(*saved), payment(*paid))
        }
        EventKind::Kharnage { seat, victim } => {
            format!("Kharnage! {seat} wipes out {victim}'s army")
        }
        EventKind::Shouts { seat, tokens: Some(now) } => {
            format!("{seat} shouts, and takes a token (now {now})")
        }
        EventKind::Shouts { seat, tokens: None } => {
            format!("{seat} does not shout, and takes no token")
        }
        EventKind::AttackEnds(attack) => match attack.points {
            0 => format!("{}'s attack ends", attack.attacker),
            left => format!(
                "{}'s attack ends, with {} unspent",
                attack.attacker,
                text::count(left, "point")
            ),
        },
        EventKind::RoundEnds(round) => format!("round {round} ends"),
        EventKind::Ranks(Standing { seat, place, destruction, prize, domination, .. }) => format!(
            "{seat} is {} with {destruction} Destruction, and takes {prize} Domination (now {domination})",
            ordinal(*place),
        ),
        EventKind::GameEnds => "the game ends".to_owned(),
        EventKind::Scores { seat, score, domination, tokens } => {
            let tokens = text::count(*tokens, "token");
            format!("{seat} scores {score}, with {domination} Domination and {tokens}")
        }
        EventKind::Wins(winners) => {
            let verb = if winners.len() == 1 { "wins" } else { "share" };
            format!("{} {verb} the hill", text::and_list(seats(*winners)))
        }

        EventKind::Performs(seat, action) => {
            format!("{seat} performs {}", action.spell(&lib.scripts))
        }
        EventKind::Triggers(holder, hook) => {
            format!("{} triggers {} ({})", who(holder), lib[hook.script].id, function(game, *hook))
        }
        EventKind::Asks { seat, text } => format!("{seat} is asked: {text}"),
        EventKind::Chooses { seat, choice } => match choice {
            None => format!("{seat} passes"),
            Some((_, Some(holder))) => format!("{seat} chooses {}", who(holder)),
            Some((Choice::Player(chosen), _)) => format!("{seat} chooses {chosen}"),
            Some((Choice::Int(number), _)) => format!("{seat} chooses {number}"),
            Some((Choice::Text(word), _)) => format!("{seat} chooses {word}"),
            Some((Choice::Unit(_) | Choice::Card(_), None)) => format!("{seat} chooses"),
        },
        EventKind::Discards(card @ Who::Card(..)) => format!("{} is discarded", who(card)),
        EventKind::Discards(holder) => format!("{} is discarded to the hill", who(holder)),
        EventKind::Takes { seat, unit: taken } => format!("{seat} takes {}", unit(*taken)),
        EventKind::Moves { unit: moved, line } => format!("{} moves to line {line}", unit(*moved)),
        EventKind::Transforms { unit: old, into } => {
            format!("{} becomes {}", unit(*old), game.unit_def(*into).id)
        }
        EventKind::SkipsActions(seat) => format!("{seat} loses the rest of this round's actions"),
        EventKind::Puts { what, zone, top } => {
            let end = match (zone, top) {
                (Zone::Generals | Zone::Hand, _) => "into",
                (_, true) => "on top of",
                (_, false) => "under",
            };
            format!("{} goes {end} {}", who(what), place(*zone))
        }
        EventKind::Shuffles(seat, zone) => format!("{seat} shuffles {}", place(*zone)),
        EventKind::DrawsCards(seat, count) => {
            format!("{seat} draws {}", text::count(*count, "Battle card"))
        }
        EventKind::Tokens { seat, change: by, now } => {
            format!("{seat} {}", change(*by, |n| text::count(n, "token"), *now))
        }
        EventKind::Domination { seat, change: by, now } => {
            format!("{seat} {}", change(*by, |n| format!("{n} Domination"), *now))
        }
        EventKind::Points { change: by, now } => {
            format!("the attack {}", change(*by, |n| text::count(n, "point"), *now))
        }
        EventKind::Counter { who: holder, name, change: by, now } => {
            let counters = |n| text::count(n, &format!("{name} counter"));
            format!("{} {}", who(holder), change(*by, counters, *now))
        }
        EventKind::Boosts(boosted, boost) => {
            let stat = game.stat_name(boost.stat);
            format!("{} gets {:+} {stat} {}", unit(*boosted), boost.amount, span(boost.until))
        }
        EventKind::Attaches { who: holder, ability, until } => {
            format!("{} gains {} {}", who(holder), ability.spell(&lib.scripts), span(*until))
        }
        EventKind::Detaches(holder, script) => format!("{} loses {}", who(holder), lib[*script].id),
        EventKind::Silences(silent, until) => {
            format!("{} is silenced {}", unit(*silent), span(*until))
        }
        EventKind::Rolls { sides, result } => {
            format!("a die with {} rolls {result}", text::count(*sides, "side"))
        }
        EventKind::Fizzles(effect, away) => {
            format!("{effect} does nothing to {}, which is in no army", unit(*away))
        }
        EventKind::Log(line) => format!("log: {line}"),
    }
}

/// Who alone may see this holder, if it is hidden: its owner a card in hand, nobody a pile.
pub(super) fn keeper(who: Who) -> Option<Option<Seat>> {
    match who {
        Who::Card(owner, _, Zone::Hand) => Some(Some(owner)),
        Who::Card(_, _, Zone::Deck) => Some(None),
        Who::Unit(unit) if matches!(unit.zone, Zone::Reserve | Zone::Drawn) => Some(None),
        _ => None,
    }
}

/// For an event that not everyone may read: who may, and what the others read.
pub(super) fn secret(game: &Game, event: &EventKind) -> Option<(Option<Seat>, String)> {
    let holder = match event {
        EventKind::Picks(seat, _) => return Some((Some(*seat), format!("{seat} picks a card"))),
        EventKind::Asks { seat, .. } => return Some((Some(*seat), format!("{seat} is asked"))),
        EventKind::Chooses { seat, .. } => return Some((Some(*seat), format!("{seat} answers"))),
        EventKind::Triggers(who, _) => {
            return Some((keeper(*who)?, "a hidden card triggers an ability".to_owned()));
        }
        EventKind::Puts { what: who, .. } | EventKind::Counter { who, .. } => *who,
        EventKind::Transforms { unit, .. } if keeper(Who::Unit(*unit)).is_some() => {
            return Some((None, "a hidden card is transformed".to_owned()));
        }
        EventKind::Fizzles(_, unit) => Who::Unit(*unit),
        _ => return None,
    };
    let keeper = keeper(holder)?;
    Some((keeper, sentence(game, event).replacen(&game.describe(holder), "a hidden card", 1)))
}
