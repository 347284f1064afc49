//! The values of compiled code. They are small and `Copy`; strings and lists lie in a [`Heap`].

use std::ops::Range;

use crate::script::api::{Handle, ScriptValue, Type};

/// These keep every value well within Rhai's limits on items, characters and nesting.
const MAX_WEIGHT: usize = 5_000;
const NESTING_WEIGHT: usize = 50;
const MAX_TEXT: usize = 90_000;
const MAX_ITEMS: usize = 250_000;

/// A stretch of a heap.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn part(self, part: Range<usize>) -> Span {
        Span::new(self.start as usize + part.start, self.start as usize + part.end)
    }
}

#[derive(Clone, Copy)]
// A tag of a whole word lets it be copied in whole words, which is much quicker.
#[repr(u64)]
pub(super) enum Val {
    Nothing,
    Bool(bool),
    Int(i64),
    Handle(Handle),
    Text(Span),
    List(Span),
    /// Each key before its value, in the order of the keys. It can only be handed to the game.
    Map(Span),
    /// Without its end.
    Range(i32, i32),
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
            Val::Bool(_) => "bool",
            Val::Int(_) => "i64",
            Val::Text(_) => "string",
            Val::List(_) => "array",
            Val::Map(_) => "map",
            Val::Handle(Handle::Unit(_)) => "Unit",
            Val::Handle(Handle::Card(_)) => "Card",
            Val::Handle(Handle::Player(_)) => "Player",
            Val::Handle(Handle::Printed(_)) => "Printed",
            Val::Handle(Handle::Game) => "Game",
            Val::Handle(Handle::Attack) => "Attack",
            Val::Range(..) => return None,
        })
    }

    /// As Rhai, or whatever else runs scripts, would have it. It is one that the game gave.
    pub fn translated<W: ScriptValue>(self, heap: &Heap, other: &mut W::Heap) -> W {
        match self {
            Val::Bool(truth) => W::of_bool(truth),
            Val::Int(number) => W::of_number(number),
            Val::Handle(handle) => W::of_handle(handle),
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
        Val::Bool(truth)
    }

    #[inline]
    fn of_number(number: i64) -> Val {
        Val::Int(number)
    }

    #[inline]
    fn of_handle(handle: Handle) -> Val {
        Val::Handle(handle)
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
        heap.items.extend(handles.map(Val::Handle));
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

    #[inline]
    fn handle(&self) -> Option<Handle> {
        if let Val::Handle(handle) = *self { Some(handle) } else { None }
    }

    fn range(&self) -> Option<Range<i64>> {
        if let Val::Range(start, end) = *self { Some(start.into()..end.into()) } else { None }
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
            Val::Bool(_) => Type::Bool,
            Val::Int(_) => Type::Number,
            Val::Handle(handle) => Type::of(*handle),
            Val::Text(_) => Type::Text,
            Val::List(_) => Type::List,
            Val::Map(_) => Type::Options,
            Val::Range(..) => Type::Any,
        };
        of.with_article()
    }
}
