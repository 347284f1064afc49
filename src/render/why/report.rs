//! Each kind of explanation.

use std::fmt::Write;

use super::power::write_power;
use super::steps::{is_ever_nonzero, is_modified, write_steps, write_value};
use super::unit::{write_card, write_unit};
use crate::base::text;
use crate::content::Ties;
use crate::engine::{Position, Quantity, Seat, Step, Worked};
use crate::render::failure::{instead, refusal};
use crate::render::help::rule;
use crate::render::layout::indented;
use crate::render::terms::ordinal;
use crate::render::transcript::chronicle;
use crate::table::{Explanation, Ledger, Refused};

pub(crate) fn why(position: &Position, explanation: &Explanation) -> String {
    let mut text = String::new();
    let out = &mut text;
    match explanation {
        Explanation::Unit(report) => write_unit(out, position, report),
        Explanation::Cards(reports) => reports.iter().for_each(|it| write_card(out, position, it)),
        Explanation::Powers(refused, reports) => {
            if let Some(refused) = refused {
                let _ = writeln!(
                    out,
                    "It is refused. The reason is `{}`.",
                    refused.grounds.reason().name()
                );
            }
            reports.iter().for_each(|report| write_power(out, position, report));
            out.extend(refused.iter().map(|refused| instead(refused) + "\n"));
        }
        Explanation::Points(Some(ledger)) => write_points(out, position, ledger),
        Explanation::Points(None) => {
            indented(out, 0, "No attack is under way, and none has been made.")
        }
        Explanation::Scores(all) => {
            all.iter().for_each(|(seat, values)| write_score(out, position, *seat, values))
        }
        Explanation::Order(turns) => write_order(out, position, turns),
        Explanation::Allowed { line, events: None } => {
            indented(out, 0, format!("`{line}` is allowed."))
        }
        Explanation::Allowed { line, events: Some(events) } => {
            let then = if events.is_empty() { "It causes no event." } else { "This would happen:" };
            indented(out, 0, format!("`{line}` is allowed. {then}"));
            out.push_str(&chronicle(position, events));
        }
        Explanation::Refused(refused, value) => {
            write_refused(out, position, refused, value.as_ref())
        }
    }
    text
}

fn write_points(out: &mut String, position: &Position, ledger: &Ledger) {
    if ledger.has_ended {
        indented(out, 0, "No attack is under way. This was the last:");
    }
    let (kind, points) = (&position.library()[ledger.kind].id, text::count(ledger.points, "point"));
    let state = if ledger.has_ended { "unspent" } else { "left" };
    indented(out, 0, format!("{kind} by {} (rule 15): {points} {state}", ledger.attacker));
    let start = out.len();
    write_steps(out, position, 2, &ledger.steps, "");
    if out.len() == start {
        indented(out, 2, "no Unit has an icon that counts");
    }
}

fn write_score(
    out: &mut String,
    position: &Position,
    seat: Seat,
    [score, destruction]: &[Worked; 2],
) {
    let (each, tokens) =
        (position.library().rules.token_value, text::count(position.tokens(seat), "token"));
    let mut other = position.domination(seat);
    let start = format!("{other} Domination, and {tokens} at {each} each (rule 32)");
    write_value(out, position, &format!("Score of {seat}"), &start, score);
    for row in position.standings().iter().filter(|row| row.seat == seat) {
        other = other.saturating_sub(row.prize);
        let won = format!(
            "{} with {} Destruction, +{} Domination",
            ordinal(row.place),
            row.destruction,
            row.prize
        );
        indented(out, 7, format!("round {}: {won} (rule 27)", row.round));
    }
    if other != 0 {
        indented(out, 7, format!("abilities and edits: {other:+} Domination"));
    }
    if is_ever_nonzero(&destruction.steps) {
        let kills = format!("from {} (rule 25)", text::count(position.kills(seat).len(), "kill"));
        write_value(
            out,
            position,
            &format!("Destruction of {seat} this round"),
            &kills,
            destruction,
        );
    }
}

fn write_order(out: &mut String, position: &Position, turns: &[(Seat, Vec<Step>)]) {
    if turns.is_empty() {
        return indented(
            out,
            0,
            "There is no turn order until this round's cards are revealed (rule 9).",
        );
    }
    indented(out, 0, "Turns go from the lowest initiative to the highest (rule 10).");
    let mut before = None;
    for (turn, (seat, steps)) in turns.iter().enumerate() {
        let place = ordinal(turn + 1);
        let Some((initiative, card)) = position.initiative(*seat).zip(position.played(*seat))
        else {
            indented(out, 0, format!("{place}: {seat}, with no card, so by seat (rule 11)"));
            continue;
        };
        let tied = before.replace(initiative) == Some(initiative);
        let tie = if tied { "; on a tie the lower seat goes first (rule 11)" } else { "" };
        let card = &position.card(card).id;
        indented(out, 0, format!("{place}: {seat}, with {card} at initiative {initiative}{tie}"));
        if is_modified(steps) {
            write_steps(out, position, 2, steps, "");
        }
    }
    if position.library().rules.ties == Ties::Initiative {
        indented(out, 0, "The earlier player also wins a tie for Destruction (rule 28).");
    }
}

fn write_refused(out: &mut String, position: &Position, refused: &Refused, value: Option<&Worked>) {
    let _ =
        writeln!(out, "{}\nThe reason is `{}`.", refusal(refused), refused.grounds.reason().name());
    out.extend(refused.grounds.rule().and_then(|number| rule(number.into())));
    if let Some(worked) = value.filter(|worked| is_modified(&worked.steps)) {
        let (title, start) = match worked.quantity {
            Quantity::InReach(_) => ("In reach", "by rule 17"),
            Quantity::Exposed(_) => ("Exposed", ""),
            _ => ("Defence", ""),
        };
        write_value(out, position, title, start, worked);
    }
    let _ = writeln!(out, "{}", instead(refused));
}
