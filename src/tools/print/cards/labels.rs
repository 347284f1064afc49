//! The words that a card's frame has, whatever the card says.

use super::card::{Card, Kind, Labels, Rank, Rule};
use crate::base::text::title;
use crate::language::{Language, Users, say};
use crate::tools::print::draw::{Icon, Theme};
use crate::tools::print::hash::version;

impl Labels {
    pub fn in_language(language: &Language) -> Labels {
        Labels {
            powers: [Users::Owner, Users::Opponents, Users::Everyone]
                .map(|it| language.power_mark(it)),
            either: say!(language, "choice-either"),
            or: say!(language, "choice-or"),
            ..Labels::default()
        }
    }

    fn of(card: &Card, language: &Language) -> Labels {
        let mut labels = Labels::in_language(language);
        labels.id = say!(language, "card-id", id = &card.id);
        match &card.kind {
            Kind::Unit(unit) => {
                labels.heading = match unit.rank {
                    Rank::Unit => say!(language, "rank-unit"),
                    Rank::General => say!(language, "rank-general", gender = &unit.gender),
                    Rank::Summoned => say!(language, "rank-summoned"),
                };
                labels.corner = say!(language, "line", n = unit.line);
                labels.defence = say!(language, "defence");
                let flags = unit.icons.iter().find(|tally| tally.icon == Icon::Flag);
                labels.flags = flags.map(|flags| Rule::from(language.flags(flags.count)));
            }
            Kind::Battle { initiative, .. } => {
                labels.heading = say!(language, "battle-card");
                labels.corner =
                    say!(language, if *initiative == 0 { "set-up" } else { "initiative" });
                labels.whole_round = say!(language, "whole-round");
            }
            Kind::Faction => labels.heading = say!(language, "faction-always"),
            Kind::NeutralFaction => labels.heading = say!(language, "neutral-always"),
            _ => {}
        }
        if let Kind::Battle { traits, .. } | Kind::OfDeck { traits, .. } = &card.kind {
            labels.counters =
                traits.counters.iter().map(|it| title(&language.word(&it.0))).collect();
        }
        labels
    }
}

/// Gives a card its labels, and makes its stamp depend on them and on the theme.
pub(crate) fn dress(card: &mut Card, language: &Language, theme: &Theme) {
    card.labels = Labels::of(card, language);
    let own = version(&card.labels);
    let is_usual =
        theme.version.is_none() && own == version(&Labels::of(card, Language::english()));
    card.look = (!is_usual).then(|| version(&(own, theme.version)));
}
