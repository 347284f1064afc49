//! All that a server holds: the designer's game, the playtests, and a link for each seat.

use std::sync::{Arc, Mutex};

use tokio::time::{Instant, sleep_until};

use super::address::Address;
use super::designer_game::DesignerGame;
use super::link::{Link, locked};
use super::locked_game::{LockedGame, Notifier, off_thread};
use super::playtest::{NewPlaytest, Playtest, Storage};
use super::saved_project::SavedProject;
use crate::base::Cancel;
use crate::engine::Seat;

/// When there are this many, a new one takes the place of the oldest that is finished.
pub(super) const MAX_PLAYTESTS: usize = 32;

pub(super) struct App {
    pub address: Address,
    pub designer: Arc<Link>,
    pub designer_game: LockedGame<DesignerGame>,
    /// Stops the designer's command.
    pub cancel: Cancel,
    /// Told of each change to anything that the designer sees.
    pub notifier: Notifier,
    pub storage: Arc<Storage>,
    pub overrides: Vec<String>,
    pub saved_project: Mutex<Arc<SavedProject>>,
    /// The newest is first.
    pub playtests: Mutex<Vec<Arc<Hosted>>>,
    /// Held while a playtest is given its name and its place.
    pub opening: tokio::sync::Mutex<()>,
}

pub(super) struct Hosted {
    pub name: String,
    pub game: LockedGame<Playtest>,
    /// By seat.
    pub links: Vec<Arc<Link>>,
}

impl App {
    pub fn saved_project(&self) -> Arc<SavedProject> {
        locked(&self.saved_project).clone()
    }

    pub fn playtests(&self) -> Vec<Arc<Hosted>> {
        locked(&self.playtests).clone()
    }

    pub fn playtest(&self, name: &str) -> Option<Arc<Hosted>> {
        self.playtests().into_iter().find(|hosted| hosted.name == name)
    }

    pub fn seat_of(&self, key: &str) -> Option<(Arc<Hosted>, Seat)> {
        self.playtests().into_iter().find_map(|hosted| {
            let at = hosted.links.iter().position(|link| link.has_key(key))?;
            Some((hosted, Seat(at as u8)))
        })
    }

    /// Its links work, and its bots play, from now on.
    pub fn host(&self, playtest: Playtest) {
        let (name, links) = (playtest.name.clone(), playtest.keys().map(Link::new).collect());
        let hosted =
            Arc::new(Hosted { name, links, game: LockedGame::new(playtest, &self.notifier) });
        locked(&self.playtests).insert(0, hosted.clone());
        tokio::spawn(run_bots(hosted));
        self.notifier.send_replace(());
    }

    /// Returns its name.
    pub async fn open(&self, order: NewPlaytest) -> Result<String, String> {
        let _opening = self.opening.lock().await;
        for hosted in self.playtests().iter().rev() {
            let is_full = self.playtests().len() >= MAX_PLAYTESTS;
            if is_full && hosted.game.read(|playtest| playtest.is_over()).await {
                self.close(hosted).await?;
            }
        }
        if self.playtests().len() >= MAX_PLAYTESTS {
            return Err(format!("{MAX_PLAYTESTS} playtests are under way; close one first"));
        }
        let (saved_project, overrides, storage) =
            (self.saved_project(), self.overrides.clone(), self.storage.clone());
        let playtest = off_thread(move || {
            let project = saved_project.project.reopen().map_err(|faults| faults.to_string())?;
            Playtest::start(order, &project, &overrides, storage)
        });
        let playtest = playtest.await?;
        let name = playtest.name.clone();
        self.host(playtest);
        Ok(name)
    }

    pub async fn close(&self, hosted: &Arc<Hosted>) -> Result<(), String> {
        hosted.game.change(Playtest::close).await?;
        locked(&self.playtests).retain(|each| !Arc::ptr_eq(each, hosted));
        self.notifier.send_replace(());
        Ok(())
    }

    /// The files at those paths have been saved.
    pub async fn reload(&self, saved_project: SavedProject, saved: Vec<String>) {
        let saved_project = Arc::new(saved_project);
        *locked(&self.saved_project) = saved_project.clone();
        self.designer_game
            .change(move |designer_game| designer_game.reload(&saved_project, &saved))
            .await;
    }
}

/// A bot thinks on a copy of the game, so that meanwhile every page is served.
async fn run_bots(hosted: Arc<Hosted>) {
    let game = &hosted.game;
    let mut changes = game.notifier.subscribe();
    loop {
        changes.mark_unchanged();
        let turn = match game.read(|playtest| (playtest.is_closed(), playtest.bot_turn())).await {
            (true, _) => return,
            (false, Some(turn)) => turn,
            (false, None) => {
                // The game holds the notifier, so that outlives this.
                let _ = changes.changed().await;
                continue;
            }
        };
        let (question, earliest) = (turn.question, Instant::now() + turn.pause);
        let thought = async {
            let answer = off_thread(move || turn.think()).await;
            sleep_until(earliest).await;
            answer
        };
        let replaced = async {
            while changes.changed().await.is_ok()
                && game.read(move |playtest| playtest.bot_question() == Some(question)).await
            {
            }
        };
        tokio::select! {
            answer = thought => game.change(move |playtest| playtest.take(question, answer)).await,
            () = replaced => {}
        }
    }
}
