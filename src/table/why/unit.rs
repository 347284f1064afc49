//! `why UNIT`: its values, whether it can be destroyed, and what its abilities did.

use crate::content::{Ability, Hook, HookKind, IconId};
use crate::engine::{
    Answer, Fate, Holder, HookRef, Outcome, PromptKind, Quantity, Reader, Rejection, Tag, UnitId,
    Value, View, Viewer, Who, Worked,
};
use crate::naming::{self, Lookup};
use crate::table::board::visible;
use crate::table::failure::Failure;
use crate::table::history::History;
use crate::table::refusal::Grounds;

pub(crate) struct UnitReport {
    pub unit: Tag,
    pub values: Vec<Worked>,
    pub verdict: Verdict,
    pub abilities: Vec<Held>,
    /// As it was typed, for the designer.
    pub last_command: Option<String>,
    pub triggers: Vec<TriggerFate>,
}

/// Whether it can be destroyed now.
pub(crate) enum Verdict {
    InNoArmy,
    /// With its price, if it is exposed.
    NobodyKills(Option<i64>),
    Yes {
        price: i64,
    },
    No(Grounds),
}

pub(crate) struct Held {
    pub ability: Ability,
    /// For the designer.
    pub lender: Option<Who>,
    pub off: Option<Outcome>,
}

/// What became of one hook in the last command.
pub(crate) struct TriggerFate {
    pub hook: HookRef,
    /// One for each time that its event happened.
    pub outcomes: Vec<Outcome>,
    /// Why its ability is off now.
    pub off: Option<Outcome>,
    /// Whether the Unit was deployed during set-up, which this hook does not hear.
    pub missed_set_up: bool,
}

impl UnitReport {
    pub(super) fn of(
        history: &History,
        reader: &mut Reader<'_>,
        word: &str,
    ) -> Result<UnitReport, Failure> {
        let unit = find(reader.view(), word)?;
        let (values, verdict) = values(reader, unit)?;
        let view = reader.view();
        let (holder, sees_all) = (Holder::Unit(unit), view.viewer() == Viewer::Designer);
        let held = view.abilities_of(holder).map(|(ability, lender)| Held {
            ability: ability.clone(),
            lender: lender.filter(|_| sees_all).map(|lender| view.who(lender)),
            off: view.why_off(holder, ability, lender.is_some()),
        });
        let abilities: Vec<Held> = held.collect();
        let triggers = triggers(history, view.viewer(), unit, &abilities)?;
        let last_command = sees_all.then(|| history.last().command.clone());
        Ok(UnitReport { unit: view.tag(unit), values, verdict, abilities, last_command, triggers })
    }
}

fn find(view: View<'_>, word: &str) -> Result<UnitId, Failure> {
    if !naming::knows_id(&view, word) && view.library().scripts.named(word) != Ok(None) {
        let advice = format!("ask `why` of a Unit that has it, or try `help {word}`");
        return Err(format!("`{word}` is an ability: {advice}").into());
    }
    let generals: Vec<UnitId> =
        view.sides().flat_map(|seat| view.generals(seat)).copied().collect();
    let mut found = naming::any_unit(&view, word);
    for units in [view.destroyed(), view.hill(), &generals] {
        if let Err(Lookup::Absent(_)) = found {
            found = naming::find_unit(&view, word, units.iter().copied(), "on the table");
        }
    }
    visible(view, found?)
}

fn values(reader: &mut Reader<'_>, unit: UnitId) -> Result<(Vec<Worked>, Verdict), Failure> {
    let mut values = vec![reader.explain(Quantity::Defence(unit))?];
    for kind in 0..reader.view().library().rules.icons.len() {
        values.push(reader.explain(Quantity::Icons(unit, IconId(kind as u16)))?);
    }
    if !reader.view().in_army(unit) {
        return Ok((values, Verdict::InNoArmy));
    }
    for quantity in [Quantity::Worth, Quantity::Blocks, Quantity::Exposed] {
        values.push(reader.explain(quantity(unit))?);
    }
    let price = values[0].value.as_number();
    if reader.view().prompt().is_none_or(|prompt| prompt.kind != PromptKind::Kill) {
        let is_exposed = values.last().is_some_and(|exposed| exposed.value == Value::Bool(true));
        return Ok((values, Verdict::NobodyKills(is_exposed.then_some(price))));
    }
    let verdict = match reader.check(Answer::Kill(unit)) {
        Ok(()) => Verdict::Yes { price },
        Err(Rejection::Fault(fault)) => return Err(Failure::Fault(fault)),
        Err(Rejection::Refused(refusal)) => Verdict::No(Grounds::of(&reader.view(), refusal)),
    };
    Ok((values, verdict))
}

/// What became of a Unit's hooks, seen by playing the entries from `first` on again.
fn fates(history: &History, first: usize, unit: UnitId) -> Result<Vec<Fate>, Failure> {
    let mut game = history.position(first.saturating_sub(1))?;
    game.watch(unit);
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
    unit: UnitId,
    abilities: &[Held],
) -> Result<Vec<TriggerFate>, Failure> {
    let first = history.start_of_command(viewer, history.moves());
    let (lib, fates) = (history.game.library(), fates(history, first, unit)?);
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
