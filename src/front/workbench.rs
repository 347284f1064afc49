//! The command language, for a program that embeds it.

use std::fmt;
use std::path::Path;

use crate::project::Project;
use crate::script;
use crate::session::{Options, Reply, Session};
use crate::table::{Failure, Menu};

/// A table at which commands are played, as at the prompt or in a scenario.
///
/// ```
/// let mut bench = kharnage::Workbench::starter();
/// bench.execute("new humans dwarves --empty")?;
/// bench.execute("define dummy defence=2")?;
/// bench.execute("set p2.army dummy")?;
/// bench.execute("do p1 assault 2")?;
/// assert_eq!(bench.answers(), ["target p2", "pass"]);
///
/// bench.execute("target p2")?;
/// assert!(bench.execute("shout").is_err());
/// assert!(bench.execute("kill dummy")?.contains("Kharnage! p1 wipes out p2's army"));
/// # Ok::<(), kharnage::Error>(())
/// ```
pub struct Workbench(Session);

/// Why a project cannot be opened, or a command failed. Its text is for the user.
#[derive(Debug)]
pub struct Error(Failure);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

impl Workbench {
    /// With the built-in starter set.
    pub fn starter() -> Workbench {
        Workbench(Session::new(Project::starter(), Options::default()))
    }

    /// With the project whose `kharnage.toml` is in `folder`.
    pub fn open(folder: impl AsRef<Path>) -> Result<Workbench, Error> {
        let project = Project::open(Some(folder.as_ref()), None).map_err(|d| Error(d.into()))?;
        Ok(Workbench(Session::new(project, Options::default())))
    }

    /// Runs one command, and returns what it prints. A command that fails changes nothing.
    ///
    /// It runs on a thread of its own, as scripts can need more stack than the caller has.
    pub fn execute(&mut self, command: &str) -> Result<String, Error> {
        let reply = script::on_large_stack(|| self.0.execute(command))
            .map_err(|error| Error(format!("cannot start a thread: {error}").into()))?;
        match reply.map_err(Error)? {
            Reply::Said { events, text } => Ok([events, text].concat()),
            Reply::Test { .. } | Reply::Quit => Err(Error("that works only at the prompt".into())),
        }
    }

    /// The commands that answer the present prompt. There are none once the game is over.
    pub fn answers(&self) -> Vec<String> {
        let offers = self.0.view().and_then(Menu::of).into_iter().flat_map(|menu| menu.offers);
        offers.map(|offer| offer.command.line).collect()
    }
}
