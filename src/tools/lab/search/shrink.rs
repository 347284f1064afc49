//! Turns a long game that faults into a short scenario that does.
//!
//! Answers cannot be deleted one by one, as each depends on those before it. So the game is cut
//! at the start of its last round and written as edits. Each simpler position is then kept if a
//! few short walks from it meet the same fault.

use super::random_play::{PieceCount, RandomPlay};
use crate::content::{Action, FactionId, Hook};
use crate::engine::{Chance, Fault, Game, PromptKind, Seat};
use crate::table::{Failure, position};
use crate::tools::lab::games::Content;

/// The budget is counted in answers, so the same fault always gives the same scenario.
const BUDGET: usize = 200_000;
const PRICE_OF_A_POSITION: usize = 200;
const PRICE_OF_A_COSTLY_FAULT: usize = 12_000;
const WALKS: usize = 12;

/// A game that ends in a fault.
#[derive(Clone)]
pub(super) struct Case {
    factions: Vec<FactionId>,
    seed: u64,
    empty: bool,
    edits: Vec<String>,
    /// A `do`, a `deploy` or `end round`, in place of the picks.
    opener: Option<String>,
    answers: Vec<String>,
    costly: bool,
    pub fault: Fault,
}

impl Case {
    pub fn new(factions: Vec<FactionId>, seed: u64, random: RandomPlay, fault: Fault) -> Case {
        let RandomPlay { lines: answers, costly } = random;
        Case { factions, seed, empty: false, edits: vec![], opener: None, answers, costly, fault }
    }

    pub fn lines(&self, content: &Content) -> Vec<String> {
        let rest = self.edits.iter().chain(&self.opener).chain(&self.answers).cloned();
        [content.new_line(&self.factions, self.seed, self.empty)].into_iter().chain(rest).collect()
    }

    fn length(&self) -> usize {
        self.edits.len() + usize::from(self.opener.is_some()) + self.answers.len()
    }

    fn is_like(&self, other: &Fault) -> bool {
        self.fault.place == other.place
            && (other.place.is_some() || self.fault.message == other.message)
    }

    /// The seats after it move up by one.
    fn without_seat(&self, gone: usize) -> Case {
        let mut case = self.clone();
        case.factions.remove(gone);
        let reseat = |line: &String| {
            let words = line.split(' ').map(|word| {
                let head = word.split('.').next().unwrap_or(word);
                match Seat::named(head).map(Seat::index) {
                    Some(seat) if seat == gone => None,
                    Some(seat) if seat > gone => Some(format!("p{seat}{}", &word[head.len()..])),
                    _ => Some(word.to_owned()),
                }
            });
            words.collect::<Option<Vec<_>>>().map(|words| words.join(" "))
        };
        case.edits = self.edits.iter().filter_map(reseat).collect();
        case.opener = self.opener.as_ref().and_then(reseat);
        case
    }
}

struct Shrinker<'a> {
    content: &'a Content,
    best: Case,
    budget: usize,
    chance: Chance,
}

pub(super) fn shrink(content: &Content, case: Case) -> Case {
    let chance = Chance::new(case.seed, Chance::BOTS);
    let mut shrinker = Shrinker { content, best: case.clone(), budget: BUDGET, chance };
    let posed = shrinker.last_round().is_some_and(|position| shrinker.accept(position, 0));
    loop {
        let mut simpler = shrinker.open_directly();
        simpler |= shrinker.drop_seats();
        simpler |= shrinker.drop_edits();
        simpler |= shrinker.drop_answers();
        if posed {
            simpler |= shrinker.drop_items();
        }
        if !simpler {
            break;
        }
    }
    if shrinker.best.length() <= case.length() { shrinker.best } else { case }
}

impl Shrinker<'_> {
    /// The position before the last round's first pick, as edits.
    fn last_round(&self) -> Option<Case> {
        let (mut session, lines) = (self.content.session(), self.best.lines(self.content));
        let mut start: Option<Game> = None;
        for line in &lines[..lines.len() - 1] {
            session.execute(line).ok()?;
            let game = session.game()?;
            let picks = game.prompt().is_some_and(|prompt| prompt.kind == PromptKind::Play);
            if picks && start.as_ref().is_none_or(|start| start.round() != game.round()) {
                start = Some(game.clone());
            }
        }
        let start = start?;
        session.execute(&self.content.new_line(&self.best.factions, self.best.seed, true)).ok()?;
        let edits = position::edit_lines(&start, session.game()?);
        Some(Case { empty: true, edits, ..self.best.clone() })
    }

    /// Takes `case` as the best if it meets the fault with that many fewer answers, or more.
    fn accept(&mut self, mut case: Case, fewer: usize) -> bool {
        let Some(limit) = case.answers.len().checked_sub(fewer) else { return false };
        case.answers.clear();
        let Some((answers, fault)) = self.seek(&case, limit) else { return false };
        self.spend(if case.costly { PRICE_OF_A_COSTLY_FAULT } else { 0 });
        self.best = Case { answers, fault, ..case };
        true
    }

    /// Returns whether there was any budget left.
    fn spend(&mut self, price: usize) -> bool {
        let had = self.budget;
        self.budget = had.saturating_sub(price);
        had > 0 && !self.content.cancel.is_raised()
    }

    fn seek(&mut self, case: &Case, limit: usize) -> Option<(Vec<String>, Fault)> {
        if !self.spend(PRICE_OF_A_POSITION) {
            return None;
        }
        let (mut session, lines) = (self.content.session(), case.lines(self.content));
        for (at, line) in lines.iter().enumerate() {
            match session.execute(line) {
                Ok(_) => {}
                Err(Failure::Fault(fault)) if at + 1 == lines.len() && case.is_like(&fault) => {
                    return Some((Vec::new(), *fault));
                }
                Err(_) => return None,
            }
        }
        let start = session.game()?;
        let count = PieceCount::of(start).ok()?;
        for _ in 0..WALKS {
            let mut random = RandomPlay::default();
            match random.on(&mut start.clone(), count, limit, &mut self.chance) {
                Err(fault) if case.is_like(&fault) => return Some((random.lines, fault)),
                _ => {}
            }
            let waste = if random.costly { PRICE_OF_A_COSTLY_FAULT } else { 0 };
            if !self.spend(random.lines.len() + waste) {
                break;
            }
        }
        None
    }

    /// Tries each single action that could lead to the fault, in place of whole turns.
    fn open_directly(&mut self) -> bool {
        if self.best.opener.is_some() {
            return false;
        }
        let library = &*self.content.library;
        let mut openers = vec!["end round".to_owned()];
        let has_powers = library.scripts.list.iter().any(|script| script.hooks.has(Hook::Power));
        let neutral = library.neutral.iter().map(|faction| (Seat::NEUTRAL, faction));
        for (seat, &faction) in (0..).map(Seat).zip(&self.best.factions).chain(neutral) {
            let faction = &library[faction];
            let units = faction.units.iter().map(|&unit| &library[unit]);
            let able = units.filter(|unit| !unit.abilities.is_empty());
            openers.extend(able.map(|unit| format!("deploy {seat} {}", unit.id)));
            let actions = faction.cards.iter().flat_map(|&card| &library[card].actions);
            for ability in actions.flat_map(Action::scripts) {
                openers.push(format!("do {seat} {}", ability.spell_in_full(&library.scripts)));
            }
            openers.extend((has_powers && seat != Seat::NEUTRAL).then(|| format!("do {seat} use")));
            let attacks = library.rules.attacks.iter();
            openers.extend(attacks.map(|kind| format!("do {seat} {}", kind.id)));
        }
        openers
            .into_iter()
            .any(|line| self.accept(Case { opener: Some(line), ..self.best.clone() }, 1))
    }

    fn drop_seats(&mut self) -> bool {
        let mut any = false;
        for seat in (0..self.best.factions.len()).rev() {
            any |= self.best.factions.len() > 2 && self.accept(self.best.without_seat(seat), 0);
        }
        any
    }

    fn drop_edits(&mut self) -> bool {
        self.thin(|case| case.edits.clone(), |case, edits| case.edits = edits)
    }

    fn drop_answers(&mut self) -> bool {
        let before = self.best.answers.len();
        while self.accept(self.best.clone(), self.best.answers.len().div_ceil(2).max(1))
            || self.accept(self.best.clone(), 1)
        {}
        self.best.answers.len() < before
    }

    /// Thins the list of each `set ZONE ITEM…`, one copy at a time.
    fn drop_items(&mut self) -> bool {
        let mut any = false;
        for at in 0..self.best.edits.len() {
            let line = self.best.edits[at].clone();
            let words: Vec<&str> = line.split(' ').collect();
            let is_list = words[0] == "set" && words.iter().all(|w| w.parse::<i64>().is_err());
            if is_list && words.len() > 2 {
                let head = words[..2].join(" ");
                let write =
                    |case: &mut Case, items: Vec<String>| case.edits[at] = spell(&head, &items);
                any |= self.thin(|case| copies(&case.edits[at]), write);
            }
        }
        any
    }

    /// Removes ever shorter runs from a list, wherever the fault does not need them.
    fn thin(
        &mut self,
        read: impl Fn(&Case) -> Vec<String>,
        write: impl Fn(&mut Case, Vec<String>),
    ) -> bool {
        let (mut any, mut run) = (false, read(&self.best).len());
        while run > 0 && self.spend(0) {
            let mut end = read(&self.best).len();
            while end > 0 && self.spend(0) {
                let (mut case, mut list) = (self.best.clone(), read(&self.best));
                let start = end.saturating_sub(run);
                list.drain(start..end);
                write(&mut case, list);
                any |= self.accept(case, 0);
                end = start;
            }
            run = (run / 2).min(read(&self.best).len());
        }
        any
    }
}

/// The items of a `set` line, with `spear*3` as three and `spear as hero` as one.
fn copies(line: &str) -> Vec<String> {
    let (mut items, mut words) = (Vec::<String>::new(), line.split(' ').skip(2));
    while let Some(word) = words.next() {
        match (word.split_once('*'), items.last_mut()) {
            (Some((id, count)), _) => items.extend(vec![id.to_owned(); count.parse().unwrap_or(1)]),
            (None, Some(last)) if word == "as" => {
                *last = format!("{last} as {}", words.next().unwrap_or_default());
            }
            _ => items.push(word.to_owned()),
        }
    }
    items
}

fn spell(head: &str, items: &[String]) -> String {
    let runs = items.chunk_by(|a, b| a == b).map(|run| match run {
        [one] => format!(" {one}"),
        _ => format!(" {}*{}", run[0], run.len()),
    });
    [head.to_owned()].into_iter().chain(runs).collect()
}
