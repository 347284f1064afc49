//! Abilities and actions as text: `shield 2`, `ward kind=shoot`, `reinforce 3`.

use std::ops::Range;
use std::sync::Arc;

use crate::base::quotes::{self, Dialect, Quote, Quoted};
use crate::base::{Diagnostic, Diagnostics, Place, text};
use crate::content::model::{
    Ability, Action, Alternative, Arg, AttackId, HolderKind, Hook, MAX_NUMBER, Param, Rules,
    Script, ScriptId, Scripts, Zone, packs,
};

/// The largest number that a command or a script may pass as a parameter.
const MAX_ARGUMENT: i64 = 1_000_000_000;

const PHRASE: Dialect = Dialect(&[Quote::escaping("\""), Quote::escaping("'")]);

pub(super) struct Word {
    pub text: String,
    pub quoted: bool,
    pub span: Range<usize>,
}

/// A value, and the `name=` before it if any.
pub(super) struct Given {
    pub name: Option<Word>,
    pub value: Word,
}

/// The text being read, and where a file holds it.
#[derive(Clone, Copy)]
pub(super) struct Phrase<'a> {
    pub text: &'a str,
    pub place: Option<&'a Place>,
    /// That of the file or script which writes it. `None` for a command, in which a bare id may
    /// be a pack's.
    pub scope: Option<&'a str>,
}

impl Phrase<'_> {
    fn fault(
        self,
        span: &Range<usize>,
        message: String,
        hint: impl Into<Option<String>>,
    ) -> Diagnostic {
        let place = self.place.map(|whole| {
            // With escapes in the file's string, only the whole of it can be underlined.
            match whole.source.text[whole.span.clone()].find(self.text) {
                Some(at) if !span.is_empty() => {
                    let start = whole.span.start + at;
                    Place::new(&whole.source, start + span.start..start + span.end)
                }
                _ => whole.clone(),
            }
        });
        Diagnostic { place, ..Diagnostic::error(message).hint(hint) }
    }

    fn skip_spaces(self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }

    fn word(self, start: usize) -> Result<Word, Diagnostic> {
        let rest = &self.text[start..];
        let all = start..self.text.len();
        if let Some(Quoted { whole, inside }) = PHRASE.string_at(self.text, start) {
            let unclosed = || self.fault(&all, format!("`{rest}` has no closing quote"), None);
            let text = quotes::unescape(inside.ok_or_else(unclosed)?, |_| true);
            return Ok(Word { text, quoted: true, span: start..start + whole.len() });
        }
        match rest.chars().next() {
            Some(c) if text::is_curly_quote(c) => {
                let hint = "type straight quotes (\") instead".to_owned();
                Err(self.fault(&all, "curly quotes cannot enclose a parameter".to_owned(), hint))
            }
            None | Some('=') => {
                let message = format!("a name or a value is missing in `{}`", self.text);
                let hint = "write a name and then its parameters, as in `shield amount=2`";
                Err(self.fault(&all, message, hint.to_owned()))
            }
            Some(_) => {
                let end = rest.find(|c: char| c.is_whitespace() || c == '=').unwrap_or(rest.len());
                Ok(Word { text: rest[..end].to_owned(), quoted: false, span: start..start + end })
            }
        }
    }

    /// The text between each two bars that are outside quotes.
    pub fn alternatives(self) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
        while let Some(next) = self.text[at..].chars().next() {
            let before = &self.text[start..at];
            let starts_word =
                before.is_empty() || before.ends_with(|c: char| c.is_whitespace() || c == '=');
            let string = PHRASE.string_at(self.text, at).filter(|_| starts_word);
            if next == '|' {
                parts.push(start..at);
                start = at + 1;
            }
            at += string.map_or(next.len_utf8(), |string| string.whole.len());
        }
        parts.push(start..at);
        parts
    }

    /// The first word, and the values after it.
    pub fn split(self) -> Result<(Word, Vec<Given>), Diagnostic> {
        let head = self.word(self.skip_spaces(0))?;
        let mut given = Vec::new();
        let mut at = self.skip_spaces(head.span.end);
        while at < self.text.len() {
            let mut one = Given { name: None, value: self.word(at)? };
            at = self.skip_spaces(one.value.span.end);
            if self.text[at..].starts_with('=') {
                one = Given { value: self.word(self.skip_spaces(at + 1))?, name: Some(one.value) };
                at = self.skip_spaces(one.value.span.end);
            }
            given.push(one);
        }
        Ok((head, given))
    }

    pub fn number(self, what: &str, word: &Word, least: Option<i64>) -> Result<i64, Diagnostic> {
        let most = if self.place.is_some() { MAX_NUMBER } else { MAX_ARGUMENT };
        let least = least.unwrap_or(-most);
        let digits = word.text.strip_prefix(['+', '-']).unwrap_or(&word.text);
        if word.quoted || digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            let written = &self.text[word.span.clone()];
            let message = format!("{what} must be a whole number, not `{written}`");
            return Err(self.fault(&word.span, message, None));
        }
        word.text.parse().ok().filter(|n| (least..=most).contains(n)).ok_or_else(|| {
            let (least, most) = (text::thousands(least), text::thousands(most));
            self.fault(&word.span, format!("{what} must be from {least} to {most}"), None)
        })
    }

    pub fn arg(self, script: &Script, param: &Param, word: &Word) -> Result<Arg, Diagnostic> {
        let what = format!("`{}` of `{}`", param.name, script.id);
        match param.default {
            Arg::Int(_) => self.number(&what, word, None).map(Arg::Int),
            Arg::Bool(_) => match text::fold(&word.text).parse() {
                Ok(b) if !word.quoted => Ok(Arg::Bool(b)),
                _ => Err(self.fault(&word.span, format!("{what} must be `true` or `false`"), None)),
            },
            Arg::Text(_) if word.quoted || word.text.split(':').all(is_bare) => {
                Ok(Arg::Text(text::composed(&text::one_line(&word.text))))
            }
            Arg::Text(_) => {
                let message = format!("{what} must be a word, not `{}`", word.text);
                Err(self.fault(&word.span, message, "other text goes in quotes".to_owned()))
            }
        }
    }

    fn bind(self, id: ScriptId, script: &Script, given: &[Given]) -> Result<Ability, Diagnostics> {
        let params = &script.params;
        let mut args: Vec<Option<Arg>> = vec![None; params.len()];
        let mut faults = Vec::new();
        let mut in_order = 0..params.len();
        for Given { name, value } in given.iter().take(params.len() + 1) {
            let names = params.iter().map(|param| &param.name);
            let at = match name {
                Some(name) => (names.clone().position(|each| *each == name.text)).or_else(|| {
                    names.clone().position(|n| text::fold(n) == text::fold(&name.text))
                }),
                None => in_order.next(),
            };
            match (at, name) {
                (Some(at), _) if args[at].is_some() => {
                    let message =
                        format!("`{}` of `{}` is given twice", params[at].name, script.id);
                    faults.push(self.fault(&value.span, message, None));
                }
                (Some(at), _) => match self.arg(script, &params[at], value) {
                    Ok(arg) => args[at] = Some(arg),
                    Err(fault) => faults.push(fault),
                },
                (None, Some(name)) => {
                    let message = format!("unknown parameter `{}` of `{}`", name.text, script.id);
                    let hint = text::suggestion(&name.text, names);
                    faults.push(self.fault(&name.span, message, hint.or(Some(takes(script)))));
                }
                (None, None) => {
                    let message = format!("too many parameters for `{}`", script.id);
                    faults.push(self.fault(&value.span, message, takes(script)));
                }
            }
        }
        if !faults.is_empty() {
            return Err(Diagnostics(faults));
        }
        let args = args.into_iter().zip(params);
        let args: Arc<[Arg]> =
            args.map(|(arg, param)| arg.unwrap_or_else(|| param.default.clone())).collect();
        let mut pairs = args.iter().zip(params);
        let gives_text = pairs.any(|(arg, it)| matches!(arg, Arg::Text(_)) && *arg != it.default);
        let above = packs::depth(script.scope()) - packs::depth(self.scope.unwrap_or_default());
        Ok(Ability { script: id, args, author: if gives_text { above as u8 } else { 0 } })
    }

    /// The attack kind `id`, unless that is another pack's and an action script here has its name.
    fn attack(self, id: &str, rules: &Rules, scripts: &Scripts) -> Option<AttackId> {
        let (kind, scope) = (rules.attack(id)?, self.scope.unwrap_or_default());
        let homes = &rules.attacks[usize::from(kind.0)].homes;
        let is_foreign = !homes.is_empty() && !homes.iter().any(|home| home == scope);
        let is_action = |script| scripts[script].hooks.has(Hook::Action);
        (!is_foreign || !scripts.find_in(scope, id).is_some_and(is_action)).then_some(kind)
    }

    /// The script that `head` names, if it is sound. `known` are the names to suggest.
    fn script<'a>(
        self,
        what: &str,
        head: &Word,
        scripts: &Scripts,
        known: impl Iterator<Item = &'a str>,
    ) -> Result<ScriptId, Diagnostics> {
        let word = text::fold(&head.text);
        let found = match self.scope {
            Some(scope) => scripts.find_in(scope, &word),
            None => scripts.named(&word)?,
        };
        let Some(id) = found else {
            let hint = packs::suggestion(self.scope.unwrap_or_default(), &head.text, known)
                .unwrap_or_else(|| format!("there is no scripts/{}.rhai", head.text));
            let mut faults =
                vec![self.fault(&head.span, format!("unknown {what} `{}`", head.text), hint)];
            // A folder that could not be read may be the cause.
            faults.extend(scripts.faults.iter().filter(|fault| fault.place.is_none()).cloned());
            return Err(Diagnostics(faults));
        };
        match &scripts[id].faults[..] {
            [] => Ok(id),
            faults => Err(Diagnostics(faults.to_vec())),
        }
    }
}

pub(super) fn takes(script: &Script) -> String {
    match text::and_list(script.params.iter().map(|param| format!("`{}`", param.name))) {
        names if names.is_empty() => "it takes none".to_owned(),
        names => format!("it takes {names}"),
    }
}

pub(super) fn is_bare(word: &str) -> bool {
    let parts = word.split('.').all(|part| part.is_empty() || text::is_id(part));
    parts && !word.is_empty() && !word.starts_with('\'')
}

/// Why `holder` could never run a hook of `script`, and what would work.
fn unsuited(script: &Script, holder: HolderKind) -> Option<(String, Option<String>)> {
    let (who, zones): (_, &[Zone]) = match holder {
        HolderKind::Unit => ("a Unit", &Zone::OF_UNITS),
        HolderKind::Card => ("a card", &Zone::OF_CARDS),
        HolderKind::Player => ("a player", &[]),
        HolderKind::House => ("a house rule", &[]),
    };
    let id = &script.id;
    if script.hooks == Hook::Action.into() {
        let hint = "list it under a card's `actions`".to_owned();
        return Some((format!("`{id}` is an action, not an ability"), Some(hint)));
    }
    let mut hooks = script.functions.iter().filter(|f| f.hook != Hook::Action);
    if let Some(f) = hooks.find(|f| !f.hook.suits(f.form, holder)) {
        let name = f.hook.function(f.form);
        let fits = f.hook.forms().iter().filter(|&&form| f.hook.suits(form, holder));
        let fits = text::and_list(fits.map(|&form| format!("`{}`", f.hook.function(form))));
        let message = format!("{who} can never run the hook `{name}` of `{id}` ({})", f.place);
        return Some((message, Some(format!("{who} can run {fits}"))));
    }
    let never_on = !zones.is_empty() && !zones.iter().any(|&zone| script.is_on_in(zone));
    never_on.then(|| {
        let zones = text::and_list(zones.iter().map(|zone| format!("`{}`", zone.name())));
        let message = format!("`{id}` is never on for {who}, because of its `active_in`");
        (message, Some(format!("the zones of {who} are {zones}")))
    })
}

impl Ability {
    /// Reads a script's id and its parameters, in order or as `name=value`, in a command.
    pub fn parse(
        text: &str,
        scripts: &Scripts,
        holder: HolderKind,
    ) -> Result<Ability, Diagnostics> {
        Ability::read(Phrase { text, place: None, scope: None }, scripts, holder)
    }

    /// Like [`Ability::parse`], as a script or a file of that scope means it.
    pub fn parse_in(
        scope: &str,
        text: &str,
        scripts: &Scripts,
        holder: HolderKind,
    ) -> Result<Ability, Diagnostics> {
        Ability::read(Phrase { text, place: None, scope: Some(scope) }, scripts, holder)
    }

    /// With a `place`, the text is a file's: faults point into it, and numbers have its limit.
    pub(in crate::content) fn parse_at(
        text: &str,
        place: Option<&Place>,
        scripts: &Scripts,
        holder: HolderKind,
    ) -> Result<Ability, Diagnostics> {
        let scope = place.map(|place| packs::scope_of(&place.source.path));
        Ability::read(Phrase { text, place, scope: scope.as_deref() }, scripts, holder)
    }

    fn read(phrase: Phrase, scripts: &Scripts, holder: HolderKind) -> Result<Ability, Diagnostics> {
        let (head, given) = phrase.split()?;
        let known = scripts.list.iter().filter(|script| script.hooks != Hook::Action.into());
        let id = phrase.script("ability", &head, scripts, known.map(|script| &*script.key))?;
        if let Some((message, hint)) = unsuited(&scripts[id], holder) {
            return Err(phrase.fault(&head.span, message, hint).into());
        }
        phrase.bind(id, &scripts[id], &given)
    }

    /// [`Ability::spell`] with its pack, which the project's files and commands read as this.
    pub fn spell_in_full(&self, scripts: &Scripts) -> String {
        [scripts[self.script].scope(), &self.spell(scripts)].concat()
    }

    /// Its bare id, and the fewest values in order that say the rest.
    pub fn spell(&self, scripts: &Scripts) -> String {
        let script = &scripts[self.script];
        let needed = self.args.iter().zip(&script.params).rposition(|(a, p)| *a != p.default);
        let args = self.args[..needed.map_or(0, |last| last + 1)].iter().map(|arg| match arg {
            Arg::Text(text) if !is_bare(text) => quotes::enclose(text),
            arg => arg.to_string(),
        });
        [script.id.clone()].into_iter().chain(args).collect::<Vec<_>>().join(" ")
    }

    /// The script's card text, with each `{parameter}` filled in.
    pub fn card_text(&self, scripts: &Scripts) -> String {
        let script = &scripts[self.script];
        let value_of = |name: &str| {
            let at = script.params.iter().position(|param| param.name == name)?;
            Some(self.args.get(at)?.to_string())
        };
        text::fill(&script.text, value_of, |n| Some(if n.unsigned_abs() == 1 { 1 } else { 2 }))
    }
}

impl Action {
    /// The actions that are neither an attack kind nor a script.
    pub const WORDS: [&str; 2] = ["reinforce", "black_flag"];

    /// Reads `reinforce N`, `black_flag`, an attack kind with its bonus, a script action, or
    /// several of those with `|` between them.
    pub fn parse(text: &str, rules: &Rules, scripts: &Scripts) -> Result<Action, Diagnostics> {
        Action::read(Phrase { text, place: None, scope: None }, rules, scripts)
    }

    /// Like [`Action::parse`], as a script or a file of that scope means it.
    pub fn parse_in(
        scope: &str,
        text: &str,
        rules: &Rules,
        scripts: &Scripts,
    ) -> Result<Action, Diagnostics> {
        Action::read(Phrase { text, place: None, scope: Some(scope) }, rules, scripts)
    }

    pub(in crate::content) fn parse_at(
        text: &str,
        place: Option<&Place>,
        rules: &Rules,
        scripts: &Scripts,
    ) -> Result<Action, Diagnostics> {
        let scope = place.map(|place| packs::scope_of(&place.source.path));
        Action::read(Phrase { text, place, scope: scope.as_deref() }, rules, scripts)
    }

    fn read(whole: Phrase, rules: &Rules, scripts: &Scripts) -> Result<Action, Diagnostics> {
        let parts = whole.alternatives();
        if parts.len() == 1 {
            return Action::read_one(whole, rules, scripts);
        }
        let alternative = |part: Range<usize>| {
            let text = whole.text[part].trim();
            if text.is_empty() {
                let message = format!("an action is missing beside a `|` in `{}`", whole.text);
                let hint = "write a choice as `assault 1 | shoot`".to_owned();
                return Err(whole.fault(&(0..0), message, hint).into());
            }
            let label = text::one_line(text).split_whitespace().collect::<Vec<_>>().join(" ");
            let action = Action::read_one(Phrase { text, ..whole }, rules, scripts)?;
            Ok(Alternative { label: text::composed(&label.to_lowercase()), action })
        };
        parts.into_iter().map(alternative).collect::<Result<_, _>>().map(Action::Choice)
    }

    fn read_one(phrase: Phrase, rules: &Rules, scripts: &Scripts) -> Result<Action, Diagnostics> {
        let (text, (head, given)) = (phrase.text, phrase.split()?);
        let id = text::fold(&head.text);
        let misused = |takes: String| {
            Err(phrase.fault(&(0..text.len()), format!("`{id}` takes {takes}"), None).into())
        };
        match (id.as_str(), phrase.attack(&id, rules, scripts), &given[..]) {
            ("reinforce", _, [Given { name: None, value }]) => Ok(Action::Reinforce(
                phrase.number("the number after `reinforce`", value, Some(0))?,
            )),
            ("reinforce", ..) => misused("one number, as in `reinforce 2`".to_owned()),
            ("black_flag", _, []) => Ok(Action::BlackFlag),
            ("black_flag", ..) => misused("no number".to_owned()),
            (_, Some(kind), []) => Ok(Action::Attack { kind, bonus: 0 }),
            (_, Some(kind), [Given { name: None, value }]) => {
                let bonus = phrase.number(&format!("the bonus of `{id}`"), value, None)?;
                Ok(Action::Attack { kind, bonus })
            }
            (_, Some(_), _) => misused(format!("at most one number, its bonus, as in `{id} 2`")),
            (_, None, _) => {
                let actions = scripts.list.iter().filter(|script| script.hooks.has(Hook::Action));
                let known = Action::WORDS.into_iter();
                let known = known.chain(rules.attacks.iter().map(|kind| &*kind.id));
                let known = known.chain(actions.map(|script| &*script.key));
                let script = phrase.script("action", &head, scripts, known)?;
                if !scripts[script].hooks.has(Hook::Action) {
                    let message = format!("`{id}` is no action: it has no `fn action(me)`");
                    let hint = "an ability is listed under `abilities`".to_owned();
                    return Err(phrase.fault(&head.span, message, hint).into());
                }
                phrase.bind(script, &scripts[script], &given).map(Action::Script)
            }
        }
    }

    /// [`Action::spell`] with its pack, which the project's files and commands read as this.
    pub fn spell_in_full(&self, rules: &Rules, scripts: &Scripts) -> String {
        match self {
            Action::Script(ability) => ability.spell_in_full(scripts),
            Action::Choice(_) => {
                let spelt = self.alternatives().map(|each| each.spell_in_full(rules, scripts));
                spelt.collect::<Vec<_>>().join(" | ")
            }
            _ => self.spell(rules, scripts),
        }
    }

    /// As a card has it, with a script's bare id.
    pub fn spell(&self, rules: &Rules, scripts: &Scripts) -> String {
        let kind_id = |kind: &AttackId| &rules.attacks[usize::from(kind.0)].id;
        match self {
            Action::Reinforce(n) => format!("reinforce {n}"),
            Action::BlackFlag => "black_flag".to_owned(),
            Action::Attack { kind, bonus: 0 } => kind_id(kind).clone(),
            Action::Attack { kind, bonus } => format!("{} {bonus}", kind_id(kind)),
            Action::Script(ability) => ability.spell(scripts),
            Action::Choice(all) => {
                let spelt = all.iter().map(|each| each.action.spell(rules, scripts));
                spelt.collect::<Vec<_>>().join(" | ")
            }
        }
    }
}
