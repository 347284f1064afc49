//! From what a player types, in any language and by any name, to a command.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::text;
use crate::command::{Verb, words};
use crate::content::{CardDefId, UnitDefId};
use crate::engine::View;
use crate::language::say;
use crate::render::Voice;
use crate::table::{Menu, Offer};

/// The commands that have a word in each language.
const TRANSLATED: [&str; 14] = [
    "play", "general", "target", "kill", "shout", "choose", "use", "pass", "show", "log", "hint",
    "help", "save", "quit",
];

/// With no capitals, accents or punctuation, which people leave out as they type.
pub(super) fn plain(typed: &str) -> String {
    let folded = text::fold(typed).replace('œ', "oe").replace('æ', "ae");
    let letters: String = folded.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let parts =
        letters.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '@' | '.' | '_'));
    let parts = parts.map(|part| part.trim_end_matches('.')).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ")
}

/// The command that `typed` means, in English, or why it is not clear. What it does not know is
/// left as it is.
pub(super) fn command(voice: Voice<'_>, view: View<'_>, typed: &str) -> Result<String, String> {
    let offers = Menu::of(view).map(|menu| menu.offers).unwrap_or_default();
    let line = words::tidy(typed);
    if line.is_empty() || offers.iter().any(|offer| offer.command.line == line) {
        return Ok(line);
    }
    let (first, rest) = words::first(&line);
    let own = TRANSLATED.into_iter().find(|name| plain(&voice.verb(name)) == plain(first));
    let verb = own.and_then(Verb::named).or(Verb::named(first));
    let is_named = |offer: &Offer, name: &str| {
        let name = plain(name);
        !name.is_empty() && plain(&voice.object(offer)) == name
    };
    let fits = |offer: &&Offer| {
        verb == Some(offer.command.played.verb()) && is_named(offer, rest)
            || (verb.is_none() || !rest.is_empty()) && is_named(offer, &line)
    };
    let is_id = || view.library().units.iter().any(|unit| unit.id == text::fold(rest));
    match offers.iter().filter(fits).collect::<Vec<_>>()[..] {
        [only] => return Ok(only.command.line.clone()),
        [_, _, ..] if Verb::named(first).is_none() || !is_id() => {
            return Err(say!(voice.language, "several-answers", typed = &line));
        }
        _ => {}
    }
    let Some(verb) = verb else { return Ok(line) };
    let rest = match verb {
        Verb::Show | Verb::Play | Verb::General | Verb::Target | Verb::Kill => {
            let each = |word| id_of(voice, word).unwrap_or_else(|| word.to_owned());
            let each = || words::split(rest).into_iter().map(each).collect::<Vec<_>>().join(" ");
            id_of(voice, rest).unwrap_or_else(each)
        }
        _ => rest.to_owned(),
    };
    let name = verb.usage().name;
    Ok(format!("{name} {rest}").trim_end().to_owned())
}

/// The word that commands have for a seat, the hill, or something in this game of that name. An id
/// wins over a name.
pub(super) fn id_of(voice: Voice<'_>, name: &str) -> Option<String> {
    let Voice { language, position } = voice;
    let lib = position.library();
    let mut all = vec![("hill".to_owned(), say!(language, "the-hill-word"))];
    for seat in position.sides() {
        let faction = position.faction(seat);
        let unit = |&def: &UnitDefId| (lib[def].id.clone(), voice.unit(def));
        let card = |&def: &CardDefId| (lib[def].id.clone(), voice.card(def));
        all.extend([voice.seat(seat), voice.faction(seat)].map(|name| (seat.to_string(), name)));
        all.extend(faction.units.iter().map(unit).chain(faction.cards.iter().map(card)));
    }
    all.extend(lib.units.iter().map(|unit| (unit.id.clone(), language.unit(lib, unit).name)));
    all.extend(lib.scripts.on_offer().map(|it| (it.key.clone(), language.title(it))));
    let (id, name) = (text::fold(name), plain(name));
    let found = all.iter().find(|(each, _)| *each == id);
    let found =
        found.or_else(|| all.iter().find(|(_, each)| !name.is_empty() && plain(each) == name));
    found.map(|(id, _)| id.clone())
}
