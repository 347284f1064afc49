//! The abilities of a Unit or a card, and what they did in the last command.

use crate::content::{Ability, Hook, HookKind};
use crate::engine::{Fate, Holder, HookRef, Outcome, View, Viewer, Who};
use crate::table::failure::Failure;
use crate::table::history::History;

pub(crate) struct AbilityReport {
    pub held: Vec<Held>,
    /// As it was typed, for the designer.
    pub last_command: Option<String>,
    pub triggers: Vec<TriggerFate>,
}

pub(crate) struct Held {
    pub ability: Ability,
    /// For the designer.
    pub lender: Option<Who>,
    pub off: Option<Outcome>,
}

/// What became of one hook in the last command.
#[derive(PartialEq)]
pub(crate) struct TriggerFate {
    pub hook: HookRef,
    /// One for each time that its event happened.
    pub outcomes: Vec<Outcome>,
    /// Why its ability is off now.
    pub off: Option<Outcome>,
    /// Whether the Unit was deployed during set-up, which this hook does not hear.
    pub missed_set_up: bool,
}

impl AbilityReport {
    pub(super) fn of(
        history: &History,
        view: View<'_>,
        holder: Holder,
    ) -> Result<AbilityReport, Failure> {
        let sees_all = view.viewer() == Viewer::Designer;
        let held = view.abilities_of(holder).map(|(ability, lender)| Held {
            ability: ability.clone(),
            lender: lender.filter(|_| sees_all).map(|lender| view.who(lender)),
            off: view.why_off(holder, ability, lender.is_some()),
        });
        let held: Vec<Held> = held.collect();
        let triggers = triggers(history, view.viewer(), holder, &held)?;
        let last_command = sees_all.then(|| history.last().command.clone());
        Ok(AbilityReport { held, last_command, triggers })
    }
}

/// What became of a holder's hooks, seen by playing the entries from `first` on again.
fn fates(history: &History, first: usize, holder: Holder) -> Result<Vec<Fate>, Failure> {
    let mut game = history.position(first.saturating_sub(1))?;
    game.watch(holder);
    if first == 0 {
        History::deal(&history.setup, &mut game)?;
    }
    for entry in &history.entries[first..] {
        entry.replay(&mut game)?;
    }
    Ok(game.fates().to_vec())
}

fn triggers(
    history: &History,
    viewer: Viewer,
    holder: Holder,
    abilities: &[Held],
) -> Result<Vec<TriggerFate>, Failure> {
    let first = history.start_of_command(viewer, history.moves());
    let (lib, fates) = (history.game.library(), fates(history, first, holder)?);
    let held = abilities.iter().flat_map(|&Held { ref ability, off, .. }| {
        let script = ability.script;
        (0..lib[script].functions.len()).map(move |function| (HookRef { script, function }, off))
    });
    let mut triggers: Vec<TriggerFate> = Vec::new();
    for (hook, off) in held.chain(fates.iter().map(|fate| (fate.hook, None))) {
        let declared = lib[hook.script].functions[hook.function].hook;
        let is_trigger = !declared.kind().only_reads() && declared.kind() != HookKind::Power;
        if is_trigger && triggers.iter().all(|it| it.hook != hook) {
            let own = fates.iter().filter(|fate| fate.hook == hook);
            let outcomes: Vec<Outcome> = own.map(|fate| fate.outcome).collect();
            let missed_set_up = first == 0 && declared == Hook::OnDeploy && outcomes.is_empty();
            triggers.push(TriggerFate { hook, outcomes, off, missed_set_up });
        }
    }
    Ok(triggers)
}
