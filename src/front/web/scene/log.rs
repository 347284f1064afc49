//! What has happened, a line for each event.

use super::model::Line;
use super::pictures::Painter;
use crate::base::text;
use crate::engine::{Event, EventKind, Position, Seat, Who};
use crate::render::{self, Voice};
use crate::table::Logged;
use crate::tools::print::Subject;

/// The most lines that a live page is sent.
const MAX_LINES: usize = 600;

impl Painter<'_> {
    /// A player's events in the order they happened. The first `old` are no news.
    pub(crate) fn chronicle(
        &mut self,
        position: &Position,
        events: &[Event],
        old: usize,
    ) -> Vec<Line> {
        // The table shows a pick, and the engine takes them in an order that people do not.
        let is_told = |kind: &_| !matches!(kind, EventKind::Picks(..) | EventKind::TurnEnds(_));
        let all = render::nested(events).enumerate().skip(events.len().saturating_sub(MAX_LINES));
        all.filter(|(_, (_, event))| is_told(&event.kind))
            .map(|(at, (depth, event))| Line {
                is_new: at >= old,
                ..self.line(position, depth, event)
            })
            .collect()
    }

    /// The designer's commands, with each event under its cause. Those from `first_new` on are news.
    pub(crate) fn tree(
        &mut self,
        position: &Position,
        log: &[Logged],
        first_new: u32,
    ) -> Vec<Line> {
        let trees = render::tree(log);
        let mut spare = trees.iter().map(Vec::len).sum::<usize>().saturating_sub(MAX_LINES);
        let mut lines = Vec::new();
        for (command, tree) in log.iter().zip(trees) {
            lines.extend(command.line.as_deref().filter(|_| spare == 0).map(Line::command));
            for &(depth, event) in tree.iter().skip(spare) {
                lines.push(Line {
                    is_new: event.id >= first_new,
                    ..self.line(position, depth, event)
                });
            }
            spare = spare.saturating_sub(tree.len());
        }
        lines
    }

    pub(crate) fn line(&mut self, position: &Position, depth: usize, event: &Event) -> Line {
        use EventKind::*;
        let (kind, seat): (_, Option<Seat>) = match &event.kind {
            RoundStarts(_) | GameEnds => ("round", None),
            TurnStarts(seat, _) => ("turn", Some(*seat)),
            Attacks { seat, .. } => ("attack", Some(*seat)),
            Destroys { by, .. } => ("kill", *by),
            Kharnage { seat, .. } => ("kharnage", Some(*seat)),
            Deploys { unit, .. } => ("deploy", Some(unit.owner)),
            Reveals { seat, .. } => ("reveal", Some(*seat)),
            Ranks(standing) => ("score", Some(standing.seat)),
            Wins(_) => ("score", None),
            _ => ("other", None),
        };
        let face = match &event.kind {
            Deploys { unit, .. } | Destroys { unit, .. } | Triggers(Who::Unit(unit), _) => {
                Some(self.unit(position, unit.def, unit.owner))
            }
            Reveals { card, .. }
            | TurnStarts(_, card)
            | Triggers(Who::Card { def: card, .. }, _) => Some(self.face(Subject::Card(*card))),
            _ => None,
        };
        let said = Voice { language: self.language, position }.sentence(&event.kind);
        let (text, seat) =
            (text::one_line(&said).trim_end().to_owned(), seat.map(|it| it.to_string()));
        Line { text, depth, kind, seat, face, is_new: false }
    }
}

impl Line {
    pub(crate) fn command(line: &str) -> Line {
        let text = line.to_owned();
        Line { text, depth: 0, kind: "command", seat: None, face: None, is_new: false }
    }
}
