//! The comment with which a saved game says who had a seat: `# seat p1: person NAME`.

use crate::engine::Seat;

const TOOK_OVER: &str = " (took over in round ";

/// With the person's name or the bot's, which may be empty.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    Person(String),
    Bot(String),
}

impl Occupant {
    /// `since` is the round in which they took the seat from another.
    pub fn comment(&self, seat: Seat, since: Option<u32>) -> String {
        let who = match self {
            Occupant::Person(name) => format!("person {name}"),
            Occupant::Bot(name) => format!("bot {name}"),
        };
        let since = since.map(|round| format!("{TOOK_OVER}{round})"));
        format!("# seat {seat}: {}{}", who.trim_end(), since.unwrap_or_default())
    }

    /// From the first such comment about `seat`. People write them too, in any case and spacing.
    pub fn find(scenario: &str, seat: Seat) -> Option<Occupant> {
        scenario.lines().find_map(|line| {
            let (about, who) = line.trim_start().strip_prefix('#')?.split_once(':')?;
            if !about.to_lowercase().split_whitespace().eq(["seat", &seat.to_string()]) {
                return None;
            }
            let who = who.split(TOOK_OVER).next()?.trim();
            let (kind, name) = who.split_once(char::is_whitespace).unwrap_or((who, ""));
            let is_stop = |c| ",;.:".contains(c);
            match &*kind.trim_end_matches(is_stop).to_lowercase() {
                "person" => Some(Occupant::Person(name.trim().to_owned())),
                "bot" => {
                    let name = name.split_whitespace().next().unwrap_or_default();
                    Some(Occupant::Bot(name.trim_end_matches(is_stop).to_lowercase()))
                }
                _ => None,
            }
        })
    }
}

#[test]
fn an_occupant_is_read_as_it_was_written_or_typed() {
    let all = [
        Occupant::Person("Invité: bot".into()),
        Occupant::Person("".into()),
        Occupant::Bot("search:80".into()),
    ];
    for (occupant, since) in all.into_iter().zip([None, Some(2), Some(3)]) {
        let comment = occupant.comment(Seat(1), since);
        assert_eq!(Occupant::find(&comment, Seat(0)), None);
        assert_eq!(Occupant::find(&comment, Seat(1)), Some(occupant));
    }
    let typed = Occupant::find("  #Seat  P1 : Bot Greedy, as we were three", Seat(0));
    assert_eq!(typed, Some(Occupant::Bot("greedy".into())));
}
