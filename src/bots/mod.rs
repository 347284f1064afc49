//! Players that are not people.
//!
//! A bot is given the [`View`] of the seat that is asked, and plays on in samples of it, so it cannot
//! act on a hidden card. Its budget is a count of playouts, so the same chance gives the same answer
//! on any machine.

mod answers;
mod greedy;
mod playout;
mod search;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use crate::base::text;
use crate::engine::{Answer, Chance, Fault, View};
use answers::{any, nobody_is_asked};

pub(crate) use greedy::gains as greedy_gains;
pub(crate) use playout::Imagination;
pub(crate) use search::hint;

const DEFAULT_PLAYOUTS: u32 = 800;
const MAX_PLAYOUTS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bot {
    /// Any answer but `pass`, each as likely as the others.
    Random,
    /// The answer that gains most at once.
    Greedy,
    /// The answer that wins most of this many imagined games.
    Search(u32),
}

impl Bot {
    pub const NAMES: [&str; 3] = ["random", "greedy", "search"];
    /// What plain `search` means.
    pub const SEARCH: Bot = Bot::Search(DEFAULT_PLAYOUTS);

    /// An answer for the seat that is asked. After Ctrl-C it is the best found so far.
    #[inline(always)]
    pub fn answer(
        &self,
        view: View<'_>,
        chance: &mut Chance,
        imagination: &mut Imagination,
    ) -> Result<Answer, Fault> {
        let prompt = view.prompt().ok_or_else(nobody_is_asked)?;
        Ok(match *self {
            Bot::Random => any(view.answers(), chance),
            _ if imagination.is_spent() => any(view.answers(), chance),
            Bot::Greedy => greedy::answer(view, prompt, chance, imagination),
            Bot::Search(playouts) => search::answer(view, prompt, playouts, chance, imagination),
        })
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(word: &str) -> Result<Bot, String> {
        let word = text::fold(word.trim());
        match word.split_once(':') {
            None if word == "random" => Ok(Bot::Random),
            None if word == "greedy" => Ok(Bot::Greedy),
            None if word == "search" => Ok(Bot::SEARCH),
            Some(("search", count)) => match count.parse() {
                Ok(playouts @ 1..=MAX_PLAYOUTS) => Ok(Bot::Search(playouts)),
                _ => Err(format!(
                    "`search:` takes a number of playouts from 1 to {}, not `{count}`",
                    text::thousands(MAX_PLAYOUTS.into())
                )),
            },
            Some((name @ ("random" | "greedy"), _)) => {
                Err(format!("`{name}` takes no number; only `search:N` does"))
            }
            Some((name, _)) => Err(text::unknown("bot", name, Bot::NAMES)),
            None => Err(text::unknown("bot", &word, Bot::NAMES)),
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Bot::Random => f.write_str("random"),
            Bot::Greedy => f.write_str("greedy"),
            Bot::SEARCH => f.write_str("search"),
            Bot::Search(playouts) => write!(f, "search:{playouts}"),
        }
    }
}
