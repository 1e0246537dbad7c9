//! Sets of paper-reviewer pairs.

use crate::{Pair, PaperId, ReviewerId};

/// A set of pairs, sorted by paper and then by reviewer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Vec<Pair>", into = "Vec<Pair>")
)]
pub struct PairSet(Vec<Pair>);

/// Who reviews what.
pub type Assignment = PairSet;

impl PairSet {
    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `pair` is one of them.
    pub fn contains(&self, pair: Pair) -> bool {
        self.0.binary_search(&pair).is_ok()
    }

    /// All pairs, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Pair> + Clone + '_ {
        self.0.iter().copied()
    }

    /// The pairs of one paper, in order. Found by binary search.
    pub fn row(&self, paper: PaperId) -> &[Pair] {
        let rest = &self.0[self.0.partition_point(|pair| pair.paper < paper)..];
        &rest[..rest.partition_point(|pair| pair.paper == paper)]
    }

    /// The reviewers paired with `paper`, in order.
    pub fn reviewers_of(
        &self,
        paper: PaperId,
    ) -> impl ExactSizeIterator<Item = ReviewerId> + Clone + '_ {
        self.row(paper).iter().map(|pair| pair.reviewer)
    }

    /// The pairs that `other` lacks.
    pub fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Pair> + 'a {
        self.iter().filter(|&pair| !other.contains(pair))
    }

    /// Keeps only the pairs that pass `keep`.
    pub fn retain(&mut self, mut keep: impl FnMut(Pair) -> bool) {
        self.0.retain(|&pair| keep(pair));
    }
}

impl Extend<Pair> for PairSet {
    fn extend<I: IntoIterator<Item = Pair>>(&mut self, pairs: I) {
        self.0.extend(pairs);
        // The stable sort merges runs that are already in order.
        self.0.sort();
        self.0.dedup();
    }
}

impl FromIterator<Pair> for PairSet {
    fn from_iter<I: IntoIterator<Item = Pair>>(pairs: I) -> Self {
        let mut set = Self::default();
        set.extend(pairs);
        set
    }
}

impl From<Vec<Pair>> for PairSet {
    fn from(pairs: Vec<Pair>) -> Self {
        Self::from_iter(pairs)
    }
}

impl From<PairSet> for Vec<Pair> {
    fn from(set: PairSet) -> Self {
        set.0
    }
}
