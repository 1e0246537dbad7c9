//! What a caller asks of the engine, and what it gets back.

use erie_core::{
    Assignment, Cancelled, Load, Pair, PairSet, PaperId, Prices, Problem, Quota, Track,
};

/// Rewrites some of one paper's scores in place, each by its value alone. Minus infinity forbids a pair.
pub(crate) type Reshape<'a> = dyn Fn(PaperId, &mut [f32]) + Sync + 'a;

/// Turns a pair and its gain into parallel arcs, pushed as (capacity in units, gain of a whole review).
/// No arc gains more than the pair itself, and a pair without arcs is forbidden.
pub(crate) type Split<'a> = dyn Fn(Pair, f64, &mut Vec<(u32, f64)>) + Sync + 'a;

/// A problem as the engine sees it. Start from [`Network::new`] and change any field.
///
/// A pair gains `weight × reshape(score) + bonus`. The table is never copied.
#[derive(Clone)]
pub(crate) struct Network<'a> {
    /// The source of the scores and of the names in messages.
    pub problem: &'a Problem,
    pub demands: Vec<u32>,
    pub loads: Vec<Load>,
    pub forbidden: PairSet,
    /// Pairs that carry a whole review, even if they are also forbidden.
    pub pinned: PairSet,
    /// A factor for each paper, not negative.
    pub weights: Vec<f64>,
    pub reshape: Option<&'a Reshape<'a>>,
    /// In any order and of either sign; those of one pair add up.
    pub bonuses: Vec<(Pair, f64)>,
    /// The units of flow in one review. Demands, loads, quotas and tracks stay in whole reviews.
    pub unit: u32,
    /// Without it, a pair is one arc of `unit` units.
    pub split: Option<&'a Split<'a>>,
    /// Each is kept unless it crosses an earlier one that is; see [`Network::crossing_quotas`].
    pub quotas: &'a [Quota],
    pub tracks: &'a [Track],
    /// Exactly this many reviews are left unfilled.
    pub unfilled: u64,
    /// Needs a `unit` of 1.
    pub spread: Spread,
    /// Reviewers' prices to start from, in place of the auction's. Any give the optimum; good ones, sooner.
    /// Missing ones are 0, and one more is the price of an unfilled review.
    pub start: Option<Vec<f64>>,
}

/// What is done about uneven loads.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    Ignore,
    /// The least sum of squared loads among the best flows.
    Ties,
    /// A reviewer's every paper costs this much more than the one before.
    Price(f64),
}

/// A flow of the greatest gain.
#[derive(Debug, Clone)]
pub(crate) struct Flow {
    /// The units on each pair that has any, pinned ones included, in order.
    pub amounts: Vec<(Pair, u32)>,
    /// A certificate for the problem if the gains were its scores and no limit was changed.
    pub prices: Prices,
}

/// Why there is no flow. It converts to a `SolveError` through [`Network::explain`].
#[derive(Debug, Clone)]
pub(crate) enum Failure {
    Cancelled(Cancelled),
    Stuck(Stuck),
}

/// A greatest flow, and the rules on its minimum cut if it falls short.
#[derive(Debug, Clone)]
pub(crate) struct Stuck {
    /// Whether it does not fall short after all.
    pub is_complete: bool,
    /// The units on each pair that has any, in order.
    pub amounts: Vec<(Pair, u32)>,
    /// The quotas on the cut, by position, each with a paper on which it binds.
    pub quotas: Vec<(usize, PaperId)>,
    /// The tracks on the cut, by position.
    pub tracks: Vec<usize>,
}

impl<'a> Network<'a> {
    /// The problem as it stands, with every rule that a flow can keep.
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            demands: problem.demands().to_vec(),
            loads: problem.loads().to_vec(),
            forbidden: problem.conflicts().clone(),
            pinned: problem.fixed().clone(),
            weights: vec![1.0; problem.papers().len()],
            reshape: None,
            bonuses: Vec::new(),
            unit: 1,
            split: None,
            quotas: problem.quotas(),
            tracks: problem.tracks(),
            unfilled: 0,
            spread: Spread::Ignore,
            start: None,
        }
    }

    /// The reviews to be filled.
    pub(crate) fn reviews(&self) -> u64 {
        self.demands.iter().map(|&demand| u64::from(demand)).sum::<u64>() - self.unfilled
    }
}

impl Flow {
    /// The pairs that carry any flow.
    pub(crate) fn assignment(&self) -> Assignment {
        self.amounts.iter().map(|&(pair, _)| pair).collect()
    }
}

impl From<Cancelled> for Failure {
    fn from(cancelled: Cancelled) -> Self {
        Self::Cancelled(cancelled)
    }
}
