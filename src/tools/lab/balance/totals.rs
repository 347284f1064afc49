//! The sums that a run keeps. Their size depends on the content, not on the number of games.

use serde::{Deserialize, Serialize};

use super::ending::Ending;
use crate::base::stats::Wins;
use crate::content::{FactionId, Hook, ScriptId};
use crate::engine::{Answer, Fault, Game};
use crate::tools::lab::games::{MAX_SEATS, Plan, Seating, Study, Watcher, holders};
use crate::tools::lab::insight::{Insight, Observer, Sum, Watched, is_watched};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Totals {
    pub games: u64,
    pub entrants: Vec<Record>,
    pub seats: Vec<Wins>,
    /// As in [`Study::scripts`].
    pub scripts: Vec<Firings>,
    /// Shards of format 1 do not have it.
    #[serde(default)]
    pub insight: Insight,
}

/// How one entrant did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub wins: Wins,
    pub score: i128,
    pub kills: i128,
    pub tokens: i128,
    /// The points from Domination and tokens after each round.
    pub rounds: Vec<i128>,
    /// Against each entrant: a higher score is a win, and an equal one half.
    pub against: Vec<Wins>,
    /// As in [`super::study::Entrant::pieces`].
    pub pieces: Vec<Uses>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Uses {
    pub times: u64,
    /// Over the games in which it was used.
    pub wins: Wins,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Firings {
    pub times: u64,
    /// Those in which it fired.
    pub games: u64,
    /// Shards of format 1 do not have it.
    #[serde(default)]
    pub away: Away,
}

/// The games that no faction with a script played. A hired Unit may still fire it in them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Away {
    pub played: u64,
    /// These two are parts of those of [`Firings`].
    pub times: u64,
    pub games: u64,
}

fn add_each<T>(sums: &mut [T], more: &[T], add: impl Fn(&mut T, &T)) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| add(sum, more));
}

impl Totals {
    pub fn new(study: &Study) -> Totals {
        let entrants = study.entrants.iter().map(|entrant| Record {
            rounds: vec![0; study.rounds],
            against: vec![Wins::default(); study.entrants.len()],
            pieces: vec![Uses::default(); entrant.pieces.len()],
            ..Record::default()
        });
        Totals {
            games: 0,
            entrants: entrants.collect(),
            seats: vec![Wins::default(); study.players()],
            scripts: vec![Firings::default(); study.scripts.len()],
            insight: Insight::default(),
        }
    }

    /// Whether these have the shape of [`Totals::new`].
    pub fn fit(&self, study: &Study) -> bool {
        self.entrants.len() == study.entrants.len()
            && self.seats.len() == study.players()
            && self.scripts.len() == study.scripts.len()
            && self.entrants.iter().zip(&study.entrants).all(|(record, entrant)| {
                record.rounds.len() == study.rounds
                    && record.against.len() == study.entrants.len()
                    && record.pieces.len() == entrant.pieces.len()
            })
    }

    /// No real run comes near the limits of these numbers, but a shard may have been edited.
    pub fn add(&mut self, other: &Totals) {
        let add = |sum: &mut i128, more: &i128| *sum = sum.saturating_add(*more);
        self.games = self.games.saturating_add(other.games);
        self.insight.add(&other.insight);
        add_each(&mut self.seats, &other.seats, |sum, more| sum.add(*more));
        add_each(&mut self.scripts, &other.scripts, |sum, more| {
            sum.times = sum.times.saturating_add(more.times);
            sum.games = sum.games.saturating_add(more.games);
            let (sum, more) = (&mut sum.away, more.away);
            sum.played = sum.played.saturating_add(more.played);
            sum.times = sum.times.saturating_add(more.times);
            sum.games = sum.games.saturating_add(more.games);
        });
        add_each(&mut self.entrants, &other.entrants, |sum, more| {
            sum.wins.add(more.wins);
            add(&mut sum.score, &more.score);
            add(&mut sum.kills, &more.kills);
            add(&mut sum.tokens, &more.tokens);
            add_each(&mut sum.rounds, &more.rounds, add);
            add_each(&mut sum.against, &more.against, |sum, more| sum.add(*more));
            add_each(&mut sum.pieces, &more.pieces, |sum, more| {
                sum.times = sum.times.saturating_add(more.times);
                sum.wins.add(more.wins);
            });
        });
    }
}

/// Plays games of one plan on one thread, and adds them up.
pub(super) struct Scorer<'a> {
    plan: &'a Plan,
    game: Game,
    /// For each Unit and each card of the library: its faction, and its place among its pieces.
    units: Vec<(FactionId, usize)>,
    cards: Vec<(FactionId, usize)>,
    /// By piece and seat: how often it was used in this game.
    used: Vec<[u32; MAX_SEATS]>,
    fired: Vec<(ScriptId, u64)>,
    holders: Vec<(ScriptId, Vec<bool>)>,
    totals: Totals,
    watched: Watched,
}

impl<'a> Scorer<'a> {
    pub fn new(plan: &'a Plan, study: &Study) -> Scorer<'a> {
        let library = &plan.content.library;
        let nowhere = (FactionId(u32::MAX), 0);
        let mut units = vec![nowhere; library.units.len()];
        let mut cards = vec![nowhere; library.cards.len()];
        for &id in &plan.factions {
            let faction = &library[id];
            for (place, unit) in faction.units.iter().enumerate() {
                units[unit.0 as usize] = (id, place);
            }
            for (place, card) in (faction.units.len()..).zip(&faction.cards) {
                cards[card.0 as usize] = (id, place);
            }
        }
        let most = study.entrants.iter().map(|entrant| entrant.pieces.len()).max().unwrap_or(0);
        let used = vec![[0; MAX_SEATS]; most];
        let mut game = plan.content.game();
        game.keep_tally();
        let (holders, totals) = (holders(plan), Totals::new(study));
        let (fired, watched) = Default::default();
        Scorer { plan, game, units, cards, used, fired, holders, totals, watched }
    }

    pub fn totals(&self) -> Totals {
        Totals { insight: self.watched.insight(&self.plan.content.library), ..self.totals.clone() }
    }

    /// Plays a game without counting it. `None` if Ctrl-C may have cut a bot's thinking short.
    pub fn play(
        &mut self,
        seating: &Seating,
        watcher: &mut impl Watcher,
    ) -> Result<Option<Ending>, Fault> {
        self.tally(|plan, game| plan.play(game, seating, watcher))
    }

    #[inline]
    fn tally(
        &mut self,
        play: impl FnOnce(&Plan, &mut Game) -> Result<(), Fault>,
    ) -> Result<Option<Ending>, Fault> {
        let game = &mut self.game;
        if let Some(tally) = game.tally() {
            tally.fielded.clear();
            tally.played.clear();
            tally.picked.clear();
            tally.hooks.clear();
        }
        play(self.plan, game)?;
        if game.cancel().is_raised() {
            return Ok(None);
        }
        // Taken before the scores are read, as reading them runs hooks too.
        self.fired.clear();
        if let Some(tally) = game.tally() {
            // A power fires when it is used, and not when it is on offer.
            let library = &self.plan.content.library;
            let fired = tally.hooks.iter().filter(|&(at, times)| {
                times > 0 && library[at.script].functions[at.function].hook != Hook::CanUse
            });
            self.fired.extend(fired.map(|(hook, times)| (hook.script, times)));
        }
        Ending::of(game).map(Some)
    }

    /// Plays a game and counts it, with its [`Insight`] if it is one of those that are watched.
    pub fn play_and_count(&mut self, number: u64) -> Result<(), Fault> {
        let seating = self.plan.seating(number);
        let is_watched = is_watched(self.plan, number);
        if let Some(tally) = self.game.tally() {
            tally.deeds = is_watched.then(Vec::new);
        }
        if !is_watched {
            self.play(&seating, &mut ())?.inspect(|ending| self.count(&seating, ending));
            return Ok(());
        }
        let mut observer = Observer::new(self.plan, number);
        if let Some(ending) = self.play(&seating, &mut observer)? {
            self.count(&seating, &ending);
            observer.finish(&self.game, &ending.scores, &mut self.watched);
        }
        Ok(())
    }

    /// Counts a game that was played from `seed` with those answers, in the seats of game `number`.
    pub fn replay_and_count(
        &mut self,
        number: u64,
        seed: u64,
        answers: &[Answer],
    ) -> Result<(), Fault> {
        let mut seating = self.plan.seating(number);
        seating.seed = seed;
        if let Some(tally) = self.game.tally() {
            tally.deeds = Some(Vec::new());
        }
        let mut observer = Observer::new(self.plan, number);
        let replay =
            |plan: &Plan, game: &mut Game| plan.replay(game, &seating, answers, &mut observer);
        if let Some(ending) = self.tally(replay)? {
            self.count(&seating, &ending);
            observer.finish(&self.game, &ending.scores, &mut self.watched);
        }
        Ok(())
    }

    /// Counts the game that was played last.
    pub fn count(&mut self, seating: &Seating, ending: &Ending) {
        let (totals, entrants) = (&mut self.totals, seating.entrants());
        totals.games += 1;
        for (seat, &entrant) in entrants.iter().enumerate() {
            let (record, win) = (&mut totals.entrants[entrant], Wins::of(ending.shares[seat]));
            totals.seats[seat].add(win);
            record.wins.add(win);
            record.score += i128::from(ending.scores[seat]);
            record.kills += i128::from(ending.kills[seat]);
            record.tokens += i128::from(ending.tokens[seat]);
            for (other, &rival) in entrants.iter().enumerate().filter(|&(other, _)| other != seat) {
                record.against[rival].add(Wins::of(ending.against(seat, other)));
            }
        }
        let token_value = i128::from(self.plan.content.library.rules.token_value);
        for standing in self.game.standings() {
            let record = &mut totals.entrants[entrants[standing.seat.index()]];
            if let Some(sum) = record.rounds.get_mut((standing.round as usize).wrapping_sub(1)) {
                *sum += i128::from(standing.domination) + i128::from(standing.tokens) * token_value;
            }
        }
        self.count_firings(entrants);
        self.count_pieces(entrants, ending);
    }

    fn count_firings(&mut self, entrants: &[usize]) {
        let is_away = |holds: &[bool]| !entrants.iter().any(|&entrant| holds[entrant]);
        for (script, holds) in &self.holders {
            self.totals.scripts[script.0 as usize].away.played += u64::from(is_away(holds));
        }
        self.fired.sort_unstable();
        for hooks in self.fired.chunk_by(|a, b| a.0 == b.0) {
            let (script, times) = (hooks[0].0, hooks.iter().map(|&(_, times)| times).sum::<u64>());
            let firings = &mut self.totals.scripts[script.0 as usize];
            firings.times += times;
            firings.games += 1;
            let held = self.holders.binary_search_by_key(&script, |&(script, _)| script);
            if held.is_ok_and(|at| is_away(&self.holders[at].1)) {
                firings.away.times += times;
                firings.away.games += 1;
            }
        }
    }

    /// A Unit that fights for another faction says nothing of its own, so it is left out.
    /// So are the neutral side's, which has no seat.
    fn count_pieces(&mut self, entrants: &[usize], ending: &Ending) {
        let Some(tally) = self.game.tally() else { return };
        let mut own = [None; MAX_SEATS];
        own.iter_mut().zip(entrants).for_each(|(own, &at)| *own = Some(self.plan.factions[at]));
        let units = tally.fielded.iter().map(|&(seat, unit)| (seat, self.units[unit.0 as usize]));
        let cards = tally.played.iter().map(|&(seat, card)| (seat, self.cards[card.0 as usize]));
        units.chain(cards).for_each(
            #[inline(always)]
            |(seat, (faction, place))| {
                if own.get(seat.index()) == Some(&Some(faction)) {
                    self.used[place][seat.index()] += 1;
                }
            },
        );
        for ((seat, &entrant), share) in (0..MAX_SEATS).zip(entrants).zip(ending.shares) {
            for (piece, used) in self.totals.entrants[entrant].pieces.iter_mut().zip(&mut self.used)
            {
                let times = std::mem::take(&mut used[seat]);
                piece.times += u64::from(times);
                piece.wins.add_if(times > 0, share);
            }
        }
    }
}
