//! `why POWER`.

use super::unit::reason;
use crate::base::text;
use crate::engine::{Outcome, Position, PowerState, PromptKind, Who};
use crate::render::layout::indented;
use crate::render::terms::within;
use crate::table::PowerReport;

pub(super) fn write_power(out: &mut String, position: &Position, report: &PowerReport) {
    let (lib, seat) = (position.library(), report.seat);
    let script = &lib[report.script];
    indented(out, 0, format!("The power {}, {}, for {seat}:", script.id, script.source.path));
    let is_asked = report.prompt.is_some_and(|prompt| prompt.kind == PromptKind::Use);
    let told = report.holders.iter().map(|(holder, state)| match *state {
        PowerState::Ready if is_asked => format!("{holder}: on offer"),
        PowerState::Ready => format!("{holder}: ready for the next `use` prompt"),
        PowerState::Used => format!("{holder}: used already in this turn"),
        PowerState::Barred(hook) => {
            let place = &script.functions[hook.function].place;
            format!("{holder}: `{}` says no, {place}", hook.name(&lib.scripts))
        }
        PowerState::Off(Outcome::WrongZone(zone)) => {
            format!("{holder}: off, as it is {}", within(zone))
        }
        PowerState::Off(outcome) => {
            let noun = if matches!(holder, Who::Card { .. }) { "card" } else { "Unit" };
            format!("{holder}: {}", reason(outcome, noun))
        }
        PowerState::ForOthers => format!("{holder}: it has no form of `power` for {seat}"),
    });
    let told: Vec<String> = told.collect();
    for run in told.chunk_by(|a, b| a == b) {
        let copies = if run.len() > 1 {
            format!(" ({})", text::count(run.len(), "holder"))
        } else {
            String::new()
        };
        indented(out, 2, format!("{}{copies}", run[0]));
    }
    if told.is_empty() {
        indented(out, 2, "nothing in sight has this ability");
    }
    if !is_asked {
        indented(out, 0, "Powers are offered before each action of a turn, and after the last.");
    }
}
