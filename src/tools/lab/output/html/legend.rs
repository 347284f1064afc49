//! The names and colours of the entrants.

use maud::{Markup, html};

use crate::base::text::one_line;
use crate::tools::lab::balance::Report;
use crate::tools::lab::wording::Wording;

const SPARE_COLOURS: [&str; 6] = ["#b3402f", "#2f6db3", "#3d8a4a", "#3b3b46", "#b9801a", "#84489f"];

/// What each entrant is called, and its colour.
pub(super) struct Legend {
    pub names: Vec<String>,
    pub colours: Vec<String>,
}

impl Legend {
    pub fn of(report: &Report, w: Wording<'_>) -> Legend {
        let (mut names, mut colours) = (Vec::new(), Vec::new());
        for (at, (row, entrant)) in report.factions.iter().zip(&report.study.entrants).enumerate() {
            let namesake = report.factions.iter().any(|o| o.name == row.name && o.id != row.id);
            let mark = row.label.strip_prefix(&row.id).unwrap_or_default();
            let name =
                if namesake { row.label.clone() } else { w.faction(&row.id, &row.name) + mark };
            names.push(one_line(&name).into_owned());
            // A pale colour would be lost on the page.
            let own = entrant.colour.map(|rgb| match rgb.iter().all(|&part| part > 170) {
                true => rgb.map(|part| part - 90),
                false => rgb,
            });
            let own = own.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
            let spare = || SPARE_COLOURS[at % SPARE_COLOURS.len()].to_owned();
            colours.push(own.filter(|own| !colours.contains(own)).unwrap_or_else(spare));
        }
        Legend { names, colours }
    }

    pub fn badge(&self, at: usize) -> Markup {
        html! { i.swatch style={ "background:" (self.colours[at]) } {} bdi { (self.names[at]) } }
    }
}
