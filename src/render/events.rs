//! Events in plain English. Users' snapshots hold these words, so they are part of the format:
//! a sentence that has been released must never change.

use super::terms::{area, ordinal, place, span};
use crate::base::text;
use crate::content::{DeckId, Zone};
use crate::engine::{Chosen, EventKind, Payment, Position, Seat, Standing, Stat, Tag, Who};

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

fn chosen(choice: &Chosen) -> String {
    match choice {
        Chosen::Holder(holder) => holder.to_string(),
        Chosen::Int(number) => number.to_string(),
        Chosen::Text(word) => word.clone(),
        Chosen::Pass | Chosen::Hidden => String::new(),
    }
}

/// One line, which is safe on a terminal.
pub(crate) fn sentence(position: &Position, event: &EventKind) -> String {
    text::one_line(&words(position, event)).trim_end().to_owned()
}

fn words(position: &Position, event: &EventKind) -> String {
    let lib = position.library();
    let unit = |tag: &Tag| format!("{}'s {tag}", tag.owner);
    match event {
        EventKind::GameStarts => {
            let players =
                position.sides().map(|seat| format!("{seat} {}", position.faction(seat).id));
            format!("the game starts: {}", players.collect::<Vec<_>>().join(", "))
        }
        EventKind::RoundStarts(round) => format!("round {round} starts"),
        EventKind::Picks(seat, Some(card)) => format!("{seat} picks {}", lib[*card].id),
        EventKind::Picks(seat, None) => format!("{seat} picks a card"),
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
            format!("{} reinforces {count} for the {flags} of {unit}{short}", unit.owner)
        }
        EventKind::BlackFlag { seat, general: true, .. } => {
            format!("{seat} calls a General for the black flag")
        }
        EventKind::BlackFlag { seat, left, .. } => {
            format!("{seat} reinforces 1 for the black flag{}", short_reserve(1, *left))
        }
        EventKind::Deploys { unit, line, from } => {
            let (seat, name) = (unit.owner, unit);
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
                format!("{by} destroys {} for {}", unit(dead), payment(*paid))
            }
            (Some(by), None) => format!("{by} destroys {}", unit(dead)),
            (None, _) => format!("{} is destroyed, by nobody", unit(dead)),
        },
        EventKind::Survives { unit: saved, paid: None } => format!("{} is saved", unit(saved)),
        EventKind::Survives { unit: saved, paid: Some(paid) } => {
            format!("{} is saved, and the attack still pays {}", unit(saved), payment(*paid))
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
            format!("{holder} triggers {} ({})", lib[hook.script].id, hook.name(&lib.scripts))
        }
        EventKind::HiddenTriggers => "a hidden card triggers an ability".to_owned(),
        EventKind::Asks { seat, text: Some(text) } => format!("{seat} is asked: {text}"),
        EventKind::Asks { seat, text: None } => format!("{seat} is asked"),
        EventKind::Chooses { seat, choice: Chosen::Pass } => format!("{seat} passes"),
        EventKind::Chooses { seat, choice: Chosen::Hidden } => format!("{seat} answers"),
        EventKind::Chooses { seat, choice } => format!("{seat} chooses {}", chosen(choice)),
        EventKind::Uses { seat, holder, script } => match holder {
            Who::Player(own) if own == seat => format!("{seat} uses {}", lib[*script].id),
            _ => format!("{seat} uses {}, of {holder}", lib[*script].id),
        },
        EventKind::Announces { seat, name, value: None } => format!("{seat} announces {name}"),
        EventKind::Announces { seat, name, value: Some(value) } => {
            format!("{seat} announces {name}: {}", chosen(value))
        }
        EventKind::Looks { seat, shown: None } => format!("{seat} takes a secret look"),
        EventKind::Looks { seat, shown: Some((text, all)) } => {
            let names: Vec<String> = all.iter().map(Who::to_string).collect();
            let names = if names.is_empty() { "nothing".to_owned() } else { names.join(", ") };
            format!("{seat} looks ({text}), and sees {names}")
        }
        EventKind::TakesCard { seat, card: Who::Hidden, from } => {
            format!("{seat} takes a card of {}'s, from {}", from.seat, area(lib, *from))
        }
        EventKind::TakesCard { seat, card, from } => {
            format!("{seat} takes {card}, from {}", area(lib, *from))
        }
        EventKind::Discards(card @ Who::Card { .. }) => format!("{card} is discarded"),
        EventKind::Discards(holder) => format!("{holder} is discarded to the hill"),
        EventKind::Takes { seat, unit: taken } => format!("{seat} takes {}", unit(taken)),
        EventKind::Moves { unit: moved, line } => format!("{} moves to line {line}", unit(moved)),
        EventKind::Transforms { unit: old, into } => {
            format!("{} becomes {}", unit(old), position.unit_def(*into).id)
        }
        EventKind::HiddenTransforms => "a hidden card is transformed".to_owned(),
        EventKind::SkipsActions(seat) => format!("{seat} loses the rest of this round's actions"),
        EventKind::Puts { what, to, .. } if matches!(to.zone, Zone::FaceDown | Zone::FaceUp) => {
            let side = if to.zone == Zone::FaceDown { "down" } else { "up" };
            let card = if let Who::Card { printed_id, .. } = what { printed_id } else { "a card" };
            format!("{} lays {card} face {side}", to.seat)
        }
        EventKind::Puts { what, to, top } => {
            let end = match (to.zone, top) {
                (Zone::Generals | Zone::Hand, _) => "into",
                (_, true) => "on top of",
                (_, false) => "under",
            };
            format!("{what} goes {end} {}", area(lib, *to))
        }
        EventKind::Shuffles(pile) => format!("{} shuffles {}", pile.seat, area(lib, *pile)),
        EventKind::DrawsCards(seat, count, DeckId::BATTLE) => {
            format!("{seat} draws {}", text::count(*count, "Battle card"))
        }
        EventKind::DrawsCards(seat, count, deck) => {
            format!("{seat} draws {} from the {} pile", text::count(*count, "card"), lib[*deck])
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
            let holder =
                if *holder == Who::House { "the game".to_owned() } else { holder.to_string() };
            format!("{holder} {}", change(*by, counters, *now))
        }
        EventKind::Boosts(boosted, boost) => {
            let stat = if let Stat::Icon(kind) = boost.stat { &lib[kind] } else { "Defence" };
            format!("{} gets {:+} {stat} {}", unit(boosted), boost.amount, span(boost.until))
        }
        EventKind::Attaches { who: holder, ability, until } => {
            format!("{holder} gains {} {}", ability.spell(&lib.scripts), span(*until))
        }
        EventKind::Detaches(holder, script) => format!("{holder} loses {}", lib[*script].id),
        EventKind::Silences(silent, until) => {
            format!("{} is silenced {}", unit(silent), span(*until))
        }
        EventKind::Rolls { sides, result } => {
            format!("a die with {} rolls {result}", text::count(*sides, "side"))
        }
        EventKind::Fizzles(effect, away) => {
            format!("{effect} does nothing to {away}, which is in no army")
        }
        EventKind::Log(line) => format!("log: {line}"),
    }
}
