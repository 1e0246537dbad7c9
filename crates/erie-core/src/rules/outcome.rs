//! What a fair or a random solver reports beside its assignment.

use crate::Pair;

/// How a random assignment was drawn.
#[derive(Debug, Clone, PartialEq)]
pub struct Lottery {
    /// A run with this seed repeats the draw.
    pub seed: u64,
    /// The probability of each pair that has any, in order.
    pub probabilities: Vec<(Pair, f64)>,
    /// The mean total over all draws.
    pub expected_total: f64,
}

/// What a fair assignment reached, and at what cost. A paper is measured by its reviewers' mean score.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fairness {
    /// The lowest mean.
    pub min_mean: f64,
    /// No assignment has a higher lowest mean.
    pub min_mean_bound: f64,
    /// The total given up, against the best that was found without regard to fairness.
    pub cost: f64,
}
