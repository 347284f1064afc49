//! Every line of answers, with each position searched once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::order::may_read_order;
use crate::base::stats::Figure;
use crate::command::Move;
use crate::engine::{Answer, Deaths, Game, Seat};
use crate::script::Expr;
use crate::table::failure::Failure;
use crate::table::menu::move_for;
use crate::table::refusal::Attempt;

const MAX_POSITIONS: u64 = 1_000_000;
/// A longer line is taken to be a script that asks for ever.
const MAX_ANSWERS: usize = 500;

pub(crate) struct Solution {
    pub best: Figure,
    /// The ways to answer to the end. It stops at the largest number that it can hold.
    pub lines: u64,
    /// The first that gives `best`, with the other seats' answers.
    pub by: Vec<Move>,
    /// Whether every line was tried.
    pub is_proved: bool,
    /// Whether `by` rests on a roll, or on the order of a pile.
    pub meets_chance: bool,
}

/// The rest of a line. Lines share their ends.
struct Line(Answer, Option<Rc<Line>>);

/// What follows from one position.
#[derive(Clone)]
struct Outlook {
    best: Figure,
    lines: u64,
    by: Option<Rc<Line>>,
    /// Whether anything on the way might have read the order of the dead.
    reads_order: bool,
}

struct Search<'a> {
    start: &'a Game,
    seat: Seat,
    expr: Expr,
    /// [`may_read_order`] of the expression, and of each script.
    expr_reads_order: bool,
    scripts_read_order: Vec<bool>,
    seen: FxHashMap<u64, Outlook>,
    positions_left: u64,
    is_proved: bool,
    /// The answers that led to the position that is being searched.
    path: Vec<Answer>,
}

pub(in crate::table) fn solve(game: &Game, expression: &str) -> Result<Solution, Failure> {
    solve_within(game, expression, MAX_POSITIONS)
}

pub(super) fn solve_within(game: &Game, text: &str, positions: u64) -> Result<Solution, Failure> {
    let scripts = game.library().scripts.list.iter();
    let mut search = Search {
        start: game,
        expr: Expr::compile(text)?,
        seat: game.prompt().ok_or("the game is over; `eval` shows a value")?.seat,
        expr_reads_order: may_read_order(text),
        scripts_read_order: scripts.map(|it| it.files().any(|f| may_read_order(&f.text))).collect(),
        seen: FxHashMap::default(),
        positions_left: positions,
        is_proved: true,
        path: Vec::new(),
    };
    let mut root = game.until_turn_ends();
    root.keep_tally();
    let outlook = search.outlook(root).map_err(|failure| search.placed(failure))?;
    let Outlook { best, lines, by, .. } =
        outlook.ok_or("no line that was tried ends the turn; does a script ask for ever?")?;
    let answers = std::iter::successors(by.as_deref(), |line| line.1.as_deref());
    let (by, end) = search.replay(answers.map(|line| line.0));
    let meets_chance = end.has_met_chance_since(game);
    Ok(Solution { best, lines, by, is_proved: search.is_proved, meets_chance })
}

impl Search<'_> {
    /// `None` if a limit came before the end of any line.
    fn outlook(&mut self, mut game: Game) -> Result<Option<Outlook>, Failure> {
        if game.cancel().is_raised() {
            return Err(Failure::Interrupted);
        }
        let Some(prompt) = game.prompt() else {
            self.positions_left = self.positions_left.saturating_sub(1);
            let best = self.expr.figure(&mut game)?;
            let reads_order = self.has_read_order(&mut game) || self.expr_reads_order;
            return Ok(Some(Outlook { best, lines: 1, by: None, reads_order }));
        };
        let mut keys = [None; 2];
        for (key, deaths) in keys.iter_mut().zip([Deaths::AnyOrder, Deaths::InOrder]) {
            *key = game.likeness(deaths);
            if let Some(known) = key.and_then(|key| self.seen.get(&key)) {
                return Ok(Some(known.clone()));
            }
        }
        self.positions_left = self.positions_left.saturating_sub(1);
        let mut all: Option<Outlook> = None;
        for &answer in game.answers().iter().chain(prompt.may_pass.then_some(&Answer::Pass)) {
            if self.positions_left == 0 || self.path.len() == MAX_ANSWERS {
                self.is_proved = false;
                break;
            }
            let Some(next) = self.after(&game, answer)? else { continue };
            all = Some(match all {
                None => next,
                Some(old) => {
                    let lines = old.lines.saturating_add(next.lines);
                    let reads_order = old.reads_order || next.reads_order;
                    let is_better = match prompt.seat == self.seat {
                        true => next.best.value > old.best.value,
                        false => next.best.value < old.best.value,
                    };
                    Outlook { lines, reads_order, ..if is_better { next } else { old } }
                }
            });
        }
        if let Some(all) = &all {
            self.seen.extend(keys[usize::from(all.reads_order)].map(|key| (key, all.clone())));
        }
        Ok(all)
    }

    fn after(&mut self, game: &Game, answer: Answer) -> Result<Option<Outlook>, Failure> {
        let mut next = game.clone();
        self.path.push(answer);
        next.answer(answer).map_err(|why| Failure::rejected(game, Attempt::Auto, why))?;
        let has_read = self.has_read_order(&mut next);
        let outlook = self.outlook(next)?;
        self.path.pop();
        Ok(outlook.map(|Outlook { best, lines, by, reads_order }| Outlook {
            best,
            lines,
            by: Some(Rc::new(Line(answer, by))),
            reads_order: reads_order || has_read,
        }))
    }

    /// Whether a script that may read it has run since this was last asked.
    fn has_read_order(&self, game: &mut Game) -> bool {
        let ran = game.tally().map(std::mem::take).unwrap_or_default().hooks;
        ran.iter().any(|(hook, _)| self.scripts_read_order[hook.script.0 as usize])
    }

    /// Only the last of the answers may fault.
    fn replay(&self, answers: impl Iterator<Item = Answer>) -> (Vec<Move>, Game) {
        let mut game = self.start.until_turn_ends();
        let moves = answers.map(|answer| {
            let played = move_for(game.view_of_asked(), answer);
            let _seen_before = game.answer(answer);
            played
        });
        (moves.collect(), game)
    }

    /// Adds to a fault the line that led to it.
    fn placed(&self, failure: Failure) -> Failure {
        match failure {
            _ if self.start.cancel().is_raised() => Failure::Interrupted,
            Failure::Fault(mut fault) => {
                let moves = self.replay(self.path.iter().copied()).0;
                let line: Vec<String> = moves.iter().map(Move::to_string).collect();
                fault.message = format!("after `{}`: {}", line.join("; "), fault.message);
                Failure::Fault(fault)
            }
            other => other,
        }
    }
}
