//! Our own `pad` and `replace`. Rhai's can be made to hang or to fill the memory.

use rhai::{Array, Dynamic, Engine, ImmutableString};

use crate::script::run::meter::{self, Limit, MAX_ITEMS, MAX_TEXT};
use crate::script::run::value::Attempt;

fn pad_list(list: &mut Array, length: i64, item: Dynamic) -> Attempt<()> {
    if length > MAX_ITEMS as i64 {
        return Err(meter::pass(Limit::Items));
    }
    // Too many copies of a large item are refused long before the last is made.
    let length = usize::try_from(length).unwrap_or(0);
    let mut padded = Dynamic::from_array(list.clone());
    let mut reached = list.len();
    while reached < length {
        reached = (2 * reached + 1).min(length);
        padded.as_array_mut()?.resize(reached, item.clone());
        meter::charge_for(&padded)?;
    }
    *list = padded.into_array()?;
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> Attempt<()> {
    if length > MAX_TEXT as i64 {
        return Err(meter::pass(Limit::Text));
    }
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    meter::charge(missing / 8)?;
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}

fn replace(text: &mut ImmutableString, from: &str, to: &str) -> Attempt<()> {
    let found = text.matches(from).count();
    let [length, less, more] = [text.as_str(), from, to].map(|text| text.chars().count());
    let length = (length - found * less).saturating_add(found.saturating_mul(more));
    if length > MAX_TEXT {
        return Err(meter::pass(Limit::Text));
    }
    meter::charge(length / 8)?;
    *text = text.replace(from, to).into();
    Ok(())
}

pub(in crate::script::run) fn register(engine: &mut Engine) {
    engine
        .register_fn("pad", pad_list)
        .register_fn("pad", pad_text)
        .register_fn("pad", |text: &mut ImmutableString, length: i64, padding: char| {
            pad_text(text, length, padding.encode_utf8(&mut [0; 4]))
        })
        .register_fn("replace", replace)
        .register_fn("replace", |text: &mut ImmutableString, from: char, to: &str| {
            replace(text, from.encode_utf8(&mut [0; 4]), to)
        });
}
