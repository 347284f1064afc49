//! What a run showed. Its fields are the JSON report.

use serde::Serialize;

use super::totals::{Firings, Record, Totals};
use crate::base::stats::{Threshold, Wins, mean};
use crate::content::packs;
use crate::language::say;
use crate::tools::lab::games::{Entrant, Kind, Neutral, Study};
use crate::tools::lab::insight::{ChoiceRow, Detail, Pace};
use crate::tools::lab::wording::Wording;

/// The least rate of a matchup that is worth naming.
const LOPSIDED: f64 = 0.55;

#[derive(Serialize)]
pub(crate) struct Report {
    /// Those that were played, of all line-ups.
    pub games: u64,
    /// More than `games` if the run was cut short.
    pub games_planned: u64,
    pub seed: u64,
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub neutral: Option<Neutral>,
    pub factions: Vec<FactionRow>,
    pub seats: Vec<SeatRow>,
    pub matchups: Vec<Matchup>,
    pub abilities: Vec<AbilityRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<ChoiceRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    warning: String,
    #[serde(skip)]
    pub study: Study,
    /// What a reader must know of a report that an earlier release played.
    #[serde(skip)]
    pub caveat: Option<&'static str>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Rate {
    pub games: u64,
    pub win_rate: f64,
    pub win_rate_ci: [f64; 2],
}

#[derive(Serialize)]
pub(crate) struct FactionRow {
    pub id: String,
    pub name: String,
    /// The id, and what tells it from another entrant of that faction.
    pub label: String,
    pub bot: String,
    #[serde(flatten)]
    pub rate: Rate,
    pub mean_score: f64,
    pub mean_kills: f64,
    pub mean_tokens: f64,
    pub score_by_round: Vec<f64>,
    pub cards: Vec<CardRow>,
    #[serde(skip)]
    pub wins: Wins,
    /// Whether it is clearly above or below an equal share.
    #[serde(skip)]
    pub stands_out: bool,
}

#[derive(Serialize)]
pub(crate) struct SeatRow {
    pub seat: String,
    #[serde(flatten)]
    pub rate: Rate,
}

/// How often one entrant ended ahead of another.
#[derive(Serialize)]
pub(crate) struct Matchup {
    faction: String,
    opponent: String,
    #[serde(flatten)]
    pub rate: Rate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Detail>,
    #[serde(skip)]
    pub pair: (usize, usize),
    #[serde(skip)]
    stands_out: bool,
}

#[derive(Serialize)]
pub(crate) struct CardRow {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    /// That of a card which is no Battle card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<String>,
    /// Played, deployed, or taken from the pile of `deck`.
    pub times: u64,
    pub per_game: f64,
    /// `None` where there was no such game.
    pub with: Option<Rate>,
    pub without: Option<Rate>,
    pub impact: Option<f64>,
    pub impact_ci: Option<[f64; 2]>,
    /// Whether the impact is clearly not 0.
    #[serde(skip)]
    pub stands_out: bool,
}

impl CardRow {
    /// "Unit", "card" or "traps card".
    pub fn what(&self, w: Wording<'_>) -> String {
        match (&self.deck, self.kind) {
            (Some(deck), _) => say!(w, "lab-kind-deck", deck = w.language.word(deck)),
            (None, Kind::Card) => say!(w, "lab-kind-card"),
            (None, Kind::General) => say!(w, "rank-general", gender = ""),
            (None, Kind::Unit) => say!(w, "rank-unit"),
        }
    }
}

impl FactionRow {
    /// Its label, with its name in place of its id where names are looked up.
    pub fn called(&self, w: Wording<'_>) -> String {
        w.faction(&self.id, &self.id) + self.label.strip_prefix(&self.id).unwrap_or_default()
    }
}

#[derive(Serialize)]
pub(crate) struct AbilityRow {
    pub id: String,
    pub fired: u64,
    /// Over `games_held`.
    pub per_game: f64,
    /// The games that a faction which has it played.
    pub games_held: u64,
    /// The part of `games_held` in which it fired.
    pub rate: f64,
    /// All those in which it fired.
    pub games: u64,
}

impl AbilityRow {
    fn new(id: &str, &Firings { times, games, away }: &Firings, played: u64) -> AbilityRow {
        let games_held = played.saturating_sub(away.played);
        AbilityRow {
            id: id.to_owned(),
            fired: times,
            per_game: mean(times.saturating_sub(away.times).into(), games_held),
            games,
            games_held,
            rate: mean(games.saturating_sub(away.games).into(), games_held),
        }
    }
}

/// One for each table of a report, by how many claims it could make.
#[derive(Clone, Copy)]
struct Thresholds {
    factions: Threshold,
    matchups: Threshold,
    cards: Threshold,
}

impl Thresholds {
    fn of(totals: &Totals) -> Thresholds {
        let records = &totals.entrants;
        let met = records.iter().flat_map(|record| &record.against).filter(|wins| wins.games > 0);
        let cards = records.iter().flat_map(|record| {
            record.pieces.iter().filter(|uses| (1..record.wins.games).contains(&uses.wins.games))
        });
        Thresholds {
            // One side of a duel mirrors the other.
            factions: Threshold::among(if records.len() == 2 { 1 } else { records.len() }),
            matchups: Threshold::among(met.count() / 2),
            cards: Threshold::among(cards.count()),
        }
    }
}

impl From<Wins> for Rate {
    fn from(wins: Wins) -> Rate {
        let rate = wins.rate();
        Rate { games: wins.games, win_rate: rate.value, win_rate_ci: rate.interval }
    }
}

impl Report {
    pub(super) fn new(study: &Study, totals: &Totals) -> Report {
        let thresholds = Thresholds::of(totals);
        let records = totals.entrants.iter().enumerate();
        let factions: Vec<FactionRow> =
            records.map(|(at, record)| faction_row(study, at, record, thresholds)).collect();
        let mut matchups = Vec::new();
        for (row, record) in totals.entrants.iter().enumerate() {
            let met = record.against.iter().enumerate().filter(|(_, wins)| wins.games > 0);
            matchups.extend(met.map(|(column, &wins)| Matchup {
                faction: factions[row].label.clone(),
                opponent: factions[column].label.clone(),
                rate: wins.into(),
                why: totals.insight.detail(row, column),
                pair: (row, column),
                stands_out: wins.differs_from(0.5, thresholds.matchups),
            }));
        }
        let seats = (1..).zip(&totals.seats);
        let seats = seats.map(|(n, &wins)| SeatRow { seat: format!("p{n}"), rate: wins.into() });
        let scripts = study.scripts.iter().zip(&totals.scripts);
        let abilities = scripts.filter(|((_, held), firings)| *held || firings.times > 0);
        let keys: Vec<&str> = abilities.clone().map(|((key, _), _)| key.as_str()).collect();
        let abilities = abilities.map(|((key, _), firings)| {
            AbilityRow::new(packs::shortest(key, keys.iter().copied()), firings, totals.games)
        });
        let choices = factions.iter().enumerate();
        let choices =
            choices.flat_map(|(at, row)| totals.insight.choices(at, &row.label, &row.bot));
        Report {
            choices: choices.collect(),
            pace: totals.insight.pace(),
            games: totals.games,
            games_planned: study.total(),
            seed: study.seed,
            command: study.command("sim", &[]),
            neutral: study.neutral.clone(),
            factions,
            seats: seats.collect(),
            matchups,
            abilities: abilities.collect(),
            warning: say!(Wording::english(), "lab-correlation"),
            study: study.clone(),
            caveat: None,
        }
    }

    /// By the entrants' places in the list.
    pub fn matchup(&self, row: usize, column: usize) -> Option<&Matchup> {
        let found = self.matchups.binary_search_by_key(&(row, column), |matchup| matchup.pair);
        found.ok().map(|at| &self.matchups[at])
    }

    /// The matchups that are far from even, beyond chance: from the winner's side, worst first.
    pub fn lopsided(&self) -> Vec<&Matchup> {
        let clear = self.matchups.iter().filter(|it| it.stands_out && it.rate.win_rate >= LOPSIDED);
        let mut clear: Vec<&Matchup> = clear.collect();
        clear.sort_by(|a, b| b.rate.win_rate.total_cmp(&a.rate.win_rate));
        clear
    }

    /// The win rate that every faction and seat would have if all were equal.
    pub fn fair_share(&self) -> f64 {
        self.study.fair_share()
    }

    /// [`Report::games_played`], and the neutral side if there is one.
    pub fn summary(&self, w: Wording<'_>) -> String {
        self.with_neutral(self.games_played(w), w)
    }

    pub fn with_neutral(&self, text: String, w: Wording<'_>) -> String {
        match &self.neutral {
            Some(Neutral { id, .. }) => {
                say!(w, "lab-with-neutral", text = text, name = w.faction(id, id))
            }
            None => text,
        }
    }

    /// What to say under the tables of cards, if one has a card of another deck.
    pub fn about_other_decks(&self, w: Wording<'_>) -> Option<String> {
        let mut cards = self.factions.iter().flat_map(|faction| &faction.cards);
        cards.any(|card| card.deck.is_some()).then(|| say!(w, "lab-other-decks"))
    }

    /// "2,000 games, greedy bots, seed 0".
    pub fn games_played(&self, w: Wording<'_>) -> String {
        let study = &self.study;
        let is_duels = !study.field.is_one_table() && study.players() == 2;
        let noun = if is_duels { "lab-duels" } else { "lab-games" };
        let counted = |n: u64| say!(w, noun, count = w.number(n), n = n);
        let games = match self.games {
            games if games < self.games_planned => {
                say!(w, "lab-part", count = w.number(games), games = counted(self.games_planned))
            }
            games if games > study.games => {
                let id = if is_duels { "lab-each-pair" } else { "lab-each-table" };
                say!(
                    w,
                    id,
                    games = counted(games),
                    count = w.number(study.games),
                    players = study.players()
                )
            }
            games => counted(games),
        };
        let mut bots = Vec::new();
        for entrant in &study.entrants {
            if !bots.contains(&entrant.bot) {
                bots.push(entrant.bot.clone());
            }
        }
        say!(w, "lab-played", games = games, bots = w.and_list(bots), seed = self.seed.to_string())
    }

    /// What a cell of the table of matchups means.
    pub fn matchup_meaning(&self, w: Wording<'_>) -> String {
        say!(w, if self.study.players() == 2 { "lab-beats" } else { "lab-ends-ahead" })
    }

    /// What to say under the win rates, if some factions met only those that were named.
    pub fn about_rivals(&self, w: Wording<'_>) -> Option<String> {
        let named =
            self.factions.get(..self.study.named()).filter(|it| it.len() < self.factions.len())?;
        let named: Vec<String> = named.iter().map(|row| row.called(w)).collect();
        Some(say!(w, "lab-rivals", names = named.join(&format!(" {} ", say!(w, "choice-or")))))
    }
}

pub(crate) fn number(n: u64) -> String {
    Wording::english().number(n)
}

fn label(study: &Study, at: usize) -> String {
    let Entrant { id, bot, .. } = &study.entrants[at];
    let twins = || study.entrants.iter().filter(|other| other.id == *id);
    if twins().count() == 1 {
        id.clone()
    } else if twins().filter(|other| other.bot == *bot).count() == 1 {
        format!("{id} ({bot})")
    } else {
        format!("{id} ({})", study.entrants[..=at].iter().filter(|other| other.id == *id).count())
    }
}

fn faction_row(study: &Study, at: usize, record: &Record, thresholds: Thresholds) -> FactionRow {
    let (entrant, games) = (&study.entrants[at], record.wins.games);
    let pieces = entrant.pieces.iter().zip(&record.pieces);
    let cards =
        pieces.filter(|(piece, uses)| piece.dealt || uses.times > 0).map(|(piece, uses)| {
            let others = record.wins.without(uses.wins);
            let [with, without] =
                [uses.wins, others].map(|wins| Some(wins).filter(|wins| wins.games > 0));
            let impact = with.zip(without).map(|(with, without)| with.rate().minus(without.rate()));
            CardRow {
                id: piece.id.clone(),
                name: piece.name.clone(),
                kind: piece.kind,
                deck: piece.deck.clone(),
                times: uses.times,
                per_game: mean(uses.times.into(), games),
                with: with.map(Rate::from),
                without: without.map(Rate::from),
                impact: impact.map(|impact| impact.value),
                impact_ci: impact.map(|impact| impact.interval),
                stands_out: uses.wins.differs_from_other(others, thresholds.cards),
            }
        });
    let mut cards: Vec<CardRow> = cards.collect();
    cards.sort_by(|a, b| (a.kind, &a.deck).cmp(&(b.kind, &b.deck)));
    FactionRow {
        id: entrant.id.clone(),
        name: entrant.name.clone(),
        label: label(study, at),
        bot: entrant.bot.clone(),
        rate: record.wins.into(),
        wins: record.wins,
        mean_score: mean(record.score, games),
        mean_kills: mean(record.kills, games),
        mean_tokens: mean(record.tokens, games),
        score_by_round: record.rounds.iter().map(|&sum| mean(sum, games)).collect(),
        cards,
        stands_out: at < study.named()
            && record.wins.differs_from(study.fair_share(), thresholds.factions),
    }
}
