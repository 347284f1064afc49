//! The reference for each thing that can be written, for hover and completion alike.

use super::catalogue::{Assistant, Slot, Symbol};
use crate::base::text;
use crate::command::Verb;
use crate::content::keys::Key;
use crate::content::{Ability, Action, Arg, Face, Form, HolderKind, Hook, HookKind, Script};
use crate::language::{self, Language};
use crate::render;
use crate::script::Member;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Rhai(String),
    /// A command or a key, as it is typed.
    Code(String),
    /// Our own words, in Markdown.
    Prose(String),
    /// A name in bold, which may be empty, and a text. Both are users', so neither has marks.
    Quoted(String, String),
}

pub(crate) type Passage = Vec<Block>;

fn prose(words: &str) -> Block {
    Block::Prose(words.to_owned())
}

fn rules(passage: language::Passage) -> Block {
    Block::Quoted(language::Passage::lead(&passage.name).trim_end().to_owned(), passage.text)
}

/// `defence(me, value, attack)`.
pub(super) fn signature(hook: Hook, form: Form) -> String {
    format!("{}({})", hook.function(form), hook.args(form).join(", "))
}

pub(super) fn of_hook(hook: Hook, form: Form) -> Passage {
    let kind = match hook.kind() {
        HookKind::Modifier => "A modifier: it gives the new value, and changes nothing.",
        HookKind::Condition => "A condition: it gives `true` or `false`, and changes nothing.",
        HookKind::Replacement => "A replacement: it may act, ask, and stop the event.",
        HookKind::Trigger => "A trigger: it may act and ask.",
        HookKind::Action | HookKind::Power => "It may act and ask.",
    };
    let others = hook.forms().iter().filter(|&&other| other != form);
    let others = text::and_list(others.map(|&other| format!("`{}`", hook.function(other))));
    let others = if others.is_empty() { others } else { format!(" Its other forms: {others}.") };
    vec![
        Block::Rhai(format!("fn {}", signature(hook, form))),
        prose(hook.about()),
        prose(&[kind, &others].concat()),
    ]
}

pub(super) fn of_member(member: &Member) -> Passage {
    let result = member.result().map(|it| format!("  // gives {}", it.replace('`', "")));
    vec![Block::Rhai(member.usage() + result.as_deref().unwrap_or_default()), prose(member.about)]
}

pub(super) fn of_key(key: &Key) -> Passage {
    vec![Block::Code(key.name.to_owned()), prose(key.about)]
}

pub(super) fn of_verb(verb: Verb) -> Passage {
    vec![Block::Code(verb.usage().forms.join("\n")), prose(verb.usage().about)]
}

/// `amount = 1`, as Rhai writes it.
pub(super) fn assignment(name: &str, value: &Arg) -> String {
    match value {
        Arg::Text(text) => format!("{name} = {text:?}"),
        other => format!("{name} = {other}"),
    }
}

impl Assistant<'_> {
    /// The card text of an ability or an action as it is written, if it can be read.
    pub(super) fn of_call(
        &self,
        scope: Option<&str>,
        written: &str,
        slot: Slot,
    ) -> Option<Passage> {
        let (library, written) = (&self.library, written.replace("\\\"", "\""));
        let ability = |holder| match scope {
            Some(scope) => Ability::parse_in(scope, &written, &library.scripts, holder).ok(),
            None => Ability::parse(&written, &library.scripts, holder).ok(),
        };
        let action = match (slot, scope) {
            (Slot::Action, Some(scope)) => {
                Action::parse_in(scope, &written, &library.rules, &library.scripts).ok()
            }
            (Slot::Action, None) => Action::parse(&written, &library.rules, &library.scripts).ok(),
            (Slot::Ability(_), _) => None,
        };
        Some(
            match action
                .or_else(|| HolderKind::ALL.into_iter().find_map(ability).map(Action::Script))?
            {
                Action::Script(ability) => self.of_ability(&ability),
                other => vec![rules(Language::english().action(library, &other))],
            },
        )
    }

    fn of_ability(&self, ability: &Ability) -> Passage {
        let script = &self.library[ability.script];
        let values = script
            .params
            .iter()
            .zip(&*ability.args)
            .map(|(param, arg)| assignment(&param.name, arg));
        let hooks = script.functions.iter().map(|it| format!("fn {}", signature(it.hook, it.form)));
        let code: Vec<_> =
            [format!("// {}", script.source.path)].into_iter().chain(values).chain(hooks).collect();
        vec![
            rules(Language::english().ability(&self.library, ability)),
            Block::Rhai(code.join("\n")),
        ]
    }

    /// With its defaults.
    pub(super) fn of_script(&self, script: &Script) -> Passage {
        let args = || script.params.iter().map(|param| param.default.clone()).collect();
        let id = self.library.scripts.find(&script.key);
        id.map(|script| self.of_ability(&Ability { script, args: args(), author: 0 }))
            .unwrap_or_default()
    }

    pub(super) fn of_symbol(&self, symbol: &Symbol) -> Passage {
        match symbol {
            Symbol::Script(key) => self.script(key).map(|it| self.of_script(it)),
            Symbol::Faction(key) => self.of_faction(key),
            Symbol::Piece { faction, is_card, id } => self.of_piece(faction, *is_card, id),
            Symbol::Local { .. } => None,
        }
        .unwrap_or_default()
    }

    fn of_faction(&self, key: &str) -> Option<Passage> {
        let library = &self.library;
        let drafts = library.drafts.iter().map(|draft| &draft.faction);
        let faction = library.factions.iter().chain(drafts).find(|faction| faction.key == key)?;
        let kinds = [
            text::count(faction.units.len(), "kind") + " of Unit",
            text::count(faction.cards.len(), "card"),
        ];
        let summary = format!("A faction with {}.", text::and_list(kinds));
        Some(self.of_face(&faction.face, &faction.id, summary, &[], &faction.abilities))
    }

    fn of_piece(&self, key: &str, is_card: bool, id: &str) -> Option<Passage> {
        let library = &self.library;
        let (faction, draft) =
            (library.faction(key).ok(), library.drafts.iter().find(|it| it.faction.key == key));
        if is_card {
            let sound = faction.and_then(|faction| Some(&library[library.card(faction, id)?]));
            let card = sound.or_else(|| draft?.cards.iter().find(|card| card.id == id))?;
            let summary = format!(
                "{} of {key}: {}",
                text::count(card.count, "card"),
                render::card_summary(library, card)
            );
            return Some(self.of_face(&card.face, id, summary, &card.actions, &card.abilities));
        }
        let sound = faction.and_then(|faction| Some(&library[library.unit(faction, id)?]));
        let unit = sound.or_else(|| draft?.units.iter().find(|unit| unit.id == id))?;
        let copies = match unit.count {
            0 => "A summoned Unit".to_owned(),
            n => text::count(n, if unit.is_general { "General" } else { "Unit" }),
        };
        let summary = format!("{copies} of {key}: {}", render::unit_summary(library, unit));
        Some(self.of_face(&unit.face, id, summary, &[], &unit.abilities))
    }

    fn of_face(
        &self,
        face: &Face,
        id: &str,
        summary: String,
        actions: &[Action],
        abilities: &[Ability],
    ) -> Passage {
        let (english, library) = (Language::english(), &self.library);
        let actions = actions.iter().map(|it| english.action(library, it));
        let texts = actions.chain(abilities.iter().map(|it| english.ability(library, it)));
        let head = language::Passage { name: face.printed_name(id), text: summary };
        [head].into_iter().chain(texts).map(rules).collect()
    }
}
