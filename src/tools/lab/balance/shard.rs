//! Parts of a run, as files that add up to exactly the whole.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::report::Report;
use super::sim::add_up;
use super::totals::Totals;
use crate::base::text::{and_list, count, one_line};
use crate::project::files;
use crate::tools::lab::games::{Plan, RunError, Study, Threads};

/// Goes up whenever a shard's fields, or the games that a seed stands for, change.
const FORMAT: u32 = 2;

/// The sums of format 1 add up as those of today do, but may mean something else.
fn caveat(shard: &Shard) -> Option<&'static str> {
    match (shard.format, shard.study.entrants.len(), shard.study.players()) {
        (2.., _, _) | (_, 2, _) => None,
        (_, _, 2) => Some(
            "These shards are of format 1, so each ability's rate is over all games, even those \
             that its faction did not play. Run the command again to correct that.",
        ),
        _ => Some(
            "These shards are of format 1, which may give a faction some seats more often than \
             others. The same command now shares the seats fairly, and so plays other games.",
        ),
    }
}

/// The `index`-th of `of` parts, from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    index: u32,
    of: u32,
}

impl Part {
    fn is_sound(self) -> bool {
        (1..=self.of).contains(&self.index)
    }

    pub fn numbers(self, total: u64) -> Range<u64> {
        let edge =
            |parts: u32| (u128::from(total) * u128::from(parts) / u128::from(self.of)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Part, Self::Err> {
        let part = written.split_once('/').and_then(|(index, of)| {
            Some(Part { index: index.trim().parse().ok()?, of: of.trim().parse().ok()? })
        });
        part.filter(|part| part.is_sound()).ok_or("write I/N, with I from 1 to N, as in 3/8")
    }
}

#[derive(Serialize, Deserialize)]
struct Shard {
    format: u32,
    part: Part,
    study: Study,
    totals: Totals,
}

/// The report of a shard's own games, and the sums that `merge` reads.
#[derive(Serialize)]
pub(crate) struct ShardReport {
    #[serde(flatten)]
    pub report: Report,
    shard: Shard,
}

/// The one field of a [`ShardReport`] that is read back.
#[derive(Deserialize)]
struct File<T> {
    shard: T,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

pub(crate) fn shard(
    plan: &Plan,
    part: Part,
    threads: Threads<'_>,
) -> Result<ShardReport, RunError> {
    let (study, numbers) = (Study::of(plan), part.numbers(plan.total()));
    let games_planned = numbers.end - numbers.start;
    let totals = add_up(plan, &study, numbers, threads)?;
    let command = study.command("sim", &["--shard".into(), format!("{}/{}", part.index, part.of)]);
    let mut report = Report::new(&study, &totals);
    (report.games_planned, report.command) = (games_planned, command);
    Ok(ShardReport { report, shard: Shard { format: FORMAT, part, study, totals } })
}

fn read(path: &Path) -> Result<Shard, String> {
    let (text, name) = (files::read_text(path)?, path.display());
    let format = match serde_json::from_str::<File<Option<Versioned>>>(&text) {
        Ok(File { shard: Some(shard) }) => shard.format,
        Err(error) if error.is_eof() => {
            return Err(format!("{name} is empty or cut short; run that shard again"));
        }
        _ => return Err(format!("{name} is not a shard; `kharnage sim --shard I/N` writes one")),
    };
    if !(1..=FORMAT).contains(&format) {
        return Err(format!(
            "{name} is a shard of format {format}, and this release reads 1 to {FORMAT}"
        ));
    }
    let File::<Shard> { shard } =
        serde_json::from_str(&text).map_err(|error| format!("{name} is damaged: {error}"))?;
    if !shard.part.is_sound() || !shard.study.is_sound() || !shard.totals.fit(&shard.study) {
        return Err(format!("{name} is damaged: its sums do not fit its factions"));
    }
    let numbers = shard.part.numbers(shard.study.total());
    let (has, needs) = (shard.totals.games, numbers.end - numbers.start);
    if has != needs {
        return Err(format!("{name} is unfinished: it has {has} of its {}", count(needs, "game")));
    }
    Ok(shard)
}

/// How two shards are not of one run.
fn difference(one: &Shard, other: &Shard) -> Option<String> {
    let (a, b) = (&one.study, &other.study);
    let commands = [a, b].map(|study| study.command("sim", &[]));
    let sides = [a, b].map(|study| match &study.neutral {
        Some(neutral) => format!("the neutral side `{}`", one_line(&neutral.id)),
        None => "no neutral side".to_owned(),
    });
    if one.format != other.format {
        let formats =
            format!("one is of format {}, and the other of format {}", one.format, other.format);
        Some(format!("{formats}; play every shard with the same release"))
    } else if a.release != b.release {
        Some(format!("they come from releases {} and {}", a.release, b.release))
    } else if commands[0] != commands[1] {
        Some(format!("one ran `{}`, and the other `{}`", commands[0], commands[1]))
    } else if sides[0] != sides[1] {
        Some(format!("one has {}, and the other {}", sides[0], sides[1]))
    } else if a != b {
        Some("they played other content: a faction, a script or a setting differs".to_owned())
    } else if one.part.of != other.part.of {
        Some(format!("one is of {} shards, and the other of {}", one.part.of, other.part.of))
    } else {
        None
    }
}

/// The report of the whole run, if `paths` hold each of its shards once.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Report, String> {
    let (first_path, rest) = paths.split_first().ok_or("name the shards to merge")?;
    let mut whole = read(first_path)?;
    let of = whole.part.of;
    let mut seen = BTreeMap::from([(whole.part.index, first_path)]);
    for path in rest {
        let (shard, name) = (read(path)?, path.display());
        if let Some(how) = difference(&whole, &shard) {
            return Err(format!("{} and {name} are not of one run: {how}", first_path.display()));
        }
        let index = shard.part.index;
        if let Some(twin) = seen.insert(index, path) {
            return Err(format!("shard {index}/{of} is repeated: {} and {name}", twin.display()));
        }
        whole.totals.add(&shard.totals);
    }
    let missing = (1..=of).filter(|index| !seen.contains_key(index));
    let mut named: Vec<String> = missing.take(10).map(|index| format!("{index}/{of}")).collect();
    match of as usize - seen.len() {
        0 => {
            let mut report = Report::new(&whole.study, &whole.totals);
            report.caveat = caveat(&whole);
            Ok(report)
        }
        1 => Err(format!("shard {} is missing", named[0])),
        all => {
            named.extend((all > named.len()).then(|| format!("{} more", all - named.len())));
            Err(format!("shards {} are missing", and_list(named)))
        }
    }
}
