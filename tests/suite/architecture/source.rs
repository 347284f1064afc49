//! The crate's source as tokens, and which file imports which.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The parts of `a::b::C`.
type Path = Vec<String>;

const ITEMS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

/// One file, without its comments and its tests.
#[derive(Default)]
pub struct File {
    /// From `src/`.
    pub name: String,
    /// Every path that it writes, with each `use` list written out. A lone word is a path too.
    pub paths: BTreeSet<Path>,
    /// The methods that it calls.
    pub methods: BTreeSet<String>,
    /// The names of its functions, types and constants.
    defines: BTreeSet<String>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Path>,
}

fn is_sign(token: Option<&TokenTree>, sign: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == sign)
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<TokenStream> {
    match token {
        Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

impl File {
    /// `prefix` is what stands before a `use` list, and is `None` outside a `use`.
    fn read(&mut self, stream: TokenStream, prefix: Option<&Path>) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at..];
            let attribute = group(rest.get(1), Delimiter::Bracket).map(|inner| inner.to_string());
            at += match token {
                _ if attribute.is_some_and(|inner| inner.replace(' ', "") == "cfg(test)") => {
                    let ends = |t| is_sign(t, ';') || group(t, Delimiter::Brace).is_some();
                    rest.iter().position(|token| ends(Some(token))).unwrap_or(rest.len()) + 1
                }
                TokenTree::Ident(word) if word == "use" => 1 + self.path(&rest[1..], Some(&vec![])),
                TokenTree::Ident(word) if at > 0 && is_sign(tokens.get(at - 1), '.') => {
                    let is_call = group(rest.get(1), Delimiter::Parenthesis).is_some();
                    self.methods.extend(is_call.then(|| word.to_string()));
                    // What follows `..` may be a path.
                    if is_sign(rest.get(1), ':') { self.path(rest, prefix) } else { 1 }
                }
                TokenTree::Ident(word) if ITEMS.iter().any(|item| word == item) => {
                    self.defines.extend(rest.get(1).map(TokenTree::to_string));
                    1
                }
                TokenTree::Ident(_) => self.path(rest, prefix),
                TokenTree::Punct(_) if prefix.is_some() && is_sign(Some(token), '*') => {
                    self.path(rest, prefix)
                }
                TokenTree::Group(inner) => {
                    self.read(inner.stream(), prefix);
                    1
                }
                _ => 1,
            };
        }
    }

    /// Notes the path that `tokens` start with, and returns how many of them it takes.
    fn path(&mut self, tokens: &[TokenTree], prefix: Option<&Path>) -> usize {
        let mut path = prefix.cloned().unwrap_or_default();
        let mut at = 0;
        loop {
            match tokens.get(at) {
                Some(TokenTree::Ident(word)) if word == "self" && !path.is_empty() => {}
                Some(TokenTree::Ident(word)) => path.push(word.to_string()),
                Some(TokenTree::Group(list)) if prefix.is_some() => {
                    self.read(list.stream(), Some(&path));
                    return at + 1;
                }
                token if is_sign(token, '*') => path.push("*".to_owned()),
                _ => break,
            }
            at += 1;
            if !(is_sign(tokens.get(at), ':') && is_sign(tokens.get(at + 1), ':')) {
                break;
            }
            at += 2;
        }
        if let (Some(_), Some(last)) = (prefix, path.last()) {
            let is_renamed = is_word(tokens.get(at), "as");
            let name = if is_renamed { tokens[at + 1].to_string() } else { last.clone() };
            at += 2 * usize::from(is_renamed);
            self.aliases.insert(name, path.clone());
        }
        self.paths.insert(path);
        at
    }
}

/// Each file, by the path of its module.
pub struct Crate(BTreeMap<Path, File>);

impl Crate {
    /// From the name and text of each file.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Crate {
        let read = |(name, text): (&str, &str)| {
            let mut file = File { name: name.to_owned(), ..File::default() };
            file.read(text.parse().unwrap(), None);
            let parts = name.trim_end_matches(".rs").split('/');
            (parts.filter(|part| !["mod", "lib"].contains(part)).map(str::to_owned).collect(), file)
        };
        Crate(files.into_iter().map(read).collect())
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.0.values()
    }

    /// The files whose items each file names. A re-export counts as the file that defines the item,
    /// so nothing imports a `mod.rs` that only declares and re-exports.
    pub fn imports(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut imports = BTreeMap::new();
        for (module, file) in &self.0 {
            let paths = file.paths.iter().filter(|path| path.len() > 1);
            let found = paths.filter_map(|path| self.definer(module, path));
            let others = found.map(|other| &*other.name).filter(|other| *other != file.name);
            imports.insert(&*file.name, others.collect());
        }
        imports
    }

    /// The file that defines what `path` means in `module`. `None` for a module.
    fn definer(&self, module: &[String], path: &[String]) -> Option<&File> {
        let (first, rest) = path.split_first()?;
        let file = self.0.get(module)?;
        let child = [module, std::slice::from_ref(first)].concat();
        // A function may have the name of its module, as in `pub use find::find`.
        let alias = file.aliases.get(first).filter(|to| rest.is_empty() || to[0] != *first);
        match (first.as_str(), alias) {
            ("crate", _) => self.definer(&[], rest),
            ("self", _) => self.definer(module, rest),
            ("super", _) => self.definer(module.split_last()?.1, rest),
            ("*", _) if file.name.ends_with("mod.rs") => {
                panic!("a `*` hides what is imported from src/{}", file.name)
            }
            _ if self.0.contains_key(&child) && (alias.is_none() || !rest.is_empty()) => {
                self.definer(&child, rest)
            }
            (_, Some(to)) if to.len() > 1 => self.definer(module, &[to, rest].concat()),
            _ => {
                let globs = file.paths.iter().filter(|glob| glob.len() == 2 && glob[1] == "*");
                let mut children =
                    globs.filter_map(|glob| self.0.get(&[module, &glob[..1]].concat()));
                children.find(|child| child.defines.contains(first)).or(Some(file))
            }
        }
    }

    /// The shortest circle of imports through each file that is in one, each circle once.
    pub fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let mut circles = BTreeSet::new();
        for &start in imports.keys() {
            let mut ways = std::collections::VecDeque::from([vec![start]]);
            let mut seen = BTreeSet::new();
            while let Some(mut way) = ways.pop_front() {
                let next = &imports[way[way.len() - 1]];
                if next.contains(start) {
                    let first = (0..way.len()).min_by_key(|&at| way[at]).unwrap();
                    way.rotate_left(first);
                    circles.insert(format!("{} -> {}", way.join(" -> "), way[0]));
                    break;
                }
                let unseen = next.iter().filter(|&&file| seen.insert(file));
                ways.extend(unseen.map(|&file| [&way[..], &[file]].concat()));
            }
        }
        circles.into_iter().collect()
    }
}

#[test]
fn an_import_leads_to_the_file_that_defines_the_item() {
    let user = "
        use crate::{a::{self, One as First}, b::find};
        // use crate::c::InComment;
        fn f() { a::Two::new(); format!(\"crate::c::InText {}\", S { ..super::d::four() }); }
        #[cfg(test)]
        mod tests { use crate::c::InTest; }";
    let source = Crate::new([
        ("lib.rs", ""),
        ("a/mod.rs", "mod one; mod two; pub use one::*; pub use self::two::Second as Two;"),
        ("a/one.rs", "pub struct One;"),
        ("a/two.rs", ""),
        ("b/mod.rs", "mod find; pub use find::find;"),
        ("b/find.rs", ""),
        ("c.rs", ""),
        ("d.rs", ""),
        ("user.rs", user),
    ]);
    let expected = BTreeSet::from(["a/one.rs", "a/two.rs", "b/find.rs", "d.rs"]);
    assert_eq!(source.imports()["user.rs"], expected);
}

#[test]
fn a_circle_is_found_through_re_exports() {
    let circles = |two| {
        let module = "mod one; mod two; pub use one::One; pub use two::Two; struct Own;";
        Crate::new([("a/mod.rs", module), ("a/one.rs", "use super::Two;"), ("a/two.rs", two)])
            .circles()
    };
    assert_eq!(circles("use std::fmt;"), [""; 0]);
    assert_eq!(circles("use super::One;"), ["a/one.rs -> a/two.rs -> a/one.rs"]);
    assert!(circles("use super::Own;").contains(&"a/mod.rs -> a/two.rs -> a/mod.rs".to_owned()));
}
