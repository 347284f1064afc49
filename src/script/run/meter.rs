//! Counts the steps of all the scripts on this thread, and stops them at a limit.
//!
//! Rhai counts the copying of a list as one operation, however long the list is. So a value also
//! costs steps by its size each time that it is read, and the budget bounds the time.

use std::cell::{Cell, RefCell};

use rhai::{Dynamic, EvalAltResult, FnPtr, Position};

use super::tariff::Tariff;
use super::value::Attempt;
use crate::base::Cancel;

pub(super) const MAX_ITEMS: usize = 10_000;
pub(super) const MAX_TEXT: usize = 100_000;
pub(super) const MAX_CALLS: usize = 64;
const MAX_NESTING: usize = 256;
const MAX_MEMORY: usize = 256 << 20;
/// Far more than 16 hooks of 64 calls need, and less than a game's thread has.
pub(in crate::script) const MAX_STACK: usize = 32 << 20;
/// The steps between two looks at the memory and at Ctrl-C.
const LOOK_EVERY: i64 = 50_000;
const GRACE: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Steps,
    Items,
    Text,
    Nesting,
    Calls,
    Memory,
    Interrupted,
}

impl Limit {
    pub fn message(self) -> &'static str {
        match self {
            Limit::Steps => "scripts took more than 10,000,000 steps; is there an endless loop?",
            Limit::Items => "a value has more than 10,000 items",
            Limit::Text => "a value has more than 100,000 characters",
            Limit::Nesting => "a value is nested more than 256 levels deep",
            Limit::Calls => "functions call each other more than 64 deep",
            Limit::Memory => "scripts hold more than 256 MiB of memory",
            Limit::Interrupted => "stopped by Ctrl-C",
        }
    }

    /// The limit that Rhai itself has found to be passed.
    pub fn behind(error: &EvalAltResult) -> Option<Limit> {
        match error.unwrap_inner() {
            EvalAltResult::ErrorStackOverflow(_) => Some(Limit::Calls),
            EvalAltResult::ErrorDataTooLarge(what, _) if what.contains("string") => {
                Some(Limit::Text)
            }
            EvalAltResult::ErrorDataTooLarge(..) => Some(Limit::Items),
            _ => None,
        }
    }
}

struct Meter {
    left: Cell<i64>,
    /// What `left` was when the game was last billed.
    billed: Cell<i64>,
    /// When `left` falls below this, [`look`] runs. It is `i64::MAX` once scripts must stop.
    next_look: Cell<i64>,
    tariff: Cell<Tariff>,
    passed: Cell<Option<Limit>>,
    /// The operations that may still run after the last step, to reach one whose line is known.
    grace: Cell<u32>,
    stack_start: Cell<usize>,
    memory_start: Cell<Option<usize>>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            left: Cell::new(0),
            billed: Cell::new(0),
            next_look: Cell::new(0),
            tariff: Cell::new(Tariff::PLAIN),
            passed: Cell::new(None),
            grace: Cell::new(0),
            stack_start: Cell::new(0),
            memory_start: Cell::new(None),
        }
    };
    /// That of the game being played. The game itself is out of reach while a native function has it.
    static CANCEL: RefCell<Cancel> = RefCell::default();
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

/// Starts an outermost hook or expression, with that many steps to spend.
pub(super) fn start(steps: u64, cancel: &Cancel) {
    CANCEL.with_borrow_mut(|kept| {
        // Threads that share a token would slow each other down if each call cloned it.
        if !kept.is_same(cancel) {
            *kept = cancel.clone();
        }
    });
    let steps = steps as i64;
    METER.with(|meter| {
        meter.left.set(steps);
        meter.billed.set(steps);
        meter.next_look.set((steps - LOOK_EVERY).max(0));
        meter.passed.set(None);
        meter.grace.set(GRACE);
        meter.stack_start.set(stack_address());
        meter.memory_start.set(None);
    });
}

/// The steps taken since this was last called.
pub(super) fn bill() -> u64 {
    METER.with(|meter| meter.billed.replace(meter.left.get()).abs_diff(meter.left.get()))
}

#[cfg(test)]
pub(super) fn left() -> u64 {
    METER.with(|meter| meter.left.get().unsigned_abs())
}

/// Returns the tariff that was in force.
pub(super) fn swap_tariff(tariff: Tariff) -> Tariff {
    METER.with(|meter| meter.tariff.replace(tariff))
}

/// From now on no operation runs, so neither `try` nor anything else can carry on.
pub(super) fn halt() {
    METER.with(|meter| meter.next_look.set(i64::MAX));
}

pub(super) fn passed() -> Option<Limit> {
    METER.with(|meter| meter.passed.get())
}

/// Halts for good, and gives the error to return.
pub(super) fn pass(limit: Limit) -> Box<EvalAltResult> {
    METER.with(|meter| meter.passed.set(meter.passed.get().or(Some(limit))));
    halt();
    halted()
}

/// Unlike Rhai's own errors for limits, this one keeps its line as it leaves a function.
pub(super) fn halted() -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE).into()
}

/// Counts one of Rhai's operations, and says whether it may run.
#[inline]
pub(super) fn tick() -> bool {
    METER.with(|meter| {
        if meter.stack_start.get().abs_diff(stack_address()) > MAX_STACK {
            _ = pass(Limit::Calls);
        }
        spend(meter, meter.tariff.get().operation) || has_grace(meter)
    })
}

/// Rhai forgets the line at which it is stopped, but not that of a variable which cannot be read.
#[cold]
fn has_grace(meter: &Meter) -> bool {
    meter.passed.get() == Some(Limit::Steps)
        && meter.grace.replace(meter.grace.get().saturating_sub(1)) > 0
}

pub(super) fn charge(steps: usize) -> Attempt<()> {
    let steps = i64::from(u32::try_from(steps).unwrap_or(u32::MAX));
    if METER.with(|meter| spend(meter, steps)) { Ok(()) } else { Err(halted()) }
}

/// Gives back the steps of operations that have just run, and that the script did not write.
pub(super) fn refund(operations: i64) {
    METER
        .with(|meter| meter.left.set(meter.left.get() + operations * meter.tariff.get().operation));
}

#[inline]
fn spend(meter: &Meter, steps: i64) -> bool {
    meter.left.set(meter.left.get() - steps);
    meter.left.get() >= meter.next_look.get() || look(meter)
}

#[cold]
fn look(meter: &Meter) -> bool {
    if meter.next_look.get() == i64::MAX {
        return false;
    }
    let limit = if meter.left.get() < 0 {
        Limit::Steps
    } else if CANCEL.with_borrow(Cancel::is_raised) {
        Limit::Interrupted
    } else if memory_gained(meter) > MAX_MEMORY {
        Limit::Memory
    } else {
        meter.next_look.set((meter.left.get() - LOOK_EVERY).max(0));
        return true;
    };
    _ = pass(limit);
    false
}

/// Since the first look, so that a short hook never has to ask the system.
fn memory_gained(meter: &Meter) -> usize {
    let Some(now) = memory_stats::memory_stats().map(|stats| stats.physical_mem) else { return 0 };
    let start = meter.memory_start.get().unwrap_or(now);
    meter.memory_start.set(Some(start));
    now.saturating_sub(start)
}

/// Charges for a value that is read or made, and refuses one that is too large.
#[inline]
pub(super) fn charge_for(value: &Dynamic) -> Attempt<()> {
    if value.is_shared()
        || value.is_array()
        || value.is_string()
        || value.is_map()
        || value.is_fnptr()
    {
        charge_by_size(value)
    } else {
        Ok(())
    }
}

fn charge_by_size(value: &Dynamic) -> Attempt<()> {
    let mut size = Size::default();
    size.add(value, 0).map_err(pass)?;
    let mut tariff = METER.with(|meter| meter.tariff.get());
    let letters_a_step = match tariff.searches_text || size.items > 0 {
        true => 8,
        false => 768,
    };
    let steps = size.sixteenths / 16 + size.text / letters_a_step;
    if tariff.has_this {
        // Any later operation could be a copy of this value.
        tariff.operation = tariff.operation.max(steps as i64);
        swap_tariff(tariff);
    }
    charge(steps)
}

/// The steps for making a list of that many Units, cards or Players.
pub(super) fn charge_for_list(length: usize) -> Attempt<()> {
    charge(length * Size::BOXED / 16)
}

/// The size of a value with all that it holds, which for a closure is what it has captured.
#[derive(Default)]
pub(super) struct Size {
    items: usize,
    /// In bytes, by which text is charged.
    text: usize,
    characters: usize,
    /// What a copy costs, in sixteenths of a step.
    sixteenths: usize,
}

impl Size {
    const PLAIN: usize = 1;
    const BOXED: usize = 6;
    const NESTED: usize = 16;

    pub fn add(&mut self, value: &Dynamic, depth: usize) -> Result<(), Limit> {
        if depth >= MAX_NESTING && (value.is_array() || value.is_map() || value.is_fnptr()) {
            return Err(Limit::Nesting);
        }
        if value.is_shared() {
            // The lock also keeps a closure that has captured itself from being counted for ever.
            let mut cell = value.clone();
            return cell.write_lock::<Dynamic>().map_or(Ok(()), |inner| self.add(&inner, depth));
        }
        if let Ok(text) = value.as_immutable_string_ref() {
            self.add_text(&text);
        } else if let Ok(list) = value.as_array_ref() {
            self.add_items(list.iter(), depth)?;
        } else if let Ok(map) = value.as_map_ref() {
            self.sixteenths += map.len() * Size::NESTED;
            map.keys().filter(|key| key.len() > 32).for_each(|key| self.add_text(key));
            self.add_items(map.values(), depth)?;
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            closure.iter_curry().try_for_each(|captured| {
                self.sixteenths += Size::NESTED;
                self.add(captured, depth + 1)
            })?;
        }
        match self.sixteenths > 4 * MAX_ITEMS * Size::NESTED {
            true => Err(Limit::Items),
            false if self.characters > MAX_TEXT => Err(Limit::Text),
            false => Ok(()),
        }
    }

    fn add_text(&mut self, text: &str) {
        self.text += text.len();
        self.characters += text.chars().count();
    }

    fn add_items<'a>(
        &mut self,
        items: impl ExactSizeIterator<Item = &'a Dynamic>,
        depth: usize,
    ) -> Result<(), Limit> {
        self.items += items.len();
        if self.items > MAX_ITEMS {
            return Err(Limit::Items);
        }
        for item in items {
            if item.is_int() || item.is_unit() || item.is_bool() {
                self.sixteenths += Size::PLAIN;
            } else if item.is_variant() {
                self.sixteenths += Size::BOXED;
            } else {
                let is_flat = item.is_string() || item.is_float() || item.is_char();
                self.sixteenths += if is_flat { Size::PLAIN } else { Size::NESTED };
                self.add(item, depth + 1)?;
            }
        }
        Ok(())
    }
}
