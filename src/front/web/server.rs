//! Starting a server: its keys, its port, the games that it kept, and the watch on the files.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::runtime::{Builder, Handle, Runtime};

use super::address::{Address, PublicUrl};
use super::app::{App, MAX_PLAYTESTS};
use super::designer_game::DesignerGame;
use super::http;
use super::link::{Link, new_key};
use super::locked_game::{LockedGame, Notifier};
use super::playtest::{Playtest, Storage};
use super::saved_project::SavedProject;
use crate::base::Cancel;
use crate::project::write::{Outputs, Vault};
use crate::project::{Watch, files};
use crate::script;
use crate::session::Session;

const USUAL_PORT: u16 = 7447;
const SAVED_ADDRESS: &str = "server.json";

pub(crate) struct Settings {
    pub port: Option<u16>,
    pub is_shared: bool,
    pub public: Option<PublicUrl>,
    pub overrides: Vec<String>,
    pub lang: Option<String>,
    pub outputs: Outputs,
    /// Gets each sentence that is for the terminal.
    pub tell: fn(&str),
}

/// What makes the designer's address, and the port in every link, the same from run to run.
#[derive(Serialize, Deserialize)]
struct SavedAddress {
    format: u32,
    key: String,
    port: u16,
}

/// It listens already, and answers once it is run.
pub(crate) struct Server {
    runtime: Runtime,
    listener: TcpListener,
    app: Arc<App>,
}

impl Server {
    pub fn open(session: Session, settings: Settings) -> Result<Server, String> {
        let Settings { port, is_shared, public, overrides, lang, outputs, tell } = settings;
        let project = session.project().clone();
        let root = project.root().map_or_else(|| PathBuf::from("."), PathBuf::from);
        let vault = Vault::open(&root)?;
        let old = vault
            .read(SAVED_ADDRESS)?
            .and_then(|it| serde_json::from_slice::<SavedAddress>(&it).ok());
        let old = old.filter(|old| old.key.len() == new_key().len());
        if !vault.claim() {
            let at = old.map(|SavedAddress { key, port, .. }| {
                format!(", at {}", Address { port, is_shared, public: None }.local(&key))
            });
            return Err(format!("this project is being served already{}", at.unwrap_or_default()));
        }
        let listener = listen(is_shared, port, old.as_ref().map(|old| old.port))?;
        let bound = listener.local_addr().map_err(|error| files::reason(&error))?.port();
        let storage = Arc::new(Storage { vault, root, outputs, tell });
        let playtests = kept_playtests(&storage);
        let is_live = playtests.iter().any(|playtest| !playtest.is_over());
        if let Some(SavedAddress { port, .. }) =
            old.as_ref().filter(|old| is_live && old.port != bound)
        {
            tell(&format!(
                "The links that you gave out have the port {port}. Start with `--port {port}`, or \
                 give them out again."
            ));
        }
        let address =
            SavedAddress { format: 1, key: old.map_or_else(new_key, |old| old.key), port: bound };
        storage.vault.write(SAVED_ADDRESS, &serde_json::to_vec(&address).unwrap_or_default())?;

        // The watch starts first, so that no save is missed.
        let watch = Watch::new(&project, false).ok();
        let (notifier, cancel) = (Notifier::default(), session.cancel().clone());
        let app = Arc::new(App {
            address: Address { port: bound, is_shared, public },
            designer: Link::new(address.key),
            designer_game: LockedGame::new(
                DesignerGame::new(session, overrides.clone()),
                &notifier,
            ),
            saved_project: Mutex::new(Arc::new(SavedProject::new(
                project,
                &overrides,
                lang.as_deref(),
            ))),
            playtests: Mutex::default(),
            opening: Default::default(),
            cancel,
            notifier,
            storage,
            overrides,
        });
        let cannot_start = |error: io::Error| format!("cannot start: {}", files::reason(&error));
        let runtime = runtime().map_err(cannot_start)?;
        runtime.block_on(async { playtests.into_iter().for_each(|playtest| app.host(playtest)) });
        if let Some(watch) = watch {
            let (app, runtime) = (app.clone(), runtime.handle().clone());
            let thread = std::thread::Builder::new().stack_size(script::STACK);
            thread.spawn(move || follow(watch, &app, lang, &runtime)).map_err(cannot_start)?;
        }
        Ok(Server { runtime, listener, app })
    }

    pub fn designers_link(&self) -> String {
        self.app.address.local(&self.app.designer.key)
    }

    /// [`Address::outside`].
    pub fn outside(&self) -> Option<String> {
        self.app.address.outside()
    }

    /// It returns only if it cannot listen.
    pub fn run(self) -> io::Error {
        let Server { runtime, listener, app } = self;
        let Err(error) = runtime.block_on(http::serve(listener, app));
        error
    }
}

/// Scripts are compiled once for each thread, so the threads are kept.
fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(script::STACK)
        .max_blocking_threads(2 * MAX_PLAYTESTS + 8)
        .thread_keep_alive(Duration::from_secs(600))
        .build()
}

/// On the port that is asked for, or else on the last one, the usual one, or any.
fn listen(is_shared: bool, asked: Option<u16>, last: Option<u16>) -> Result<TcpListener, String> {
    let ip = if is_shared { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let first = asked.or(last).unwrap_or(USUAL_PORT);
    let bound = TcpListener::bind((ip, first));
    let bound = bound.or_else(|error| asked.map_or(TcpListener::bind((ip, 0)), |_| Err(error)));
    bound.map_err(|error| {
        let why = files::reason(&error);
        format!("cannot listen on port {first}: {why}; `--port 0` takes any free port")
    })
}

/// The oldest is first. One that cannot be read is named, and its files are left alone.
fn kept_playtests(storage: &Arc<Storage>) -> Vec<Playtest> {
    let load = |name: String| {
        let tell = |why| (storage.tell)(&format!("The playtest {name} cannot go on: {why}"));
        Playtest::load(name.clone(), storage.clone()).map_err(tell).ok()
    };
    let mut playtests: Vec<_> = storage.names().into_iter().filter_map(load).collect();
    playtests.sort_by_key(Playtest::started);
    playtests
}

fn follow(mut watch: Watch, app: &App, lang: Option<String>, runtime: &Handle) {
    loop {
        let old = app.saved_project().project.clone();
        watch.follow_art(&old);
        let Some(mut saved) = watch.wait(&Cancel::default()) else { return };
        saved.retain(|path| !path.to_ascii_lowercase().starts_with("scenarios"));
        if !saved.is_empty() {
            // With no settings to open, the reload fails too, and says why.
            let saved_project =
                SavedProject::new(old.reopen().unwrap_or(old), &app.overrides, lang.as_deref());
            runtime.block_on(app.reload(saved_project, saved));
        }
    }
}
