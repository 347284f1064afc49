//! People's games, beside those of bots in the same seats. The fields are the JSON report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::report::{FactionRow, Report};
use super::sim::simulate;
use super::totals::Scorer;
use crate::base::paths::shell_word;
use crate::base::stats::Threshold;
use crate::bots::Bot;
use crate::content::FactionId;
use crate::tools::lab::games::{
    Content, LeftOut, PERSON, Plan, Playtest, RunError, Study, Threads, read_playtests,
};

/// The playtests that count, and the bots' games that are to be played beside them.
pub(crate) struct Rematch {
    /// For each number of players and each neutral side: a line-up for each playtest.
    plans: Vec<(Plan, Vec<Playtest>, Vec<String>)>,
    left_out: Vec<LeftOut>,
    command: String,
}

#[derive(Serialize)]
pub(crate) struct Playtests {
    /// The playtests that were counted.
    pub games: usize,
    pub command: String,
    pub tables: Vec<PeopleAndBots>,
    pub left_out: Vec<LeftOut>,
}

/// All the games of one number of players, and one neutral side. The two reports list the same entrants.
#[derive(Serialize)]
pub(crate) struct PeopleAndBots {
    pub players: usize,
    pub files: Vec<String>,
    /// Those of `files` that do not say who had each seat.
    pub assumed_people: Vec<String>,
    pub differences: Vec<Difference>,
    pub people: Report,
    pub bots: Report,
}

/// The win rate of people with one faction, less that of the bots.
#[derive(Serialize)]
pub(crate) struct Difference {
    pub faction: String,
    pub difference: f64,
    pub difference_ci: [f64; 2],
    pub is_real: bool,
    #[serde(skip)]
    pub entrant: usize,
}

impl Rematch {
    /// `bot` plays about so many `games` for each kind of table. Only the playtests that hold
    /// all of `wanted` count.
    pub fn new(
        content: &Content,
        wanted: &[FactionId],
        bot: Bot,
        games: u64,
        seed: u64,
    ) -> Result<Rematch, RunError> {
        let (counted, left_out) = read_playtests(content, wanted)?;
        let mut by_table: BTreeMap<_, Vec<Playtest>> = BTreeMap::new();
        for playtest in counted {
            let library = &playtest.content.library;
            let neutral = library.neutral.map(|id| library[id].key.clone());
            by_table.entry((playtest.seats.len(), neutral)).or_default().push(playtest);
        }
        let plans = by_table.into_values().map(|playtests| {
            let content = playtests[0].content.clone();
            let (entrants, lineups) = entrants_of(&content, &playtests);
            let (factions, players) = entrants.into_iter().unzip();
            let each = games.div_ceil(playtests.len() as u64);
            (Plan::listed(content, factions, bot, lineups, each, seed), playtests, players)
        });
        let library = &content.library;
        let named =
            wanted.iter().map(|&id| shell_word(library.faction_name(&library[id].key)) + " ");
        let sets = content.overrides.iter().map(|each| format!(" --set {}", shell_word(each)));
        let (named, sets): (String, String) = (named.collect(), sets.collect());
        let command = format!(
            "kharnage sim {named}--playtests --games {games} --seed {seed} --bot {bot}{sets}"
        );
        Ok(Rematch { plans: plans.collect(), left_out, command })
    }

    /// The bots' games.
    pub fn total(&self) -> u64 {
        self.plans.iter().map(|(plan, ..)| plan.total()).sum()
    }

    /// After Ctrl-C, the bots' figures are of the games that had ended.
    pub fn play(self, threads: Threads<'_>) -> Result<Playtests, RunError> {
        let people = self.plans.iter().map(|(plan, all, players)| people(plan, all, players));
        let people = people.collect::<Result<Vec<_>, _>>()?;
        let mut tables = Vec::new();
        for ((plan, playtests, _), mut people) in self.plans.iter().zip(people) {
            let mut bots = simulate(plan, threads)?;
            (people.command, bots.command) = (self.command.clone(), self.command.clone());
            let unsaid = playtests.iter().filter(|it| !it.names_players);
            tables.push(PeopleAndBots {
                players: people.study.players(),
                files: playtests.iter().map(|it| it.file.clone()).collect(),
                assumed_people: unsaid.map(|it| it.file.clone()).collect(),
                differences: differences(&people, &bots),
                people,
                bots,
            });
        }
        let games = tables.iter().map(|table| table.files.len()).sum();
        Ok(Playtests { games, command: self.command, tables, left_out: self.left_out })
    }
}

/// Each faction with who played it, and for each playtest the entrant in each seat. As in any run,
/// a faction that has two seats at one table is two entrants.
fn entrants_of(
    content: &Content,
    playtests: &[Playtest],
) -> (Vec<(FactionId, String)>, Vec<Vec<usize>>) {
    let keys_of = |playtest: &Playtest| -> Vec<_> {
        let seats = playtest.seats.iter().enumerate();
        let key = |(at, seat): (usize, &(FactionId, String))| {
            let twins = playtest.seats[..at].iter().filter(|other| *other == seat).count();
            (&content.library[seat.0].key, seat.1 != PERSON, seat.1.clone(), twins)
        };
        seats.map(key).collect()
    };
    let seated = playtests.iter().flat_map(|it| keys_of(it).into_iter().zip(it.seats.clone()));
    let all: BTreeMap<_, _> = seated.collect();
    let lineup = |playtest| keys_of(playtest).iter().map(|key| all.range(..key).count()).collect();
    let lineups = playtests.iter().map(lineup).collect();
    (all.into_values().collect(), lineups)
}

/// `players` are by entrant.
fn people(plan: &Plan, playtests: &[Playtest], players: &[String]) -> Result<Report, RunError> {
    // The observer would weigh the reasons of a greedy bot, and none is playing.
    let mut plan = plan.clone();
    plan.bots.fill(Bot::Random);
    let mut study = Study { games: 1, ..Study::of(&plan) };
    study.entrants.iter_mut().zip(players).for_each(|(it, player)| it.bot.clone_from(player));
    let mut scorer = Scorer::new(&plan, &study);
    for (number, Playtest { file, seed, answers, .. }) in (0..).zip(playtests) {
        let counted = scorer.replay_and_count(number, *seed, answers);
        counted.map_err(|fault| RunError::Usage(format!("cannot count {file}: {fault}")))?;
    }
    Ok(Report::new(&study, &scorer.totals()))
}

fn differences(people: &Report, bots: &Report) -> Vec<Difference> {
    let rows = people.factions.iter().zip(&bots.factions).enumerate();
    let rows = rows.filter(|(_, (row, _))| row.is_person());
    // One side of a duel mirrors the other.
    let claims = if people.factions.len() == 2 { 1 } else { rows.clone().count() };
    let threshold = Threshold::among(claims);
    rows.map(|(entrant, (people, bots))| {
        let difference = people.wins.rate().minus(bots.wins.rate());
        Difference {
            faction: people.label.clone(),
            difference: difference.value,
            difference_ci: difference.interval,
            is_real: people.wins.differs_from_other(bots.wins, threshold),
            entrant,
        }
    })
    .collect()
}

impl FactionRow {
    pub fn is_person(&self) -> bool {
        self.bot == PERSON
    }
}
