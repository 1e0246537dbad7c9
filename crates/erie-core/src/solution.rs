//! An assignment that has passed the checker.

use std::sync::Arc;

use crate::{Assignment, Draft, Problem, Roster, Scores};

/// An assignment that keeps every rule of its problem.
#[derive(Debug, Clone)]
pub struct Solution {
    roster: Arc<Roster>,
    scores: Scores,
    draft: Draft,
    paper_scores: Vec<f64>,
}

impl Solution {
    pub(crate) fn new(problem: &Problem, draft: Draft) -> Self {
        Self {
            roster: problem.roster().clone(),
            scores: problem.scores().clone(),
            paper_scores: problem.paper_scores(&draft.assignment),
            draft,
        }
    }

    /// The pairs, by position.
    pub fn assignment(&self) -> &Assignment {
        &self.draft.assignment
    }

    /// The pairs in the user's ids: paper, reviewer and score.
    pub fn reviews(&self) -> impl Iterator<Item = (&str, &str, f32)> {
        self.assignment().iter().map(|pair| {
            let score = self.scores.get(pair);
            (self.roster.paper(pair.paper), self.roster.reviewer(pair.reviewer), score)
        })
    }

    /// The sum of the scores.
    pub fn total(&self) -> f64 {
        self.paper_scores.iter().sum()
    }

    /// For each paper, the sum of its reviewers' scores.
    pub fn paper_scores(&self) -> &[f64] {
        &self.paper_scores
    }

    /// The lowest sum over one paper's reviewers; 0 if there are no papers.
    pub fn min_paper_score(&self) -> f64 {
        self.paper_scores.iter().copied().reduce(f64::min).unwrap_or(0.0)
    }

    /// A total that no assignment can exceed, if one is known.
    pub fn bound(&self) -> Option<f64> {
        self.draft.bound
    }

    /// Whether it is proved that no assignment has a greater total.
    pub fn is_optimal(&self) -> bool {
        self.bound().is_some_and(|bound| bound <= self.total())
    }
}
