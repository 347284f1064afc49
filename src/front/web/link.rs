//! One link: its key, how much it may ask for, and the pictures that it has been told of.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use tokio::sync::Semaphore;

use super::scene::Faces;
use crate::tools::print::Portrayal;

/// The requests that one link may make at once, and then in each second.
const BURST: f64 = 600.0;
const RATE: f64 = 200.0;
/// The requests of one link that may be under way, which is about one for each open page.
const MAX_REQUESTS: usize = 64;
const MAX_PICTURES: usize = 20_000;
/// An open page asks more often than this.
const ABSENCE: Duration = Duration::from_secs(40);

/// 128 bits from the system's generator.
pub(super) fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Link {
    pub key: String,
    pub requests: Semaphore,
    /// When it last asked, and how many requests it then had left.
    allowance: Mutex<Option<(Instant, f64)>>,
    /// Each link has its own, or to ask for a picture would tell whether another seat holds the card.
    pictures: Mutex<FxHashMap<String, Arc<Portrayal>>>,
}

impl Link {
    pub fn new(key: String) -> Arc<Link> {
        let (allowance, pictures) = Default::default();
        Arc::new(Link { key, requests: Semaphore::new(MAX_REQUESTS), allowance, pictures })
    }

    /// It takes as long wherever the first wrong letter is.
    pub fn has_key(&self, key: &str) -> bool {
        let difference = self.key.bytes().zip(key.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        self.key.len() == key.len() && std::hint::black_box(difference) == 0
    }

    /// Counts a request, and returns whether it is within the rate.
    pub fn admit(&self, now: Instant) -> bool {
        let mut allowance = locked(&self.allowance);
        let earned = |(then, left): (Instant, f64)| left + (now - then).as_secs_f64() * RATE;
        let left = allowance.map_or(BURST, earned).min(BURST);
        *allowance = Some((now, if left >= 1.0 { left - 1.0 } else { left }));
        left >= 1.0
    }

    /// Whether a page is open on it.
    pub fn is_here(&self) -> bool {
        locked(&self.allowance).is_some_and(|(then, _)| then.elapsed() < ABSENCE)
    }

    pub fn show(&self, faces: &Faces) {
        let mut pictures = locked(&self.pictures);
        if pictures.len() > MAX_PICTURES {
            pictures.clear();
        }
        for (id, image) in &faces.0 {
            pictures.insert(id.clone(), image.picture.clone());
        }
    }

    pub fn picture(&self, id: &str) -> Option<Arc<Portrayal>> {
        locked(&self.pictures).get(id).cloned()
    }
}

#[test]
fn a_link_has_a_burst_and_then_a_rate() {
    let (link, start) = (Link::new(new_key()), Instant::now());
    let admitted = |after| (0..2_000).filter(|_| link.admit(start + after)).count();
    assert_eq!([0, 0, 1, 3_600].map(Duration::from_secs).map(admitted), [600, 0, 200, 600]);
}
