//! What `tune` found, for a terminal.

use super::figures::{percent, points, points_span, span};
use super::text::{columns, paragraph};
use crate::base::text::{and_list, count, one_line};
use crate::tools::lab::balance::Report;
use crate::tools::lab::tune::{Effect, Tuning};

const EFFECTS: usize = 10;

impl Tuning {
    pub fn text(&self) -> String {
        let Some(before) = &self.before else {
            return "Stopped by Ctrl-C before the search began.".to_owned();
        };
        let (study, target) = (&before.study, percent(self.target));
        let tables = match study.players() {
            2 => "in duels".to_owned(),
            players => format!("at tables of {players}"),
        };
        let (bot, seed) = (&before.factions[0].bot, study.seed);
        let mut parts = vec![format!("Target: {target} {tables}, {bot} bots, seed {seed}")];
        let effects: Vec<&Effect> =
            self.effects.iter().filter(|it| it.is_finalist).take(EFFECTS).collect();
        if !effects.is_empty() {
            let rows = effects.iter().map(|Effect { edit, change, change_ci, verdict, .. }| {
                let step = format!("{} to {}", edit.from, edit.to);
                vec![
                    edit.path.clone(),
                    step,
                    points(*change),
                    points_span(*change_ci),
                    (*verdict).to_owned(),
                ]
            });
            let title = format!(
                "The most useful of {}, in points of win rate:",
                count(self.effects.len(), "single step")
            );
            parts.push(format!(
                "{title}\n{}",
                columns(&["Step", "", "Change", "95% interval", ""], &[0, 4], rows)
            ));
        }
        if !self.changes.is_empty() {
            let rows = self
                .changes
                .iter()
                .map(|it| vec![it.path.clone(), it.from.to_string(), it.to.to_string()]);
            parts.push(columns(&["Edit", "From", "To"], &[0], rows));
        }
        parts.push(self.rates(before));
        parts.push(paragraph(&self.verdict()));
        if let Some(after) = self.after.as_ref().filter(|_| !self.changes.is_empty()) {
            parts
                .push(format!("To see the games after these edits:\n{}", one_line(&after.command)));
        }
        parts.join("\n\n")
    }

    fn rates(&self, before: &Report) -> String {
        let rows = self.ids.iter().map(|id| {
            let rate = |report: Option<&Report>, named: usize| {
                Some(report?.factions.iter().take(named).find(|row| row.id == *id)?.rate)
            };
            let second = self.second_opinion.as_ref();
            let mut cells = vec![id.clone()];
            cells.extend(rate(Some(before), usize::MAX).map(|it| percent(it.win_rate)));
            for rate in [
                rate(self.after.as_ref(), usize::MAX),
                rate(second, second.map_or(0, |it| it.study.named())),
            ] {
                let none = ["-".to_owned(), String::new()];
                cells.extend(rate.map_or(none, |it| [percent(it.win_rate), span(it.win_rate_ci)]));
            }
            cells.truncate(if second.is_some() { 6 } else { 4 });
            cells
        });
        let head = ["Faction", "Before", "After", "95% interval", "By search", "95% interval"];
        columns(&head[..if self.second_opinion.is_some() { 6 } else { 4 }], &[0], rows)
    }

    fn verdict(&self) -> String {
        if self.after.is_none() {
            return match self.changes.is_empty() {
                true => "Stopped by Ctrl-C before an edit was found.".to_owned(),
                false => {
                    "Stopped by Ctrl-C. These edits are the best so far, and have not been checked."
                        .to_owned()
                }
            };
        }
        let [far, unsure, disputed] =
            [&self.out_of_reach, &self.unsure, &self.disputed].map(and_list);
        let mut said = match (far.is_empty() && unsure.is_empty(), self.changes.is_empty()) {
            (true, true) => "No edit is needed: each win rate is within 2.5 points of the target.",
            (true, false) => "On fresh seeds, these edits come within 2.5 points of the target.",
            (false, _) => "",
        }
        .to_owned();
        if !far.is_empty() {
            said += &format!(
                " The target is out of reach for {far}. Try a wider --only, or tune again after these edits."
            );
        }
        if !unsure.is_empty() {
            said += &format!(
                " On fresh seeds the target is missed by over 2.5 points for {unsure}, which may be chance. More --games would tell."
            );
        }
        if !disputed.is_empty() {
            said += &format!(
                " The search bot disagrees about {disputed}, so the balance depends on how well it is played."
            );
        } else if self.second_opinion.is_some() {
            said += " The search bot, in fewer games, shows no clear difference.";
        }
        said.trim_start().to_owned()
    }
}
