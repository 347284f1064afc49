//! Notes the strings that must name something, the tests that are made of them, counters, and
//! cards that change hands.

use rhai::{Expr, Position};

use super::findings::{CounterUse, Mention, Route, Said};
use super::values::{Case, Detail, Value};
use super::walker::Walker;
use super::warnings;
use crate::script::api::{Member, Type, Word};

fn said(case: &Case) -> Said {
    if let Detail::Text(said) = &case.detail { said.clone() } else { Said::Computed }
}

impl<'a> Walker<'a> {
    /// Inside a helper, only the cases that its caller gave. The others are noted when the helper
    /// is followed by itself.
    fn news<'v>(&self, value: &'v Value<'a>) -> Vec<&'v Case<'a>> {
        let depth = self.calls.len();
        value.0.iter().filter(|case| depth == 0 || case.depth < depth).collect()
    }

    /// `members` are the methods that could be given `value`, which is written at `at`.
    pub(super) fn mention(
        &mut self,
        words: &[Word],
        value: &Value<'a>,
        members: &[&'static Member],
        at: Position,
    ) {
        let may_not_run = self.tries > 0 || !self.calls.is_empty() && !self.always_runs();
        let is_guarded = self.tries > 0 || may_not_run && self.frame.picks_by_text;
        for case in self.news(value) {
            let is_doubtful = case.route != Route::Direct && (may_not_run || members.is_empty());
            self.found.mentions.push(Mention {
                words: words.to_vec(),
                said: said(case),
                place: case.place().unwrap_or_else(|| self.frame.file.place(at)),
                members: members.to_vec(),
                route: if is_doubtful { Route::Possible } else { case.route },
                tests: if is_guarded && is_doubtful { vec![None] } else { Vec::new() },
            });
        }
    }

    /// Notes that the strings of `value` are compared with `text`, or looked at in some other way.
    pub(super) fn note_test(&mut self, value: &Value<'a>, text: Option<&str>) {
        for case in &value.0 {
            if let Detail::Text(said) = &case.detail {
                self.found.tests.insert((said.clone(), text.map(str::to_owned)));
            }
        }
    }

    /// One side of `==`, `!=`, `in` or `switch`, and what it is compared with at `at`.
    pub(super) fn compared(&mut self, side: (&Expr, &Value<'a>), with: &Value<'a>, at: Position) {
        let (expr, value) = side;
        self.warn(warnings::never_equal(self.frame.file, expr, value.of(), with, at));
        if let Type::Word(word) = value.of() {
            self.mention(&[word], with, &[], at);
        } else if with.of().word().is_none() && !matches!(expr, Expr::StringConstant(..)) {
            self.frame.picks_by_text |= value.0.iter().any(|case| said(case) != Said::Computed);
            self.note_test(value, with.literal());
        }
    }

    /// Something that is looked for in a list that is written out.
    pub(super) fn sought(&mut self, sought: (&Expr, &Value<'a>), list: &Value<'a>) {
        for item in list.written_items().into_iter().flat_map(|items| &items.0) {
            let origin = item.origin.filter(|origin| std::ptr::eq(origin.0, self.frame.file));
            let at = origin.map_or(sought.0.position(), |origin| origin.1);
            let item = Case { route: item.route.max(list.0[0].route), ..item.clone() };
            self.compared(sought, &Value(vec![item]), at);
        }
    }

    /// `name` is the first argument of `member`, which is called on `on`.
    pub(super) fn note_counter(
        &mut self,
        member: &Member,
        on: Type,
        name: &Value<'a>,
        at: Position,
    ) {
        let is_write = member.name() == "add_counter";
        if !is_write && member.name() != "counter" {
            return;
        }
        for case in self.news(name) {
            if !matches!(case.detail, Detail::Argument) {
                self.found.counters.push(CounterUse {
                    name: said(case),
                    holder: on.is_handle().then(|| on.with_article()),
                    is_write,
                    place: case.place().unwrap_or_else(|| self.frame.file.place(at)),
                });
            }
        }
    }

    /// `taken` is the first argument of `member`.
    pub(super) fn note_take(&mut self, member: &Member, taken: &Value<'a>, at: Position) {
        let may_be_card = |case: &&Case| {
            case.other_than(Type::Card).is_none() && !matches!(case.detail, Detail::Argument)
        };
        if member.name() == "take" && self.news(taken).iter().any(may_be_card) {
            self.found.card_takes.push(self.frame.file.place(at));
        }
    }

    /// A call that is not followed may write a counter that is named by any string in `args`.
    pub(super) fn not_followed(&mut self, args: &[Value<'a>], at: Position) {
        for case in args.iter().flat_map(|value| &value.0) {
            if case.other_than(Type::Text).is_none() && !matches!(case.detail, Detail::Argument) {
                let place = self.frame.file.place(at);
                let name = Said::Computed;
                self.found.counters.push(CounterUse { name, holder: None, is_write: true, place });
            }
        }
    }
}
