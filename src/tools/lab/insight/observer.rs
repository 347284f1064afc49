//! Watches one game.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::sums::{Asked, Insight, KILL, Sum};
use crate::base::text;
use crate::bots::{self, Bot, Imagination};
use crate::content::{Library, ScriptId, UnitDefId};
use crate::engine::{Answer, Choice, Deed, Game, Holder, PromptKind, Seat, Standing};
use crate::tools::lab::games::{MAX_SEATS, Plan, Seating, Watcher};

/// So many games are watched, or so many at each table if that is more.
const GAMES: u64 = 2_000;
const GAMES_AT_A_TABLE: u64 = 500;
/// To look into a bot's reasons doubles its work, so that is done in one of so many.
const WEIGHED: u64 = 4;

const USE: &str = "use";
const PASS: &str = "pass";

pub(crate) fn is_watched(plan: &Plan, number: u64) -> bool {
    number < GAMES.max(GAMES_AT_A_TABLE * plan.lineups())
}

/// The game's tally must keep deeds.
pub(crate) struct Observer<'a> {
    plan: &'a Plan,
    seating: Seating,
    weighs: bool,
    imagination: Imagination,
    /// Only its `choices`.
    sums: Insight,
    /// Each with the seat that it is counted for, the rival, and how much it counts.
    blows: Vec<(Seat, Seat, Blow, u64)>,
    unspent: [u64; MAX_SEATS],
    /// By seat and rival: the rounds in which the first went before the other.
    went_first: [[u64; MAX_SEATS]; MAX_SEATS],
    rounds: u64,
    /// The printed icons of each Unit in the attack that last paid for a kill.
    strikers: Vec<(UnitDefId, u64)>,
    /// The powers that have been on offer, each with its turn and whether it was used in it.
    powers: BTreeMap<(u32, Seat, ScriptId), bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Blow {
    Death(UnitDefId),
    /// It counts in parts of a [`KILL`].
    Kill(UnitDefId),
    OtherKill,
}

/// What the watched games of one thread add up to. Blows are many, so they get their names last.
#[derive(Default)]
pub(crate) struct Watched {
    sums: Insight,
    /// By entrant and rival.
    blows: FxHashMap<(usize, usize, Blow), u64>,
}

impl Watched {
    pub fn insight(&self, library: &Library) -> Insight {
        let mut sums = self.sums.clone();
        for (&(mine, theirs, blow), &count) in &self.blows {
            let meeting = sums.meeting(mine, theirs);
            match blow {
                Blow::Death(def) => bump(&mut meeting.deaths, &library[def].id, count),
                Blow::Kill(def) => bump(&mut meeting.kills, &library[def].id, count),
                Blow::OtherKill => meeting.other_kills.add(&count),
            }
        }
        sums
    }
}

fn bump(counts: &mut BTreeMap<String, u64>, key: &str, more: u64) {
    match counts.get_mut(key) {
        Some(count) => count.add(&more),
        None => drop(counts.insert(key.to_owned(), more)),
    }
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
        let (imagination, sums, unspent, went_first, rounds, strikers, powers) = Default::default();
        let (seating, weighs) =
            (plan.seating(number), (number / plan.lineups()).is_multiple_of(WEIGHED));
        Observer {
            plan,
            seating,
            weighs,
            imagination,
            sums,
            blows: Vec::with_capacity(256),
            unspent,
            went_first,
            rounds,
            strikers,
            powers,
        }
    }

    /// The entrants in two seats. `None` if either is the neutral side, or both are one.
    fn rivals(&self, seat: Seat, rival: Seat) -> Option<(usize, usize)> {
        let entrant = |seat: Seat| self.seating.entrants().get(seat.index()).copied();
        entrant(seat).zip(entrant(rival)).filter(|_| seat != rival)
    }

    fn asked(&mut self, seat: Seat, source: &str, question: String) -> &mut Asked {
        let own = self.sums.choices.entry(self.seating.entrants()[seat.index()]).or_default();
        own.entry(source.to_owned()).or_default().entry(question).or_default()
    }

    fn note(&mut self, deed: Deed) -> Option<()> {
        match deed {
            Deed::Order(order) => {
                self.rounds += 1;
                for (place, seat) in order.iter().enumerate() {
                    let row = &mut self.went_first[seat.index()];
                    order[place + 1..].iter().for_each(|rival| row[rival.index()] += 1);
                }
            }
            Deed::AttackEnds { attacker, points } => {
                self.unspent.get_mut(attacker.index())?.add(&points.try_into().ok()?);
            }
            Deed::Destroys { def, owner, by, is_paid } => {
                self.blows.push((owner, by, Blow::Death(def), 1));
                let paying = if is_paid { &self.strikers[..] } else { &[] };
                let all: u64 = paying.iter().map(|(_, icons)| icons).sum();
                self.blows.extend((all == 0).then_some((by, owner, Blow::OtherKill, 1)));
                for copies in paying.chunk_by(|a, b| a == b) {
                    let ((def, icons), count) = (copies[0], copies.len() as u64);
                    self.blows.push((by, owner, Blow::Kill(def), KILL * icons / all * count));
                }
                if is_paid {
                    self.strikers.clear();
                }
            }
        }
        Some(())
    }

    fn note_strikers(&mut self, game: &Game) {
        let Some(attack) = game.attack() else { return };
        let kinds = &game.library()[attack.kind].icons;
        let armed = game.army(attack.attacker).iter().filter_map(|&unit| {
            let icons = game.unit(unit).points(kinds);
            (icons > 0).then(|| (game.def_of(unit), icons as u64))
        });
        self.strikers.clear();
        armed.for_each(|striker| self.strikers.push(striker));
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

    /// Adds the game, which is over, to `watched`. `scores` are by seat.
    pub fn finish(mut self, game: &Game, scores: &[i64], watched: &mut Watched) {
        let Watched { sums, blows } = watched;
        let scripts = &game.library().scripts;
        for ((_, seat, script), was_used) in std::mem::take(&mut self.powers) {
            let asked = self.asked(seat, scripts.name_of(&scripts[script]), String::new());
            asked.times += 1;
            bump(&mut asked.offered, USE, 1);
            bump(&mut asked.taken, USE, was_used.into());
        }
        for &(seat, rival, blow, count) in &self.blows {
            if let Some((mine, theirs)) = self.rivals(seat, rival) {
                blows.entry((mine, theirs, blow)).or_default().add(&count);
            }
        }
        for (seat, rival) in game.seats().flat_map(|seat| game.seats().map(move |it| (seat, it))) {
            let (unspent, rounds) = (self.unspent[seat.index()], self.rounds);
            let first = self.went_first[seat.index()][rival.index()];
            let Some((mine, theirs)) = self.rivals(seat, rival) else { continue };
            let meeting = sums.meeting(mine, theirs);
            meeting.games += 1;
            meeting.unspent.add(&unspent);
            meeting.rounds += rounds;
            meeting.rounds_first += first;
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
        sums.add(&Insight {
            games: 1,
            margins: margin.unsigned_abs(),
            draws: (margin == 0).into(),
            comebacks: is_comeback(game).into(),
            settled_early: was_settled_early(game).into(),
            ..self.sums
        });
    }
}

impl Watcher for Observer<'_> {
    fn should_stop(&mut self, game: &mut Game) -> bool {
        if let Some(mut deeds) = game.tally().and_then(|it| it.deeds.take_if(|all| !all.is_empty()))
        {
            deeds.drain(..).for_each(|deed| self.note(deed).unwrap_or(()));
            game.tally().into_iter().for_each(|it| it.deeds = Some(std::mem::take(&mut deeds)));
        }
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
