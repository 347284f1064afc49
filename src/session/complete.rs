//! What Tab offers.

use std::sync::Arc;

use super::state::Session;
use crate::base::text;
use crate::bots::Bot;
use crate::command::{EDITABLE_ZONES, Group, Move, Reason, VERBS, Verb, words};
use crate::content::{CardDefId, DeckId, Hook, Library, Script, Zone, packs};
use crate::engine::{Area, Seat, View, Viewer};
use crate::naming::{self, Printed};
use crate::project::Project;
use crate::render;
use crate::script::API;
use crate::table::Menu;

fn owned<S: ToString>(words: impl IntoIterator<Item = S>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

/// Whether the rest of `line` is Rhai, where no space need follow a word.
pub(crate) fn takes_expression(line: &str) -> bool {
    let verb = line.split_once(' ').and_then(|(word, _)| Verb::named(word));
    matches!(verb, Some(Verb::Expect | Verb::Eval | Verb::Solve | Verb::Odds))
}

impl Session {
    /// The words that could finish the last one of `line`, and where that one starts.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let Session { project, viewer, .. } = self;
        Completer { view: self.view(), viewer: *viewer, lib: self.library(), project }
            .complete(line)
    }
}

/// Of a view it has only the viewer's view, so it can offer no hidden card.
struct Completer<'a> {
    view: Option<View<'a>>,
    viewer: Viewer,
    lib: Option<Arc<Library>>,
    project: &'a Project,
}

impl Completer<'_> {
    fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let in_expression = takes_expression(line);
        let ends_word = |c: char| {
            if in_expression { !c.is_alphanumeric() && c != '_' } else { c.is_whitespace() }
        };
        let start = line.trim_end_matches(|c| !ends_word(c)).len();
        let mut found = match in_expression {
            true if line[..start].ends_with('.') => owned(API.iter().map(|member| member.name())),
            true if line[..start].ends_with("unit(\"") => self.standing(),
            true => [self.seats(), owned(["game", "unit"])].concat(),
            false => self.candidates(
                &words::split(&text::fold(&words::tidy(&line[..start]))),
                &line[start..],
            ),
        };
        let typed = text::fold(&line[start..]);
        found.retain(|word| text::fold(word).starts_with(&typed) && text::one_line(word) == *word);
        found.sort();
        found.dedup();
        (start, found)
    }

    fn seats(&self) -> Vec<String> {
        self.view.map_or_else(Vec::new, |view| owned(view.sides()))
    }

    /// The Units in armies, by id and by name.
    fn standing(&self) -> Vec<String> {
        let Some(view) = self.view else { return Vec::new() };
        let names = view.units().filter_map(|unit| view.given_name(unit));
        owned(view.units().map(|unit| &*view.unit(unit).id).chain(names))
    }

    /// Whether a command can be of use now.
    fn offers(&self, verb: Verb) -> bool {
        let asked = self.view.and_then(|view| view.prompt());
        match verb {
            _ if self.viewer != Viewer::Designer && !verb.is_fair() => false,
            Verb::Pass => asked.is_some_and(|prompt| prompt.may_pass),
            Verb::Auto | Verb::Hint => true,
            _ if verb.usage().group == Group::Answer => {
                asked.is_some_and(|prompt| prompt.kind.name() == verb.usage().name)
            }
            _ => true,
        }
    }

    /// What may follow the words `before`, some of which may not start with `typed`.
    fn candidates(&self, before: &[&str], typed: &str) -> Vec<String> {
        let Some((first, args)) = before.split_first() else {
            return owned(
                VERBS.iter().filter(|usage| self.offers(usage.verb)).map(|usage| usage.name),
            );
        };
        let Some(verb) = Verb::named(first).filter(|&verb| self.offers(verb)) else {
            return Vec::new();
        };
        let lib = &self.lib;
        let scripts = lib.iter().flat_map(|lib| lib.scripts.on_offer());
        let names = |script: &Script| {
            owned(lib.iter().flat_map(|lib| [lib.scripts.name_of(script), &script.key]))
        };
        let is_action = |script: &&Script| script.hooks.has(Hook::Action);
        let is_neutral =
            |lib: &Library, key: &str| lib.faction(key).is_ok_and(|id| lib[id].is_neutral);
        match (verb, args) {
            (Verb::New, _) if typed.starts_with('-') => owned(["--seed", "--empty", "--set"]),
            (Verb::New, [.., "--seed"]) => Vec::new(),
            (Verb::New, [.., "--set"]) => owned(lib.iter().flat_map(|lib| {
                lib.faction_ids().filter(|id| is_neutral(lib, id)).map(|id| format!("neutral={id}"))
            })),
            (Verb::New, _) => owned(lib.iter().flat_map(|lib| {
                let keys = lib.faction_keys().filter(|key| packs::depth(key) == 1);
                lib.faction_ids().chain(keys).filter(|key| !is_neutral(lib, key))
            })),
            (Verb::Set | Verb::Add | Verb::Remove, []) => self.zones(verb == Verb::Set),
            (Verb::Set | Verb::Add | Verb::Remove | Verb::Deploy, [spot, ..]) => {
                self.items(spot, typed, verb == Verb::Remove)
            }
            (Verb::Do | Verb::Deploy, []) => self.seats(),
            (Verb::Do, [_]) => {
                let kinds = lib.iter().flat_map(|lib| &lib.rules.attacks).map(|kind| &kind.id);
                let actions = scripts.filter(is_action).flat_map(names).collect();
                [owned(["reinforce", "black_flag", "use"]), owned(kinds), actions].concat()
            }
            (Verb::Give, []) => [self.seats(), self.standing()].concat(),
            (Verb::Give, [_]) => scripts.filter(|it| !is_action(it)).flat_map(names).collect(),
            (Verb::End, []) => owned(["round"]),
            (Verb::Auto, [.., "--bot"]) => owned(Bot::NAMES),
            (Verb::Auto, _) => owned(["turn", "round", "game", "--bot"]),
            (Verb::Use, [] | [_]) => {
                let labels = self.view.map(naming::labels).unwrap_or_default();
                let word = |label: &String| {
                    let words: Vec<&str> = label.split(' ').collect();
                    words
                        .get(args.len())
                        .filter(|_| words.starts_with(args))
                        .map(|it| words::quoted(it))
                };
                labels.iter().filter_map(word).collect()
            }
            (Verb::Play | Verb::General | Verb::Target | Verb::Kill | Verb::Choose, _) => {
                let offers = self.view.and_then(Menu::of).into_iter().flat_map(|menu| menu.offers);
                let answers = offers.filter_map(|offer| match offer.command.played {
                    Move::Answer(_, words) => Some(words),
                    _ => None,
                });
                answers.flatten().map(|word| words::quoted(&word)).collect()
            }
            (Verb::Show, []) => {
                let ids = owned(
                    lib.iter().flat_map(|lib| Printed::ids(lib)).filter(|_| !typed.is_empty()),
                );
                [self.seats(), self.standing(), owned(["hill"]), ids].concat()
            }
            (Verb::Help, []) => render::topics(lib.as_deref().filter(|_| !typed.is_empty())),
            (Verb::Why, []) => {
                let verbs =
                    self.view.and_then(|view| view.prompt()).map(|prompt| prompt.kind.name());
                let powers = owned(scripts.filter(|it| it.hooks.has(Hook::Power)).map(|it| &it.id));
                [self.standing(), owned(["points", "score", "order"]), owned(verbs), powers]
                    .concat()
            }
            (Verb::Reject, [.., "because"]) => owned(Reason::ALL.map(Reason::name)),
            (Verb::Why | Verb::Reject, [.., _]) | (Verb::Reject, []) => {
                let because = owned((verb == Verb::Reject && args.len() > 1).then_some("because"));
                let units =
                    if args.first() == Some(&"kill") { self.standing() } else { Vec::new() };
                [self.candidates(args, typed), units, because].concat()
            }
            (Verb::Load, []) => self.project.scenarios(),
            (Verb::Test, _) => owned(["--update"]),
            _ => Vec::new(),
        }
    }

    fn zones(&self, numbers_too: bool) -> Vec<String> {
        let mut parts = owned(EDITABLE_ZONES.map(Zone::name));
        for deck in self.lib.iter().flat_map(|lib| lib.decks.iter().skip(1)) {
            parts.extend(Zone::OF_EACH_DECK.map(|zone| format!("{deck}.{}", zone.name())));
        }
        let mut zones = owned(["hill"]);
        if numbers_too {
            parts.extend(owned(["tokens", "domination"]));
            zones.extend(owned(["round", "rolls"]));
        }
        for seat in self.seats() {
            zones.extend(parts.iter().map(|part| format!("{seat}.{part}")));
        }
        zones
    }

    /// What could go into `p1.army`, or what is `there` already.
    fn items(&self, spot: &str, typed: &str, there: bool) -> Vec<String> {
        let Some(view) = self.view else { return Vec::new() };
        let (who, zone) =
            spot.split_once('.').unwrap_or((spot, if spot == "hill" { spot } else { "army" }));
        let (deck, zone) = zone.split_once('.').unwrap_or((DeckId::BATTLE_NAME, zone));
        let (Some(deck), Some(zone)) = (view.library().deck(deck), Zone::named(zone)) else {
            return Vec::new();
        };
        let seats: Vec<Seat> = view
            .sides()
            .filter(|&seat| zone == Zone::Hill || Seat::side_named(who) == Some(seat))
            .collect();
        if there {
            let units = seats
                .iter()
                .flat_map(|&seat| view.units_in(seat, zone).seen().unwrap_or_default())
                .map(|unit| &view.unit(unit).id);
            let cards = seats
                .iter()
                .flat_map(|&seat| {
                    view.cards_in(Area::new(seat, zone, deck)).seen().unwrap_or_default()
                })
                .map(|card| &view.card(card).id);
            return owned(units.chain(cards));
        }
        let (lib, of_cards) = (view.library(), Zone::OF_CARDS.contains(&zone));
        let mut items = owned(view.made().filter(|_| !of_cards).map(|(_, def)| &def.id));
        for faction in lib.factions.iter() {
            let suits =
                |card: CardDefId| lib[card].deck == deck || !Zone::OF_EACH_DECK.contains(&zone);
            let playable =
                faction.cards.iter().filter(|&&card| faction.setup != Some(card) && suits(card));
            let ids = match of_cards {
                true => owned(playable.map(|&card| &lib[card].id)),
                false => owned(faction.units.iter().map(|&unit| &lib[unit].id)),
            };
            if seats.iter().any(|&seat| view.faction(seat).key == faction.key) {
                items.extend(ids.iter().cloned());
            }
            if !typed.is_empty() && packs::depth(&faction.key) <= 1 {
                for name in [&faction.key, lib.faction_name(&faction.key)] {
                    items.extend(ids.iter().map(|id| format!("{name}.{id}")));
                }
            }
        }
        items
    }
}
