//! Counters that are read and never written. A counter needs no declaring, so a misspelt one is 0.

use std::collections::{BTreeMap, BTreeSet};

use super::scenarios::Scenarios;
use super::subject::Subject;
use crate::base::Diagnostic;
use crate::base::text::{fold, nearest};
use crate::script::Inspection;

/// Each name with what holds such a counter, such as "a Unit". `None` could be anything.
type Counters = BTreeMap<String, BTreeSet<Option<&'static str>>>;

pub(super) fn check(
    subject: &Subject,
    inspection: &Inspection,
    scenarios: &Scenarios,
) -> Vec<Diagnostic> {
    let (mut written, mut read) = (given(subject, scenarios), Counters::new());
    let (mut writes_any, mut reads_any) = (false, false);
    let mut uses = Vec::new();
    for (script, counter) in &inspection.counters {
        let (all, any) = match counter.is_write {
            true => (&mut written, &mut writes_any),
            false => (&mut read, &mut reads_any),
        };
        let (names, is_whole) = subject.strings(*script, &counter.name, &counter.place);
        *any |= !is_whole;
        for (name, place) in names {
            all.entry(fold(name)).or_default().insert(counter.holder);
            uses.push((fold(name), place, counter));
        }
    }
    let other = |name: &str, all: &Counters| nearest(name, all.keys().filter(|it| *it != name));
    let did_you_mean = |near| format!("did you mean `{near}`?");
    let mut findings = Vec::new();
    for (name, place, counter) in uses {
        let (message, hint) = match (counter.is_write, written.get(&name), counter.holder) {
            // It may be printed on a card that could not be read.
            (false, ..)
                if subject.unread.contains(&name) && subject.unread.contains("counters") =>
            {
                continue;
            }
            (false, None, _) => {
                let near = other(&name, &written);
                // A name that a script builds could be this one, so only a near miss is suspect.
                if writes_any && near.as_ref().is_none_or(|near| name.starts_with(near)) {
                    continue;
                }
                let hint = near.map_or("so it is always 0".to_owned(), did_you_mean);
                (format!("nothing adds to the counter `{name}`"), hint)
            }
            (false, Some(holders), Some(holder))
                if !writes_any && holders.iter().all(|it| it.is_some_and(|it| it != holder)) =>
            {
                let hint =
                    format!("only {} gets one", holders.iter().flatten().next().unwrap_or(&""));
                (format!("nothing adds to the counter `{name}` of {holder}"), hint)
            }
            // A counter may be only for the players to see, unless it is nearly one in use.
            (true, ..)
                if !reads_any
                    && !read.contains_key(&name)
                    && !scenarios.read.contains(&name)
                    && let Some(near) = other(&name, &read)
                    && written.contains_key(&near) =>
            {
                (format!("nothing reads the counter `{name}`"), did_you_mean(near))
            }
            _ => continue,
        };
        findings.push(Diagnostic::warning(message).at(place).hint(hint));
    }
    findings
}

/// The counters that get a value in some other way than from a script.
fn given(subject: &Subject, scenarios: &Scenarios) -> Counters {
    let mut all: Counters =
        scenarios.counters.iter().map(|name| (name.clone(), [None].into())).collect();
    let cards = subject.rosters.iter().flat_map(|roster| &roster.cards);
    for (name, _) in cards.flat_map(|card| &card.counters) {
        all.entry(name.clone()).or_default().insert(Some("a card"));
    }
    all
}
