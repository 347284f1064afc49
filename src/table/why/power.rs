//! `why POWER`: whether each holder's is on offer.

use crate::content::{Hook, ScriptId};
use crate::engine::{PowerState, Prompt, Reader, Seat, Who};
use crate::table::failure::Failure;

pub(crate) struct PowerReport {
    pub script: ScriptId,
    /// The player who would use it: the one whose turn it is, or else the one who is asked.
    pub seat: Seat,
    /// What is asked now.
    pub prompt: Option<Prompt>,
    /// Only those that the viewer sees.
    pub holders: Vec<(Who, PowerState)>,
}

impl PowerReport {
    /// One for each script with a power that has this id.
    pub(super) fn all(reader: &mut Reader<'_>, id: &str) -> Result<Vec<PowerReport>, Failure> {
        let view = reader.view();
        let prompt = view.prompt();
        let seat = view.active().or(prompt.map(|prompt| prompt.seat)).unwrap_or(Seat(0));
        let scripts = (view.library().scripts.list.iter().zip(0..)).filter(|(script, _)| {
            (script.id == id || script.key == id) && script.hooks.has(Hook::Power)
        });
        let scripts: Vec<ScriptId> = scripts.map(|(_, at)| ScriptId(at)).collect();
        let report = |script| {
            let states = reader.powers(script, seat)?.into_iter();
            let holders =
                states.map(|(holder, state)| (reader.view().who(holder), state)).collect();
            Ok(PowerReport { script, seat, prompt, holders })
        };
        scripts.into_iter().map(report).collect()
    }
}
