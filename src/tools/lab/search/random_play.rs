//! Random play that checks, at every prompt, what must always be true.

use rustc_hash::FxHashSet;

use crate::content::{FactionId, Library, Zone};
use crate::engine::{Answer, Chance, EventKind, Fault, Game, Prompt, PromptKind, Rejection};
use crate::table;
use crate::tools::lab::games::fault_of;

/// The most answers that are tried at one prompt.
const MAX_TRIED: usize = 64;

/// How many Units and cards a game should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceCount {
    units: usize,
    cards: usize,
}

impl PieceCount {
    pub fn printed(library: &Library, factions: &[FactionId]) -> PieceCount {
        let mut count = PieceCount { units: 0, cards: 0 };
        for faction in factions.iter().chain(&library.neutral).map(|&faction| &library[faction]) {
            let dealt = faction.cards.iter().filter(|&&card| faction.setup != Some(card));
            count.cards += dealt.map(|&card| library[card].count).sum::<usize>();
            count.units += faction.units.iter().map(|&unit| library[unit].count).sum::<usize>();
        }
        count
    }

    /// Fails if a card is in two places. One that is not where it says it is goes uncounted.
    pub fn of(game: &Game) -> Result<PieceCount, Fault> {
        let (mut units, mut cards) = (FxHashSet::default(), FxHashSet::default());
        for seat in game.sides() {
            for zone in Zone::OF_UNITS {
                let shared = matches!(zone, Zone::Destroyed | Zone::Hill);
                let listed = game.units_in(seat, zone).into_iter();
                for unit in listed.filter(|&unit| !shared || game.owner(unit) == seat) {
                    if !units.insert(unit) || (game.zone(unit), game.owner(unit)) != (zone, seat) {
                        return Err(broken("a Unit is in two places"));
                    }
                }
            }
            for area in game.areas(seat, &Zone::OF_CARDS) {
                for card in game.cards_in(area) {
                    if !cards.insert(card) {
                        return Err(broken("a card is in two places"));
                    }
                }
            }
        }
        Ok(PieceCount { units: units.len(), cards: cards.len() })
    }

    /// Counts in what scripts have summoned since the last look, and compares.
    fn check(&mut self, game: &mut Game) -> Result<(), Fault> {
        let is_new = |kind: &_| matches!(kind, EventKind::Deploys { from: Some(Zone::Gone), .. });
        self.units += game.take_events().iter().filter(|event| is_new(&event.kind)).count();
        match PieceCount::of(game)? {
            now if now.units != self.units => Err(broken("a Unit was made or lost")),
            now if now.cards != self.cards => Err(broken("a card was made or lost")),
            _ => Ok(()),
        }
    }
}

/// A fault of the engine's own, not of a script.
pub(super) fn broken(what: &str) -> Fault {
    Fault::new(format!("{what}; this is a fault in kharnage itself, so please report it"))
}

/// The commands of random play so far.
#[derive(Default)]
pub(super) struct RandomPlay {
    pub lines: Vec<String>,
    /// Whether its fault used up all of the scripts' steps, and so is slow to meet again.
    pub costly: bool,
}

impl RandomPlay {
    /// Gives at most `limit` answers, `pass` included. After a fault, the last line leads to it.
    /// `game` must be keeping events.
    pub fn on(
        &mut self,
        game: &mut Game,
        mut count: PieceCount,
        limit: usize,
        chance: &mut Chance,
    ) -> Result<(), Fault> {
        loop {
            count.check(game)?;
            let Some(prompt) = check_prompt(game, chance)? else { return Ok(()) };
            if self.lines.len() >= limit || game.cancel().is_raised() {
                return Ok(());
            }
            let pass = prompt.may_pass.then_some(Answer::Pass);
            let mut answers: Vec<Answer> = game.answers().iter().copied().chain(pass).collect();
            chance.shuffle(&mut answers);
            // Each is tried on a copy, and the game goes on from the last.
            let mut next = None;
            for &answer in answers.iter().take(MAX_TRIED) {
                let mut copy = game.clone();
                if let Err(rejection) = copy.answer(answer) {
                    self.lines.push(table::move_for(game.view_of_asked(), answer).to_string());
                    self.costly = copy.steps_left() == 0;
                    return Err(fault_of(rejection));
                }
                next = Some((answer, copy));
            }
            if let Some((answer, copy)) = next {
                self.lines.push(table::move_for(game.view_of_asked(), answer).to_string());
                *game = copy;
            }
        }
    }
}

fn check_prompt(game: &mut Game, chance: &mut Chance) -> Result<Option<Prompt>, Fault> {
    let Some(prompt) = game.prompt() else {
        return if game.is_over() { Ok(None) } else { Err(broken("nobody is asked")) };
    };
    let distinct: FxHashSet<Answer> = game.answers().iter().copied().collect();
    if game.is_over() || distinct.is_empty() {
        return Err(broken("a prompt has nothing to answer"));
    }
    if distinct.len() != game.answers().len() || distinct.contains(&Answer::Pass) {
        return Err(broken("an answer is offered twice"));
    }
    if prompt.kind == PromptKind::Kill && game.prices().iter().any(|&p| p > game.points()) {
        return Err(broken("a kill is offered that the points cannot pay for"));
    }
    if !prompt.may_pass && !matches!(game.check(Answer::Pass), Err(Rejection::Refused(_))) {
        return Err(broken("`pass` is taken where it is not offered"));
    }
    let sample = game.view_of_asked().sample(chance);
    if sample.answers() != game.answers() || PieceCount::of(&sample)? != PieceCount::of(game)? {
        return Err(broken("a bot is shown another game than the one that is played"));
    }
    Ok(Some(prompt))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Project;
    use crate::session::{Options, Session};

    fn checked_after(command: &str) -> Result<(), String> {
        let mut session = Session::new(Project::starter(), Options::default());
        session.execute("new humans orcs").ok().unwrap();
        let mut count = PieceCount::of(session.game().unwrap()).unwrap();
        session.execute(command).ok().unwrap();
        count.check(&mut session.game().unwrap().clone()).map_err(|fault| fault.message)
    }

    #[test]
    fn the_census_misses_a_card_that_is_gone_but_not_one_that_moved() {
        assert_eq!(checked_after("do p1 reinforce 1"), Ok(()));
        assert!(checked_after("set p1.reserve").unwrap_err().contains("a Unit was made or lost"));
        assert!(checked_after("set p2.deck").unwrap_err().contains("card was made or lost"));
    }
}
