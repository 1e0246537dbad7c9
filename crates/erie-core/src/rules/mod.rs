//! Rules about who sits on a panel together, stated by position.

mod chance;
pub(crate) mod compile;
mod outcome;

pub use chance::ProbabilityCaps;
pub use outcome::{Fairness, Lottery};

use crate::{InputError, PairSet, PaperId, ReviewerId, RuleKind};

/// A hard rule beyond demands, loads and conflicts. Its label names it in every message.
///
/// ```
/// use erie_core::{Assignment, Pair, Problem, ReviewerId, Rule, Scores};
///
/// let problem = Problem::builder(Scores::dense(1, 3, vec![0.9, 0.8, 0.1])?)
///     .reviews(2)
///     .rules([Rule::at_least("one senior", 1, [ReviewerId(2)])])
///     .build()?;
/// let broken = problem.check(&Assignment::from_iter([Pair::new(0, 0), Pair::new(0, 1)]));
/// assert!(broken[0].to_string().contains("one senior"));
/// # Ok::<(), erie_core::InputError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    label: String,
    terms: Terms,
}

/// What a [`Rule`] asks. Every list is ascending, with no repeats.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Terms {
    /// Each paper that is reviewed at all has from `min` to `max` reviewers from each group.
    Quota {
        /// The groups, which may overlap.
        groups: Vec<Vec<ReviewerId>>,
        /// The fewest from one group.
        min: u32,
        /// The most from one group.
        max: u32,
    },
    /// Some papers put a load of at most `max` on each of some reviewers.
    Cap {
        /// Whose load is capped.
        reviewers: Vec<ReviewerId>,
        /// The papers that count. Two rules have the same papers, or none in common.
        papers: Vec<PaperId>,
        /// The greatest load.
        max: u32,
    },
    /// Where A reviews a paper by B, B reviews no paper by A.
    NoReciprocity {
        /// Which reviewers wrote which papers.
        authorship: PairSet,
    },
}

impl Rule {
    /// At least `count` of `reviewers` on each paper.
    pub fn at_least(
        label: impl Into<String>,
        count: u32,
        reviewers: impl IntoIterator<Item = ReviewerId>,
    ) -> Self {
        Self::new(label, Terms::Quota { groups: vec![set(reviewers)], min: count, max: u32::MAX })
    }

    /// At most `count` of `reviewers` on each paper.
    pub fn at_most(
        label: impl Into<String>,
        count: u32,
        reviewers: impl IntoIterator<Item = ReviewerId>,
    ) -> Self {
        Self::at_most_per(label, count, [reviewers])
    }

    /// At most `count` from each group on each paper, such as one from each institution.
    pub fn at_most_per(
        label: impl Into<String>,
        count: u32,
        groups: impl IntoIterator<Item = impl IntoIterator<Item = ReviewerId>>,
    ) -> Self {
        let groups = groups.into_iter().map(set).collect();
        Self::new(label, Terms::Quota { groups, min: 0, max: count })
    }

    /// No two of `people` on one paper.
    pub fn apart(label: impl Into<String>, people: impl IntoIterator<Item = ReviewerId>) -> Self {
        Self::at_most(label, 1, people)
    }

    /// Each of `reviewers` takes a load of at most `max` from among `papers`, such as a track.
    pub fn cap(
        label: impl Into<String>,
        max: u32,
        reviewers: impl IntoIterator<Item = ReviewerId>,
        papers: impl IntoIterator<Item = PaperId>,
    ) -> Self {
        Self::new(label, Terms::Cap { reviewers: set(reviewers), papers: set(papers), max })
    }

    /// Where A reviews a paper by B, B reviews no paper by A. `authorship` says who wrote what.
    pub fn no_reciprocity(label: impl Into<String>, authorship: PairSet) -> Self {
        Self::new(label, Terms::NoReciprocity { authorship })
    }

    fn new(label: impl Into<String>, terms: Terms) -> Self {
        Self { label: label.into(), terms }
    }

    /// Its name in messages.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What it asks.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The kind that a solver must honour.
    pub fn kind(&self) -> RuleKind {
        match self.terms {
            Terms::Quota { .. } => RuleKind::Quota,
            Terms::Cap { .. } => RuleKind::TrackCap,
            Terms::NoReciprocity { .. } => RuleKind::NoReciprocity,
        }
    }

    pub(crate) fn expect_within(&self, papers: usize, reviewers: usize) -> Result<(), InputError> {
        let stranger = |kind, position: Option<usize>, count| match position {
            Some(position) if position >= count => {
                Err(InputError::RuleOutOfRange { rule: self.label.clone(), kind, position, count })
            }
            _ => Ok(()),
        };
        let (last_paper, last_reviewer) = match &self.terms {
            Terms::Quota { groups, .. } => (None, groups.iter().flatten().copied().max()),
            Terms::Cap { reviewers, papers, .. } => {
                (papers.last().copied(), reviewers.last().copied())
            }
            Terms::NoReciprocity { authorship } => (
                authorship.iter().map(|pair| pair.paper).max(),
                authorship.iter().map(|pair| pair.reviewer).max(),
            ),
        };
        stranger("paper", last_paper.map(PaperId::index), papers)?;
        stranger("reviewer", last_reviewer.map(ReviewerId::index), reviewers)
    }
}

fn set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
