//! Scores and hard rules: everything that a solver needs.

mod builder;

use std::fmt;
use std::sync::Arc;

pub use builder::ProblemBuilder;

use crate::{
    Assignment, Pair, PairSet, PaperId, ProbabilityCaps, Quota, ReviewerId, Roster, Rule, Scores,
    Track,
};

/// The least and the most that one reviewer takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Load {
    /// The fewest reviews.
    pub min: u32,
    /// The most reviews.
    pub max: u32,
}

impl Load {
    /// From `min` to `max` reviews.
    pub const fn between(min: u32, max: u32) -> Self {
        Self { min, max }
    }

    /// Up to `max` reviews.
    pub const fn at_most(max: u32) -> Self {
        Self { min: 0, max }
    }
}

/// A kind of rule that not every solver can honour. All honour demands, maximum loads and conflicts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleKind {
    /// Some reviewer must take at least one paper.
    MinLoad,
    /// Some pairs are fixed in advance.
    Fixed,
    /// Some rows cost their reviewer more than one review.
    Sizes,
    /// Each panel has at least or at most so many from a group of reviewers.
    Quota,
    /// Some reviewers take only so much from a set of papers.
    TrackCap,
    /// No two people review each other's papers.
    NoReciprocity,
    /// Some pairs must not be certain.
    ProbabilityCap,
}

impl RuleKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::MinLoad,
        Self::Fixed,
        Self::Sizes,
        Self::Quota,
        Self::TrackCap,
        Self::NoReciprocity,
        Self::ProbabilityCap,
    ];
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MinLoad => "minimum loads",
            Self::Fixed => "fixed pairs",
            Self::Sizes => "rows with sizes",
            Self::Quota => "panel quotas",
            Self::TrackCap => "caps within a track",
            Self::NoReciprocity => "the ban on reciprocal reviewing",
            Self::ProbabilityCap => "probability caps",
        })
    }
}

/// An assignment problem whose parts agree with each other. It may still have no solution.
#[derive(Debug, Clone)]
pub struct Problem {
    roster: Arc<Roster>,
    scores: Scores,
    demands: Vec<u32>,
    sizes: Vec<u32>,
    loads: Vec<Load>,
    conflicts: PairSet,
    fixed: PairSet,
    rules: Vec<Rule>,
    quotas: Vec<Quota>,
    tracks: Vec<Track>,
    probability_caps: ProbabilityCaps,
}

impl Problem {
    /// Starts a problem with three reviews a paper and no limit on loads.
    pub fn builder(scores: Scores) -> ProblemBuilder {
        ProblemBuilder::new(scores)
    }

    /// Starts a changed copy, which shares the scores.
    pub fn to_builder(&self) -> ProblemBuilder {
        ProblemBuilder::from(self.clone())
    }

    /// The user's ids.
    pub fn roster(&self) -> &Arc<Roster> {
        &self.roster
    }

    /// The score table.
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// Every row.
    pub fn papers(&self) -> impl ExactSizeIterator<Item = PaperId> + Clone + use<> {
        (0..self.demands.len()).map(PaperId::new)
    }

    /// Every column.
    pub fn reviewers(&self) -> impl ExactSizeIterator<Item = ReviewerId> + Clone + use<> {
        (0..self.loads.len()).map(ReviewerId::new)
    }

    /// How many reviewers each paper gets, fixed ones included.
    pub fn demands(&self) -> &[u32] {
        &self.demands
    }

    /// How much of a reviewer's load each row takes: 1 for a paper, the number of members for a group.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// Each reviewer's limits, fixed pairs included.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    /// Pairs that are never assigned.
    pub fn conflicts(&self) -> &PairSet {
        &self.conflicts
    }

    /// Pairs that are always assigned.
    pub fn fixed(&self) -> &PairSet {
        &self.fixed
    }

    /// The panel rules.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules' limits on groups of reviewers, which hold on every paper.
    pub fn quotas(&self) -> &[Quota] {
        &self.quotas
    }

    /// The rules' limits on groups of papers, which hold for each reviewer.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// The caps on the probability of each pair.
    pub fn probability_caps(&self) -> &ProbabilityCaps {
        &self.probability_caps
    }

    /// Whether `pair` is neither a conflict nor forbidden by a sparse score table.
    pub fn allows(&self, pair: Pair) -> bool {
        !self.conflicts.contains(pair) && self.scores.row(pair.paper).get(pair.reviewer).is_some()
    }

    /// The optional kinds of rule that this problem uses.
    pub fn rule_kinds(&self) -> Vec<RuleKind> {
        let uses = |kind: &RuleKind| match kind {
            RuleKind::MinLoad => self.loads.iter().any(|load| load.min > 0),
            RuleKind::Fixed => !self.fixed.is_empty(),
            RuleKind::Sizes => self.sizes.iter().any(|&size| size != 1),
            RuleKind::ProbabilityCap => self.probability_caps.bind(),
            RuleKind::Quota | RuleKind::TrackCap | RuleKind::NoReciprocity => {
                self.rules.iter().any(|rule| rule.kind() == *kind)
            }
        };
        RuleKind::ALL.iter().copied().filter(uses).collect()
    }

    /// The sum of the scores of an assignment of this problem.
    pub fn total(&self, assignment: &Assignment) -> f64 {
        self.paper_scores(assignment).iter().sum()
    }

    /// For each paper, the sum of its reviewers' scores.
    pub fn paper_scores(&self, assignment: &Assignment) -> Vec<f64> {
        let mut sums = vec![0.0; self.demands.len()];
        for pair in assignment.iter() {
            sums[pair.paper.index()] += f64::from(self.scores.get(pair));
        }
        sums
    }

    /// For each reviewer, the load that an assignment of this problem gives.
    pub fn workloads(&self, assignment: &Assignment) -> Vec<u64> {
        let mut sums = vec![0; self.loads.len()];
        for pair in assignment.iter() {
            sums[pair.reviewer.index()] += u64::from(self.sizes[pair.paper.index()]);
        }
        sums
    }
}
