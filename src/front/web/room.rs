//! A game that requests take turns at, off the thread that serves the network.

use std::sync::Arc;

use tokio::sync::{Mutex, watch};

/// Runs slow work, such as a script or a write. It goes on if the request is dropped.
pub(super) async fn aside<R: Send + 'static>(job: impl FnOnce() -> R + Send + 'static) -> R {
    let outcome = tokio::task::spawn_blocking(job).await;
    outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

/// Rings at each change.
pub(super) type Bell = watch::Sender<()>;

pub(super) struct Room<T> {
    game: Arc<Mutex<T>>,
    pub bell: Bell,
    /// The designer's, which rings for every room.
    main_bell: Bell,
}

impl<T: Send + 'static> Room<T> {
    pub fn new(game: T, main_bell: &Bell) -> Room<T> {
        Room {
            game: Arc::new(Mutex::new(game)),
            bell: Bell::default(),
            main_bell: main_bell.clone(),
        }
    }

    /// For a job that changes nothing that a page shows.
    pub async fn read<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> R {
        let mut game = self.game.clone().lock_owned().await;
        aside(move || job(&mut game)).await
    }

    pub async fn change<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> R {
        let bells = [self.bell.clone(), self.main_bell.clone()];
        self.read(move |game| {
            let outcome = job(game);
            bells.iter().for_each(|bell| bell.send_replace(()));
            outcome
        })
        .await
    }
}
