//! Watches one game.

use std::collections::BTreeMap;

use super::sums::{Asked, Insight, KILL, Meeting, Sum};
use crate::base::text;
use crate::bots::{self, Bot, Imagination};
use crate::content::ScriptId;
use crate::engine::{Answer, Choice, EventKind, Game, Holder, PromptKind, Seat, Standing};
use crate::tools::lab::games::{MAX_SEATS, Plan, Seating, Watcher};

/// So many games are watched, or so many at each table if that is more.
const GAMES: u64 = 2_000;
const GAMES_AT_A_TABLE: u64 = 500;
/// To look into a bot's reasons doubles its work, so that is done in the first quarter of them.
const WEIGHED: u64 = 4;

const USE: &str = "use";
const PASS: &str = "pass";

pub(crate) fn is_watched(plan: &Plan, number: u64) -> bool {
    number < GAMES.max(GAMES_AT_A_TABLE * plan.lineups())
}

/// The game must keep events.
pub(crate) struct Observer<'a> {
    plan: &'a Plan,
    seating: Seating,
    weighs: bool,
    imagination: Imagination,
    sums: Insight,
    unspent: [u64; MAX_SEATS],
    /// The printed icons of each id in the attack that last paid for a kill.
    strikers: Vec<(String, u64)>,
    /// The powers that have been on offer, each with its turn and whether it was used in it.
    powers: BTreeMap<(u32, Seat, ScriptId), bool>,
}

fn bump(counts: &mut BTreeMap<String, u64>, key: &str, more: u64) {
    counts.entry(key.to_owned()).or_default().add(&more);
}

/// Numbers are left out, so that "Pay 2 gold?" and "Pay 3 gold?" are one question.
fn without_numbers(question: &str) -> String {
    let chars: Vec<char> = question.chars().collect();
    let runs = chars.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let plain: String =
        runs.map(|run| if run[0].is_ascii_digit() { 'N' } else { run[0] }).collect();
    if plain.is_empty() { "?".to_owned() } else { plain }
}

fn option_name(game: &Game, answer: Answer) -> String {
    match game.view_of_asked().subject_of(answer) {
        Some(Choice::Unit(unit)) => game.unit(unit).id.clone(),
        Some(Choice::Card(card)) => game.card(card).id.clone(),
        Some(Choice::Player(seat)) => game.faction(seat).id.clone(),
        Some(Choice::Text(word)) => text::one_line(&word).into_owned(),
        Some(Choice::Int(number)) => number.to_string(),
        None => PASS.to_owned(),
    }
}

impl<'a> Observer<'a> {
    pub fn new(plan: &'a Plan, number: u64) -> Observer<'a> {
        let (imagination, sums, unspent, strikers, powers) = Default::default();
        let (seating, weighs) = (plan.seating(number), is_watched(plan, number * WEIGHED));
        Observer { plan, seating, weighs, imagination, sums, unspent, strikers, powers }
    }

    /// `None` if either is the neutral side, or both are one.
    fn meeting(&mut self, seat: Seat, rival: Seat) -> Option<&mut Meeting> {
        let entrant = |seat: Seat| self.seating.entrants().get(seat.index()).copied();
        let (mine, theirs) = (entrant(seat)?, entrant(rival)?);
        (seat != rival)
            .then(|| self.sums.meetings.entry(mine).or_default().entry(theirs).or_default())
    }

    fn asked(&mut self, seat: Seat, source: &str, question: String) -> &mut Asked {
        let own = self.sums.choices.entry(self.seating.entrants()[seat.index()]).or_default();
        own.entry(source.to_owned()).or_default().entry(question).or_default()
    }

    fn note(&mut self, event: EventKind) -> Option<()> {
        match event {
            EventKind::Order(order) => {
                let places = || order.iter().copied().enumerate();
                for ((mine, seat), (theirs, rival)) in
                    places().flat_map(|a| places().map(move |b| (a, b)))
                {
                    if let Some(meeting) = self.meeting(seat, rival) {
                        meeting.rounds += 1;
                        meeting.rounds_first += u64::from(mine < theirs);
                    }
                }
            }
            EventKind::AttackEnds(attack) => {
                self.unspent.get_mut(attack.attacker.index())?.add(&attack.points.try_into().ok()?);
            }
            EventKind::Destroys { unit, by: Some(killer), paid } => {
                bump(&mut self.meeting(unit.owner, killer)?.deaths, &unit.printed_id, 1);
                let strikers =
                    if paid.is_some() { std::mem::take(&mut self.strikers) } else { Vec::new() };
                let all: u64 = strikers.iter().map(|(_, icons)| icons).sum();
                let meeting = self.meeting(killer, unit.owner)?;
                meeting.other_kills += u64::from(all == 0);
                strikers
                    .iter()
                    .for_each(|(id, icons)| bump(&mut meeting.kills, id, KILL * icons / all));
            }
            _ => {}
        }
        Some(())
    }

    fn note_strikers(&mut self, game: &Game) {
        let Some(attack) = game.attack() else { return };
        let kinds = &game.library()[attack.kind].icons;
        let armed = game.army(attack.attacker).iter().filter_map(|&unit| {
            let unit = game.unit(unit);
            let icons: i64 = kinds.iter().map(|kind| unit.icons[usize::from(kind.0)]).sum();
            (icons > 0).then(|| (unit.id.clone(), icons as u64))
        });
        self.strikers = armed.collect();
    }

    /// What the seat's bot makes of each answer. `search` is taken to tell any two apart.
    fn gains(&mut self, game: &Game, seat: Seat) -> Option<Vec<(Answer, i64)>> {
        let is_greedy = self.plan.bots[self.seating.entrants()[seat.index()]] == Bot::Greedy;
        let weigh = || {
            bots::greedy_gains(game.view_of_asked(), &mut game.hint_chance(), &mut self.imagination)
        };
        (self.weighs && is_greedy).then(weigh)?
    }

    fn note_question(&mut self, game: &Game, seat: Seat, may_pass: bool, answer: Answer) {
        let answers = game.answers().iter().copied().chain(may_pass.then_some(Answer::Pass));
        let mut options: Vec<String> = answers.map(|it| option_name(game, it)).collect();
        let Some((question, _)) = game.question().filter(|_| options.len() > 1) else { return };
        options.sort();
        options.dedup();
        let scripts = &game.library().scripts;
        let source = match (game.asking_script(), game.played(seat)) {
            (Some(script), _) => scripts.name_of(&scripts[script]),
            (None, Some(card)) if game.is_choosing_action() => &game.card(card).id,
            _ => "",
        };
        let gains = self.gains(game, seat);
        let asked = self.asked(seat, source, without_numbers(question));
        asked.times += 1;
        options.iter().for_each(|option| bump(&mut asked.offered, option, 1));
        bump(&mut asked.taken, &option_name(game, answer), 1);
        if let Some(gains) = gains {
            asked.weighed += 1;
            asked.tied += u64::from(gains.iter().all(|it| it.1 == gains[0].1));
        }
    }

    fn note_powers(&mut self, game: &Game, seat: Seat, answer: Answer) {
        let (gains, scripts) = (self.gains(game, seat), &game.library().scripts);
        let gain = |answer| Some(gains.as_ref()?.iter().find(|it| it.0 == answer)?.1);
        for &offer in game.answers() {
            let Some(power) = game.view_of_asked().power_of(offer) else { continue };
            let script = power.ability().script;
            *self.powers.entry((game.turns_ended(), seat, script)).or_default() |= offer == answer;
            if let Some((with, without)) = gain(offer).zip(gain(Answer::Pass)) {
                let asked = self.asked(seat, scripts.name_of(&scripts[script]), String::new());
                asked.weighed += 1;
                asked.tied += u64::from(with == without);
            }
        }
    }

    /// The sums of the game, which is over. `scores` are by seat.
    pub fn finish(mut self, game: &Game, scores: &[i64]) -> Insight {
        let scripts = &game.library().scripts;
        for ((_, seat, script), was_used) in std::mem::take(&mut self.powers) {
            let asked = self.asked(seat, scripts.name_of(&scripts[script]), String::new());
            asked.times += 1;
            bump(&mut asked.offered, USE, 1);
            bump(&mut asked.taken, USE, was_used.into());
        }
        for (seat, rival) in game.seats().flat_map(|seat| game.seats().map(move |it| (seat, it))) {
            let unspent = self.unspent[seat.index()];
            let Some(meeting) = self.meeting(seat, rival) else { continue };
            (meeting.games, meeting.unspent) = (1, unspent);
            let holders = game
                .army(seat)
                .iter()
                .map(|&unit| Holder::Unit(unit))
                .chain([Holder::Player(seat)]);
            for (name, value) in holders.flat_map(|holder| game.counters(holder)) {
                bump(&mut meeting.counters, name, value as u64);
            }
        }
        let (_, margin) = leader(game.seats().zip(scores.iter().copied()));
        Insight {
            games: 1,
            margins: margin.unsigned_abs(),
            draws: (margin == 0).into(),
            comebacks: is_comeback(game).into(),
            settled_early: was_settled_early(game).into(),
            ..self.sums
        }
    }
}

impl Watcher for Observer<'_> {
    fn should_stop(&mut self, game: &mut Game) -> bool {
        game.take_events().into_iter().for_each(|event| self.note(event.kind).unwrap_or(()));
        false
    }

    fn on_answer(&mut self, game: &Game, answer: Answer) {
        match game.prompt() {
            Some(it) if it.kind == PromptKind::Choose => {
                self.note_question(game, it.seat, it.may_pass, answer)
            }
            Some(it) if it.kind == PromptKind::Use => self.note_powers(game, it.seat, answer),
            _ if matches!(answer, Answer::Kill(_)) => self.note_strikers(game),
            _ => {}
        }
    }
}

/// Who has most, and by how much.
fn leader(points: impl Iterator<Item = (Seat, i64)>) -> (Option<Seat>, i64) {
    let mut points: Vec<_> = points.collect();
    points.sort_by_key(|&(_, points)| points);
    match points[..] {
        [.., (_, second), (seat, first)] => (Some(seat), first.saturating_sub(second)),
        _ => (None, 0),
    }
}

/// From Domination and tokens.
fn points_after(game: &Game, round: u32) -> impl Iterator<Item = (Seat, i64)> {
    let worth = game.library().rules.token_value;
    let points = move |it: &Standing| it.domination.saturating_add(it.tokens.saturating_mul(worth));
    game.standings().iter().filter(move |it| it.round == round).map(move |it| (it.seat, points(it)))
}

/// Whether nobody who led at half-way is among the winners.
fn is_comeback(game: &Game) -> bool {
    let half_way = || points_after(game, game.library().rules.rounds / 2);
    let most = half_way().map(|(_, points)| points).max();
    most.is_some()
        && !half_way().any(|(seat, points)| Some(points) == most && game.winners().has(seat))
}

/// Whether the winner began the last round further ahead than the first place and a Kharnage
/// against each opponent could make up.
fn was_settled_early(game: &Game) -> bool {
    let (rules, players) = (&game.library().rules, game.seats().len());
    let prizes = (0..players).map(|place| rules.domination.get(place).map_or(0, |&prize| prize));
    let least = if rules.needs_kill { 0 } else { prizes.clone().min().unwrap_or(0) };
    let swing = prizes.max().unwrap_or(0) - least + rules.token_value * (players as i64 - 1);
    let (seat, lead) = leader(points_after(game, rules.rounds - 1));
    lead > swing && seat.is_some_and(|seat| game.winners().has(seat))
}
