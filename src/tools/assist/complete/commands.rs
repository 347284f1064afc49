//! Completion in a scenario. The lines above are played, so the offers are those of the prompt.

use super::suggestion::{Offer, Sort, Suggestion, start_of_id};
use super::words::Writer;
use crate::base::{Cancel, Source};
use crate::command::{Command, VERBS, Verb};
use crate::content::HolderKind;
use crate::engine::Seat;
use crate::project::files::TemporaryFolder;
use crate::session::{Options, Session, takes_expression};
use crate::tools::assist::catalogue::{Assistant, Slot};
use crate::tools::assist::names::lines;
use crate::tools::assist::passage;

impl Assistant<'_> {
    pub(super) fn in_scenario(&self, source: &Source, at: usize, cancel: &Cancel) -> Option<Offer> {
        let line = lines(&source.text).find(|line| at <= line.span.end)?;
        if line.comment.is_some_and(|start| start < at) {
            return None;
        }
        let whole: Vec<_> = line.words.iter().filter(|word| word.end < at).collect();
        let Some(first) = whole.first() else {
            let verbs = VERBS.iter().filter(|usage| usage.verb != Verb::Test).map(|usage| {
                Suggestion::new(usage.name, Sort::Keyword)
                    .detail(usage.forms[0])
                    .about(passage::of_verb(usage.verb))
            });
            return Some((
                line.words.first().map_or(at, |word| word.start.min(at)),
                verbs.collect(),
            ));
        };
        // It takes what a file that is loaded may save.
        let scratch = TemporaryFolder::new().ok()?;
        let options = Options {
            scratch: Some(scratch.path().to_owned()),
            cancel: cancel.clone(),
            ..Options::default()
        };
        let mut session = Session::new(self.project.clone(), options);
        // A line that fails changes nothing, and the next may well work.
        for earlier in source.text[..line.span.start].lines().filter(|line| changes_the_game(line))
        {
            session.run(&source.path, earlier);
        }

        let view = session.view();
        let seats: Vec<Seat> = view.map_or(vec![Seat(0), Seat(1)], |view| view.sides().collect());
        let homes: Vec<_> = view
            .iter()
            .flat_map(|view| seats.iter().map(|&seat| view.faction(seat).key.clone()))
            .collect();
        let typed = &source.text[first.start..at];
        let names_a_unit = typed[..start_of_id(typed, &[])].ends_with("unit(\"");
        if takes_expression(typed) && !names_a_unit {
            let end = line.comment.unwrap_or(line.span.end);
            return self.in_code(source, first.end..end, at, Some((&seats, &homes)));
        }
        let phrase = |slot, start: usize| {
            let (inner, suggestions) =
                self.in_phrase(&source.text[start..at], slot, Writer { scope: "", homes: &homes });
            Some((start + inner, suggestions))
        };
        match (Verb::named(&source.text[(*first).clone()])?, whole.get(1)) {
            (Verb::Do, Some(who)) => phrase(Slot::Action, who.end),
            (Verb::Give, Some(who)) if Seat::side_named(&source.text[(*who).clone()]).is_some() => {
                phrase(Slot::Ability(HolderKind::Player), who.end)
            }
            (Verb::Give, Some(who)) => phrase(Slot::Ability(HolderKind::Unit), who.end),
            _ => {
                let (start, words) = session.complete(typed);
                Some((first.start + start, Suggestion::each(words, Sort::Value)))
            }
        }
    }
}

fn changes_the_game(line: &str) -> bool {
    use Command::{Auto, Load, Move, New, Redo, Save, Undo};
    matches!(
        Command::parse(line),
        Ok(Some(New(_) | Move(_) | Auto(..) | Undo(_) | Redo(_) | Save(_) | Load(_)))
    )
}
