//! Runs the examples in the README and the manual. `PAGE=tutorial` runs one page.
//!
//! The blocks of a page run in order, in one copy of the starter set; the tutorial's run in an
//! empty folder. In any output, a line `...` stands for any number of lines.
//!
//! | Block | Is |
//! |---|---|
//! | `console` | `$` lines for the shell, each with its output, or with none if it only has to succeed |
//! | `repl` | an exchange at the prompt, which stays open for the next; a `$` line opens it afresh |
//! | `scenario` | run, and must pass |
//! | `toml PATH`, or any other kind with a path | written to that file |
//! | `diff PATH` | applied to that file |

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder, files_under, kharnage, repository};
use crate::terminal::Terminal;

/// A line of a page, and its number.
type Line<'a> = (usize, &'a str);
/// What went wrong, and at which line of the page.
type Checked = Result<(), (usize, String)>;

struct Block<'a> {
    start: usize,
    info: Vec<&'a str>,
    lines: Vec<Line<'a>>,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut lines = (1..).zip(page.lines());
    let mut blocks = Vec::new();
    while let Some((start, line)) = lines.next() {
        let Some(info) = line.trim_start().strip_prefix("```") else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let inside = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
        let lines = inside.map(|(at, line)| (at, line.strip_prefix(indent).unwrap_or(line)));
        blocks.push(Block {
            start,
            info: info.split_whitespace().collect(),
            lines: lines.collect(),
        });
    }
    blocks
}

impl<'a> Block<'a> {
    fn text(&self) -> String {
        self.lines.iter().flat_map(|(_, line)| [line, "\n"]).collect()
    }

    /// Each line that is typed, with the lines of its output.
    fn exchanges(&self, is_typed: fn(&str) -> bool) -> Vec<(Line<'a>, Vec<&'a str>)> {
        let chunks = self.lines.chunk_by(|_, next| !is_typed(next.1));
        chunks.map(|chunk| (chunk[0], chunk[1..].iter().map(|line| line.1).collect())).collect()
    }
}

/// The prompt and the command, if this line has them.
fn prompted(line: &str) -> Option<(&str, &str)> {
    let (prompt, typed) =
        line.split_once(" > ").or_else(|| Some((line.strip_suffix(" >")?, "")))?;
    let first = prompt.split(' ').next()?;
    let is_seat = matches!(first.as_bytes(), [b'p', b'1'..=b'6']);
    (is_seat || matches!(first, "kharnage" | "game")).then_some((prompt, typed))
}

fn fits(shown: &[&str], real: &[&str]) -> bool {
    match shown.split_first() {
        None => real.iter().all(|line| line.trim().is_empty()),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=real.len()).any(|skipped| fits(rest, &real[skipped..]))
        }
        Some((line, rest)) => match real.split_first() {
            Some((first, others)) => line.trim_end() == first.trim_end() && fits(rest, others),
            None => line.trim().is_empty() && fits(rest, real),
        },
    }
}

fn compare(at: usize, shown: &[&str], real: &str) -> Checked {
    let lines: Vec<_> = real.lines().collect();
    if fits(shown, &lines) { Ok(()) } else { Err((at, format!("the real output is:\n{real}"))) }
}

/// Someone who follows a page.
struct Reader {
    home: Folder,
    folder: PathBuf,
    /// The open prompt, and what it now shows.
    prompt: Option<(Terminal, String)>,
    _project: Folder,
}

impl Reader {
    fn new(project: Folder) -> Reader {
        let folder = project.path().to_owned();
        Reader { home: Folder::empty(), folder, prompt: None, _project: project }
    }

    fn follow(&mut self, page: &str) -> Checked {
        blocks(page).iter().try_for_each(|block| match block.info[..] {
            ["console"] => self.console(block),
            ["repl"] => self.repl(block),
            ["scenario"] => self.scenario(block),
            ["scenario", path] => {
                self.write(path, &block.text()).and_then(|()| self.scenario(block))
            }
            ["diff", path] => self.patch(path, block),
            [_, path] => self.write(path, &block.text()),
            _ => Ok(()),
        })
    }

    fn shell(&self, line: &str) -> Command {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&self.folder);
        shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        shell.env("NO_COLOR", "1").env("TERM", "dumb");
        for name in ["HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            shell.env(name, self.home.path());
        }
        shell
    }

    fn write(&self, path: &str, text: &str) -> Checked {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        Ok(())
    }

    fn patch(&self, path: &str, block: &Block) -> Checked {
        let side = |without: char| -> String {
            let kept = block.lines.iter().filter(|(_, line)| !line.starts_with(without));
            kept.flat_map(|(_, line)| [line.get(1..).unwrap_or_default(), "\n"]).collect()
        };
        let (before, after) = (side('+'), side('-'));
        let text = fs::read_to_string(self.folder.join(path)).unwrap_or_default();
        match text.matches(&before).count() {
            1 => self.write(path, &text.replace(&before, &after)),
            times => {
                Err((block.start, format!("these lines are in {path} {times} times:\n{text}")))
            }
        }
    }

    fn scenario(&self, block: &Block) -> Checked {
        let run = kharnage(&self.folder, &[], &block.text());
        if run.code == 0 { Ok(()) } else { Err((block.start, run.stderr)) }
    }

    fn console(&mut self, block: &Block) -> Checked {
        for ((at, line), shown) in block.exchanges(|line| line.starts_with("$ ")) {
            let command = line.strip_prefix("$ ").ok_or((at, "expected `$ `".to_owned()))?;
            if let Some(folder) = command.strip_prefix("cd ") {
                self.folder.push(folder);
                continue;
            }
            let output = self.shell(command).stdin(Stdio::null()).output().unwrap();
            let [out, err] = [&output.stdout, &output.stderr].map(|o| String::from_utf8_lossy(o));
            let highest = if shown.is_empty() { 0 } else { 2 };
            if output.status.code().is_none_or(|code| code > highest) {
                return Err((at, format!("{}:\n{out}{err}", output.status)));
            }
            // A page may leave out the progress and timings of a command that succeeds.
            let is_result = output.status.success() && compare(at, &shown, &out).is_ok();
            if !shown.is_empty() && !is_result {
                compare(at, &shown, &format!("{err}{out}"))
                    .or_else(|_| compare(at, &shown, &format!("{out}{err}")))?;
            }
        }
        Ok(())
    }

    fn repl(&mut self, block: &Block) -> Checked {
        let is_typed = |line: &str| line.starts_with("$ ") || prompted(line).is_some();
        for (index, ((at, line), shown)) in block.exchanges(is_typed).into_iter().enumerate() {
            if let Some(command) = line.strip_prefix("$ ") {
                let greeting = self.open(command);
                compare(at, &shown, &greeting)?;
                continue;
            }
            let (prompt, typed) = prompted(line).ok_or((at, "expected a prompt".to_owned()))?;
            if self.prompt.is_none() || (index == 0 && prompt == "kharnage") {
                self.open("kharnage");
            }
            let (terminal, real) = self.prompt.as_mut().unwrap();
            if real != prompt {
                return Err((at, format!("the real prompt is `{real} > `")));
            }
            if !typed.is_empty() || !shown.is_empty() {
                terminal.send(&format!("{typed}\n"));
                let output;
                (output, *real) = until_prompt(terminal);
                compare(at, &shown, &output)?;
            }
        }
        Ok(())
    }

    /// Returns what comes before the first prompt.
    fn open(&mut self, command: &str) -> String {
        let mut terminal = Terminal::open(self.shell(&format!("exec {command}")));
        let (greeting, prompt) = until_prompt(&mut terminal);
        self.prompt = Some((terminal, prompt));
        greeting
    }
}

/// The output up to the next prompt, and that prompt.
fn until_prompt(terminal: &mut Terminal) -> (String, String) {
    let last = |text: &str| text.rsplit('\n').next().unwrap_or_default().to_owned();
    let text = terminal.until(|text| text.ends_with(" > ") && prompted(&last(text)).is_some());
    let prompt = last(&text);
    (text[..text.len() - prompt.len()].to_owned(), prompt.trim_end_matches(" > ").to_owned())
}

fn check(path: &Path) -> Result<(), String> {
    let project = Folder::empty();
    if !path.ends_with("tutorial.md") {
        project.run(&["init", "--starter", "."]).exits(0);
    }
    let followed = Reader::new(project).follow(&fs::read_to_string(path).unwrap());
    let name = path.strip_prefix(repository()).unwrap().display();
    followed.map_err(|(line, why)| format!("{name}:{line}: {why}"))
}

#[test]
fn every_example_in_the_manual_works() {
    let wanted = std::env::var("PAGE").unwrap_or_default();
    let pages: Vec<_> = files_under(&repository().join("docs"))
        .into_iter()
        .chain([repository().join("README.md")].into_iter().filter(|path| path.exists()))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .filter(|path| path.file_stem().unwrap().to_string_lossy().contains(&wanted))
        .collect();
    assert!(!pages.is_empty(), "no page is called `{wanted}`");
    let faults: Vec<_> = std::thread::scope(|scope| {
        let checks: Vec<_> = pages.iter().map(|page| scope.spawn(|| check(page))).collect();
        checks.into_iter().filter_map(|check| check.join().unwrap().err()).collect()
    });
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn a_wrong_example_of_each_kind_is_caught_at_its_line() {
    let pages = [
        ("```console\n$ kharnage --version\n...\n$ kharnage --version\nkharnage 0.0\n```", 4),
        ("```console\n$ kharnage nonsense\n```", 2),
        ("\n```scenario\nnew red blue\nexpect false\n```", 2),
        ("```repl\nkharnage > new red blue\n...\np1 play > eval 1 + 1\n3\n```", 4),
        ("```repl\nkharnage > new red blue\n...\np2 play > eval 1 + 1\n2\n```", 4),
        ("```diff factions/red.toml\n-no such line\n```", 1),
    ];
    for (page, line) in pages {
        let fault = Reader::new(Folder::project()).follow(page).unwrap_err();
        assert_eq!(fault.0, line, "{page}\n{}", fault.1);
    }
}
