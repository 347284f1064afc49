//! Lends a copy of a captured variable to a chain of methods, so that closures can use the variable
//! itself meanwhile. When the chain ends, what it changed in the copy is written to the variable.
//!
//! `syntax/captures.rs` says which chains. Their extra operations are refunded, so a loan is free:
//! reading a variable already costs the steps of a copy.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FnPtr, FuncRegistration};

use super::meter;
use crate::script::api::ScriptValue;
use crate::script::syntax::tokens::{LEND, LENT};

/// Rhai's operations for `lend(x)`, beyond those for `x`.
const LEND_OPERATIONS: i64 = 2;
/// Those for one more link in a chain.
const LINK_OPERATIONS: i64 = 2;

struct Loan {
    /// Shared with the closures.
    variable: Dynamic,
    /// Shared with the chain. `None` if the chain uses the variable itself.
    copy: Option<Dynamic>,
    /// The value that was lent, once a closure has used the variable and so may have changed it.
    original: Option<Dynamic>,
}

#[derive(Default)]
struct Ledger {
    /// The variable that was read last, if it is captured. Rhai gives `lend` only its value.
    last_read: Option<Dynamic>,
    /// The innermost chain's is last.
    loans: Vec<Loan>,
}

thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

/// The value of `lend(x)`. Rhai drops it as the chain ends, even by an error.
struct Receipt;

impl Drop for Receipt {
    fn drop(&mut self) {
        let loan = LEDGER.with_borrow_mut(|ledger| ledger.loans.pop());
        if let Some(Loan { mut variable, copy: Some(copy), original }) = loan {
            let copy = copy.flatten();
            if let Some(mut value) = variable.write_lock::<Dynamic>() {
                match original {
                    Some(original) => merge(&mut value, &original, copy),
                    None => *value = copy,
                }
            }
        }
    }
}

/// Must be told of each variable that a script reads or writes.
#[inline]
pub(super) fn note_use(variable: &Dynamic) {
    LEDGER.with_borrow_mut(|ledger| {
        ledger.last_read = variable.is_shared().then(|| variable.clone());
        if variable.is_shared() {
            for loan in ledger.loans.iter_mut().filter(|it| it.original.is_none()) {
                if loan.copy.is_some() && is_same_variable(&loan.variable, variable) {
                    loan.original = Some(variable.flatten_clone());
                }
            }
        }
    });
}

/// `value` is a copy of a captured variable, or else the variable itself.
fn lend(value: &mut Dynamic) -> Rc<Receipt> {
    meter::refund(LEND_OPERATIONS);
    LEDGER.with_borrow_mut(|ledger| {
        let (variable, copy) = match ledger.last_read.take() {
            Some(variable) => (variable, value.take()),
            None => {
                let copy = value.clone();
                *value = value.take().into_shared();
                (value.clone(), copy)
            }
        };
        ledger.loans.push(Loan { variable, copy: Some(copy.into_shared()), original: None });
    });
    Rc::new(Receipt)
}

/// The link that follows `lend(x)`.
fn lent(pick: fn(&mut Loan) -> Option<Dynamic>) -> Dynamic {
    meter::refund(LINK_OPERATIONS);
    LEDGER.with_borrow_mut(|ledger| ledger.loans.last_mut().and_then(pick)).unwrap_or_default()
}

pub(super) fn register(engine: &mut Engine) {
    FuncRegistration::new(LEND.name).with_purity(true).register_into_engine(engine, lend);
    engine
        .register_get(LENT.name, |_: &mut Rc<Receipt>| lent(|loan| loan.copy.clone()))
        // What a method gives is not locked, so this one can give the variable itself.
        .register_fn(LENT.name, |_: &mut Rc<Receipt>| {
            lent(|loan| loan.copy.take().map(|_| loan.variable.clone()))
        });
    // After some methods Rhai writes a property back. A typed setter would use the value up.
    let types = [TypeId::of::<Rc<Receipt>>(), TypeId::of::<Dynamic>()];
    engine.register_raw_fn(format!("set${}", LENT.name), types, |_, _| {
        meter::refund(1);
        Ok(())
    });
}

/// Makes in `value` the changes that lead from `original` to `changed`. Where `value` has changes
/// of its own to the same item, or to the length of the same list, those of `changed` win.
fn merge(value: &mut Dynamic, original: &Dynamic, mut changed: Dynamic) {
    if let (Ok(mut value), Ok(original), Ok(mut changed)) =
        (value.as_map_mut(), original.as_map_ref(), changed.as_map_mut())
    {
        value.retain(|key, _| changed.contains_key(key) || !original.contains_key(key));
        for (key, item) in std::mem::take(&mut *changed) {
            match (value.get_mut(&key), original.get(&key)) {
                (Some(ours), Some(was)) => merge(ours, was, item),
                (None, Some(was)) if is_same(was, &item) => {}
                _ => _ = value.insert(key, item),
            }
        }
        return;
    }
    if let (Ok(mut value), Ok(original), Ok(mut changed)) =
        (value.as_array_mut(), original.as_array_ref(), changed.as_array_mut())
        && changed.len() == original.len()
        && value.len() >= original.len()
    {
        for ((ours, was), item) in value.iter_mut().zip(original.iter()).zip(changed.drain(..)) {
            merge(ours, was, item);
        }
        return;
    }
    if !is_same(original, &changed) {
        *value = changed;
    }
}

fn is_same_variable(one: &Dynamic, other: &Dynamic) -> bool {
    let address = |it: &Dynamic| it.read_lock::<Dynamic>().map(|it| std::ptr::from_ref(&*it));
    address(one) == address(other)
}

/// Unlike `==`, it tells 1 from 1.0, and knows closures and ranges.
fn is_same(one: &Dynamic, other: &Dynamic) -> bool {
    let all = |one: &[Dynamic], other: &[Dynamic]| {
        one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
    };
    if one.is_shared() || other.is_shared() {
        is_same_variable(one, other)
    } else if one.type_id() != other.type_id() {
        false
    } else if let (Ok(one), Ok(other)) = (one.as_int(), other.as_int()) {
        one == other
    } else if let Some(handle) = one.handle() {
        other.handle() == Some(handle)
    } else if let (Some(one), Some(other)) = (one.text(&()), other.text(&())) {
        *one == *other
    } else if let (Ok(one), Ok(other)) = (one.as_array_ref(), other.as_array_ref()) {
        all(&one, &other)
    } else if let (Ok(one), Ok(other)) = (one.as_map_ref(), other.as_map_ref()) {
        one.keys().eq(other.keys()) && one.values().zip(other.values()).all(|(a, b)| is_same(a, b))
    } else if let (Some(one), Some(other)) = (one.read_lock::<FnPtr>(), other.read_lock::<FnPtr>())
    {
        one.fn_name() == other.fn_name() && all(one.curry(), other.curry())
    } else {
        one.to_string() == other.to_string()
    }
}
