//! The answer to each question that `why` takes.

use super::card::CardReport;
use super::power::PowerReport;
use super::unit::UnitReport;
use crate::base::text;
use crate::command::{Move, Query, Written};
use crate::content::AttackId;
use crate::engine::{
    Attack, Event, EventKind, Game, PromptKind, Quantity, Seat, Step, Viewer, Worked,
};
use crate::naming;
use crate::table::failure::Failure;
use crate::table::fair::check_fair;
use crate::table::history::History;
use crate::table::moves;
use crate::table::refusal::Refused;

pub(crate) enum Explanation {
    Unit(Box<UnitReport>),
    /// Only for the designer, as a card's hooks run where others cannot see them.
    Cards(Vec<CardReport>),
    /// With the refusal of a `use`, if that is what was asked about.
    Powers(Option<Box<Refused>>, Vec<PowerReport>),
    /// `None` if no attack has been made.
    Points(Option<Ledger>),
    /// Each player's score, and Destruction.
    Scores(Vec<(Seat, [Worked; 2])>),
    /// Each seat in turn, with the steps of its initiative.
    Order(Vec<(Seat, Vec<Step>)>),
    /// Only the designer learns the events, as they could turn a hidden card over.
    Allowed {
        line: String,
        events: Option<Vec<Event>>,
    },
    /// With the value that decided it, if one did.
    Refused(Box<Refused>, Option<Worked>),
}

/// The attack under way, or else the last.
pub(crate) struct Ledger {
    pub attacker: Seat,
    pub kind: AttackId,
    pub points: i64,
    pub has_ended: bool,
    pub steps: Vec<Step>,
}

/// It works on a copy, so that nothing here can change the game.
pub(crate) fn explain(
    history: &History,
    viewer: Viewer,
    query: &Query,
) -> Result<Explanation, Failure> {
    let mut game = history.game.clone();
    Ok(match query {
        Query::Unit(word) if naming::is_seat(&game, word) => {
            return explain(history, viewer, &Query::Score(Some(Seat::NEUTRAL)));
        }
        Query::Unit(word)
            if !naming::knows_id(&game, word)
                && let reports = PowerReport::all(&mut game.reader(viewer), word)?
                && !reports.is_empty() =>
        {
            Explanation::Powers(None, reports)
        }
        Query::Unit(word)
            if viewer == Viewer::Designer
                && let reports = CardReport::all(history, game.view(viewer), word)?
                && !reports.is_empty() =>
        {
            Explanation::Cards(reports)
        }
        Query::Unit(word) => {
            Explanation::Unit(Box::new(UnitReport::of(history, &mut game.reader(viewer), word)?))
        }
        Query::Points => Explanation::Points(ledger(history, viewer)),
        Query::Score(seat) => {
            let named = seat.map(|seat| moves::seated(&game, seat)).transpose()?;
            let seats = named.map_or(game.seats(), |seat| [seat].into_iter().collect());
            let mut reader = game.reader(viewer);
            let read = |seat| {
                let score = reader.explain(Quantity::Score(seat))?;
                Ok((seat, [score, reader.explain(Quantity::Destruction(seat))?]))
            };
            Explanation::Scores(seats.map(read).collect::<Result<_, Failure>>()?)
        }
        Query::Order => {
            let view = game.view(viewer);
            Explanation::Order(
                view.order().iter().map(|&it| (it, view.initiative_steps(it))).collect(),
            )
        }
        Query::Move(written) => try_move(game, viewer, written)?,
    })
}

fn ledger(history: &History, viewer: Viewer) -> Option<Ledger> {
    let mut events = history.played().flat_map(|played| &played.events).rev();
    let under_way = history.game.attack();
    let attack = under_way.or_else(|| {
        events.find_map(|event| match &event.kind {
            EventKind::AttackEnds(attack) => Some(&**attack),
            _ => None,
        })
    })?;
    let &Attack { attacker, kind, points, .. } = attack;
    let steps = viewer.ledger(attack);
    Some(Ledger { attacker, kind, points, has_ended: under_way.is_none(), steps })
}

fn try_move(mut game: Game, viewer: Viewer, written: &Written) -> Result<Explanation, Failure> {
    let played = &written.played;
    let outcome = match viewer {
        Viewer::Designer => moves::apply(&mut game, played).map(|()| Some(game.take_events())),
        _ => check_fair(game.view(viewer), played)
            .and_then(|()| moves::check_answer(&mut game, played))
            .map(|()| None),
    };
    match outcome {
        Ok(events) => Ok(Explanation::Allowed { line: written.line.clone(), events }),
        Err(Failure::Refused(refused))
            if let Move::Answer(PromptKind::Use, words) = played
                && let id = text::fold(words[0].split(' ').next().unwrap_or_default())
                && let reports = PowerReport::all(&mut game.reader(viewer), &id)?
                && !reports.is_empty() =>
        {
            Ok(Explanation::Powers(Some(refused), reports))
        }
        Err(Failure::Refused(refused)) => {
            let value = refused.grounds.quantity().map(|it| game.reader(viewer).explain(it));
            Ok(Explanation::Refused(refused, value.transpose()?))
        }
        Err(failure) => Err(failure),
    }
}
