//! Follows a file that has [`CURSOR`] in it, to learn what could be written there.

use super::context::Context;
use super::findings::{CURSOR, Findings, Said};
use super::inference::{follow_function, follow_top_level};
use super::inspection::{argument_types, type_of_holder};
use crate::content::{HolderKind, Hook};
use crate::script::api::{Type, Word};
use crate::script::syntax::declare::named;
use crate::script::syntax::file::File;

/// What the cursor met, each time that it was reached.
#[derive(Default)]
pub(in crate::script) struct Met {
    pub receivers: Vec<Type>,
    /// The innermost first.
    pub variables: Vec<(String, Type)>,
    /// What it must name, as a string.
    pub words: Vec<Word>,
}

impl Met {
    fn add(&mut self, found: Findings) {
        self.receivers.extend(found.before_cursor);
        self.variables.extend(found.at_cursor);
        let is_cursor = |said: &Said| matches!(said, Said::Literal(text) if text == CURSOR);
        let mentions = found.mentions.into_iter().filter(|mention| is_cursor(&mention.said));
        self.words.extend(mentions.flat_map(|mention| mention.words));
    }
}

pub(in crate::script) fn in_expression(file: &File) -> Met {
    let mut met = Met::default();
    met.add(follow_top_level(&Context::new(file, &[], true)));
    met
}

/// Follows each function once for each kind of holder. With none, any that suits its hooks will do.
pub(in crate::script) fn in_script(file: &File, helpers: &[&File], holders: &[HolderKind]) -> Met {
    let suits = |holder: &HolderKind| match holders {
        [] => named(file)
            .filter_map(|(function, _)| Hook::of_function(function.name()))
            .all(|(hook, form)| hook.suits(form, *holder)),
        known => known.contains(holder),
    };
    let mut kinds: Vec<_> = HolderKind::ALL.into_iter().filter(suits).collect();
    if kinds.is_empty() {
        // It is an action.
        kinds.push(HolderKind::Card);
    }
    let mut met = Met::default();
    for holder in kinds {
        let mut context = Context::new(file, helpers, false);
        context.holder = type_of_holder(holder, Type::Card);
        let me = type_of_holder(holder, Type::Player);
        for (function, _) in named(file) {
            let hook =
                Hook::of_function(function.name()).filter(|_| function.def.access.is_public());
            let args = hook.map(|(hook, form)| argument_types(hook, form, me));
            met.add(follow_function(&context, (file, function), args.as_deref()).0);
        }
    }
    met
}
