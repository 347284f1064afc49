//! Random streams. Saved games rest on every bit of this, so the shuffle and the bounded draw are
//! spelt out here: `rand` does not promise to keep its own.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chance(Pcg64Mcg);

/// The SplitMix64 finaliser: nearby inputs give unrelated outputs.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl Chance {
    /// The stream of `roll`. Each seat's is its index.
    pub(in crate::engine) const ROLLS: u64 = 100;
    /// The first stream that the engine leaves to bots.
    pub const BOTS: u64 = 1 << 32;

    /// One of the independent streams of a seed.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Chance {
        let high = mix(mix(seed) ^ stream);
        let low = mix(high ^ seed);
        Chance(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `n`, biased by less than `n` in 2^64.
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.word()) * n as u128) >> 64) as usize
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Default for Chance {
    fn default() -> Chance {
        Chance::new(0, 0)
    }
}
