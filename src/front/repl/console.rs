//! Reading lines and writing replies, with completion and a history that lasts.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;

use anstyle::{AnsiColor, Style};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use textwrap::WordSplitter::NoHyphenation;
use unicode_width::UnicodeWidthStr;

use crate::base::{Cancel, text};
use crate::front::ctrl_c;
use crate::language::{Language, say};
use crate::project::files;
use crate::render;
use crate::session::{self, RealGame, Session};
use crate::table::{Failure, Menu};

const PROMPT: Style = AnsiColor::Cyan.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const ASIDE: Style = Style::new().dimmed();
/// The answers that are listed. Tab still completes the others.
const MAX_MENU: usize = 40;

pub(super) enum Input {
    Line(String),
    /// Ctrl-C.
    Dropped,
    /// Ctrl-D.
    End,
}

/// What a console needs of whatever takes its commands.
pub(super) trait Prompted {
    fn language(&self) -> &Language;
    /// What the prompt says, if there is a game.
    fn heading(&self) -> Option<String>;
    fn complete(&self, line: &str) -> (usize, Vec<String>);
    fn cancel(&self) -> &Cancel;
    fn saved_game(&self) -> Option<String>;
}

macro_rules! prompted {
    ($type:ident { $($own:item)* }) => {
        impl Prompted for $type {
            $($own)*

            fn complete(&self, line: &str) -> (usize, Vec<String>) {
                $type::complete(self, line)
            }

            fn cancel(&self) -> &Cancel {
                $type::cancel(self)
            }

            fn saved_game(&self) -> Option<String> {
                $type::saved_game(self)
            }
        }
    };
}

prompted!(Session {
    fn language(&self) -> &Language {
        Language::english()
    }

    fn heading(&self) -> Option<String> {
        self.view().map(|view| render::heading(&view))
    }
});

prompted!(RealGame {
    fn language(&self) -> &Language {
        RealGame::language(self)
    }

    fn heading(&self) -> Option<String> {
        self.worded(|voice, _| voice.heading()).ok()
    }
});

struct Completion(Rc<RefCell<dyn Prompted>>);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, words) = self.0.borrow().complete(&line[..at]);
        let gap = if words.len() == 1 && !session::takes_expression(line) { " " } else { "" };
        let pair = |word: String| Pair { replacement: format!("{word}{gap}"), display: word };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

pub(super) struct Console<S> {
    editor: Editor<Completion, FileHistory>,
    session: Rc<RefCell<S>>,
    history: Option<PathBuf>,
    /// The lines of a paste that have not run yet.
    pasted: VecDeque<String>,
    pub on_terminal: bool,
}

impl<S: Prompted + 'static> Console<S> {
    pub fn new(session: S) -> io::Result<Self> {
        ctrl_c::catch(session.cancel());
        let config =
            Config::builder().completion_type(CompletionType::List).max_history_size(1_000);
        let editor = config.and_then(|config| Editor::with_config(config.build()));
        let mut editor = editor.map_err(io::Error::other)?;
        let session = Rc::new(RefCell::new(session));
        editor.set_helper(Some(Completion(session.clone())));
        let on_terminal = io::stdin().is_terminal();
        // The prompt works without a history, so a home that cannot hold one is no error.
        let folder = files::data_folder().filter(|_| on_terminal);
        let history =
            folder.filter(|f| std::fs::create_dir_all(f).is_ok()).map(|f| f.join("history"));
        if let Some(path) = &history {
            let _ = editor.load_history(path);
        }
        Ok(Console { editor, session, history, pasted: VecDeque::new(), on_terminal })
    }

    /// Forgets what was typed, and from now on keeps it out of the file: it may be a secret.
    pub fn forget(&mut self) {
        self.history = None;
        let _ = self.editor.clear_history();
    }

    pub fn session(&self) -> RefMut<'_, S> {
        self.session.borrow_mut()
    }

    pub fn ask_command(&mut self) -> io::Result<Input> {
        let heading = self.session().heading();
        let prompt = format!("{} > ", heading.as_deref().unwrap_or("kharnage"));
        let input = self.ask(&prompt)?;
        if let Input::Line(line) = &input
            && self.editor.add_history_entry(line.trim()).unwrap_or(false)
            && let Some(path) = &self.history
        {
            let _ = self.editor.append_history(path);
        }
        Ok(input)
    }

    /// Lets the next command run. If Ctrl-C stopped the last, the rest of a paste goes with it.
    pub fn recover(&mut self) {
        if self.session().cancel().is_raised() {
            self.drop_paste();
        }
        self.session().cancel().lower();
    }

    pub fn drop_paste(&mut self) {
        self.pasted.clear();
    }

    /// One line. Those of a paste come one at a time, each shown at its own prompt.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Input> {
        self.recover();
        if self.pasted.is_empty() {
            match self.read(prompt)? {
                Input::Line(lines) if lines.trim_end().contains('\n') => {
                    self.pasted = lines.lines().map(str::to_owned).collect();
                }
                input => return Ok(input),
            }
        }
        let line = self.pasted.pop_front().unwrap_or_default();
        self.write(&format!("{PROMPT}{prompt}{PROMPT:#}{}\n", text::one_line(&line)))?;
        Ok(Input::Line(line))
    }

    /// Waits for the keyboard, even if a paste has lines left.
    pub fn read(&mut self, prompt: &str) -> io::Result<Input> {
        let coloured = anstream::stdout().current_choice() != anstream::ColorChoice::Never;
        let styled =
            if coloured { format!("{PROMPT}{prompt}{PROMPT:#}") } else { prompt.to_owned() };
        let read = self.editor.readline(&(prompt, styled));
        self.session().cancel().lower();
        match read {
            Ok(line) => {
                if !self.on_terminal {
                    self.write(&format!("{prompt}{}\n", text::one_line(&line)))?;
                }
                Ok(Input::Line(line))
            }
            Err(ReadlineError::Interrupted) => Ok(Input::Dropped),
            Err(ReadlineError::Eof) => Ok(Input::End),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                self.complain(&"that line is not UTF-8 text".into()).map(|()| Input::Dropped)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes())?;
        out.flush()
    }

    /// A remark that is no result of a command.
    pub fn aside(&self, remark: &str) -> io::Result<()> {
        self.write(&format!("{ASIDE}{}{ASIDE:#}\n", text::printable(remark)))
    }

    pub fn complain(&self, failure: &Failure) -> io::Result<()> {
        let message = match failure {
            Failure::Content(faults) => faults.render(true),
            Failure::Refused(_) => failure.to_string(),
            _ => format!(
                "{ERROR}{}{ERROR:#} {failure}",
                say!(self.session.borrow().language(), "error")
            ),
        };
        // An excerpt of a file keeps its lines.
        let has_excerpt = message.contains(" | ");
        let wrap = textwrap::Options::new(80).subsequent_indent("  ").break_words(false);
        let wrapped = |line| textwrap::fill(line, wrap.clone().word_splitter(NoHyphenation));
        let lines =
            message.lines().map(|line| if has_excerpt { line.to_owned() } else { wrapped(line) });
        writeln!(anstream::stderr().lock(), "{}", lines.collect::<Vec<_>>().join("\n"))
    }
}

impl Console<Session> {
    /// Who is asked, and the answers, one to a line.
    pub fn menu(&self) -> String {
        let session = self.session();
        let Some(view) = session.view() else { return String::new() };
        let Some((Menu { offers: items, .. }, question)) =
            Menu::of(view).zip(render::question(view))
        else {
            return String::new();
        };
        let shown = &items[..items.len().min(MAX_MENU)];
        let width = shown.iter().map(|item| item.command.line.width()).max().unwrap_or(0).min(30);
        let mut menu = format!("{}\n", text::one_line(&question));
        for item in shown {
            let first = format!("  {:width$}  ", item.command.line);
            let rest = " ".repeat(first.width());
            let options =
                textwrap::Options::new(80).initial_indent(&first).subsequent_indent(&rest);
            let _ = writeln!(
                menu,
                "{}",
                textwrap::fill(&text::one_line(&render::detail(&view, item)), options).trim_end()
            );
        }
        if items.len() > shown.len() {
            let _ = writeln!(menu, "  and {} more", items.len() - shown.len());
        }
        menu
    }
}
