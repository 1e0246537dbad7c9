//! The ranking loss of Stelmakh, Wieting, Neubig and Shah (arXiv 2303.16750).
//!
//! Every two ratings by one reviewer form a pair that weighs the gap between them. A pair that the scores
//! order wrongly costs its weight, and a tie half of it. The loss is cost over weight: 0 is perfect and 0.5
//! is chance. One reviewer's ratings are not independent, so intervals resample whole reviewers.

use erie_core::{Pair, Scores, mix};

use super::score_of;
use crate::ModelError;

const RESAMPLES: usize = 2000;

/// A figure with its 95% bootstrap interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The figure on all the data.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// Reviewers' ratings of their own expertise for papers; higher means more.
#[derive(Debug, Clone)]
pub struct Ratings {
    /// For each reviewer whose ratings differ, those ratings in ascending order.
    reviewers: Vec<Vec<(Pair, f64)>>,
}

impl Ratings {
    /// Takes finite ratings, at most one for a pair. Some reviewer must have two that differ.
    pub fn new(ratings: impl IntoIterator<Item = (Pair, f64)>) -> Result<Self, ModelError> {
        let mut ratings: Vec<(Pair, f64)> = ratings.into_iter().collect();
        ratings.sort_by_key(|(pair, _)| (pair.reviewer, pair.paper));
        let fault = |pair: Pair, fault: &str| {
            let (row, column) = (pair.paper.index(), pair.reviewer.index());
            Err(ModelError::Labels(format!("row {row}, column {column} (from 0) {fault}")))
        };
        if let Some(&(pair, _)) = ratings.iter().find(|(_, rating)| !rating.is_finite()) {
            return fault(pair, "has a rating that is not a finite number");
        }
        if let Some(twice) = ratings.windows(2).find(|two| two[0].0 == two[1].0) {
            return fault(twice[0].0, "is rated twice; keep one rating");
        }

        let groups = ratings.chunk_by(|a, b| a.0.reviewer == b.0.reviewer);
        let telling = groups.filter(|own| own.iter().any(|(_, rating)| *rating != own[0].1));
        let mut reviewers: Vec<Vec<_>> = telling.map(<[_]>::to_vec).collect();
        reviewers.iter_mut().for_each(|own| own.sort_by(|a, b| a.1.total_cmp(&b.1)));
        if reviewers.is_empty() {
            return Err(ModelError::Labels("no reviewer has two different ratings".into()));
        }
        Ok(Self { reviewers })
    }

    /// The number of reviewers whose ratings order some papers.
    pub fn reviewers(&self) -> usize {
        self.reviewers.len()
    }

    /// The loss of `scores`. The seed fixes the resamples.
    pub fn loss(&self, scores: &Scores, seed: u64) -> Result<Estimate, ModelError> {
        Ok(bootstrap(&self.costs(scores)?, seed))
    }

    /// The loss of `scores` less that of `baseline`, on the same resamples. Below 0 is an improvement.
    pub fn difference(
        &self,
        scores: &Scores,
        baseline: &Scores,
        seed: u64,
    ) -> Result<Estimate, ModelError> {
        let mut costs = self.costs(scores)?;
        for (own, other) in costs.iter_mut().zip(self.costs(baseline)?) {
            own.cost -= other.cost;
        }
        Ok(bootstrap(&costs, seed))
    }

    fn costs(&self, scores: &Scores) -> Result<Vec<Cost>, ModelError> {
        let cost = |ratings: &Vec<(Pair, f64)>| {
            let mut total = Cost::default();
            for (at, &(pair, rating)) in ratings.iter().enumerate() {
                let score = score_of(scores, pair)?;
                for &(lesser, lesser_rating) in &ratings[..at] {
                    let (gap, lesser_score) = (rating - lesser_rating, scores.get(lesser));
                    let wrong = f64::from(score < lesser_score) + f64::from(score <= lesser_score);
                    total.cost += gap * wrong / 2.0;
                    total.weight += gap;
                }
            }
            Ok(total)
        };
        self.reviewers.iter().map(cost).collect()
    }
}

/// One reviewer's part in the loss.
#[derive(Clone, Copy, Default)]
struct Cost {
    cost: f64,
    weight: f64,
}

fn ratio(costs: impl Iterator<Item = Cost>) -> f64 {
    let (cost, weight) = costs.fold((0.0, 0.0), |sum, it| (sum.0 + it.cost, sum.1 + it.weight));
    cost / weight
}

fn bootstrap(costs: &[Cost], seed: u64) -> Estimate {
    let count = costs.len() as u64;
    let resample = |number: u64| {
        let stream = mix(seed, number);
        ratio((0..count).map(|draw| costs[(mix(stream, draw) % count) as usize]))
    };
    let mut draws: Vec<f64> = (0..RESAMPLES as u64).map(resample).collect();
    draws.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    Estimate {
        value: ratio(costs.iter().copied()),
        low: draws[tail],
        high: draws[RESAMPLES - 1 - tail],
    }
}
