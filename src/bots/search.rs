//! Plays each answer to the end of many imagined deals.
//!
//! Every answer meets the same deals and the same luck, so few playouts tell them apart. The
//! worse half of the answers is dropped after each share of the budget.

use super::answers::nobody_is_asked;
use super::playout::{Dealt, Imagination, candidates, drags_on, rule_of_thumb};
use crate::engine::{Answer, Chance, Fault, Prompt, Seat, Stop, View};

/// What a point of lead is worth beside a win. It tells answers apart where all win or all lose.
const MARGIN: f64 = 0.02;
/// A playout that faults or drags on may have cost a whole budget of steps, so few are borne.
const SETBACKS: u32 = 4;
const HINT_PLAYOUTS: usize = 2_400;

struct Ending {
    /// 1/m of a win shared by m players.
    share: f64,
    /// Over the best of the others.
    lead: i64,
    dragged: bool,
}

/// A playout that stops before the end is won by whoever leads.
fn play_out(
    dealt: &mut Dealt<'_>,
    seat: Seat,
    first: Answer,
    luck: &Chance,
) -> Result<Ending, Fault> {
    let game = dealt.play_on(first, luck.clone(), rule_of_thumb, |_| false)?;
    let ending = game.inspect(|game| -> Result<Ending, Stop> {
        let mine = game.score(seat)?;
        let (mut lead, mut level) = (i64::MAX, 1);
        for other in game.opponents(seat) {
            let ahead = mine.saturating_sub(game.score(other)?);
            lead = lead.min(ahead);
            level += i32::from(ahead == 0);
        }
        let share = if lead < 0 { 0.0 } else { 1.0 / f64::from(level) };
        Ok(Ending { share, lead, dragged: !game.is_over() && drags_on(game) })
    });
    Ok(ending?)
}

/// Says when to stop imagining.
#[derive(Default)]
struct Patience {
    finished: u32,
    setbacks: u32,
}

impl Patience {
    fn note(&mut self, ending: &Result<Ending, Fault>) {
        match ending {
            Ok(Ending { dragged: false, .. }) => self.finished += 1,
            _ => self.setbacks += 1,
        }
    }

    fn is_spent(&self, view: View<'_>) -> bool {
        self.setbacks >= SETBACKS + self.finished / 2 || view.cancel().is_raised()
    }
}

#[inline(never)]
pub(super) fn answer(
    view: View<'_>,
    prompt: Prompt,
    playouts: u32,
    chance: &mut Chance,
    imagination: &mut Imagination,
) -> Answer {
    let answers = candidates(view, prompt, chance);
    if let [only] = answers[..] {
        return only;
    }
    let seat = prompt.seat;
    let glance = imagination.deal(view, chance).sample;
    let usual = rule_of_thumb(glance, chance);
    if drags_on(glance) {
        return usual;
    }
    let mut field: Vec<(Answer, f64)> = answers.into_iter().map(|answer| (answer, 0.0)).collect();
    // Every sort is stable, so the rule of thumb settles ties.
    field.sort_by_key(|&(answer, _)| answer != usual);
    let share = playouts as usize / field.len().next_power_of_two().ilog2() as usize;
    let mut patience = Patience::default();
    while field.len() > 1 {
        for _ in 0..(share / field.len()).max(1) {
            if patience.is_spent(view) {
                break;
            }
            let (mut dealt, luck) = (imagination.deal(view, chance), Chance::new(chance.word(), 0));
            let rewards = field.iter().map(|&(answer, _)| {
                let ending = play_out(&mut dealt, seat, answer, &luck);
                patience.note(&ending);
                ending.map(|ending| ending.share + MARGIN * ending.lead.clamp(-20, 20) as f64)
            });
            // A deal that faults is dropped for every answer, so that none is judged on less.
            if let Ok(rewards) = rewards.collect::<Result<Vec<f64>, Fault>>() {
                field.iter_mut().zip(rewards).for_each(|((_, total), reward)| *total += reward);
            }
        }
        field.sort_by(|a, b| b.1.total_cmp(&a.1));
        field.truncate(field.len().div_ceil(2));
    }
    field[0].0
}

/// Each answer's chance of winning, `pass` included, best first. An answer whose every playout
/// faulted has none. It is an error if that is true of them all.
pub(crate) fn hint(view: View<'_>, chance: &mut Chance) -> Result<Vec<(Answer, f64)>, Fault> {
    let prompt = view.prompt().ok_or_else(nobody_is_asked)?;
    let pass = prompt.may_pass.then_some(Answer::Pass);
    let answers: Vec<Answer> = view.answers().iter().copied().chain(pass).collect();
    let deals = (HINT_PLAYOUTS / answers.len()).clamp(1, 600);
    let seed = chance.word();
    let (mut last_fault, mut any_ended) = (None, false);
    let (mut chances, mut imagination) = (Vec::new(), Imagination::default());
    for answer in answers.into_iter().take_while(|_| !view.cancel().is_raised()) {
        let mut chance = Chance::new(seed, 0);
        let (mut patience, mut wins, mut games) = (Patience::default(), 0.0, 0);
        for _ in 0..deals {
            let mut dealt = imagination.deal(view, &mut chance);
            let ending = play_out(&mut dealt, prompt.seat, answer, &Chance::new(chance.word(), 0));
            patience.note(&ending);
            match ending {
                Ok(ending) => (wins, games) = (wins + ending.share, games + 1),
                Err(fault) => last_fault = Some(fault),
            }
            if patience.is_spent(view) {
                break;
            }
        }
        any_ended |= games > 0;
        chances.push((answer, wins / f64::from(games.max(1))));
    }
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    match last_fault {
        Some(fault) if !any_ended => Err(fault),
        _ => Ok(chances),
    }
}
