//! What a string can name: abilities with their parameters, actions, ids, zones and the like.

use super::suggestion::{Offer, Sort, Suggestion, start_of_id};
use crate::base::text;
use crate::content::{Action, Arg, Hook, Param, Script, outline, packs};
use crate::script::Origin;
use crate::script::outline::{Literal, Role, literals};
use crate::tools::assist::catalogue::{Assistant, Slot, Symbol};
use crate::tools::assist::passage::assignment;

/// Who writes a string.
#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub scope: &'a str,
    /// The keys of the factions whose Units need no `faction.` before their ids.
    pub homes: &'a [String],
}

impl Assistant<'_> {
    /// `typed` is the string up to the cursor, and the offer starts in it.
    pub(super) fn in_string(&self, typed: &str, role: Role, writer: Writer) -> Offer {
        let values = |words: Vec<&str>| Suggestion::each(words, Sort::Value);
        let listed = |key| Suggestion::each(self.words(key), Sort::Value);
        let suggestions = match role {
            Role::Names(word) => match word.origin() {
                Origin::Phrases(holder) => {
                    return self.in_phrase(typed, Slot::Ability(holder), writer);
                }
                Origin::Actions => return self.in_phrase(typed, Slot::Action, writer),
                Origin::Scripts => self.scripts(writer.scope, is_ability),
                Origin::Factions => self.ids(typed, false, writer),
                Origin::Announcements => self.said_with("announce(\""),
                Origin::Fixed | Origin::Zones | Origin::Settings => {
                    let names = values(word.names(&self.library)).into_iter();
                    names.map(|name| name.detail(word.what())).collect()
                }
            },
            Role::Piece | Role::Answer => {
                let all = self.factions(writer.scope);
                let homes = if writer.homes.is_empty() { &all } else { writer.homes };
                [false, true]
                    .map(|is_card| self.ids("", is_card, Writer { homes, ..writer }))
                    .concat()
            }
            Role::Faction => self.faction_names(writer.scope),
            Role::Tag => listed("tags"),
            Role::TagOrAbility => [listed("tags"), self.scripts(writer.scope, is_ability)].concat(),
            Role::Counter => [listed("counters"), self.counters()].concat(),
            Role::Other => Vec::new(),
        };
        (start_of_id(typed, &['.', ':']), suggestions)
    }

    pub(super) fn in_phrase(&self, typed: &str, slot: Slot, writer: Writer) -> Offer {
        let start = start_of_id(typed, &['.', ':']);
        let earlier = &typed[typed[..start].rfind('|').map_or(0, |bar| bar + 1)..start];
        let (earlier, name) =
            match earlier.trim_end_matches(['\'', ' ']).strip_suffix('=').map(str::trim_end) {
                Some(named) => named.split_at(start_of_id(named, &[])),
                None => (earlier, ""),
            };
        let Some(call) = outline::calls(earlier, 0..earlier.len()).pop() else {
            return (start, self.heads(slot, writer.scope));
        };
        let key = [writer.scope, &text::fold(&earlier[call.head])].concat();
        let Some(script) = self.script(&key) else { return (start, Vec::new()) };
        let values = |param: &Param| match (
            &param.default,
            Literal::of_constant(&script.source.text, &param.name).map(|it| it.role),
        ) {
            (Arg::Bool(_), _) => Suggestion::each(["true", "false"], Sort::Value),
            (Arg::Text(_), Some(role)) => self.in_string(&typed[start..], role, writer).1,
            _ => Vec::new(),
        };
        if !name.is_empty() {
            let param = script.params.iter().find(|param| param.name.eq_ignore_ascii_case(name));
            return (start, param.map(values).unwrap_or_default());
        }
        let is_named = |param: &&Param| {
            call.given
                .iter()
                .flat_map(|it| it.0.clone())
                .any(|name| earlier[name].eq_ignore_ascii_case(&param.name))
        };
        let in_order = call.given.iter().filter(|(name, _)| name.is_none()).count();
        let left: Vec<_> = script.params.iter().skip(in_order).filter(|it| !is_named(it)).collect();
        let names = left.iter().map(|param| Suggestion {
            insert: format!("{}=", param.name),
            ..Suggestion::new(&param.name, Sort::Property)
                .detail(assignment(&param.name, &param.default))
                .about(self.of_script(script))
        });
        (start, names.chain(left.first().map(|param| values(param)).unwrap_or_default()).collect())
    }

    /// The first words of the phrases that fit `slot`.
    fn heads(&self, slot: Slot, scope: &str) -> Vec<Suggestion> {
        let Slot::Ability(holder) = slot else {
            let attacks = self.library.rules.attacks.iter().map(|kind| kind.id.as_str());
            let of_rules = Action::WORDS.into_iter().chain(attacks).map(|word| {
                let about = [word.to_owned(), format!("{word} 1")]
                    .iter()
                    .find_map(|it| self.of_call(Some(scope), it, slot));
                Suggestion::new(word, Sort::Keyword).about(about.unwrap_or_default())
            });
            return of_rules
                .chain(self.scripts(scope, |script| script.hooks.has(Hook::Action)))
                .collect();
        };
        self.scripts(scope, |script| {
            let mut hooks = script.functions.iter().filter(|it| it.hook != Hook::Action);
            is_ability(script) && hooks.all(|it| it.hook.suits(it.form, holder))
        })
    }

    fn scripts(&self, scope: &str, is_wanted: impl Fn(&Script) -> bool) -> Vec<Suggestion> {
        let offer = |script: &Script| {
            let name = script.key.strip_prefix(scope).filter(|name| packs::depth(name) <= 1)?;
            let params: Vec<_> =
                script.params.iter().map(|it| assignment(&it.name, &it.default)).collect();
            Some(
                Suggestion::new(name, Sort::Script)
                    .detail(params.join(", "))
                    .about(self.of_script(script)),
            )
        };
        self.library
            .scripts
            .list
            .iter()
            .filter(|script| is_wanted(script))
            .filter_map(|it| offer(it))
            .collect()
    }

    pub(super) fn faction_names(&self, scope: &str) -> Vec<Suggestion> {
        let offer = |key: String| {
            Suggestion::new(&key[scope.len()..], Sort::Content)
                .about(self.of_symbol(&Symbol::Faction(key.clone())))
        };
        self.factions(scope).into_iter().map(offer).collect()
    }

    /// Those of the writer's own factions. With none, or after a dot, every `faction.id`.
    pub(super) fn ids(&self, typed: &str, is_card: bool, writer: Writer) -> Vec<Suggestion> {
        let is_full = writer.homes.is_empty() || typed.contains('.');
        let factions = if is_full { self.factions(writer.scope) } else { writer.homes.to_vec() };
        let mut all = Vec::new();
        for faction in &factions {
            let name = faction.strip_prefix(writer.scope).unwrap_or(faction);
            for (_, id) in self.pieces(faction).filter(|piece| piece.0 == is_card) {
                let piece = Symbol::Piece { faction: faction.clone(), is_card, id: id.clone() };
                let label = if is_full { format!("{name}.{id}") } else { id.clone() };
                all.push(
                    Suggestion::new(label, Sort::Content)
                        .detail(name)
                        .about(self.of_symbol(&piece)),
                );
            }
        }
        all
    }

    fn script_texts(&self) -> impl Iterator<Item = &str> {
        let scripts = &self.library.scripts;
        scripts.list.iter().map(|script| &script.source).chain(&scripts.helpers).map(|it| &*it.text)
    }

    /// The strings that follow `opening` in any script.
    fn said_with(&self, opening: &str) -> Vec<Suggestion> {
        let rests = self.script_texts().flat_map(|text| text.split(opening).skip(1));
        Suggestion::each(rests.filter_map(|rest| rest.split(['"', '\n']).next()), Sort::Value)
    }

    fn counters(&self) -> Vec<Suggestion> {
        let named = self.script_texts().filter(|text| text.contains("counter(")).flat_map(|text| {
            let counters =
                literals(text).into_iter().filter(|it| it.role == Role::Counter && !it.is_cut);
            counters.map(|it| &text[it.span])
        });
        Suggestion::each(named.filter(|name| text::is_id(name)), Sort::Value)
    }
}

fn is_ability(script: &Script) -> bool {
    script.hooks != Hook::Action.into()
}
