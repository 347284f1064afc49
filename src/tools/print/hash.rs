//! The hash behind the stamps on cards, and behind what is drawn from an id.

use serde::Serialize;

use crate::base::stable_hash;

pub(super) fn version(content: &impl Serialize) -> u64 {
    hash(&serde_json::to_vec(content).expect("what is printed is plain data"))
}

/// The same on every platform, and stirred so that every bit depends on the last byte too.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    let hash = stable_hash(bytes.iter().copied());
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ hash >> 29
}
