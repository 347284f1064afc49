//! What is asked, and each answer with all that a player needs to pick it.

use std::fmt::Write;

use textwrap::core::display_width;

use super::voice::Voice;
use crate::base::text;
use crate::command::Move;
use crate::content::Ability;
use crate::engine::{PromptKind, View};
use crate::language::say;
use crate::naming::{Portrait, Trait};
use crate::render::layout::hang;
use crate::table::{About, Hint, Menu, Offer};

/// The answers that are listed. The others can still be typed.
const MAX_MENU: usize = 40;
const WIDEST_LABEL: usize = 30;

impl Voice<'_> {
    /// The word for the command of that English name.
    pub fn verb(self, name: &str) -> String {
        say!(self.language, &format!("verb-{name}"))
    }

    /// "p1 kill (2 points)".
    pub fn heading(self) -> String {
        let Some(prompt) = self.position.prompt() else { return say!(self.language, "game-over") };
        let note = match prompt.kind {
            PromptKind::Target | PromptKind::Kill => {
                format!(" ({})", self.points(self.position.points()))
            }
            PromptKind::Use => format!(" ({})", self.before_what()),
            _ => String::new(),
        };
        let heading = format!("{} {}{note}", self.seat(prompt.seat), self.verb(prompt.kind.name()));
        text::one_line(&heading).into_owned()
    }

    fn before_what(self) -> String {
        match self.position.next_action().map(|it| self.language.action(self.lib(), it)) {
            Some(action) => say!(self.language, "before-action", action = action.name),
            None => say!(self.language, "before-end"),
        }
    }

    fn question(self, view: View<'_>) -> Option<String> {
        let (seat, task) = (view.prompt()?.seat, self.task(view)?);
        Some(format!("{} ({}), {task}", self.seat(seat), self.faction(seat)))
    }

    /// What is asked, without the seat.
    pub fn task(self, view: View<'_>) -> Option<String> {
        let (language, prompt) = (self.language, view.prompt()?);
        Some(match prompt.kind {
            PromptKind::Play => say!(language, "ask-play", n = view.round()),
            PromptKind::General => say!(language, "ask-general"),
            PromptKind::Target => {
                say!(
                    language,
                    "ask-target",
                    kind = language.word(&self.lib()[view.attack()?.kind].id)
                )
            }
            PromptKind::Kill => {
                say!(language, "ask-kill", target = self.seat(view.attack()?.target()?))
            }
            PromptKind::Shout => say!(language, "ask-shout"),
            PromptKind::Choose => {
                say!(language, "ask-choose", text = self.phrase(view.question()?.0))
            }
            PromptKind::Use => say!(language, "ask-use", when = self.before_what()),
        })
    }

    /// What an answer picks. Empty for `pass` and `shout`.
    pub fn object(self, offer: &Offer) -> String {
        let name = match (&offer.about, &offer.command.played) {
            (About::Kill { unit, .. } | About::Unit(unit), _) => self.unit(unit.unit.def),
            (About::General(unit), _) => self.unit(unit.def),
            (About::Card(card), _) => self.card(*card),
            (About::Player(seat), _) => self.seat(*seat),
            (About::Power { ability, .. }, _) => self.language.title(&self.lib()[ability.script]),
            (_, Move::Answer(PromptKind::Choose, words)) => self.phrase(&words.join(" ")),
            _ => String::new(),
        };
        text::one_line(&name).into_owned()
    }

    /// An answer as a player may type it.
    pub fn label(self, offer: &Offer) -> String {
        let verb = self.verb(offer.command.played.verb().usage().name);
        text::one_line(&format!("{verb} {}", self.object(offer))).trim_end().to_owned()
    }

    pub fn rule(self, ability: &Ability) -> String {
        self.language.ability(self.lib(), ability).to_string()
    }

    /// `first` and its marks, and then the text of each of its abilities.
    fn portrait(self, first: Vec<String>, unit: &Portrait) -> Vec<String> {
        let (mut first, mut rules) = (first, Vec::new());
        let def = self.position.unit_def(unit.unit.def);
        let icons = self.lib().rules.icons.iter().zip(&def.icons).filter(|(_, count)| **count > 0);
        first.extend(icons.map(|(kind, count)| format!("{} {count}", self.language.word(kind))));
        for each in &unit.traits {
            match each {
                Trait::Ability { ability, .. } => rules.push(self.rule(ability)),
                _ => first.extend(self.traits(std::slice::from_ref(each))),
            }
        }
        [first.join(", ")].into_iter().chain(rules).collect()
    }

    /// The lines beside an answer.
    pub fn details(self, offer: &Offer) -> Vec<String> {
        let (language, position) = (self.language, self.position);
        match &offer.about {
            About::Kill { unit, price } => {
                self.portrait(vec![say!(language, "price", points = self.points(*price))], unit)
            }
            About::Unit(unit) => {
                let defence =
                    format!("{} {}", self.stat(None), position.unit_def(unit.unit.def).defence);
                let line = say!(language, "board-line", n = unit.line);
                self.portrait(vec![self.seat(unit.unit.owner), line, defence], unit)
            }
            About::General(unit) => self.unit_lines(position.unit_def(unit.def)),
            About::Card(card) => self.card_lines(&self.lib()[*card]),
            About::Player(seat) => {
                let army = say!(language, "units", n = position.army(*seat).len());
                vec![format!("{}, {army}", self.faction(*seat))]
            }
            About::Power { ability, holder } => {
                vec![self.who(holder), language.card_text(self.lib(), ability)]
            }
            About::Pass => match position.prompt().map(|prompt| prompt.kind) {
                None | Some(PromptKind::Play | PromptKind::Choose) => Vec::new(),
                Some(kind) => vec![say!(language, &format!("pass-{}", kind.name()))],
            },
            About::Nothing => match &offer.command.played {
                Move::Answer(_, words) => Vec::from_iter(
                    self.lib()
                        .alternative(&words.join(" "))
                        .map(|it| language.action(self.lib(), it).text),
                ),
                _ => Vec::new(),
            },
        }
    }

    /// The question, and its answers by number.
    pub fn menu(self, view: View<'_>) -> Option<String> {
        let (Menu { offers, .. }, mut out) = (Menu::of(view)?, String::new());
        hang(&mut out, "", &text::one_line(&self.question(view)?));
        let labels: Vec<String> = offers.iter().take(MAX_MENU).map(|it| self.label(it)).collect();
        let width = labels.iter().map(|it| display_width(it)).max().unwrap_or(0).min(WIDEST_LABEL);
        for (number, (label, offer)) in (1..).zip(labels.iter().zip(&offers)) {
            let gap = " ".repeat(width.saturating_sub(display_width(label)));
            let mut first = format!("  {number:>2}. {label}{gap}  ");
            let details = self.details(offer);
            if details.is_empty() || display_width(label) > width {
                let _ = writeln!(out, "{}", first.trim_end());
                first = " ".repeat(width + 8);
            }
            for line in details.iter().filter(|line| !line.is_empty()) {
                hang(&mut out, &first, &text::one_line(line));
                first = " ".repeat(width + 8);
            }
        }
        if offers.len() > labels.len() {
            let _ = writeln!(
                out,
                "  {}",
                say!(self.language, "and-more", n = offers.len() - labels.len())
            );
        }
        Some(self.with_icons(out))
    }

    pub fn hint(self, Hint { seat, chances }: &Hint, offers: &[Offer]) -> String {
        let mut out = say!(self.language, "hint-heading", seat = self.seat(*seat)) + "\n";
        for (answer, chance) in chances {
            let line = answer.to_string();
            let offer = (1..).zip(offers).find(|(_, offer)| offer.command.line == line);
            let label = offer.map_or(line, |(number, it)| format!("{number}. {}", self.label(it)));
            let chance = say!(self.language, "percent", n = format!("{:>3.0}", chance * 100.0));
            let _ = writeln!(out, "  {chance}  {label}");
        }
        out
    }
}
