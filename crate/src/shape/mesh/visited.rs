//! Keeps a search from taking a split leaf twice, when it comes to several of its pieces.

use super::Mesh;
use crate::IS_FIGURE;

/// The split leaves that one search has been to. It allocates nothing until it comes to one.
pub struct Visited<'a> {
    is_split: &'a [bool],
    keys: KeySet,
}

impl Mesh {
    #[inline(always)]
    pub(super) fn visited(&self) -> Visited<'_> {
        Visited { is_split: &self.is_split, keys: KeySet::default() }
    }
}

impl Visited<'_> {
    /// Whether several lanes lead to a leaf. If so, the box of each holds only a piece of it.
    #[inline(always)]
    pub fn is_split(&self, leaf: usize) -> bool {
        !IS_FIGURE && self.is_split.get(leaf) == Some(&true)
    }

    /// Notes a leaf, and says whether it was noted before.
    #[inline(always)]
    pub fn is_repeat(&mut self, leaf: usize) -> bool {
        self.is_split(leaf) && !self.keys.insert(leaf as u64)
    }

    /// The same for a leaf together with a leaf of another mesh.
    pub fn is_repeated_pair(&mut self, leaf: usize, other: &Mesh, other_leaf: usize) -> bool {
        let may_repeat = self.is_split(leaf) || other.visited().is_split(other_leaf);
        may_repeat && !self.keys.insert((leaf as u64) << 32 | other_leaf as u64)
    }
}

/// A hash set with linear probing. The standard one's hash takes longer than a leaf does.
#[derive(Default)]
struct KeySet {
    /// Its length is a power of two, and it is at most half full.
    table: Vec<u64>,
    count: usize,
}

impl KeySet {
    const VACANT: u64 = u64::MAX;

    /// Returns whether the key is new.
    #[inline(never)]
    fn insert(&mut self, key: u64) -> bool {
        if 2 * self.count >= self.table.len() {
            self.grow();
        }
        // Multiplying by 2⁶⁴ over the golden ratio spreads neighbouring keys apart in the high bits.
        let mut place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.table.len().ilog2())) as usize;
        while self.table[place] != Self::VACANT {
            if self.table[place] == key {
                return false;
            }
            place = (place + 1) & (self.table.len() - 1);
        }
        self.table[place] = key;
        self.count += 1;
        true
    }

    fn grow(&mut self) {
        let larger = Self { table: vec![Self::VACANT; (4 * self.table.len()).max(32)], count: 0 };
        for key in std::mem::replace(self, larger).table.into_iter().filter(|key| *key != Self::VACANT) {
            self.insert(key);
        }
    }
}
