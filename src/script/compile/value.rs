//! The values of compiled code. They are small and `Copy`; strings and lists lie in a [`Heap`].

use std::ops::Range;

use crate::engine::{CardId, Seat, UnitId};
use crate::script::api::{Handle, ScriptValue, Type};

/// These keep every value well within Rhai's limits on items, characters and nesting.
const MAX_WEIGHT: usize = 5_000;
const NESTING_WEIGHT: usize = 50;
const MAX_TEXT: usize = 90_000;
const MAX_ITEMS: usize = 250_000;

/// Two halves of one word.
#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << u32::BITS
}

#[inline(always)]
fn halves(word: u64) -> (u32, u32) {
    (word as u32, (word >> u32::BITS) as u32)
}

/// A stretch of a heap.
#[derive(Clone, Copy)]
pub(super) struct Span(u64);

impl Span {
    #[inline]
    fn new(start: usize, end: usize) -> Span {
        Span(pair(start as u32, end as u32))
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        let (start, end) = halves(self.0);
        start as usize..end as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        self.range().end - self.range().start
    }

    pub fn part(self, part: Range<usize>) -> Span {
        let start = self.range().start;
        Span::new(start + part.start, start + part.end)
    }
}

/// A range of numbers, without its end.
#[derive(Clone, Copy)]
pub(super) struct Numbers(u64);

impl Numbers {
    pub fn new(start: i32, end: i32) -> Numbers {
        Numbers(pair(start.cast_unsigned(), end.cast_unsigned()))
    }

    pub fn range(self) -> Range<i64> {
        let (start, end) = halves(self.0);
        start.cast_signed().into()..end.cast_signed().into()
    }
}

/// A [`Handle`] in one word: the place of its type in [`Packed::TYPES`], and its id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed(u64);

impl Packed {
    pub const TYPES: [Type; 6] =
        [Type::Unit, Type::Card, Type::Player, Type::Printed, Type::Game, Type::Attack];

    #[inline(always)]
    fn new(handle: Handle) -> Packed {
        Packed(match handle {
            Handle::Unit(unit) => pair(0, unit.to_bits()),
            Handle::Card(card) => pair(1, card.to_bits()),
            Handle::Player(seat) => pair(2, seat.0.into()),
            Handle::Printed(unit) => pair(3, unit.to_bits()),
            Handle::Game => pair(4, 0),
            Handle::Attack => pair(5, 0),
        })
    }

    #[inline(always)]
    pub fn get(self) -> Handle {
        match halves(self.0) {
            (0, id) => Handle::Unit(UnitId::from_bits(id)),
            (1, id) => Handle::Card(CardId::from_bits(id)),
            (2, id) => Handle::Player(Seat(id as u8)),
            (3, id) => Handle::Printed(UnitId::from_bits(id)),
            (4, _) => Handle::Game,
            _ => Handle::Attack,
        }
    }

    #[inline(always)]
    pub fn type_index(self) -> usize {
        halves(self.0).0 as usize
    }
}

/// Each holds one whole word or nothing. So it is passed and returned in two registers,
/// and not through memory.
#[derive(Clone, Copy)]
pub(super) enum Val {
    Nothing,
    False,
    True,
    Int(i64),
    Handle(Packed),
    Text(Span),
    List(Span),
    /// Each key before its value, in the order of the keys. It can only be handed to the game.
    Map(Span),
    Range(Numbers),
}

const _: () = assert!(size_of::<Val>() == 16);

/// What one run of a hook has made. Nothing in it changes, so a list needs no copying.
#[derive(Clone, Default)]
pub(super) struct Heap {
    pub text: String,
    pub items: Vec<Val>,
}

impl Heap {
    #[inline]
    pub fn str(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    #[inline]
    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.text.as_bytes()[span.range()]
    }

    #[inline]
    pub fn list(&self, span: Span) -> &[Val] {
        &self.items[span.range()]
    }

    /// All the text that has been added since it was that long.
    #[inline]
    pub fn text_from(&self, start: usize) -> Val {
        Val::Text(Span::new(start, self.text.len()))
    }

    /// Likewise.
    #[inline]
    pub fn items_from(&self, start: usize) -> Span {
        Span::new(start, self.items.len())
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        self.text.len() > MAX_TEXT || self.items.len() > MAX_ITEMS
    }

    /// Whether a list that the game gave is too large. Its strings are all new to the heap.
    #[inline]
    pub fn is_long(&self, span: Span) -> bool {
        span.len() > MAX_WEIGHT || self.is_large()
    }

    /// Whether a list that a script made is too large. It may hold one value many times.
    pub fn is_heavy(&self, span: Span) -> bool {
        self.is_large() || self.lighten(span, MAX_WEIGHT).is_none()
    }

    /// What is left of `room` with those items in it.
    fn lighten(&self, span: Span, room: usize) -> Option<usize> {
        self.list(span).iter().try_fold(room.checked_sub(span.len())?, |room, item| match *item {
            Val::Text(text) => room.checked_sub(text.len() / 8),
            Val::List(inner) | Val::Map(inner) => {
                self.lighten(inner, room.checked_sub(NESTING_WEIGHT)?)
            }
            _ => Some(room),
        })
    }
}

impl Val {
    /// What Rhai's `type_of` says.
    pub fn type_name(self) -> Option<&'static str> {
        Some(match self {
            Val::Nothing => "()",
            Val::False | Val::True => "bool",
            Val::Int(_) => "i64",
            Val::Text(_) => "string",
            Val::List(_) => "array",
            Val::Map(_) => "map",
            Val::Handle(handle) => match handle.get() {
                Handle::Unit(_) => "Unit",
                Handle::Card(_) => "Card",
                Handle::Player(_) => "Player",
                Handle::Printed(_) => "Printed",
                Handle::Game => "Game",
                Handle::Attack => "Attack",
            },
            Val::Range(..) => return None,
        })
    }

    /// As Rhai, or whatever else runs scripts, would have it. It is one that the game gave.
    pub fn translated<W: ScriptValue>(self, heap: &Heap, other: &mut W::Heap) -> W {
        match self {
            Val::False => W::of_bool(false),
            Val::True => W::of_bool(true),
            Val::Int(number) => W::of_number(number),
            Val::Handle(handle) => W::of_handle(handle.get()),
            Val::Text(span) => W::of_text(other, heap.str(span)),
            Val::List(span) => match heap.list(span) {
                words @ [Val::Text(_), ..] => {
                    W::of_words(other, words.iter().filter_map(|it| it.text(heap)))
                }
                handles => W::of_handles(other, handles.iter().filter_map(Val::handle)),
            },
            Val::Nothing | Val::Map(_) | Val::Range(..) => W::nothing(),
        }
    }
}

impl ScriptValue for Val {
    type Heap = Heap;
    type Text<'a> = &'a str;

    #[inline]
    fn nothing() -> Val {
        Val::Nothing
    }

    #[inline]
    fn of_bool(truth: bool) -> Val {
        if truth { Val::True } else { Val::False }
    }

    #[inline]
    fn of_number(number: i64) -> Val {
        Val::Int(number)
    }

    #[inline(always)]
    fn of_handle(handle: Handle) -> Val {
        Val::Handle(Packed::new(handle))
    }

    #[inline]
    fn of_text(heap: &mut Heap, text: &str) -> Val {
        let start = heap.text.len();
        heap.text.push_str(text);
        heap.text_from(start)
    }

    #[inline]
    fn of_handles(heap: &mut Heap, handles: impl Iterator<Item = Handle>) -> Val {
        let start = heap.items.len();
        handles.for_each(|handle| heap.items.push(Val::of_handle(handle)));
        Val::List(heap.items_from(start))
    }

    fn of_words(heap: &mut Heap, words: impl Iterator<Item: AsRef<str>>) -> Val {
        let start = heap.items.len();
        for word in words {
            let word = Val::of_text(heap, word.as_ref());
            heap.items.push(word);
        }
        Val::List(heap.items_from(start))
    }

    #[inline]
    fn is_nothing(&self) -> bool {
        matches!(self, Val::Nothing)
    }

    #[inline]
    fn number(&self) -> Option<i64> {
        if let Val::Int(number) = *self { Some(number) } else { None }
    }

    #[inline(always)]
    fn handle(&self) -> Option<Handle> {
        if let Val::Handle(handle) = *self { Some(handle.get()) } else { None }
    }

    fn range(&self) -> Option<Range<i64>> {
        if let Val::Range(numbers) = *self { Some(numbers.range()) } else { None }
    }

    #[inline]
    fn text<'a>(&'a self, heap: &'a Heap) -> Option<&'a str> {
        if let Val::Text(span) = *self { Some(heap.str(span)) } else { None }
    }

    #[inline]
    fn with_items<T>(&self, heap: &Heap, read: impl FnOnce(&[Val]) -> T) -> Option<T> {
        if let Val::List(span) = *self { Some(read(heap.list(span))) } else { None }
    }

    fn with_entries<T>(&self, heap: &Heap, read: impl FnOnce(&[(&str, &Val)]) -> T) -> Option<T> {
        let Val::Map(span) = *self else { return None };
        let entries = heap.list(span).chunks(2).map(|pair| Some((pair[0].text(heap)?, &pair[1])));
        Some(read(&entries.collect::<Option<Vec<_>>>()?))
    }

    fn describe(&self) -> &'static str {
        let of = match self {
            Val::Nothing => Type::Nothing,
            Val::False | Val::True => Type::Bool,
            Val::Int(_) => Type::Number,
            Val::Handle(handle) => Type::of(handle.get()),
            Val::Text(_) => Type::Text,
            Val::List(_) => Type::List,
            Val::Map(_) => Type::Options,
            Val::Range(..) => Type::Any,
        };
        of.with_article()
    }
}
