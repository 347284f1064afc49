//! The map in `player.attack(kind, #{ points: 3 })`.

use std::fmt;

use super::value::{Handle, ScriptValue};
use crate::base::text::suggestion;
use crate::engine::Stop;
use crate::engine::effects::AttackOptions;

pub(in crate::script) const ATTACK_OPTIONS: [&str; 3] = ["points", "bonus", "targets"];

/// A mistake in a script, in the same words whether `check` finds it or a running script does.
pub(in crate::script) struct Mistake {
    pub message: String,
    pub hint: Option<String>,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

pub(in crate::script) fn unknown_option(key: &str) -> Option<Mistake> {
    (!ATTACK_OPTIONS.contains(&key)).then(|| Mistake {
        message: format!("unknown option `{key}` of an attack"),
        hint: suggestion(key, ATTACK_OPTIONS),
    })
}

pub(in crate::script) fn points_with_bonus() -> Mistake {
    Mistake {
        message: "an attack takes `points` or `bonus`, not both".to_owned(),
        hint: Some("`points` replaces the icons, and `bonus` adds to them".to_owned()),
    }
}

pub(super) fn attack_options<V: ScriptValue>(
    entries: &[(&str, &V)],
    heap: &V::Heap,
) -> Result<AttackOptions, Stop> {
    if let Some(mistake) = entries.iter().find_map(|(key, _)| unknown_option(key)) {
        return Err(Stop::misuse(mistake.to_string()));
    }
    let get = |wanted: &str| entries.iter().find(|(key, _)| *key == wanted).map(|it| it.1);
    let wrong = |key: &str, wanted: &str, found: &V| {
        Stop::misuse(format!("`{key}` must be {wanted}, not {}", found.describe()))
    };
    let number = |key: &str| {
        get(key).map(|it| it.number().ok_or_else(|| wrong(key, "a whole number", it))).transpose()
    };
    let targets = |it: &V| {
        let wrong = |found: &V| wrong("targets", "a list of Players", found);
        let seat = |item: &V| match item.handle() {
            Some(Handle::Player(seat)) => Ok(seat),
            _ => Err(wrong(item)),
        };
        it.with_items(heap, |items| items.iter().map(seat).collect()).ok_or_else(|| wrong(it))?
    };
    let (points, bonus) = (number("points")?, number("bonus")?);
    if points.is_some() && bonus.is_some() {
        return Err(Stop::misuse(points_with_bonus().to_string()));
    }
    let targets = get("targets").map(targets).transpose()?;
    Ok(AttackOptions { points, bonus: bonus.unwrap_or(0), targets })
}
