//! `why UNIT`: its values, whether it can be destroyed, and what its abilities did.

use super::abilities::AbilityReport;
use crate::content::IconId;
use crate::engine::{
    Answer, Holder, PromptKind, Quantity, Reader, Rejection, Tag, UnitId, Value, View, Worked,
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
    pub abilities: AbilityReport,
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

impl UnitReport {
    pub(super) fn of(
        history: &History,
        reader: &mut Reader<'_>,
        word: &str,
    ) -> Result<UnitReport, Failure> {
        let unit = find(reader.view(), word)?;
        let (values, verdict) = values(reader, unit)?;
        let view = reader.view();
        let abilities = AbilityReport::of(history, view, Holder::Unit(unit))?;
        Ok(UnitReport { unit: view.tag(unit), values, verdict, abilities })
    }
}

fn find(view: View<'_>, word: &str) -> Result<UnitId, Failure> {
    if !naming::knows_id(&view, word) && view.library().scripts.named(word) != Ok(None) {
        let library = view.library();
        let mut printed = library.cards.iter().flat_map(|card| &card.abilities);
        let is_on_card = printed.any(|ability| library[ability.script].id == word);
        let holder = if is_on_card { "a card or a Unit" } else { "a Unit" };
        let advice = format!("ask `why` of {holder} that has it, or try `help {word}`");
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
