//! What each script declares, and the faults that stop it from being used.

use std::sync::Arc;

use rhai::{ASTFlags, ASTNode, Expr, Position, Stmt, Token};
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{File, Function};
use super::tokens::unqualified;
use crate::base::text::{self, count, suggestion};
use crate::base::{Diagnostic, Place, Source};
use crate::content::{Arg, Hook, HookFn, Param, Script, Scripts, Zone, packs};
use crate::script::api::{API, Use};

/// More than this many faults in one file help nobody.
const MAX_FAULTS: usize = 50;

/// Reads every `.rhai` file of a project. No two have one key, unless they are `_` files.
pub(crate) fn declare(mut sources: Vec<Arc<Source>>) -> Scripts {
    sources.sort_by_cached_key(|source| (packs::key_of(&source.path), source.path.clone()));
    let (helpers, sources): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|source| text::file_id(&source.path).starts_with('_'));
    let shared = Helpers::read(&helpers);
    let list = sources
        .iter()
        .map(|each| declare_script(&File::script(each), &shared))
        .map(Arc::new)
        .collect();
    let faults = shared.0.into_iter().flat_map(|helper| helper.faults).collect();
    Scripts { list, helpers, faults }
}

fn first_line(source: &Arc<Source>) -> Place {
    Place::new(source, 0..source.text.find('\n').unwrap_or(source.text.len()))
}

/// A `_` file.
pub(in crate::script) struct Helper {
    pub file: File,
    /// The functions that it defines, or would if it parsed.
    names: FxHashSet<String>,
    pub faults: Vec<Diagnostic>,
}

pub(in crate::script) struct Helpers(pub Vec<Helper>);

impl Helpers {
    pub fn read(sources: &[Arc<Source>]) -> Helpers {
        let helper = |source| {
            let file = File::script(source);
            let words: Vec<_> = words(&file.code).collect();
            let names = words.windows(2).filter(|pair| pair[0] == "fn");
            let parsed = named(&file).map(|(function, _)| function.name());
            let names = names.map(|pair| pair[1]).chain(parsed).map(str::to_owned).collect();
            Helper { file, names, faults: Vec::new() }
        };
        let mut helpers = Helpers(sources.iter().map(helper).collect());
        let faults: Vec<_> = helpers.0.iter().map(|each| helpers.faults_of(&each.file)).collect();
        for (helper, faults) in helpers.0.iter_mut().zip(faults) {
            helper.faults = faults;
        }
        helpers
    }

    /// Those of the pack that `file` is in, which are all that it can call.
    fn beside(&self, file: &File) -> impl Iterator<Item = &Helper> {
        let folder = packs::folder_of(&file.source.path);
        self.0.iter().filter(move |helper| packs::folder_of(&helper.file.source.path) == folder)
    }

    fn faults_of(&self, file: &File) -> Vec<Diagnostic> {
        let mut faults = common_faults(file, self);
        for (name, value, _) in constants(file) {
            if value.get_literal_value(None).is_none() {
                let message = format!("the constant `{name}` must be written out, not worked out");
                faults.push(Diagnostic::error(message).at(file.place(value.start_position())));
            }
        }
        let earlier = self.beside(file).take_while(|other| !std::ptr::eq(&other.file, file));
        for other in earlier.map(|other| &other.file) {
            let functions = named(file).filter(|(ours, _)| {
                named(other).any(|(theirs, _)| signature(ours) == signature(theirs))
            });
            let functions = functions.map(|(function, at)| (function.name(), at));
            let values = constants(file)
                .filter(|ours| constants(other).any(|theirs| theirs.0 == ours.0))
                .map(|(name, _, at)| (name, at));
            faults.extend(functions.chain(values).take(MAX_FAULTS).map(|(name, at)| {
                Diagnostic::error(format!("`{name}` is defined in two `_` files"))
                    .at(file.place(at))
                    .hint(format!("the other is {}", other.source.path))
            }));
        }
        faults
    }

    /// A script's file, and then the `_` files that it uses.
    pub fn files_of<'a>(&'a self, file: &'a File) -> Vec<&'a File> {
        [file].into_iter().chain(self.used_by(file).into_iter().map(|it| &it.file)).collect()
    }

    /// The `_` files whose functions `file` names, and those that they name in turn.
    pub fn used_by(&self, file: &File) -> Vec<&Helper> {
        let mut unused: Vec<_> = self.beside(file).collect();
        let mut used = Vec::new();
        let mut next = 0;
        let mut caller = Some(file);
        while let Some(file) = caller.filter(|_| !unused.is_empty()) {
            let wanted = foreign_names(file);
            let is_wanted = |helper: &mut &Helper| helper.names.iter().any(|n| wanted.contains(n));
            used.extend(unused.extract_if(.., is_wanted));
            caller = used.get(next).map(|helper| &helper.file);
            next += 1;
        }
        used
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn signature(function: &Function) -> (&str, usize, Option<&str>) {
    (function.name(), function.def.params.len(), function.def.this_type.as_deref())
}

/// The functions that are no closures, each with the position of its name.
pub(in crate::script) fn named(file: &File) -> impl Iterator<Item = (&Function, Position)> {
    file.functions().iter().filter_map(|function| Some((function, function.position?)))
}

/// The names of the functions that `file` calls or hands on, and does not define.
fn foreign_names(file: &File) -> FxHashSet<String> {
    let own: FxHashSet<_> = file.functions().iter().map(signature).collect();
    let mut names = FxHashSet::default();
    for function in file.functions() {
        function.walk(|path| match path.last() {
            Some(
                ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
                | ASTNode::Stmt(Stmt::FnCall(call, _)),
            ) => match call.args.first() {
                Some(Expr::StringConstant(name, _)) if call.name == "Fn" => {
                    names.insert(name.to_string());
                }
                _ if own.contains(&(&call.name, call.args.len(), None)) => {}
                _ => _ = names.insert(call.name.to_string()),
            },
            Some(ASTNode::Expr(Expr::Variable(variable, ..)))
                if variable.0.is_none()
                    && function.position.is_some()
                    && constants(file).all(|(name, ..)| variable.1 != name) =>
            {
                names.insert(variable.1.to_string());
            }
            _ => {}
        });
    }
    names
}

/// Each top-level `const`: its name, its value and where its name is.
pub(in crate::script) fn constants(file: &File) -> impl Iterator<Item = (&str, &Expr, Position)> {
    file.statements().iter().filter_map(|statement| match statement {
        Stmt::Var(it, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            Some((it.0.name.as_str(), &it.1, it.0.pos))
        }
        _ => None,
    })
}

/// The faults that a script and a `_` file can both have.
fn common_faults(file: &File, helpers: &Helpers) -> Vec<Diagnostic> {
    let mut faults: Vec<_> = file.parsed.as_ref().err().cloned().into_iter().collect();
    let strays = file.statements().iter().filter_map(|statement| match statement {
        Stmt::Noop(_) => None,
        Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT) => None,
        Stmt::Var(.., at) => Some((*at, "a parameter is written with `const`")),
        Stmt::Expr(it) => Some((it.start_position(), "move it into a hook")),
        Stmt::Assignment(it) => Some((it.1.lhs.start_position(), "move it into a hook")),
        other => Some((other.position(), "move it into a hook")),
    });
    faults.extend(strays.take(MAX_FAULTS).map(|(at, hint)| {
        Diagnostic::error("this would never run: only `const` and `fn` can be outside a function")
            .at(file.place(at))
            .hint(hint.to_owned())
    }));
    let mut known = FxHashSet::from_iter(["game", "source"]);
    for (name, _, at) in constants(file) {
        if !known.insert(name) && faults.len() < MAX_FAULTS {
            let fault = Diagnostic::error(format!("the name `{name}` is already taken"));
            faults.push(fault.at(file.place(at)));
        }
    }
    // A file's own `holder` hides ours.
    known.insert("holder");
    faults.extend(unknown_variables(file, &known, helpers));
    faults
}

fn unknown_variables(file: &File, globals: &FxHashSet<&str>, helpers: &Helpers) -> Vec<Diagnostic> {
    let is_function = |name: &str| {
        file.functions().iter().any(|function| function.name() == name)
            || helpers.beside(file).any(|helper| helper.names.contains(name))
    };
    let mut faults = Vec::new();
    // What a closure captures is named again in the function that holds it.
    for (function, _) in named(file) {
        let mut names: Vec<_> = function.def.params.iter().map(|name| name.to_string()).collect();
        let mut unknown = FxHashMap::default();
        function.walk(|path| match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(it, ..))) => names.push(it.0.name.to_string()),
            Some(ASTNode::Stmt(Stmt::For(it, _))) => names.push(it.0.name.to_string()),
            Some(ASTNode::Expr(Expr::Variable(it, _, at)))
                if it.0.is_none()
                    && !globals.contains(unqualified(&it.1))
                    && !is_function(&it.1) =>
            {
                unknown.entry(it.1.clone()).or_insert(*at);
            }
            _ => {}
        });
        let mut unknown: Vec<_> = unknown.into_iter().collect();
        unknown.sort_by_key(|&(_, at)| at);
        for (name, at) in unknown.into_iter().take(MAX_FAULTS.saturating_sub(faults.len())) {
            let candidates = names.iter().map(String::as_str).chain(globals.iter().copied());
            let hint = missing_argument(function, &name)
                .or_else(|| suggestion(&name, candidates.filter(|other| name != *other)));
            let fault = Diagnostic::error(format!("unknown variable `{name}`"));
            faults.push(fault.at(file.place(at)).hint(hint));
        }
    }
    faults
}

/// A hint for a hook that reads an argument that it left out.
fn missing_argument(function: &Function, name: &str) -> Option<String> {
    let (hook, form) = Hook::of_function(function.name())?;
    let args = hook.args(form);
    let left_out = args.iter().skip(function.def.params.len()).any(|arg| *arg == name);
    left_out.then(|| format!("write `fn {}({})`", function.name(), args.join(", ")))
}

fn declare_script(file: &File, helpers: &Helpers) -> Script {
    let used = helpers.used_by(file);
    let code = || used.iter().map(|helper| &helper.file).chain([file]).flat_map(|f| words(&f.code));
    // `Fn` makes a function out of any string.
    let may_call = |kind: Use| {
        let names: Vec<_> = API.iter().filter(|it| it.kind == kind).map(|it| it.name()).collect();
        code().any(|word| word == "Fn" || names.contains(&word))
    };
    let (title, text) = titled(&file.text);
    let mut script = Script {
        id: text::file_id(&file.source.path),
        key: packs::key_of(&file.source.path),
        source: file.source.clone(),
        title,
        text,
        params: Vec::new(),
        functions: Vec::new(),
        hooks: Default::default(),
        active_in: None,
        asks: may_call(Use::Question),
        runs_replacements: may_call(Use::Destroy) || may_call(Use::Announce),
        helpers: used.iter().map(|helper| helper.file.source.clone()).collect(),
        faults: common_faults(file, helpers),
    };
    if !text::is_id(&script.id) {
        let fault = Diagnostic::error(format!("`{}` cannot be a script's id", script.id));
        let hint = "name the file with one word of letters, digits, `_` and `-`";
        script.faults.push(fault.at(first_line(&file.source)).hint(hint.to_owned()));
    }
    for (name, value, at) in constants(file) {
        let declared = if name == "active_in" {
            zones(file, value).map(|zones| script.active_in = Some(zones))
        } else {
            parameter(file, name, value, at).map(|param| script.params.push(param))
        };
        script.faults.extend(declared.err());
    }
    for (function, at) in named(file) {
        match hook(function, file.place(at), &script.functions) {
            Ok(hook) => script.functions.extend(hook),
            Err(fault) => script.faults.push(fault),
        }
    }
    script.functions.sort_by_key(|function| (function.hook, function.form));
    script.faults.extend(conditions_without_powers(&script.functions));
    script.hooks = script.functions.iter().map(|function| function.hook).collect();
    script.faults.sort_by_key(|fault| fault.place.as_ref().map(|place| place.span.start));
    script.faults.truncate(MAX_FAULTS);
    for helper in helpers.used_by(file) {
        script.faults.extend(helper.faults.iter().cloned());
        for (name, ..) in constants(&helper.file) {
            if let Some(param) = script.params.iter().find(|param| param.name == name) {
                let path = &helper.file.source.path;
                let fault = Diagnostic::error(format!("the name `{name}` is already taken"))
                    .at(param.place.clone())
                    .hint(format!("{path}, which this script uses, has a constant of that name"));
                script.faults.push(fault);
            }
        }
    }
    script
}

/// The title in a first line `# Title`, and the rest of the card text.
fn titled(text: &str) -> (Option<String>, String) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.strip_prefix("# ") {
        Some(title) => (Some(text::one_line(title).into_owned()), rest.trim().to_owned()),
        None => (None, text.to_owned()),
    }
}

fn conditions_without_powers(functions: &[HookFn]) -> Vec<Diagnostic> {
    let has_power = |form| functions.iter().any(|it| (it.hook, it.form) == (Hook::Power, form));
    let strays = functions.iter().filter(|it| it.hook == Hook::CanUse && !has_power(it.form));
    let fault = |stray: &HookFn| {
        let [condition, power] = [Hook::CanUse, Hook::Power].map(|hook| hook.function(stray.form));
        let args = Hook::Power.args(stray.form).join(", ");
        Diagnostic::error(format!("`{condition}` has no `{power}` to put on offer"))
            .at(stray.place.clone())
            .hint(format!("add `fn {power}({args})`"))
    };
    strays.map(fault).collect()
}

fn parameter(file: &File, name: &str, value: &Expr, at: Position) -> Result<Param, Diagnostic> {
    let default = match value {
        Expr::IntegerConstant(n, _) => Arg::Int(*n),
        Expr::BoolConstant(b, _) => Arg::Bool(*b),
        Expr::StringConstant(text, _) => Arg::Text(text.to_string()),
        _ => {
            let after = file.tokens.iter().skip_while(|(_, position)| *position <= at);
            let start =
                after.skip_while(|(token, _)| *token == Token::Equals).map(|it| it.1).next();
            let mut hint = "write a whole number, `true`, `false` or a string".to_owned();
            if text::nearest(name, ["active_in"]).is_some() {
                hint = "did you mean `active_in`?".to_owned();
            }
            return Err(Diagnostic::error(format!("the parameter `{name}` needs a plain default"))
                .at(file.place(start.unwrap_or(at)))
                .hint(hint));
        }
    };
    Ok(Param { name: name.to_owned(), default, place: file.place(at) })
}

fn zones(file: &File, list: &Expr) -> Result<Vec<Zone>, Diagnostic> {
    let misshapen = |value: &Expr| {
        Diagnostic::error("`active_in` must be a list of zones")
            .at(file.place(value.start_position()))
            .hint("as in `[\"army\", \"hill\"]`".to_owned())
    };
    let Expr::Array(items, _) = list else { return Err(misshapen(list)) };
    let zone = |item: &Expr| {
        let Expr::StringConstant(name, at) = item else { return Err(misshapen(item)) };
        Zone::named(name).ok_or_else(|| {
            let zones = Zone::OF_UNITS.into_iter().chain(Zone::OF_CARDS).map(Zone::name);
            let fault = Diagnostic::error(format!("unknown zone `{name}`"));
            fault.at(file.place(*at)).hint(suggestion(name, zones))
        })
    };
    items.iter().map(zone).collect()
}

/// The hook that `function` is, or `None` for a helper.
fn hook(
    function: &Function,
    place: Place,
    earlier: &[HookFn],
) -> Result<Option<HookFn>, Diagnostic> {
    let (name, arity, _) = signature(function);
    if function.def.access.is_private() {
        return Ok(None);
    }
    let Some((hook, form)) = Hook::of_function(name) else {
        let hooks = Hook::functions().map(|(hook, form)| hook.function(form));
        let hint = match text::nearest(name, hooks) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("if it is a helper, write `private fn {name}`"),
        };
        return Err(Diagnostic::error(format!("unknown hook `{name}`")).at(place).hint(hint));
    };
    let args = hook.args(form);
    if arity > args.len() {
        let most = count(args.len(), "argument");
        return Err(Diagnostic::error(format!("`{name}` takes at most {most}, not {arity}"))
            .at(place)
            .hint(format!("write `fn {name}({})`", args.join(", "))));
    }
    if let Some(first) = earlier.iter().find(|other| (other.hook, other.form) == (hook, form)) {
        return Err(Diagnostic::error(format!("the hook `{name}` is written twice"))
            .at(place)
            .hint(format!("the first is on line {}", first.place.line())));
    }
    Ok(Some(HookFn { hook, form, arity, place }))
}

#[cfg(test)]
mod tests;
