//! All that a server holds: the designer's game, the playtests, and a link for each seat.

use std::sync::{Arc, Mutex};

use tokio::time::{Instant, sleep_until};

use super::address::Address;
use super::desk::Desk;
use super::link::{Link, locked};
use super::playtest::{Home, Order, Playtest};
use super::room::{Bell, Room, aside};
use super::shelf::Shelf;
use crate::base::Cancel;
use crate::engine::Seat;

/// When there are this many, a new one takes the place of the oldest that is finished.
pub(super) const MAX_PLAYTESTS: usize = 32;

pub(super) struct Hall {
    pub address: Address,
    pub designer: Arc<Link>,
    pub desk: Room<Desk>,
    /// Stops the designer's command.
    pub cancel: Cancel,
    /// Rings for all that the designer sees.
    pub bell: Bell,
    pub home: Arc<Home>,
    pub overrides: Vec<String>,
    pub shelf: Mutex<Arc<Shelf>>,
    /// The newest is first.
    pub playtests: Mutex<Vec<Arc<Hosted>>>,
    /// Held while a playtest is given its name and its place.
    pub opening: tokio::sync::Mutex<()>,
}

pub(super) struct Hosted {
    pub name: String,
    pub room: Room<Playtest>,
    /// By seat.
    pub links: Vec<Arc<Link>>,
}

impl Hall {
    pub fn shelf(&self) -> Arc<Shelf> {
        locked(&self.shelf).clone()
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
        let hosted = Arc::new(Hosted { name, links, room: Room::new(playtest, &self.bell) });
        locked(&self.playtests).insert(0, hosted.clone());
        tokio::spawn(run_bots(hosted));
        self.bell.send_replace(());
    }

    /// Returns its name.
    pub async fn open(&self, order: Order) -> Result<String, String> {
        let _opening = self.opening.lock().await;
        for hosted in self.playtests().iter().rev() {
            let is_full = self.playtests().len() >= MAX_PLAYTESTS;
            if is_full && hosted.room.read(|playtest| playtest.is_over()).await {
                self.close(hosted).await?;
            }
        }
        if self.playtests().len() >= MAX_PLAYTESTS {
            return Err(format!("{MAX_PLAYTESTS} playtests are under way; close one first"));
        }
        let (shelf, overrides, home) = (self.shelf(), self.overrides.clone(), self.home.clone());
        let playtest = aside(move || {
            let project = shelf.project.reopen().map_err(|faults| faults.to_string())?;
            Playtest::start(order, &project, &overrides, home)
        });
        let playtest = playtest.await?;
        let name = playtest.name.clone();
        self.host(playtest);
        Ok(name)
    }

    pub async fn close(&self, hosted: &Arc<Hosted>) -> Result<(), String> {
        hosted.room.change(Playtest::close).await?;
        locked(&self.playtests).retain(|each| !Arc::ptr_eq(each, hosted));
        self.bell.send_replace(());
        Ok(())
    }

    /// The files at those paths have been saved.
    pub async fn restock(&self, shelf: Shelf, saved: Vec<String>) {
        let shelf = Arc::new(shelf);
        *locked(&self.shelf) = shelf.clone();
        self.desk.change(move |desk| desk.reload(&shelf, &saved)).await;
    }
}

/// A bot thinks on a copy of the game, so that meanwhile every page is served.
async fn run_bots(hosted: Arc<Hosted>) {
    let room = &hosted.room;
    let mut changes = room.bell.subscribe();
    loop {
        changes.mark_unchanged();
        let turn = match room.read(|playtest| (playtest.is_closed(), playtest.bot_turn())).await {
            (true, _) => return,
            (false, Some(turn)) => turn,
            (false, None) => {
                // The bell is the room's, so it outlives this.
                let _ = changes.changed().await;
                continue;
            }
        };
        let (question, earliest) = (turn.question, Instant::now() + turn.pause);
        let thought = async {
            let answer = aside(move || turn.think()).await;
            sleep_until(earliest).await;
            answer
        };
        let replaced = async {
            while changes.changed().await.is_ok()
                && room.read(move |playtest| playtest.bot_question() == Some(question)).await
            {
            }
        };
        tokio::select! {
            answer = thought => room.change(move |playtest| playtest.take(question, answer)).await,
            () = replaced => {}
        }
    }
}
