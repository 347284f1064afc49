//! One run of compiled code.

use super::value::{Heap, Span, Val};
use crate::engine::{Call, Game, Stop, Viewer};
use crate::script::api::Implementation;

/// A run that is longer than this is left to Rhai, which counts its steps, its memory and Ctrl-C.
const MAX_STEPS: u64 = 200_000;
/// Likewise for helpers and closures inside one another.
const MAX_DEPTH: u32 = 12;

/// Code does not go on to what follows it. Unless [`Machine::jump`] or [`Machine::stop`] says why,
/// it has given up, and Rhai must do the rest. It holds nothing, so a [`Flow`] fits two registers.
pub(super) struct Halt;

pub(super) type Flow<T = Val> = Result<T, Halt>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    /// With [`Machine::result`], as is `Break`.
    Return,
    Break,
    Continue,
}

pub(super) type Node = Box<dyn Fn(&mut Machine<'_>) -> Flow>;

/// A compiled expression. The two plainest kinds need no call.
pub(super) enum Operand {
    Constant(Val),
    /// A variable, by its place among its function's.
    Slot(usize),
    Node(Node),
}

impl Operand {
    pub fn node(run: impl Fn(&mut Machine<'_>) -> Flow + 'static) -> Operand {
        Operand::Node(Box::new(run))
    }

    #[inline(always)]
    pub fn get(&self, machine: &mut Machine<'_>) -> Flow {
        match self {
            Operand::Node(run) => run(machine),
            Operand::Slot(slot) => Ok(machine.slot(*slot)),
            Operand::Constant(value) => Ok(*value),
        }
    }

    #[inline(always)]
    pub fn test(&self, machine: &mut Machine<'_>) -> Flow<bool> {
        match self.get(machine)? {
            Val::True => Ok(true),
            Val::False => Ok(false),
            _ => Err(Halt),
        }
    }
}

pub(super) struct Function {
    /// Its arguments, and then all its variables and those of its closures.
    pub slots: usize,
    pub body: Operand,
    /// Whether a question may follow an effect in it.
    pub may_ask_late: bool,
}

/// The memory of a run, which the next uses again.
#[derive(Default)]
pub(super) struct Memory {
    pub heap: Heap,
    /// The variables of the functions under way, and above them the items of lists being made.
    pub stack: Vec<Val>,
    /// All that the game has given, in order.
    pub journal: Vec<Val>,
    /// Another that is not in use.
    pub next: Option<Box<Memory>>,
}

pub(super) struct Machine<'a> {
    pub game: &'a mut Game,
    pub call: &'a Call<'a>,
    pub memory: &'a mut Memory,
    /// `None` for one that is left to Rhai.
    functions: &'a [Option<Function>],
    /// Where the running function's variables start.
    base: usize,
    depth: u32,
    /// Never more than Rhai would count, so that what passes there passes here.
    pub steps: u64,
    pub result: Val,
    pub jump: Option<Jump>,
    /// What the game gave in place of a value.
    pub stop: Option<Stop>,
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        game: &'a mut Game,
        call: &'a Call<'a>,
        memory: &'a mut Memory,
        functions: &'a [Option<Function>],
    ) -> Machine<'a> {
        Machine {
            game,
            call,
            memory,
            functions,
            base: 0,
            depth: 0,
            steps: 0,
            result: Val::Nothing,
            jump: None,
            stop: None,
        }
    }

    #[inline(always)]
    pub fn slot(&self, slot: usize) -> Val {
        self.memory.stack[self.base + slot]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: Val) {
        self.memory.stack[self.base + slot] = value;
    }

    /// Counts a step of something that repeats.
    #[inline(always)]
    pub fn lap(&mut self) -> Flow<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(Halt) } else { Ok(()) }
    }

    /// Runs the body of a function or a closure.
    #[inline(always)]
    pub fn enter(&mut self, body: &Operand) -> Flow {
        self.lap()?;
        if self.depth >= MAX_DEPTH {
            return Err(Halt);
        }
        self.depth += 1;
        let result = body.get(self);
        self.depth -= 1;
        match result {
            Err(Halt) if self.jump.take_if(|it| *it == Jump::Return).is_some() => Ok(self.result),
            _ => result,
        }
    }

    /// Calls a function whose arguments are on the stack, from `base` on.
    #[inline(always)]
    pub fn call_function(&mut self, index: usize, base: usize) -> Flow {
        let Some(function) = &self.functions[index] else { return Err(Halt) };
        self.memory.stack.resize(base + function.slots, Val::Nothing);
        let outer = std::mem::replace(&mut self.base, base);
        let result = self.enter(&function.body);
        self.base = outer;
        self.memory.stack.truncate(base);
        result
    }

    /// Carries out a row of the table.
    #[inline(always)]
    pub fn use_member(&mut self, member: Implementation<Val>, values: &[&Val]) -> Flow {
        self.steps += 1;
        match member(self.game, &mut self.memory.heap, Viewer::Designer, values) {
            Ok(value) => self.note(value),
            Err(stop) => Err(self.stop_at(stop)),
        }
    }

    #[cold]
    fn stop_at(&mut self, stop: Stop) -> Halt {
        self.stop = Some(stop);
        Halt
    }

    /// Writes in the journal what the game has given.
    #[inline(always)]
    pub fn note(&mut self, value: Val) -> Flow {
        self.memory.journal.push(value);
        match value {
            Val::List(span) => {
                self.steps += span.len() as u64 / 16;
                if self.memory.heap.is_long(span) { Err(Halt) } else { Ok(value) }
            }
            Val::Text(_) => self.made(value),
            _ => Ok(value),
        }
    }

    /// A string that has just been added to the heap, or a part of a list.
    #[inline(always)]
    pub fn made(&mut self, text: Val) -> Flow {
        if self.memory.heap.is_large() { Err(Halt) } else { Ok(text) }
    }

    /// A list that the script has just made.
    pub fn made_list(&mut self, span: Span) -> Flow {
        self.steps += span.len() as u64 / 16;
        if self.memory.heap.is_heavy(span) { Err(Halt) } else { Ok(Val::List(span)) }
    }

    /// Moves the top of the stack to the heap.
    #[inline]
    pub fn gather(&mut self, from: usize) -> Span {
        let Memory { heap, stack, .. } = &mut *self.memory;
        let start = heap.items.len();
        heap.items.extend_from_slice(&stack[from..]);
        stack.truncate(from);
        heap.items_from(start)
    }

    /// Evaluates each onto the stack, and returns where they start.
    #[inline]
    pub fn push_all(&mut self, operands: &[Operand]) -> Flow<usize> {
        let start = self.memory.stack.len();
        for operand in operands {
            match operand.get(self) {
                Ok(value) => self.memory.stack.push(value),
                Err(Halt) => {
                    self.memory.stack.truncate(start);
                    return Err(Halt);
                }
            }
        }
        Ok(start)
    }
}
