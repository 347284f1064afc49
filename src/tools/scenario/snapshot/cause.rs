//! The first event at which a run leaves its snapshot, and which failures share one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::transcript::{Transcript, is_command};
use crate::base::text::fold;
use crate::tools::scenario::style::{NEW, OLD, paint};

#[derive(Debug)]
pub(crate) struct Cause {
    /// The event in the snapshot, unless the run only adds one.
    pub was: Option<String>,
    /// The event in the run, unless it only lacks one.
    pub now: Option<String>,
    /// Those two, without what differs from one scenario to the next.
    gists: [Option<String>; 2],
}

/// The events from line `at` up to the next command.
fn events(transcript: &Transcript, at: usize) -> &[String] {
    let rest = transcript.lines.get(at..).unwrap_or_default();
    &rest[..rest.iter().position(|line| is_command(line)).unwrap_or(rest.len())]
}

impl Cause {
    /// `None` if it is the scenario's own commands that differ first.
    pub fn between(old: &Transcript, new: &Transcript) -> Option<Cause> {
        let at = old.shared_with(new);
        let (was, now) = (events(old, at), events(new, at));
        let is_later = |one: &[String], other: &[String]| {
            one.first().is_some_and(|event| other.contains(event))
        };
        match (is_later(was, now), is_later(now, was)) {
            (true, false) => Cause::new(None, now.first(), old, new),
            (false, true) => Cause::new(was.first(), None, old, new),
            _ => Cause::new(was.first(), now.first(), old, new),
        }
    }

    /// For a run that stopped at its last command. If the rules refused it, and no earlier event
    /// was lost or altered, the cause is the event that the command used to give.
    pub fn before_stop(old: &Transcript, new: &Transcript, refusal: Option<&str>) -> Option<Cause> {
        let last = new.lines.iter().rposition(|line| is_command(line))?;
        let at = old.shared_with(new).min(last);
        let added = events(new, at);
        let only_adds = at + added.len() == last && old.lines.get(at) == new.lines.get(last);
        let lost = refusal.filter(|_| only_adds).and_then(|refusal| {
            // A command may hold several answers, and the refusal names the one that failed.
            let named: BTreeSet<_> = words(refusal).filter(|word| !is_figure(word)).collect();
            let answers: BTreeSet<_> = words(&new.lines[last]).skip(1).collect();
            let is_named = |word| named.contains(word) && answers.contains(word);
            let lost = events(old, at + 1);
            lost.iter().find(|event| words(event).any(is_named)).or(lost.first())
        });
        match lost {
            Some(event) => Cause::new(Some(event), added.first(), old, new),
            None if at == last => None,
            None => Cause::between(old, new),
        }
    }

    fn new(
        was: Option<&String>,
        now: Option<&String>,
        old: &Transcript,
        new: &Transcript,
    ) -> Option<Cause> {
        let gists =
            [(was, old), (now, new)].map(|(event, of)| Some(gist(event?, &given_names(of))));
        let is_moved = was.map(|event| event.trim()) == now.map(|event| event.trim());
        let shown = |event: &String| if is_moved { event } else { event.trim() }.to_owned();
        let (was, now) = (was.map(shown), now.map(shown));
        (was.is_some() || now.is_some()).then_some(Cause { was, now, gists })
    }

    /// The gist of an event that still happens, with other figures.
    fn shift(&self) -> Option<&str> {
        self.gists[0].as_deref().filter(|_| self.gists[0] == self.gists[1])
    }

    pub fn render(&self) -> String {
        let was = self.was.iter().map(|event| paint(OLD, format_args!("- {event}")));
        let now = self.now.iter().map(|event| paint(NEW, format_args!("+ {event}")));
        was.chain(now).collect::<Vec<_>>().join("\n")
    }
}

/// The names that `as` gave to Units.
fn given_names(transcript: &Transcript) -> BTreeSet<String> {
    let commands = transcript.lines.iter().filter(|line| is_command(line));
    let names = commands.flat_map(|line| {
        let words = line.split_whitespace();
        words.clone().zip(words.skip(1)).filter(|pair| pair.0.eq_ignore_ascii_case("as"))
    });
    names.map(|(_, name)| fold(name)).collect()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| !c.is_alphanumeric() && !"_-'".contains(c));
    words.map(|word| word.strip_suffix("'s").unwrap_or(word)).filter(|word| !word.is_empty())
}

/// Whether `word` is a number, a place or a seat.
fn is_figure(word: &str) -> bool {
    let ends = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
    ends.or(word.strip_prefix('p')).unwrap_or(word).parse::<i128>().is_ok()
}

/// An event's words, less its figures, plurals and given names.
fn gist(event: &str, names: &BTreeSet<String>) -> String {
    // A named Unit is written `hero (spear)`.
    let event =
        names.iter().fold(event.to_owned(), |rest, name| rest.replace(&format!(" {name} ("), " ("));
    let mut kept = Vec::new();
    let mut is_counted = false;
    for word in words(&event) {
        if !is_figure(word) {
            kept.push(word.strip_suffix('s').filter(|_| is_counted).unwrap_or(word));
        }
        is_counted = word.starts_with(|c: char| c.is_ascii_digit());
    }
    kept.join(" ")
}

/// `items` by their cause, or by their reason if they have none. The largest group is first, and
/// the order is otherwise kept, except that a group leads with its plainest case.
pub(crate) fn group<T>(
    items: Vec<T>,
    cause_of: impl for<'a> Fn(&'a T) -> Result<&'a Cause, &'a str>,
) -> Vec<Vec<T>> {
    let shifts: BTreeSet<_> =
        items.iter().filter_map(|item| cause_of(item).ok()?.shift()).collect();
    let key = |item| match cause_of(item) {
        // An event that came or went belongs with the same event, where its figures moved.
        Ok(Cause { gists, .. }) => {
            let mut gists = gists.iter().flatten();
            let first = gists.clone().next();
            Ok(gists.find(|gist| shifts.contains(gist.as_str())).or(first).cloned())
        }
        Err(reason) => Err(reason.to_owned()),
    };
    let keys: Vec<_> = items.iter().map(key).collect();
    let (mut places, mut groups) = (BTreeMap::new(), Vec::<Vec<T>>::new());
    for (item, key) in items.into_iter().zip(keys) {
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    for group in &mut groups {
        let plainest =
            group.iter().position(|item| cause_of(item).is_ok_and(|c| c.shift().is_some()));
        group[..=plainest.unwrap_or(0)].rotate_right(1);
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The two events of a cause, where `|` separates a transcript's lines.
    fn events_of(
        cause: fn(&Transcript, &Transcript) -> Option<Cause>,
        old: &str,
        new: &str,
    ) -> String {
        let [old, new] = [old, new].map(|text| Transcript::new(&text.replace('|', "\n")));
        cause(&old, &new)
            .map_or("none".to_owned(), |cause| format!("{:?} {:?}", cause.was, cause.now))
    }

    #[test]
    fn the_cause_is_the_event_that_changed_came_or_went() {
        let cause = |old, new| events_of(Cause::between, old, new);
        assert_eq!(cause("> x| a| b| c", "> x| a| z| y"), r#"Some("b") Some("z")"#);
        assert_eq!(cause("> x| a| b", "> x| a| z| b"), r#"None Some("z")"#);
        assert_eq!(cause("> x| z| b|> y", "> x| b|> y"), r#"Some("z") None"#);
        assert_eq!(cause("> x| a", "> edited| b"), "none");
    }

    #[test]
    fn a_refusal_is_blamed_on_the_answer_that_it_names() {
        let old = "> kill gun wall| p1 destroys gun| p1 destroys wall";
        let refused = |old: &_, new: &_| Cause::before_stop(old, new, Some("cannot kill wall"));
        assert_eq!(events_of(refused, old, "> kill gun wall"), r#"Some("p1 destroys wall") None"#);
        assert_eq!(
            events_of(|o, n| Cause::before_stop(o, n, None), old, "> kill gun wall"),
            "none"
        );
    }

    #[test]
    fn a_gist_keeps_ids_and_drops_the_rest() {
        let names = BTreeSet::from(["hero".to_owned()]);
        let gist = |event| gist(event, &names);
        let plain = gist("p1 destroys p2's mk2 for 1 point (0 left)");
        assert_eq!(gist("  p3 destroys p1's hero (mk2) for 12 points (4 left)"), plain);
        assert_ne!(gist("p1 destroys p2's mk3 for 1 point (0 left)"), plain);
        assert_ne!(gist("p1 destroys p2's hero for 1 point (0 left)"), plain);
    }
}
