//! From the words of a move to the game.

use super::command::Move;
use super::failure::{Failure, Reason};
use super::refusal::{because, refused, rejected};
use super::{edits, words};
use crate::content::{Action, Zone, text};
use crate::engine::{
    Answer, CardId, Choice, Game, Lookup, PromptKind, Refusal, Rejection, Seat, UnitId,
};
use crate::interrupt;

/// Plays a move. After a failure the game must be thrown away.
pub(super) fn apply(game: &mut Game, played: &Move) -> Result<(), Failure> {
    match played {
        Move::Edit(edit) => edits::apply(game, edit),
        Move::Do(seat, phrase) => {
            let lib = game.library();
            let action =
                Action::parse(phrase, &lib.rules, &lib.scripts).map_err(Failure::of_phrase)?;
            let done = game.perform(seated(game, *seat)?, action);
            done.map_err(|rejection| rejected(game, "use `do` now", rejection))
        }
        Move::Deploy(seat, items) => {
            let units = edits::new_units(game, seated(game, *seat)?, Zone::Army, items)?;
            let done = game.deploy_new(*seat, units.into_iter().map(|(_, new)| new).collect());
            done.map_err(|rejection| rejected(game, "use `deploy` now", rejection))
        }
        Move::EndRound => game.end_round().map_err(|rejection| match rejection {
            Rejection::Refused(_) if game.check_between_turns().is_ok() => {
                let message = "cannot end the round: a card has already been picked".to_owned();
                because(game, Reason::Prompt, message)
            }
            _ => rejected(game, "end the round", rejection),
        }),
        Move::Pass => {
            game.answer(Answer::Pass).map_err(|rejection| rejected(game, "pass", rejection))
        }
        Move::Answer(kind, words) => {
            let words = one_for_each_prompt(game, *kind, words);
            // A misspelling is never a refusal, so it is looked for first.
            words.iter().try_for_each(|word| check_known(game, *kind, word))?;
            for (at, word) in words.iter().enumerate() {
                answer(game, *kind, word).map_err(|failure| after(&words[..at], *kind, failure))?;
            }
            Ok(())
        }
    }
}

/// A refusal in the middle of a command is of a position that the player never gets to.
fn after(earlier: &[String], kind: PromptKind, mut failure: Failure) -> Failure {
    if let (Failure::Refused(refused), [_, ..]) = (&mut failure, earlier) {
        let words: Vec<String> = earlier.iter().map(|word| words::quoted(word)).collect();
        let (verb, words) = (kind.name(), words.join(" "));
        refused.instead =
            format!("nothing has changed; after `{verb} {words}`, {}", refused.instead);
    }
    failure
}

/// An option of several words needs no quotes.
pub(super) fn one_for_each_prompt(game: &Game, kind: PromptKind, words: &[String]) -> Vec<String> {
    if kind == PromptKind::Choose && words.len() > 1 {
        let whole = words.join(" ");
        if game.labels().iter().any(|label| text::fold(label) == text::fold(&whole)) {
            return vec![whole];
        }
    }
    words.to_vec()
}

pub(super) fn seated(game: &Game, seat: Seat) -> Result<Seat, Failure> {
    Ok(game.seat_named(&seat.to_string())?)
}

fn check_known(game: &Game, kind: PromptKind, word: &str) -> Result<(), Failure> {
    let id = text::fold(word.rsplit('.').next().unwrap_or(word));
    match kind {
        PromptKind::Target => drop(game.seat_named(word)?),
        PromptKind::Shout | PromptKind::Choose => {}
        PromptKind::Play if word.starts_with('@') => {}
        PromptKind::Play if !game.knows_id(&id) => return Err(unknown_card(game, &id)),
        _ if word.starts_with('@') => drop(game.exact_unit(word)?),
        _ => drop(game.copies(word, [])?),
    }
    Ok(())
}

fn unknown_card(game: &Game, id: &str) -> Failure {
    let cards = game.seats().flat_map(|seat| &game.faction(seat).cards);
    text::unknown("Battle card", id, cards.map(|&card| &game.library()[card].id)).into()
}

fn answer(game: &mut Game, kind: PromptKind, word: &str) -> Result<(), Failure> {
    if interrupt::raised() {
        return Err(Failure::Interrupted);
    }
    let attempt = match kind {
        PromptKind::Shout => "shout".to_owned(),
        PromptKind::General => format!("deploy {word} as a General"),
        _ => format!("{} {}", kind.name(), words::quoted(word)),
    };
    let Some(prompt) = game.prompt().filter(|prompt| prompt.kind == kind) else {
        return Err(refused(game, &attempt, Refusal::Prompt));
    };
    let answer = match kind {
        PromptKind::Play => {
            find_card(game, word, &game.cards_in(prompt.seat, Zone::Hand))?.map(Answer::Play)
        }
        PromptKind::General => {
            find_unit(game, word, game.generals(prompt.seat))?.map(Answer::General)
        }
        PromptKind::Target => Some(Answer::Target(game.seat_named(word)?)),
        PromptKind::Kill => find_victim(game, word)?.map(Answer::Kill),
        PromptKind::Shout => Some(Answer::Shout),
        PromptKind::Choose => find_option(game, word)?.map(|at| Answer::Choose(at as u32)),
    };
    let answer = answer.ok_or_else(|| refused(game, &attempt, Refusal::Absent))?;
    game.answer(answer).map_err(|rejection| rejected(game, &attempt, rejection))
}

/// `None` if the word is known, but is none of the candidates.
pub(super) fn find_unit(
    game: &Game,
    word: &str,
    among: &[UnitId],
) -> Result<Option<UnitId>, Failure> {
    match game.find_unit(word, among.iter().copied(), "") {
        Ok(unit) => Ok(among.contains(&unit).then_some(unit)),
        Err(Lookup::Absent(_)) => Ok(None),
        Err(lookup) => Err(lookup.into()),
    }
}

/// Like [`find_unit`], for `raid`, `p1.raid`, `red.raid` or a card's number.
pub(super) fn find_card(
    game: &Game,
    word: &str,
    among: &[CardId],
) -> Result<Option<CardId>, Failure> {
    let word = text::fold(word);
    let (prefix, id) = word.split_once('.').map_or((None, &*word), |(a, b)| (Some(a), b));
    if !word.starts_with('@') && !game.knows_id(id) {
        return Err(unknown_card(game, id));
    }
    if prefix.is_some() {
        // For its error, if the prefix is no seat or faction.
        game.copies(&word, [])?;
    }
    // Equal copies in a hand are one answer, so a number means the first, as an id does.
    if let Some(card) = game.numbered_card(&word).filter(|card| among.contains(card)) {
        let in_hand = |card| game.card_zone(card) == Zone::Hand;
        let twin =
            |&other: &CardId| in_hand(card) && in_hand(other) && game.cards_alike(card, other);
        return Ok(among.iter().copied().find(twin).or(Some(card)));
    }
    let fits = |card: &CardId| {
        let def = game.card(*card);
        let homes = [game.card_owner(*card).to_string(), game.library()[def.faction].id.clone()];
        def.id == id && prefix.is_none_or(|p| homes.iter().any(|h| h == p))
    };
    let copies: Vec<CardId> = among.iter().copied().filter(fits).collect();
    match copies.iter().find(|&&other| !game.cards_alike(copies[0], other)) {
        Some(other) => {
            let first = copies[0];
            Err(format!("`{word}` could be several cards; name one: {first} or {other}").into())
        }
        None => Ok(copies.first().copied()),
    }
}

/// The copy that the attack can take, or else the one whose refusal says most.
fn find_victim(game: &mut Game, word: &str) -> Result<Option<UnitId>, Failure> {
    let Some(target) = game.attack().and_then(|attack| attack.target()) else { return Ok(None) };
    if let Some(unit) = game.exact_unit(word)? {
        return Ok(Some(unit));
    }
    let offered = game.answers().iter().filter_map(|answer| match answer {
        Answer::Kill(unit) => Some(*unit),
        _ => None,
    });
    if let Some(unit) = find_unit(game, word, &offered.collect::<Vec<_>>())? {
        return Ok(Some(unit));
    }
    let copies = game.copies(word, game.army(target).iter().copied())?;
    for &unit in &copies {
        match game.check(Answer::Kill(unit)) {
            Err(Rejection::Refused(Refusal::Front { .. })) => {}
            Err(Rejection::Fault(fault)) => return Err(Failure::Fault(fault)),
            _ => return Ok(Some(unit)),
        }
    }
    Ok(copies.first().copied())
}

/// An index into the question's options.
fn find_option(game: &Game, word: &str) -> Result<Option<usize>, Failure> {
    let Some((_, options)) = game.question() else { return Ok(None) };
    let index = |choice: Choice| options.iter().position(|option| *option == choice);
    let plain = |same: &dyn Fn(&str) -> bool| {
        options.iter().position(|option| match option {
            Choice::Text(option) => same(&text::composed(&text::one_line(option))),
            Choice::Int(number) => same(&number.to_string()),
            Choice::Player(seat) => same(&seat.to_string()),
            Choice::Unit(_) | Choice::Card(_) => false,
        })
    };
    let folded = text::fold(word);
    if let Some(at) =
        plain(&|option| option == word).or_else(|| plain(&|o| text::fold(o) == folded))
    {
        return Ok(Some(at));
    }
    if Seat::named(word).is_some() {
        return game.seat_named(word).map(|_| None).map_err(Failure::Usage);
    }
    let (mut units, mut cards) = (Vec::new(), Vec::new());
    for option in options {
        match *option {
            Choice::Unit(unit) => units.push(unit),
            Choice::Card(card) => cards.push(card),
            _ => {}
        }
    }
    let mut found = Ok(None);
    if !cards.is_empty() {
        found = find_card(game, word, &cards).map(|card| card.map(Choice::Card));
    }
    if !units.is_empty() && !matches!(found, Ok(Some(_))) && game.numbered_card(word).is_none() {
        found = find_unit(game, word, &units).map(|unit| unit.map(Choice::Unit));
    }
    Ok(found?.and_then(index))
}
