//! A game that requests take turns at, off the thread that serves the network.

use std::sync::Arc;

use tokio::sync::{Mutex, watch};

/// Runs slow work, such as a script or a write. It goes on if the request is dropped.
pub(super) async fn off_thread<R: Send + 'static>(job: impl FnOnce() -> R + Send + 'static) -> R {
    let outcome = tokio::task::spawn_blocking(job).await;
    outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

/// Wakes the pages that wait for a change.
pub(super) type Notifier = watch::Sender<()>;

pub(super) struct LockedGame<T> {
    game: Arc<Mutex<T>>,
    pub notifier: Notifier,
    /// The designer's, which is told of every game.
    main_notifier: Notifier,
}

impl<T: Send + 'static> LockedGame<T> {
    pub fn new(game: T, main_notifier: &Notifier) -> LockedGame<T> {
        LockedGame {
            game: Arc::new(Mutex::new(game)),
            notifier: Notifier::default(),
            main_notifier: main_notifier.clone(),
        }
    }

    /// For a job that changes nothing that a page shows.
    pub async fn read<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> R {
        let mut game = self.game.clone().lock_owned().await;
        off_thread(move || job(&mut game)).await
    }

    pub async fn change<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> R {
        let notifiers = [self.notifier.clone(), self.main_notifier.clone()];
        self.read(move |game| {
            let outcome = job(game);
            notifiers.iter().for_each(|notifier| notifier.send_replace(()));
            outcome
        })
        .await
    }
}
