//! Demands and loads for the papers and reviewers that state none.

use super::{Conference, Reviewer};
use crate::Load;

/// What applies to a paper or reviewer that does not say otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Defaults {
    /// Reviews for each paper.
    pub reviews: u32,
    /// The fewest reviews for a reviewer; `None` for no minimum.
    pub min_load: Option<u32>,
    /// The most reviews for a reviewer; `None` for [`Conference::even_load`].
    pub max_load: Option<u32>,
}

impl Defaults {
    /// The usual number of reviews for a paper.
    pub const REVIEWS: u32 = 3;

    /// Gives each paper this many reviews, and spreads them evenly.
    pub const fn reviews(reviews: u32) -> Self {
        Self { reviews, min_load: None, max_load: None }
    }
}

impl Default for Defaults {
    fn default() -> Self {
        Self::reviews(Self::REVIEWS)
    }
}

impl Conference {
    /// The number of reviewers that each paper needs; never fewer than have already written a review.
    pub fn demands(&self, defaults: &Defaults) -> Vec<u32> {
        let written = tally(self.written().map(|pair| pair.paper.index()), self.submissions.len());
        let stated = self.submissions.iter().map(|paper| paper.reviews.unwrap_or(defaults.reviews));
        stated.zip(written).map(|(stated, written)| stated.max(written)).collect()
    }

    /// The maximum load of reviewers who state none: an even share of the work, a tenth more, rounded up.
    ///
    /// Those who state a maximum count for no more than that, so the others make up the difference.
    pub fn even_load(&self, defaults: &Defaults) -> u32 {
        let work: u64 = self.demands(defaults).into_iter().map(u64::from).sum();
        let wanted = work + work.div_ceil(10);
        let room = |share: u32| -> u64 {
            let takes = |reviewer: &Reviewer| reviewer.max_load.map_or(share, |max| max.min(share));
            self.reviewers.iter().map(takes).map(u64::from).sum()
        };
        let (mut low, mut high) = (0, self.submissions.len() as u32);
        while low < high {
            let share = low.midpoint(high);
            if room(share) < wanted { low = share + 1 } else { high = share }
        }
        low
    }

    /// Each reviewer's limits. A default gives way to what the reviewer states and to their fixed pairs, and any
    /// maximum gives way to reviews already written.
    pub fn loads(&self, defaults: &Defaults) -> Vec<Load> {
        let usual_min = defaults.min_load.unwrap_or(0);
        let usual_max =
            defaults.max_load.unwrap_or_else(|| self.even_load(defaults).max(usual_min));
        let reviewers = self.reviewers.len();
        let settled = tally(self.settled().iter().map(|pair| pair.reviewer.index()), reviewers);
        let written = tally(self.written().map(|pair| pair.reviewer.index()), reviewers);
        let limits = |(column, reviewer): (usize, &Reviewer)| {
            let at_least = reviewer.min_load.unwrap_or(0).max(settled[column]);
            let max = reviewer.max_load.unwrap_or(usual_max.max(at_least));
            Load {
                min: reviewer.min_load.unwrap_or(usual_min.min(max)),
                max: max.max(written[column]),
            }
        };
        self.reviewers.iter().enumerate().map(limits).collect()
    }
}

/// How often each position below `length` occurs.
fn tally(positions: impl Iterator<Item = usize>, length: usize) -> Vec<u32> {
    let mut counts = vec![0; length];
    positions.filter(|&at| at < length).for_each(|at| counts[at] += 1);
    counts
}
