//! `switch`.

use rhai::{Engine, Expr, OptimizationLevel, Position, Stmt, SwitchCasesCollection, Token};

use super::compiler::{Compiler, Covered};
use super::machine::{Halt, Operand};
use super::operators::equal;
use super::value::Val;

/// They are gone through one by one.
const MAX_CASES: usize = 32;

/// The key under which Rhai keeps a case with that label. It keeps nothing else of a label.
fn key_of(label: &str) -> Option<u64> {
    let mut parser = Engine::new_raw();
    parser.set_optimization_level(OptimizationLevel::None);
    match parser.compile(format!("switch x {{ {label} => 0 }}")).ok()?.statements() {
        [Stmt::Switch(it, _)] => it.1.cases.keys().next().copied(),
        _ => None,
    }
}

impl Compiler<'_> {
    /// Each label of the `switch` at `at`, with the arms that it leads to.
    fn labels(
        &mut self,
        cases: &SwitchCasesCollection,
        at: Position,
    ) -> Covered<Vec<(Val, Vec<usize>)>> {
        let (mut labels, mut missing) =
            (Vec::new(), cases.cases.keys().copied().collect::<Vec<_>>());
        for pair in self.file.tokens.windows(2).skip_while(|pair| pair[0].1 < at) {
            if missing.is_empty() {
                break;
            }
            if !matches!(pair[1].0, Token::DoubleArrow | Token::Pipe | Token::If) {
                continue;
            }
            let (written, value) = match &pair[0].0 {
                Token::IntegerConstant(number) => (number.to_string(), Val::Int(*number)),
                Token::StringConstant(text) => {
                    (format!("{:?}", text.as_str()), self.literal(text, at)?)
                }
                Token::True => ("true".to_owned(), Val::True),
                Token::False => ("false".to_owned(), Val::False),
                Token::Unit => ("()".to_owned(), Val::Nothing),
                _ => continue,
            };
            if let Some(key) = key_of(&written).filter(|key| missing.contains(key)) {
                missing.retain(|other| *other != key);
                labels.push((value, cases.cases[&key].blocks.to_vec()));
            }
        }
        if missing.is_empty() { Ok(labels) } else { self.refuse("such a case of `switch`", at) }
    }

    pub(super) fn switch(
        &mut self,
        value: &Expr,
        cases: &SwitchCasesCollection,
        at: Position,
    ) -> Covered {
        if cases.cases.len() + cases.ranges.len() > MAX_CASES {
            return self.refuse("so many cases", at);
        }
        let (value, labels) = (self.expr(value)?, self.labels(cases, at)?);
        let mut arms = Vec::new();
        for arm in &cases.expressions {
            // Rhai loses count of its variables there.
            if matches!(&arm.rhs, Expr::Stmt(it) if matches!(it.statements(), [Stmt::Var(..)])) {
                return self.refuse("a case that is only a `let`", arm.rhs.position());
            }
            arms.push((self.expr(&arm.lhs)?, self.expr(&arm.rhs)?));
        }
        let (ranges, default) = (cases.ranges.to_vec(), cases.def_case);
        Ok(Operand::node(move |machine| {
            let value = value.get(machine)?;
            machine.steps += 1;
            if matches!(value, Val::List(_) | Val::Map(_) | Val::Range(..)) {
                return Err(Halt);
            }
            let label =
                labels.iter().find(|it| equal(&machine.memory.heap, it.0, value) == Some(true));
            let spanning =
                ranges.iter().filter(|range| matches!(value, Val::Int(n) if range.contains_int(n)));
            let labelled = label.into_iter().flat_map(|(_, arms)| arms).copied();
            for arm in labelled.chain(spanning.map(|range| range.index())) {
                if arms[arm].0.test(machine)? {
                    return arms[arm].1.get(machine);
                }
            }
            default.map_or(Ok(Val::Nothing), |arm| arms[arm].1.get(machine))
        }))
    }
}
