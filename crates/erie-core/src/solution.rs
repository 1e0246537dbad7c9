//! An assignment that has passed the checker.

use std::sync::Arc;

use crate::{
    Assignment, Draft, Fairness, Lottery, PaperId, Prices, Problem, Proof, Roster, Scores,
};

/// An assignment that keeps every rule of its problem.
#[derive(Debug, Clone)]
pub struct Solution {
    roster: Arc<Roster>,
    scores: Scores,
    draft: Draft,
    paper_scores: Vec<f64>,
    unfilled: Vec<(PaperId, u32)>,
    proof: Option<Proof>,
}

impl Solution {
    pub(crate) fn new(problem: &Problem, draft: Draft) -> Self {
        let assignment = &draft.assignment;
        let missing = |(paper, &demand)| (paper, demand - assignment.row(paper).len() as u32);
        let unfilled = problem.papers().zip(problem.demands()).map(missing);
        Self {
            unfilled: unfilled.filter(|&(_, missing)| missing > 0).collect(),
            proof: draft.prices.as_ref().and_then(|prices| problem.prove(assignment, prices)),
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

    /// The papers that lack reviews, and how many. Empty unless the solver was asked to fill what it can.
    pub fn unfilled(&self) -> &[(PaperId, u32)] {
        &self.unfilled
    }

    /// The seed and the probabilities, if the assignment was drawn at random.
    pub fn lottery(&self) -> Option<&Lottery> {
        self.draft.lottery.as_ref()
    }

    /// What a fair solver reached and what that cost.
    pub fn fairness(&self) -> Option<Fairness> {
        self.draft.fairness
    }

    /// The solver's prices, if it gave any.
    pub fn prices(&self) -> Option<&Prices> {
        self.draft.prices.as_ref()
    }

    /// What the checker has confirmed from the prices.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// A total that no assignment can exceed, if one is known: the lower of what the prices prove and
    /// what the solver claims. A claim that this very solution refutes is dropped.
    pub fn bound(&self) -> Option<f64> {
        let total = self.total();
        let proved = self.proof.map(|proof| match proof.optimal {
            true => total,
            false => total + proof.gap + proof.precision,
        });
        // The solver may have summed the same scores in another order.
        let rounding = 1e-9 * total.abs();
        let claimed = self.draft.bound.filter(|&bound| bound >= total - rounding);
        proved.into_iter().chain(claimed).reduce(f64::min).map(|bound| bound.max(total))
    }

    /// Whether the checker has confirmed that no assignment with as many reviews has a greater total.
    pub fn is_optimal(&self) -> bool {
        self.proof.is_some_and(|proof| proof.optimal)
    }
}
