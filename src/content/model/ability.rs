//! A script with its parameters filled in, and the actions of a Battle card.

use std::sync::Arc;

use super::rules::AttackId;
use super::scripts::{Arg, Param, ScriptId, Scripts};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ability {
    pub script: ScriptId,
    /// One for each parameter of the script, defaults included.
    pub args: Arc<[Arg]>,
    /// How many packs above its script's stands the file that gave it a text, if one did.
    pub author: u8,
}

impl Ability {
    /// The scope of a name that the script uses: that of the file which gave it as a parameter, or
    /// else the script's own.
    pub fn scope_of<'a>(&self, name: &str, scripts: &'a Scripts) -> &'a str {
        let script = &scripts[self.script];
        let gave = |(arg, param): (&Arg, &Param)| match arg {
            Arg::Text(text) => *arg != param.default && starts_with_word(name, text),
            _ => false,
        };
        let scope = script.scope();
        if self.author == 0 || !self.args.iter().zip(&script.params).any(gave) {
            return scope;
        }
        let end = scope.rmatch_indices(':').nth(self.author.into());
        &scope[..end.map_or(0, |(colon, _)| colon + 1)]
    }
}

fn starts_with_word(name: &str, word: &str) -> bool {
    name.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '.']))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Reinforce(i64),
    BlackFlag,
    Attack {
        kind: AttackId,
        bonus: i64,
    },
    Script(Ability),
    /// Two or more, of which the player picks one.
    Choice(Arc<[Alternative]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alternative {
    /// As it is written, in lower case with single spaces.
    pub label: String,
    /// Never a choice.
    pub action: Action,
}

impl Action {
    /// Each action that this one may turn out to be.
    pub fn alternatives(&self) -> impl Iterator<Item = &Action> {
        let (several, one) = match self {
            Action::Choice(all) => (&all[..], None),
            _ => (&[][..], Some(self)),
        };
        several.iter().map(|each| &each.action).chain(one)
    }

    /// The scripts that it may run.
    pub fn scripts(&self) -> impl Iterator<Item = &Ability> {
        self.alternatives().filter_map(|action| match action {
            Action::Script(ability) => Some(ability),
            _ => None,
        })
    }
}
