//! A line of text to a [`Command`].

use super::model::{
    Command, EDITABLE_ZONES, Edit, Item, Move, Odds, Query, Reason, Setup, Span, Spot, Written,
};
use super::verbs::{Group, VERBS, Verb};
use super::words;
use crate::base::text;
use crate::bots::Bot;
use crate::content::{MAX_CARDS, Zone};
use crate::engine::{MAX_VALUE, PromptKind, SEATS, Seat};

const ODDS_GAMES: u64 = 4_000;

type Parsed<T> = Result<T, String>;

impl Command {
    /// `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Parsed<Option<Command>> {
        let line = words::tidy(line);
        if line.is_empty() { Ok(None) } else { Command::parse_tidy(&line).map(Some) }
    }

    pub(crate) fn parse_tidy(line: &str) -> Parsed<Command> {
        let (verb, rest) = verb_of(line)?;
        if let Some(played) = parse_move(verb, rest)? {
            return Ok(Command::Move(played));
        }
        let args = words::split(rest);
        Ok(match (verb, &args[..]) {
            (Verb::New, _) => Command::New(parse_setup(&args)?),
            (Verb::Auto, _) => parse_auto(&args)?,
            (Verb::Hint, []) => Command::Hint,
            (Verb::Expect, [_, ..]) => Command::Expect(rest.to_owned()),
            (Verb::Reject, [_, ..]) => parse_reject(&args)?,
            (Verb::Eval, [_, ..]) => Command::Eval(rest.to_owned()),
            (Verb::Solve, [_, ..]) => Command::Solve(rest.to_owned()),
            (Verb::Odds, _) => Command::Odds(parse_odds(&args)?),
            (Verb::Show, [] | [_]) => Command::Show(args.first().map(|word| text::fold(word))),
            (Verb::Log, []) => Command::Log(None),
            (Verb::Log, [count]) => Command::Log(Some(number(count, 1)? as usize)),
            (Verb::Help, _) => Command::Help(text::fold(rest)),
            (Verb::Why, [_, ..]) => Command::Why(parse_query(rest, &args)?),
            (Verb::Undo, []) => Command::Undo(1),
            (Verb::Undo, [count]) => Command::Undo(number(count, 0)? as usize),
            (Verb::Redo, []) => Command::Redo(1),
            (Verb::Redo, [count]) => Command::Redo(number(count, 0)? as usize),
            (Verb::Reload, []) => Command::Reload,
            (Verb::Save, [_, ..]) => Command::Save(words::unquoted(rest)),
            (Verb::Load, [_, ..]) => Command::Load(words::unquoted(rest)),
            (Verb::Pin, _) => match without_flag(&args, "--force")? {
                (names, _) if names.is_empty() => return Err(misused(verb)),
                (names, force) => Command::Pin { name: names.join(" "), force },
            },
            (Verb::Test, _) => {
                let (filters, update) = without_flag(&args, "--update")?;
                Command::Test { filters, update }
            }
            (Verb::Quit, []) => Command::Quit,
            _ => return Err(misused(verb)),
        })
    }
}

impl Move {
    /// `line` is tidy.
    pub(crate) fn parse(line: &str) -> Parsed<Move> {
        let (verb, rest) = verb_of(line)?;
        parse_move(verb, rest)?.ok_or_else(|| {
            format!("`{}` is no move: the rules neither allow nor refuse it", verb.usage().name)
        })
    }
}

pub(crate) fn verb_of(line: &str) -> Parsed<(Verb, &str)> {
    let (word, rest) = words::first(line);
    let verb = Verb::named(word).ok_or_else(|| {
        if ["check", "review", "sim", "compare", "tune", "print", "export", "import"]
            .contains(&word)
        {
            return format!("unknown command `{word}`; in a shell, run `kharnage {word}`");
        }
        match text::nearest(word, VERBS.iter().map(|usage| usage.name)) {
            Some(near) => format!("unknown command `{word}`; did you mean `{near}`?"),
            None => format!("unknown command `{word}`; `help` lists the commands"),
        }
    })?;
    let curly = words::split(rest).iter().any(|word| {
        word.starts_with(text::is_curly_quote) || word.contains("=“") || word.contains("[“")
    });
    if curly {
        return Err("curly quotes cannot enclose a string; type straight ones (\")".to_owned());
    }
    Ok((verb, rest))
}

fn misused(verb: Verb) -> String {
    let forms = verb.usage().forms.iter().map(|form| format!("`{form}`"));
    format!("write {}", forms.collect::<Vec<_>>().join(", or "))
}

fn parse_move(verb: Verb, rest: &str) -> Parsed<Option<Move>> {
    let args = words::split(rest);
    let tail = words::first(rest).1;
    let answer = |kind| Move::Answer(kind, args.iter().map(|word| words::unquoted(word)).collect());
    let fill = |zone, items, replace| {
        Ok::<_, String>(Move::Edit(Edit::Fill {
            spot: spot(zone)?,
            items: parse_items(items)?,
            replace,
        }))
    };
    Ok(Some(match (verb, &args[..]) {
        (Verb::Define, [id, keys @ ..]) => Move::Edit(Edit::Define(
            new_word(id)?,
            keys.iter().map(key_value).collect::<Parsed<_>>()?,
        )),
        (Verb::Set, [what, values @ ..]) => match parse_number_edit(what, values)? {
            Some(edit) => Move::Edit(edit),
            None => fill(what, values, true)?,
        },
        (Verb::Add, [zone, items @ ..]) if !items.is_empty() => fill(zone, items, false)?,
        (Verb::Remove, [zone, units @ ..]) if !units.is_empty() => {
            let mut words = Vec::new();
            for item in parse_items(units)? {
                words.extend(std::iter::repeat_n(item.id, item.count));
            }
            Move::Edit(Edit::Remove(spot(zone)?, words))
        }
        (Verb::Give, [holder, _, ..]) => {
            Move::Edit(Edit::Give { holder: text::fold(holder), ability: tail.to_owned() })
        }
        (Verb::Do, [who, _, ..]) => Move::Do(seat(who)?, tail.to_owned()),
        (Verb::Deploy, [who, items @ ..]) if !items.is_empty() => {
            Move::Deploy(seat(who)?, parse_items(items)?)
        }
        (Verb::End, [what]) if what.eq_ignore_ascii_case("round") => Move::EndRound,
        (Verb::Play, [_, ..]) => answer(PromptKind::Play),
        (Verb::General, [_, ..]) => answer(PromptKind::General),
        (Verb::Target, [_, ..]) => answer(PromptKind::Target),
        (Verb::Kill, [_, ..]) => answer(PromptKind::Kill),
        (Verb::Choose, [_, ..]) => answer(PromptKind::Choose),
        (Verb::Use, [_] | [_, _]) => {
            let words: Vec<_> = args.iter().map(|word| words::unquoted(word)).collect();
            Move::Answer(PromptKind::Use, vec![words.join(" ").trim().to_owned()])
        }
        (Verb::Shout, []) => Move::Answer(PromptKind::Shout, vec!["shout".to_owned()]),
        (Verb::Pass, []) => Move::Pass,
        (Verb::New | Verb::Auto | Verb::Hint, _) => return Ok(None),
        _ if matches!(verb.usage().group, Group::SetUp | Group::Try | Group::Answer) => {
            return Err(misused(verb));
        }
        _ => return Ok(None),
    }))
}

fn parse_number_edit(what: &str, values: &[&str]) -> Parsed<Option<Edit>> {
    let what = text::fold(what);
    let one = |least| match values {
        [value] => number(value, least),
        _ => Err(format!("write `set {what} N`, with one number")),
    };
    if let Some((holder, name)) = what.split_once(".counter.") {
        let (holder, name) = (holder.to_owned(), words::unquoted(name));
        return Ok(Some(Edit::Counter { holder, name, value: one(0)? }));
    }
    Ok(Some(match what.split_once('.') {
        None if what == "round" => Edit::Round(one(1)?),
        None if what == "rolls" => {
            Edit::Rolls(values.iter().map(|roll| number(roll, 1)).collect::<Parsed<_>>()?)
        }
        Some((who, "tokens")) => Edit::Tokens(seat(who)?, one(0)?),
        Some((who, "domination")) => Edit::Domination(seat(who)?, one(0)?),
        _ => return Ok(None),
    }))
}

fn spot(word: &str) -> Parsed<Spot> {
    let word = text::fold(word);
    if word == "hill" {
        return Ok(Spot { seat: Seat(0), zone: Zone::Hill, deck: None });
    }
    let zones = EDITABLE_ZONES.map(Zone::name);
    let Some((who, zone)) = word.split_once('.') else {
        let own = zones.map(|zone| format!("p1.{zone}"));
        let others = ["hill", "round", "rolls"].map(str::to_owned);
        return Err(text::unknown("zone", &word, own.iter().chain(&others)));
    };
    if let Some((deck, zone)) = zone.split_once('.') {
        let found = Zone::OF_EACH_DECK.into_iter().find(|each| each.name() == zone);
        let unknown = || text::unknown("zone of a deck", zone, Zone::OF_EACH_DECK.map(Zone::name));
        return Ok(Spot {
            zone: found.ok_or_else(unknown)?,
            seat: seat(who)?,
            deck: Some(deck.into()),
        });
    }
    match EDITABLE_ZONES.into_iter().find(|each| each.name() == zone) {
        Some(zone) => Ok(Spot { seat: seat(who)?, zone, deck: None }),
        None => Err(text::unknown("zone", zone, zones.iter().chain(&["tokens", "domination"]))),
    }
}

fn seat(word: &str) -> Parsed<Seat> {
    Seat::side_named(word).ok_or_else(|| format!("`{word}` is no player: write p1, p2 and so on"))
}

fn number(word: &str, least: i64) -> Parsed<i64> {
    word.parse().ok().filter(|number| (least..=MAX_VALUE).contains(number)).ok_or_else(|| {
        format!("`{word}` is not a whole number from {least} to {}", text::thousands(MAX_VALUE))
    })
}

/// An id or a name that a command introduces.
fn new_word(word: &str) -> Parsed<String> {
    let folded = text::fold(word);
    if !text::is_id(&folded) || Seat::named(word).is_some() || folded == "as" {
        return Err(format!("`{word}` cannot be a name: use one word that is not a seat"));
    }
    Ok(folded)
}

fn key_value(word: &&str) -> Parsed<(String, String)> {
    let pair = word.split_once('=').map(|(key, value)| (text::fold(key), words::unquoted(value)));
    pair.ok_or_else(|| format!("`{word}` has no value: write KEY=VALUE, as in `defence=2`"))
}

fn parse_items(mut words: &[&str]) -> Parsed<Vec<Item>> {
    let is_as = |word: &str| word.eq_ignore_ascii_case("as");
    let mut items = Vec::new();
    let mut total = 0usize;
    while let [word, rest @ ..] = words {
        let (id, count) = word.split_once('*').unwrap_or((word, "1"));
        if id.is_empty() || count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!(
                "`{word}` is no item: write `spear`, `spear*3` or `spear as hero`"
            ));
        }
        let count = count.parse().unwrap_or(usize::MAX);
        total = total.saturating_add(count);
        if total > MAX_CARDS {
            return Err(format!("`{word}` is too many: a game holds at most 10,000 Units"));
        }
        let name;
        (name, words) = match rest {
            [next, name, rest @ ..] if is_as(next) && count == 1 => (Some(new_word(name)?), rest),
            [next, ..] if is_as(next) => return Err("`as` names one copy: `spear as hero`".into()),
            _ => (None, rest),
        };
        items.push(Item { id: text::fold(id), count, name });
    }
    Ok(items)
}

/// A flag in lower case, with its value if it has one after `=`.
fn flag(word: &str) -> Option<(String, Option<&str>)> {
    let (name, value) = word.split_once('=').map_or((word, None), |(n, v)| (n, Some(v)));
    word.starts_with("--").then(|| (name.to_ascii_lowercase(), value))
}

fn without_flag(args: &[&str], name: &str) -> Parsed<(Vec<String>, bool)> {
    let (flags, others): (Vec<&str>, _) = args.iter().partition(|word| word.starts_with("--"));
    match flags.iter().find(|word| !word.eq_ignore_ascii_case(name)) {
        Some(word) => Err(text::unknown("flag", word, [name])),
        None => Ok((others.into_iter().map(words::unquoted).collect(), !flags.is_empty())),
    }
}

fn parse_setup(args: &[&str]) -> Parsed<Setup> {
    let mut setup = Setup { factions: Vec::new(), seed: None, empty: false, overrides: Vec::new() };
    let mut args = args.iter().copied();
    while let Some(word) = args.next() {
        let Some((name, attached)) = flag(word) else {
            setup.factions.push(text::fold(word));
            continue;
        };
        let mut value =
            || attached.or_else(|| args.next()).ok_or(format!("`{name}` needs a value"));
        match &*name {
            "--empty" if attached.is_none() => setup.empty = true,
            "--set" => setup.overrides.push(words::unquoted(value()?)),
            "--seed" => {
                let seed = value()?;
                let wrong = |_| format!("`{seed}` is no seed: write a whole number, 0 or more");
                setup.seed = Some(seed.parse().map_err(wrong)?);
            }
            _ => return Err(text::unknown("flag", word, ["--seed", "--empty", "--set"])),
        }
    }
    if !SEATS.contains(&setup.factions.len()) {
        return Err(format!("a game has 2 to 6 players (rule 1); {}", misused(Verb::New)));
    }
    Ok(setup)
}

fn parse_auto(args: &[&str]) -> Parsed<Command> {
    let (mut span, mut bot) = (Span::Prompt, Bot::Random);
    let mut args = args.iter().copied();
    while let Some(word) = args.next() {
        match (flag(word), &*word.to_ascii_lowercase()) {
            (Some((name, attached)), _) if name == "--bot" => {
                let name = attached.or_else(|| args.next()).ok_or("`--bot` needs a name")?;
                bot = name.parse()?;
            }
            (_, "turn") => span = Span::Turn,
            (_, "round") => span = Span::Round,
            (_, "game") => span = Span::Game,
            _ => return Err(misused(Verb::Auto)),
        }
    }
    Ok(Command::Auto(span, bot))
}

fn parse_odds(args: &[&str]) -> Parsed<Odds> {
    let (mut span, mut games, mut bot) = (None, ODDS_GAMES, Bot::Greedy);
    let (mut args, mut expression) = (args.iter().copied(), Vec::new());
    while let Some(word) = args.next() {
        let is_first = span.is_none() && expression.is_empty();
        match (flag(word), &*word.to_ascii_lowercase()) {
            (Some((name, attached)), _) => {
                let value = attached.or_else(|| args.next());
                let value = value.ok_or(format!("`{name}` needs a value"));
                match &*name {
                    "--bot" => bot = value?.parse()?,
                    "--games" => games = number(&value?.replace([',', '_'], ""), 1)? as u64,
                    _ => return Err(text::unknown("flag", word, ["--games", "--bot"])),
                }
            }
            (_, "turn") if is_first => span = Some(Span::Turn),
            (_, "round") if is_first => span = Some(Span::Round),
            (_, "game") if is_first => span = Some(Span::Game),
            _ => expression.push(word),
        }
    }
    if expression.is_empty() {
        return Err(misused(Verb::Odds));
    }
    Ok(Odds { expression: expression.join(" "), span: span.unwrap_or(Span::Game), games, bot })
}

fn parse_reject(args: &[&str]) -> Parsed<Command> {
    let (command, reason) = match args {
        [command @ .., because, reason] if because.eq_ignore_ascii_case("because") => {
            let found =
                Reason::ALL.into_iter().find(|each| each.name().eq_ignore_ascii_case(reason));
            let unknown = || text::unknown("reason", reason, Reason::ALL.map(Reason::name));
            (command, Some(found.ok_or_else(unknown)?))
        }
        _ => (args, None),
    };
    let line = command.join(" ");
    let command = match verb_of(&line)? {
        (Verb::Auto, rest) => parse_auto(&words::split(rest))?,
        _ => Command::Move(Move::parse(&line)?),
    };
    Ok(Command::Reject(Box::new(command), reason))
}

fn parse_query(line: &str, args: &[&str]) -> Parsed<Query> {
    let topic = text::fold(args[0]);
    Ok(match (&*topic, &args[1..]) {
        ("points", []) => Query::Points,
        ("order", []) => Query::Order,
        ("score", []) => Query::Score(None),
        (who, []) if Seat::named(who).is_some() => Query::Score(Seat::named(who)),
        ("score", [who]) => Query::Score(Some(seat(who)?)),
        (word, []) if !matches!(word, "pass" | "shout") => Query::Unit(topic),
        _ => Query::Move(Written { line: line.to_owned(), played: Move::parse(line)? }),
    })
}
