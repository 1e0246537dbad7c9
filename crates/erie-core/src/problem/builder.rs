//! The one way to make a [`Problem`], and the place where its parts are validated.

use std::sync::Arc;

use super::{Load, Problem};
use crate::rules::compile;
use crate::{InputError, Pair, PairSet, ProbabilityCaps, Roster, Rule, Scores};

/// Collects the rules of a [`Problem`].
#[derive(Debug, Clone)]
#[must_use]
pub struct ProblemBuilder(Problem);

impl From<Problem> for ProblemBuilder {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl ProblemBuilder {
    pub(super) fn new(scores: Scores) -> Self {
        let (papers, reviewers) = (scores.papers(), scores.reviewers());
        Self(Problem {
            roster: Arc::new(Roster::numbered(papers, reviewers)),
            scores,
            demands: vec![crate::Defaults::REVIEWS; papers],
            sizes: vec![1; papers],
            loads: vec![Load::at_most(u32::MAX); reviewers],
            conflicts: PairSet::default(),
            fixed: PairSet::default(),
            rules: Vec::new(),
            quotas: Vec::new(),
            tracks: Vec::new(),
            probability_caps: ProbabilityCaps::default(),
        })
    }

    /// Names the rows and columns, so that messages use the caller's ids.
    pub fn roster(mut self, roster: impl Into<Arc<Roster>>) -> Self {
        self.0.roster = roster.into();
        self
    }

    /// Replaces the scores with a table of the same shape.
    pub fn scores(mut self, scores: Scores) -> Self {
        self.0.scores = scores;
        self
    }

    /// Gives every paper this many reviewers.
    pub fn reviews(mut self, reviews: u32) -> Self {
        self.0.demands.fill(reviews);
        self
    }

    /// Gives each paper its own number of reviewers.
    pub fn demands(mut self, demands: impl IntoIterator<Item = u32>) -> Self {
        self.0.demands = demands.into_iter().collect();
        self
    }

    /// Gives each row the load that it puts on a reviewer.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u32>) -> Self {
        self.0.sizes = sizes.into_iter().collect();
        self
    }

    /// Gives every reviewer these limits.
    pub fn load(mut self, load: Load) -> Self {
        self.0.loads.fill(load);
        self
    }

    /// Gives each reviewer their own limits.
    pub fn loads(mut self, loads: impl IntoIterator<Item = Load>) -> Self {
        self.0.loads = loads.into_iter().collect();
        self
    }

    /// Adds pairs that are never assigned.
    pub fn conflicts(mut self, pairs: impl IntoIterator<Item = Pair>) -> Self {
        self.0.conflicts.extend(pairs);
        self
    }

    /// Adds pairs that are always assigned.
    pub fn fixed(mut self, pairs: impl IntoIterator<Item = Pair>) -> Self {
        self.0.fixed.extend(pairs);
        self
    }

    /// Adds panel rules.
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.0.rules.extend(rules);
        self
    }

    /// Removes every panel rule.
    pub fn without_rules(mut self) -> Self {
        self.0.rules.clear();
        self
    }

    /// Caps the probability of every pair that is not fixed. Only a lottery can honour that.
    pub fn max_probability(mut self, cap: f64) -> Self {
        self.0.probability_caps.usual = Some(cap);
        self
    }

    /// Gives single pairs their own caps, in place of the usual one.
    pub fn max_probabilities(mut self, caps: impl IntoIterator<Item = (Pair, f64)>) -> Self {
        self.0.probability_caps.by_pair.extend(caps);
        self
    }

    /// Removes every probability cap, as when a draw is mended afterwards.
    pub fn without_probability_caps(mut self) -> Self {
        self.0.probability_caps = ProbabilityCaps::default();
        self
    }

    /// Checks that the parts agree with each other.
    pub fn build(self) -> Result<Problem, InputError> {
        let mut problem = self.0;
        let roster = &problem.roster;
        let (papers, reviewers) = (problem.scores.papers(), problem.scores.reviewers());
        InputError::expect_length("paper ids", papers, roster.papers().len())?;
        InputError::expect_length("reviewer ids", reviewers, roster.reviewers().len())?;
        InputError::expect_length("demands", papers, problem.demands.len())?;
        InputError::expect_length("sizes", papers, problem.sizes.len())?;
        InputError::expect_length("loads", reviewers, problem.loads.len())?;
        for pair in problem.conflicts.iter().chain(problem.fixed.iter()) {
            pair.expect_within(papers, reviewers)?;
        }
        if let Some(row) = problem.sizes.iter().position(|&size| size == 0) {
            return Err(InputError::ZeroSize { paper: roster.papers()[row].clone() });
        }
        for (id, &Load { min, max }) in roster.reviewers().iter().zip(&problem.loads) {
            if min > max {
                return Err(InputError::MinAboveMax { reviewer: id.clone(), min, max });
            }
        }
        if let Some(pair) = problem.fixed.iter().find(|&pair| !problem.allows(pair)) {
            return Err(InputError::FixedConflict {
                paper: roster.paper(pair.paper).to_owned(),
                reviewer: roster.reviewer(pair.reviewer).to_owned(),
            });
        }
        problem.rules.iter().try_for_each(|rule| rule.expect_within(papers, reviewers))?;
        problem.expect_sound_caps()?;
        problem.quotas = compile::quotas(&problem.rules);
        problem.tracks = compile::tracks(&problem.rules, reviewers)?;
        Ok(problem)
    }
}
