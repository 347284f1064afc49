//! From the words of an answer to the game.

use super::find::{find_card, find_unit, unknown_card};
use super::powers::{check_power, find_power};
use crate::base::text;
use crate::command::Move;
use crate::content::Zone;
use crate::engine::{
    Answer, Area, Choice, Game, PromptKind, Refusal, Rejection, Seat, UnitId, View, Viewer,
};
use crate::naming;
use crate::table::failure::Failure;
use crate::table::refusal::Attempt;

/// What to do with an answer once it is found: give it, or only check it.
pub(super) type Act<'a> = &'a mut dyn FnMut(&mut Game, Answer) -> Result<(), Rejection>;

pub(super) fn answer_each(
    game: &mut Game,
    kind: PromptKind,
    words: &[String],
    act: Act<'_>,
) -> Result<(), Failure> {
    // A misspelling is never a refusal, so it is looked for first.
    check_known(game, kind, words)?;
    let (mut given, mut rest) = (Vec::new(), words);
    while !rest.is_empty() {
        let word;
        (word, rest) = next_answer(game.view(Viewer::Designer), kind, rest, given.is_empty());
        let mut outcome = answer(game, kind, &word, act);
        if let (Err(Failure::Refused(refused)), [_, ..]) = (&mut outcome, &given[..]) {
            refused.after = Some(Move::Answer(kind, given.clone()));
        }
        outcome?;
        given.push(word);
    }
    Ok(())
}

/// The answer to the present prompt, and the words that are left for later ones. An option of several
/// words needs no quotes if it is all of the line. An action's alternative takes all that is left.
pub(crate) fn next_answer<'a>(
    view: View<'_>,
    kind: PromptKind,
    words: &'a [String],
    is_whole_line: bool,
) -> (String, &'a [String]) {
    if kind == PromptKind::Choose && words.len() > 1 {
        let whole = words.join(" ");
        let is_label = |label: &String| text::fold(label) == text::fold(&whole);
        if view.is_choosing_action() || is_whole_line && naming::labels(view).iter().any(is_label) {
            return (whole, &[]);
        }
    }
    words.split_first().map_or((String::new(), &[]), |(word, rest)| (word.clone(), rest))
}

fn answer(game: &mut Game, kind: PromptKind, word: &str, act: Act<'_>) -> Result<(), Failure> {
    if game.cancel().is_raised() {
        return Err(Failure::Interrupted);
    }
    let attempt = || Attempt::Answer(kind, word.to_owned());
    let Some(prompt) = game.prompt().filter(|prompt| prompt.kind == kind) else {
        return Err(Failure::rejected(game, attempt(), Refusal::Prompt));
    };
    let answer = match kind {
        PromptKind::Play => {
            let hand = game.cards_in(Area::plain(prompt.seat, Zone::Hand));
            find_card(game, word, &hand)?.map(Answer::Play)
        }
        PromptKind::General => {
            find_unit(game, word, game.generals(prompt.seat))?.map(Answer::General)
        }
        PromptKind::Target => Some(Answer::Target(naming::seat_named(game, word)?)),
        PromptKind::Kill => find_victim(game, word)?.map(Answer::Kill),
        PromptKind::Shout => Some(Answer::Shout),
        PromptKind::Use => Some(find_power(game, word)?),
        PromptKind::Choose if game.is_choosing_action() => {
            find_alternative(game, word)?.map(|at| Answer::Choose(at as u32))
        }
        PromptKind::Choose => find_option(game, word)?.map(|at| Answer::Choose(at as u32)),
    };
    let answer = answer.ok_or_else(|| Failure::rejected(game, attempt(), Refusal::Absent))?;
    act(game, answer).map_err(|rejection| Failure::rejected(game, attempt(), rejection))
}

pub(crate) fn check_known(game: &Game, kind: PromptKind, words: &[String]) -> Result<(), Failure> {
    words.iter().try_for_each(|word| check_word(game, kind, word))
}

fn check_word(game: &Game, kind: PromptKind, word: &str) -> Result<(), Failure> {
    let id = text::fold(word.rsplit('.').next().unwrap_or(word));
    match kind {
        PromptKind::Target => drop(naming::seat_named(game, word)?),
        PromptKind::Shout | PromptKind::Choose => {}
        PromptKind::Use => check_power(game, word)?,
        PromptKind::Play if word.starts_with('@') => {}
        PromptKind::Play if !naming::knows_id(game, &id) => return Err(unknown_card(game, &id)),
        _ if word.starts_with('@') => drop(naming::exact_unit(game, word)?),
        _ => drop(naming::copies(game, word, [])?),
    }
    Ok(())
}

/// The copy that the attack can take, or else the one whose refusal says most.
fn find_victim(game: &mut Game, word: &str) -> Result<Option<UnitId>, Failure> {
    let Some(target) = game.attack().and_then(|attack| attack.target()) else { return Ok(None) };
    if let Some(unit) = naming::exact_unit(game, word)? {
        return Ok(Some(unit));
    }
    let offered = game.answers().iter().filter_map(|answer| match answer {
        Answer::Kill(unit) => Some(*unit),
        _ => None,
    });
    if let Some(unit) = find_unit(game, word, &offered.collect::<Vec<_>>())? {
        return Ok(Some(unit));
    }
    let copies = naming::copies(game, word, game.army(target).iter().copied())?;
    for &unit in &copies {
        match game.check(Answer::Kill(unit)) {
            Err(Rejection::Refused(Refusal::Front { .. })) => {}
            Err(Rejection::Fault(fault)) => return Err(Failure::Fault(fault)),
            _ => return Ok(Some(unit)),
        }
    }
    Ok(copies.first().copied())
}

/// An index into the alternatives of an action. The first word will do where it tells them apart.
fn find_alternative(game: &Game, written: &str) -> Result<Option<usize>, Failure> {
    let labels: Vec<&str> = (game.question().into_iter().flat_map(|(_, options)| options))
        .filter_map(|option| if let Choice::Text(label) = option { Some(&**label) } else { None })
        .collect();
    // A command has lost the quotes around its words.
    let bare = |label: &str| text::fold(label).replace(['"', '\''], "");
    let exact = labels.iter().position(|label| text::fold(label) == text::fold(written));
    if let Some(at) = exact.or_else(|| labels.iter().position(|label| bare(label) == bare(written)))
    {
        return Ok(Some(at));
    }
    let starts_so = |&at: &usize| labels[at].split(' ').next().map(bare) == Some(bare(written));
    let found: Vec<usize> = (0..labels.len()).filter(starts_so).collect();
    match found.iter().find(|&&at| labels[at] != labels[found[0]]) {
        Some(&other) => {
            let (first, other) = (labels[found[0]], labels[other]);
            Err(format!("`{written}` could be `{first}` or `{other}`; write all of it").into())
        }
        None => Ok(found.first().copied()),
    }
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
    let can_only_be_side = || game.neutral().is_some() && !naming::knows_id(game, &folded);
    if Seat::named(word).is_some()
        || naming::is_seat(game, word)
            && (options.iter().any(|it| matches!(it, Choice::Player(_))) || can_only_be_side())
    {
        return naming::seat_named(game, word).map(|_| None).map_err(Failure::Usage);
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
    if !units.is_empty()
        && !matches!(found, Ok(Some(_)))
        && naming::numbered_card(game, word).is_none()
    {
        found = find_unit(game, word, &units).map(|unit| unit.map(Choice::Unit));
    }
    Ok(found?.and_then(index))
}
