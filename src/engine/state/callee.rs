//! The hook that is to be called.

use crate::content::{Ability, Form, HookFn, HookKind};
use crate::engine::model::{Holder, HookRef};

/// One function of one ability of one holder. It holds only until the holder next changes.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Callee {
    pub holder: Holder,
    /// The ability's place among the holder's.
    pub slot: usize,
    pub hook: HookRef,
    pub source: Option<Holder>,
    /// Whether the ability has a parameter from outside its script's pack.
    pub is_from_outside: bool,
    pub kind: HookKind,
    /// Whether it is of the plain form, which is not given its subject.
    pub is_plain: bool,
    pub arity: u8,
}

impl Callee {
    #[inline]
    pub fn new(
        holder: Holder,
        slot: usize,
        (ability, source): (&Ability, Option<Holder>),
        (function, declared): (usize, &HookFn),
    ) -> Callee {
        Callee {
            holder,
            slot,
            hook: HookRef { script: ability.script, function },
            source,
            is_from_outside: ability.author > 0,
            kind: declared.hook.kind(),
            is_plain: declared.form == Form::Own,
            arity: declared.arity as u8,
        }
    }
}
