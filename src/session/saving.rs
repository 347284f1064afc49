//! `save`, `load` and `pin`, and which files they may reach.
//!
//! A project may be a stranger's, so a scenario inside it reaches only the project's own files.
//! What the user types, pipes in or keeps elsewhere may name any path.

use std::path::{Path, PathBuf};

use super::pin;
use super::run::{Run, Stopped};
use super::state::{Origin, Reply, Session};
use crate::base::text;
use crate::command::{Command, words};
use crate::project::{Project, files, write};
use crate::render;
use crate::table::Failure;

const MAX_NESTED_LOADS: usize = 16;
/// A file that loads another twice, and so on, would otherwise never end.
const MAX_LOADS: usize = 1_000;

impl Session {
    /// What a file named by the user is to this project.
    pub fn origin_of(&self, path: &Path) -> Origin {
        let inside = self.project.path_of(path);
        inside.map_or_else(|| Origin::Outside(path.to_owned()), Origin::Project)
    }

    /// [`Session::execute`], for a line that may reach only the project's own files.
    pub fn execute_inside(&mut self, line: &str) -> Result<Reply, Failure> {
        self.origins.push(Origin::Project(String::new()));
        let reply = self.execute(line);
        self.origins.clear();
        reply
    }

    /// Where `save` and `pin` go under `test`, whatever path they name.
    fn scratch_path(&self, name: &str) -> Option<PathBuf> {
        let flat = name.replace(['/', '\\', ':'], "_");
        Some(self.options.scratch.as_ref()?.join(format!("_{flat}")))
    }

    /// The path in the project of a name in the running file, which is there.
    fn within(&self, file: &str, name: &str) -> Result<String, Failure> {
        let inside = match Path::new(name) {
            path if !path.is_absolute() => files::beside(file, name),
            path => match self.origin_of(path) {
                Origin::Project(inside) => Some(inside),
                Origin::Outside(_) => None,
            },
        };
        inside.ok_or_else(|| format!("`{name}` is outside the project").into())
    }

    fn project_path(&self, relative: &str) -> Result<PathBuf, Failure> {
        let root = self.project.root().ok_or(
            "there is no project here to write in; `kharnage init DIR --starter` makes one",
        )?;
        let path = files::place_in(root, relative)?;
        // Other programs obey what is in `.git` and its like.
        let depth = files::confine(root, "")?.components().count();
        if path.iter().skip(depth).any(|part| part.as_encoded_bytes().starts_with(b".")) {
            return Err(format!("{relative} is hidden, so a scenario cannot write it").into());
        }
        Ok(path)
    }

    /// A relative name is from the running file's folder, or else from the working directory.
    fn outside_path(&self, name: &str) -> PathBuf {
        match self.origins.last() {
            Some(Origin::Outside(file)) => file.with_file_name("").join(name),
            _ => PathBuf::from(name),
        }
    }

    /// The text of a saved game, if a game has started.
    pub fn saved_game(&self) -> Option<String> {
        let played = self.table.as_ref()?.history().played();
        Some(played.map(|played| format!("{}\n", played.line)).collect())
    }

    pub fn save(&self, name: &str) -> Result<Reply, Failure> {
        let (commands, kept) = self.write_game(name)?;
        let commands = text::count(commands, "command");
        Ok(Reply::text(format!("Saved {commands} to {name}.\n{}", line(kept))))
    }

    /// Returns the number of commands, and the sentence for an old file that was kept.
    pub(super) fn write_game(&self, name: &str) -> Result<(usize, Option<String>), Failure> {
        self.table()?;
        let text = self.saved_game().unwrap_or_default();
        let save = |path: PathBuf| write::save_game(&path, name, &text, is_saved_game);
        let kept = match (self.scratch_path(name), self.origins.last()) {
            (Some(scratch), _) => write::write_own(&scratch, text.as_bytes()).map(|()| None)?,
            (None, Some(Origin::Project(file))) => {
                save(self.project_path(&self.within(file, name)?)?)?
            }
            (None, _) => save(self.outside_path(name))?,
        };
        Ok((text.lines().count(), kept))
    }

    /// The file that `load NAME` means, and its text.
    fn find_file(&self, name: &str) -> Result<(Option<Origin>, String), Failure> {
        let spellings =
            [name.to_owned(), format!("{name}.scenario"), format!("scenarios/{name}.scenario")];
        let saved = spellings.iter().filter_map(|name| self.scratch_path(name));
        if let Some(path) = files::first_file(saved) {
            return Ok((self.origins.last().cloned(), files::read_text(&path)?));
        }
        let beside = |file: &str| {
            spellings.iter().filter_map(|name| files::beside(file, name)).collect::<Vec<_>>()
        };
        let in_project =
            |paths: Vec<String>| paths.into_iter().find(|path| self.project.read(path).is_ok());
        if let Some(Origin::Project(file)) = self.origins.last() {
            return match in_project([beside(file), beside("")].concat()) {
                Some(path) => self.read_inside(path),
                None => self.read_inside(self.within(file, name)?),
            };
        }
        let nearby = spellings[..2].iter().flat_map(|name| [self.outside_path(name), name.into()]);
        match (files::first_file(nearby), in_project(beside(""))) {
            (Some(path), _) => self.read_outside(&path),
            (None, Some(path)) => self.read_inside(path),
            (None, None) => self.read_outside(&self.outside_path(name)),
        }
    }

    fn read_inside(&self, path: String) -> Result<(Option<Origin>, String), Failure> {
        let bytes = self.project.read(&path)?;
        let text = text::decode(&bytes).map_err(|why| format!("{path}: {why}"))?;
        Ok((Some(Origin::Project(path)), text))
    }

    fn read_outside(&self, path: &Path) -> Result<(Option<Origin>, String), Failure> {
        match self.origin_of(path) {
            Origin::Project(inside) if self.project.is_unsaved(&inside) => self.read_inside(inside),
            origin => Ok((Some(origin), files::read_text(path)?)),
        }
    }

    pub(super) fn load(&mut self, name: &str) -> Result<Reply, Failure> {
        let (origin, text) = self.find_file(name)?;
        let is_running = |origin| self.origins.contains(origin) && self.options.scratch.is_none();
        if origin.as_ref().is_some_and(is_running) || self.loading >= MAX_NESTED_LOADS {
            return Err(
                format!("{name} loads itself, or files load each other more than 16 deep").into()
            );
        }
        self.loads += 1;
        if self.loading > 0 && self.loads > MAX_LOADS {
            return Err("one `load` cannot lead to more than 1,000 others".into());
        }
        let before = (self.table.clone(), self.project.clone());
        let run = self.run_nested(origin, &text);
        if let Some(Stopped { line, failure, .. }) = run.stop {
            (self.table, self.project) = before;
            return Err(match failure {
                Failure::Loading { .. } if self.loading > 0 => failure,
                _ => Failure::Loading { path: name.to_owned(), line, cause: Box::new(failure) },
            });
        }
        let commands = run.transcript.lines().filter(|line| line.starts_with('>')).count();
        Ok(match self.options.interactive {
            true => {
                Reply::text(format!("Replayed {} from {name}.\n", text::count(commands, "command")))
            }
            false => Reply::events(textwrap::indent(&run.transcript, "  ")),
        })
    }

    fn run_nested(&mut self, origin: Option<Origin>, text: &str) -> Run {
        let depth = self.origins.len();
        let interactive = std::mem::replace(&mut self.options.interactive, false);
        self.origins.extend(origin);
        self.loading += 1;
        let run = self.run_lines(text);
        self.loading -= 1;
        self.origins.truncate(depth);
        self.options.interactive = interactive;
        if self.loading == 0 {
            self.loads = 0;
        }
        run
    }

    pub(super) fn pin(&self, name: &str, force: bool) -> Result<Reply, Failure> {
        let stem = name.strip_suffix(".scenario").unwrap_or(name);
        let stem = stem.strip_prefix("scenarios/").unwrap_or(stem);
        let inside = files::beside("scenarios/", stem).filter(|_| {
            !stem.split(['/', '\\']).any(|part| part.starts_with('.') || part.is_empty())
        });
        let stem = inside.ok_or(format!(
            "`{name}` cannot name a scenario: write a name such as `dwarves/shield`"
        ))?;
        let [scenario, snap] =
            ["scenario", "snap"].map(|ending| format!("scenarios/{stem}.{ending}"));
        Project::check_scenario_path(&scenario)?;
        let path = |relative: &str| {
            self.scratch_path(relative).map_or_else(|| self.project_path(relative), Ok)
        };
        let (scenario_path, snap_path) = (path(&scenario)?, path(&snap)?);
        for (path, shown) in [(&scenario_path, &scenario), (&snap_path, &snap)] {
            if files::exists(path) && !force {
                return Err(format!("{shown} exists; `pin {name} --force` overwrites it").into());
            }
        }
        let pinned =
            pin::write(self.table()?.history(), self, &text::one_line(&stem.replace('_', " ")))?;
        let snapshot = render::snapshot(&scenario, &pinned.transcript);
        let kept = if self.options.scratch.is_some() {
            write::write_own(&scenario_path, pinned.text.as_bytes())?;
            write::write_own(&snap_path, snapshot.as_bytes()).map(|()| None)?
        } else {
            self.project.pin([(&scenario, &pinned.text), (&snap, &snapshot)], force)?
        };
        let from = match pinned.round {
            Some(round) if pinned.misses_all_play => format!(
                "It starts from the position at the start of round {round}.\n\
                 Nothing has been played since, so it tests no move. `save` keeps the whole game."
            ),
            Some(round) => format!("It starts from the position at the start of round {round}."),
            None => "It starts from `new`, as edits cannot express this position.".to_owned(),
        };
        Ok(Reply::text(format!("Pinned {scenario} and its snapshot.\n{from}\n{}", line(kept))))
    }
}

fn line(sentence: Option<String>) -> String {
    sentence.map(|sentence| sentence + "\n").unwrap_or_default()
}

/// Whether `save` could have written this: a `new` with its seed, then moves, and no comment.
fn is_saved_game(text: &str) -> bool {
    let mut commands = text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
        let has_comment = words::tidy(line).matches('#').count() < line.matches('#').count();
        Command::parse(line).ok().flatten().filter(|_| !has_comment)
    });
    matches!(commands.next(), Some(Some(Command::New(setup))) if setup.seed.is_some())
        && commands.all(|command| matches!(command, Some(Command::Move(_))))
}
