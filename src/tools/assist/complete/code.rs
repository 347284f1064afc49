//! Completion in Rhai: in a script, or in an expression of a scenario.

use std::ops::Range;

use super::suggestion::{Offer, Sort, Suggestion};
use super::words::Writer;
use crate::base::Source;
use crate::content::{Form, Hook, HookKind, packs};
use crate::engine::Seat;
use crate::render;
use crate::script::outline::{
    Kind, Role, Site, Token, attack_options, declarations, enclosing, literals, tokens,
};
use crate::script::{Member, Use};
use crate::tools::assist::catalogue::Assistant;
use crate::tools::assist::passage::{self, Block};

const KEYWORDS: [&str; 12] = [
    "let", "if", "else", "for", "in", "while", "switch", "return", "break", "continue", "true",
    "false",
];

/// The sides of a scenario's game, and the keys of their factions.
pub(super) type Sides<'a> = (&'a [Seat], &'a [String]);

impl Assistant<'_> {
    /// For the Rhai in `span`. An expression has `sides`.
    pub(super) fn in_code(
        &self,
        source: &Source,
        span: Range<usize>,
        at: usize,
        sides: Option<Sides>,
    ) -> Option<Offer> {
        let (code, at) = (&source.text[span.clone()], at.checked_sub(span.start)?);
        let key = packs::key_of(&source.path);
        let (holders, users) = (self.holders(&key), self.users(&key));
        let start =
            code.get(..at)?.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let site = Site {
            path: &source.path,
            text: code,
            word: start..at,
            helpers: &self.library.scripts.helpers,
            holders: sides.is_none().then_some(&holders),
        };
        let mut tokens = tokens(code);
        let is_inside = |token: &&Token| match token.kind {
            Kind::Text => (token.inside().start..=token.inside().end).contains(&at),
            Kind::Comment => token.start < at && at <= token.span().end,
            Kind::Word | Kind::Sign => false,
        };
        let writer = Writer { scope: packs::split(&key).0, homes: sides.map_or(&users, |it| it.1) };
        let (start, suggestions) = match tokens.iter().find(is_inside).copied() {
            Some(string) if string.kind == Kind::Text => {
                self.in_literal(Site { word: string.span(), ..site }, string, at, writer)
            }
            Some(comment) if comment.text.starts_with("//!") && code[..start].ends_with('{') => {
                (start, constants(code))
            }
            Some(_) => return None,
            None => {
                tokens.retain(|token| token.kind != Kind::Comment && token.start < start);
                let is_argument = tokens.last().is_some_and(|it| matches!(it.text, "(" | ","));
                let strings = if is_argument { self.strings(&site, writer) } else { Vec::new() };
                (start, [strings, self.after(&tokens, &site, sides)].concat())
            }
        };
        Some((span.start + start, suggestions))
    }

    fn in_literal(&self, site: Site, string: Token, at: usize, writer: Writer) -> Offer {
        let inside = string.inside();
        let mut roles: Vec<_> = site.words().into_iter().map(Role::Names).collect();
        if roles.is_empty() {
            roles.extend(
                literals(site.text).into_iter().find(|it| it.span == inside).map(|it| it.role),
            );
        }
        roles.dedup();
        let offers = roles
            .into_iter()
            .map(|role| self.in_string(&site.text[inside.start..at], role, writer));
        let (start, suggestions) =
            offers.reduce(|a, b| (a.0, [a.1, b.1].concat())).unwrap_or_default();
        (inside.start + start, suggestions)
    }

    /// With their quotes, for an argument that must name something.
    fn strings(&self, site: &Site, writer: Writer) -> Vec<Suggestion> {
        let names =
            site.words().into_iter().flat_map(|it| self.in_string("", Role::Names(it), writer).1);
        let quote = |it: Suggestion| {
            let string = format!("\"{}\"", it.label);
            Suggestion { label: string.clone(), insert: string, ..it }
        };
        names.map(quote).collect()
    }

    /// What can follow `tokens`.
    fn after(&self, tokens: &[Token], site: &Site, sides: Option<Sides>) -> Vec<Suggestion> {
        let back =
            |from: usize, steps: usize| from.checked_sub(steps).map_or("", |at| tokens[at].text);
        let (end, open) = (tokens.len(), enclosing(tokens)[tokens.len()]);
        let rest = site.text[site.word.end..]
            .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let has_brackets = rest.starts_with('(');
        let may_act = sides.is_none() && !is_in_a_hook_that_only_reads(tokens);
        match (back(end, 2), back(end, 1), open) {
            (before, ".", _) if before != "." => {
                let members = site.members();
                let own =
                    members.of_the_game.into_iter().filter(|it| may_act || it.kind == Use::Read);
                let own = own.map(|it| of_member(it, has_brackets));
                let rhais = Suggestion::each(members.of_lists, Sort::Method).into_iter();
                own.chain(rhais.map(|it| it.detail("of a list"))).collect()
            }
            ("private", "fn", _) | (_, "let" | "const" | "for", _) => Vec::new(),
            (_, "fn", _) => hooks(site.text, "", rest),
            (_, "private", None) => Suggestion::each(["fn"], Sort::Keyword),
            (_, "" | ";" | "}", None) if sides.is_none() => [
                hooks(site.text, "fn ", rest),
                Suggestion::each(["const", "fn", "private"], Sort::Keyword),
            ]
            .concat(),
            (.., None) if sides.is_none() => Vec::new(),
            (.., Some(open)) if back(open, 2) == "fn" => {
                let hook = Hook::of_function(back(open, 1));
                let next = tokens[open..].iter().filter(|token| token.text == ",").count();
                let args = hook.map(|(hook, form)| hook.args(form)).unwrap_or_default();
                Suggestion::each(args.get(next), Sort::Variable)
            }
            (_, "{" | ",", Some(open)) if back(open, 1) == "#" => {
                Suggestion::each(attack_options(), Sort::Key)
            }
            (_, last, _) if last.ends_with(['"', '`']) => Vec::new(),
            _ => self.names_in_scope(site, sides, has_brackets),
        }
    }

    fn names_in_scope(
        &self,
        site: &Site,
        sides: Option<Sides>,
        has_brackets: bool,
    ) -> Vec<Suggestion> {
        let local = |(name, types): (String, Vec<&str>)| {
            Suggestion::new(name, Sort::Variable).detail(types.join(" or "))
        };
        let mut all: Vec<_> = site.variables().into_iter().map(local).collect();
        all.push(Suggestion::new("game", Sort::Variable));
        if let Some((seats, _)) = sides {
            all.extend(Suggestion::each(seats.iter().map(Seat::to_string), Sort::Variable));
            all.push(Suggestion::new("unit", Sort::Method).detail("unit(name)"));
        } else {
            all.extend(constants(site.text));
            all.extend(render::VARIABLES.map(|(name, about)| {
                Suggestion::new(name, Sort::Variable).about(vec![Block::Prose(about.to_owned())])
            }));
            all.extend(Site::functions().map(|it| of_member(it, has_brackets)));
            let shared = site
                .helpers
                .iter()
                .filter(|it| packs::folder_of(&it.path) == packs::folder_of(site.path));
            let functions =
                shared.map(|it| &*it.text).chain([site.text]).flat_map(|it| declarations(it, "fn"));
            all.extend(Suggestion::each(
                functions.map(|it| it.text).filter(|name| Hook::of_function(name).is_none()),
                Sort::Method,
            ));
        }
        all.extend(Suggestion::each(KEYWORDS, Sort::Keyword));
        all
    }
}

fn is_in_a_hook_that_only_reads(tokens: &[Token]) -> bool {
    let name = tokens.windows(2).rfind(|pair| pair[0].text == "fn").map(|pair| pair[1].text);
    let hook = name.and_then(Hook::of_function);
    hook.is_some_and(|(hook, _)| matches!(hook.kind(), HookKind::Modifier | HookKind::Condition))
}

fn constants(script: &str) -> Vec<Suggestion> {
    let names = declarations(script, "const").into_iter().filter(|name| name.text != "active_in");
    names.map(|name| Suggestion::new(name.text, Sort::Variable).detail("a parameter")).collect()
}

fn of_member(member: &Member, has_brackets: bool) -> Suggestion {
    let (name, args) = (member.name(), member.arguments());
    let sort = if args.is_some() { Sort::Method } else { Sort::Property };
    let plain =
        Suggestion::new(name, sort).detail(member.usage()).about(passage::of_member(member));
    let Some(args) = args.filter(|_| !has_brackets) else { return plain };
    let gaps: Vec<_> =
        args.iter().zip(1..).map(|(arg, number)| format!("${{{number}:{arg}}}")).collect();
    Suggestion { snippet: Some(format!("{name}({})", gaps.join(", "))), ..plain }
}

/// Each hook that `script` lacks, after `start`. `rest` is what follows the word at the cursor.
fn hooks(script: &str, start: &str, rest: &str) -> Vec<Suggestion> {
    // The one that is being written does not count.
    let limit = script.len() - rest.len();
    let written = declarations(script, "fn");
    let is_new = |&(hook, form): &(Hook, Form)| {
        written.iter().all(|it| it.span().end == limit || it.text != hook.function(form))
    };
    let offer = |(hook, form): (Hook, Form)| {
        let signature = passage::signature(hook, form);
        let plain = Suggestion::new(hook.function(form), Sort::Hook)
            .detail(&signature)
            .about(passage::of_hook(hook, form));
        let body = if hook.kind() == HookKind::Modifier { "${0:value}" } else { "$0" };
        match rest.lines().next().unwrap_or_default().trim() {
            "" => Suggestion {
                insert: format!("{start}{signature}"),
                snippet: Some(format!("{start}{signature} {{\n    {body}\n}}")),
                ..plain
            },
            line if line.starts_with('(') => plain,
            _ => Suggestion { insert: format!("{start}{signature}"), ..plain },
        }
    };
    Hook::functions().filter(is_new).map(offer).collect()
}
