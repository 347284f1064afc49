//! Each event as a sentence.

use super::voice::Voice;
use crate::base::text;
use crate::content::{DeckId, ScriptId, Zone};
use crate::engine::{Chosen, Event, EventKind, Payment, Seat, Standing, Stat, Tag, Until, Who};
use crate::language::say;
use crate::render::transcript::chronicle_with;

impl Voice<'_> {
    /// In the order they happened, each indented under its cause.
    pub fn chronicle(self, events: &[Event]) -> String {
        chronicle_with(events, |event| text::one_line(&self.sentence(event)).trim_end().to_owned())
    }

    fn chosen(self, choice: &Chosen) -> String {
        match choice {
            Chosen::Holder(holder) => self.who(holder),
            Chosen::Int(number) => number.to_string(),
            Chosen::Text(option) => self.phrase(option),
            Chosen::Pass | Chosen::Hidden => String::new(),
        }
    }

    /// `said`, and that the Reserve has less than is asked of it, if it has.
    fn drawing(self, said: String, count: i64, left: usize) -> String {
        match i64::try_from(left).is_ok_and(|left| left < count) {
            true => say!(self.language, "short-reserve", event = said, n = left),
            false => said,
        }
    }

    pub fn sentence(self, event: &EventKind) -> String {
        use EventKind::*;
        let (language, lib) = (self.language, self.lib());
        // A message about a seat, or about a Unit and its owner.
        macro_rules! seat {
            ($seat:expr, $id:expr $(, $name:ident = $value:expr)*) => {
                say!(language, $id, seat = self.seat(*$seat) $(, $name = $value)*)
            };
        }
        macro_rules! unit {
            ($unit:expr, $id:expr $(, $name:ident = $value:expr)*) => {
                say!(language, $id, unit = self.owned($unit), gender = self.gender($unit.def) $(, $name = $value)*)
            };
        }
        let paid = |Payment { price, left }: &Payment| {
            say!(language, "payment", points = self.points(*price), n = *left)
        };
        let span = |until: &Until| say!(language, &format!("until-{}", until.name()));
        let changes = |who: String, by: &i64, what: String, now: &i64| {
            say!(
                language,
                if *by < 0 { "loses" } else { "gains" },
                who = who,
                what = what,
                n = *now
            )
        };
        let title = |script: &ScriptId| language.title(&lib[*script]);
        let name = |unit: &Tag| self.unit(unit.def);
        let gender = |unit: &Tag| self.gender(unit.def);
        match event {
            GameStarts => {
                let side = |seat: Seat| format!("{} {}", self.seat(seat), self.faction(seat));
                let players: Vec<_> = self.position.sides().map(side).collect();
                say!(language, "game-starts", players = players.join(", "))
            }
            RoundStarts(round) => say!(language, "round-starts", n = *round),
            Picks(seat, Some(card)) => seat!(seat, "picks", card = self.card(*card)),
            Picks(seat, None) => seat!(seat, "picks-hidden"),
            Reveals { seat, card, initiative } => {
                let printed = lib[*card].initiative;
                let id = if printed == *initiative { "reveals" } else { "reveals-changed" };
                seat!(seat, id, card = self.card(*card), n = *initiative, printed = printed)
            }
            HasNoCard(seat) => seat!(seat, "has-no-card"),
            Order(order) => {
                let seats: Vec<_> = order.iter().map(|&seat| self.seat(seat)).collect();
                say!(language, "order", seats = seats.join(", "))
            }
            TurnStarts(seat, card) => seat!(seat, "turn-starts", card = self.card(*card)),
            TurnEnds(seat) => seat!(seat, "turn-ends"),
            Reinforces { seat, count, left } => {
                self.drawing(seat!(seat, "reinforces", n = *count), *count, *left)
            }
            Flags { unit, count, left } => {
                let said = seat!(
                    &unit.owner,
                    "reinforces-flags",
                    n = *count,
                    unit = name(unit),
                    gender = gender(unit)
                );
                self.drawing(said, *count, *left)
            }
            BlackFlag { seat, general: true, .. } => seat!(seat, "calls-general"),
            BlackFlag { seat, left, .. } => self.drawing(seat!(seat, "reinforces-black"), 1, *left),
            Deploys { unit, line, from } => {
                let id = match from {
                    None => "deploys",
                    Some(Zone::Gone) => "summons",
                    Some(_) => "deploys-from",
                };
                let from =
                    from.map(|zone| self.place(zone, DeckId::BATTLE, "from")).unwrap_or_default();
                seat!(
                    &unit.owner,
                    id,
                    unit = name(unit),
                    gender = gender(unit),
                    n = *line,
                    place = from
                )
            }
            Attacks { seat, kind, points } => {
                let (id, points) = (&lib[*kind].id, self.points(*points));
                seat!(seat, "attacks", id = id, kind = language.word(id), points = points)
            }
            Targets { seat, target } => seat!(seat, "targets", target = self.seat(*target)),
            Spares { seat, target } => seat!(seat, "spares", target = self.seat(*target)),
            Destroys { unit, by: Some(by), paid: Some(payment) } => {
                unit!(unit, "destroys-for", seat = self.seat(*by), payment = paid(payment))
            }
            Destroys { unit, by: Some(by), .. } => unit!(unit, "destroys", seat = self.seat(*by)),
            Destroys { unit, .. } => unit!(unit, "is-destroyed"),
            Survives { unit, paid: None } => unit!(unit, "is-saved"),
            Survives { unit, paid: Some(it) } => unit!(unit, "is-saved-for", payment = paid(it)),
            Kharnage { seat, victim } => seat!(seat, "wipes-out", target = self.seat(*victim)),
            Shouts { seat, tokens: Some(now) } => seat!(seat, "shouts", n = *now),
            Shouts { seat, tokens: None } => seat!(seat, "does-not-shout"),
            AttackEnds(attack) => seat!(&attack.attacker, "attack-ends", n = attack.points),
            RoundEnds(round) => say!(language, "round-ends", n = *round),
            Ranks(Standing { seat, place, destruction, prize, domination, .. }) => {
                seat!(
                    seat,
                    "ranks",
                    place = *place,
                    destruction = *destruction,
                    prize = *prize,
                    n = *domination
                )
            }
            GameEnds => say!(language, "game-ends"),
            Scores { seat, score, domination, tokens } => {
                let tokens = say!(language, "tokens", n = *tokens);
                seat!(seat, "scores", n = *score, domination = *domination, tokens = tokens)
            }
            Wins(winners) => {
                say!(language, "wins", seats = self.seats(*winners), n = winners.len())
            }

            Performs(seat, action) => seat!(seat, "performs", ability = self.ability(action)),
            Triggers(holder, hook) => {
                say!(language, "triggers", who = self.who(holder), ability = title(&hook.script))
            }
            HiddenTriggers => say!(language, "hidden-triggers"),
            Asks { seat, text: Some(text) } => seat!(seat, "is-asked", text = self.phrase(text)),
            Asks { seat, text: None } => seat!(seat, "is-asked-hidden"),
            Chooses { seat, choice: Chosen::Pass } => seat!(seat, "passes"),
            Chooses { seat, choice: Chosen::Hidden } => seat!(seat, "answers"),
            Chooses { seat, choice } => seat!(seat, "chooses", what = self.chosen(choice)),
            Uses { seat, holder, script } => {
                let id = if *holder == Who::Player(*seat) { "uses" } else { "uses-of" };
                seat!(seat, id, ability = title(script), who = self.who(holder))
            }
            Announces { seat, name, value } => {
                let id = if value.is_some() { "announces-value" } else { "announces" };
                let value = value.as_ref().map(|it| self.chosen(it)).unwrap_or_default();
                seat!(seat, id, text = self.phrase(name), what = value)
            }
            Looks { seat, shown: None } => seat!(seat, "looks-hidden"),
            Looks { seat, shown: Some((text, all)) } => {
                let names: Vec<String> = all.iter().map(|it| self.who(it)).collect();
                seat!(
                    seat,
                    "looks",
                    text = self.phrase(text),
                    what = names.join(", "),
                    n = all.len()
                )
            }
            TakesCard { seat, card, from } => {
                let what = match card {
                    Who::Hidden => seat!(&from.seat, "a-card-of"),
                    _ => self.who(card),
                };
                seat!(seat, "takes-card", what = what, place = self.area(*from, "from"))
            }
            Discards(Who::Unit(unit)) => unit!(unit, "discards-unit"),
            Discards(card) => say!(language, "discards-card", who = self.who(card)),
            Takes { seat, unit } => unit!(unit, "takes", seat = self.seat(*seat)),
            Moves { unit, line } => unit!(unit, "moves", n = *line),
            Transforms { unit, into } => unit!(unit, "becomes", what = self.unit(*into)),
            HiddenTransforms => say!(language, "hidden-transforms"),
            SkipsActions(seat) => seat!(seat, "skips-actions"),
            Puts { what, to, .. } if matches!(to.zone, Zone::FaceDown | Zone::FaceUp) => {
                let card = match what {
                    Who::Card { def, .. } => self.card(*def),
                    _ => say!(language, "a-card"),
                };
                let id = if to.zone == Zone::FaceDown { "lays-down" } else { "lays-up" };
                seat!(&to.seat, id, card = card)
            }
            Puts { what, to, top } => {
                let id = match (to.zone, top) {
                    (Zone::Deck | Zone::Reserve, true) => "goes-on-top",
                    (Zone::Deck | Zone::Reserve, false) => "goes-under",
                    _ => "goes-into",
                };
                say!(language, id, who = self.who(what), place = self.area(*to, "to"))
            }
            Shuffles(pile) => seat!(&pile.seat, "shuffles", place = self.area(*pile, "to")),
            DrawsCards(seat, count, DeckId::BATTLE) => {
                seat!(seat, "draws", cards = say!(language, "battle-cards", n = *count))
            }
            DrawsCards(seat, count, deck) => {
                seat!(seat, "draws-from", n = *count, place = self.place(Zone::Deck, *deck, "in"))
            }
            Tokens { seat, change, now } => {
                changes(self.seat(*seat), change, say!(language, "tokens", n = change.abs()), now)
            }
            Domination { seat, change, now } => changes(
                self.seat(*seat),
                change,
                say!(language, "domination", n = change.abs()),
                now,
            ),
            Points { change, now } => {
                changes(say!(language, "the-attack"), change, self.points(change.abs()), now)
            }
            Counter { who, name, change, now } => {
                let what = say!(language, "counters", name = language.word(name), n = change.abs());
                changes(self.who(who), change, what, now)
            }
            Boosts(unit, boost) => {
                let icon = if let Stat::Icon(kind) = boost.stat { Some(&*lib[kind]) } else { None };
                let amount = format!("{:+}", boost.amount);
                unit!(
                    unit,
                    "is-boosted",
                    amount = amount,
                    what = self.stat(icon),
                    until = span(&boost.until)
                )
            }
            Attaches { who, ability, until } => {
                let (who, ability) = (self.who(who), self.ability(ability));
                say!(language, "gains-ability", who = who, ability = ability, until = span(until))
            }
            Detaches(who, script) => {
                say!(language, "loses-ability", who = self.who(who), ability = title(script))
            }
            Silences(unit, until) => unit!(unit, "is-silenced", until = span(until)),
            Rolls { sides, result } => say!(language, "rolls", n = *sides, result = *result),
            Fizzles(_, away) => say!(language, "fizzles", who = self.who(away)),
            Log(line) => say!(language, "log", text = self.phrase(line)),
        }
    }
}
