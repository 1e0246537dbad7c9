//! Random problems, and the brute force that judges the small ones.

use std::ops::RangeInclusive;

use erie_core::{Assignment, Load, Pair, Problem, Scores, Violation, mix};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A stream of small random numbers.
pub(crate) struct Dice(pub u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = mix(self.0, 0);
        (self.0 >> 16) as usize % limit
    }

    pub(crate) fn pairs(&mut self, papers: usize, reviewers: usize, percent: usize) -> Vec<Pair> {
        let all = (0..papers * reviewers).map(|at| Pair::new(at / reviewers, at % reviewers));
        all.filter(|_| self.below(100) < percent).collect()
    }

    /// Dense or sparse; all equal, tied or distinct; of both signs; sometimes with star reviewers.
    /// All are multiples of 1/1024, so their sums are exact.
    fn scores(&mut self, papers: usize, reviewers: usize) -> Scores {
        let levels = [1, 2, 3, 20, 4000, 4000][self.below(6)];
        let stars = [0, 0, 1, 5][self.below(4)];
        let fame: Vec<_> = (0..reviewers).map(|_| stars * self.below(levels)).collect();
        let (layout, listed) = (self.below(4), self.pairs(papers, reviewers, 80));
        let mut score =
            |r: usize| ((fame[r] + self.below(levels)) as f32 - (levels / 3) as f32) / 1024.0;
        let table = match layout {
            0 | 1 => {
                let entries = listed.into_iter().map(|pair| (pair, score(pair.reviewer.index())));
                Scores::sparse(papers, reviewers, entries.collect(), (layout == 0).then_some(0.0))
            }
            _ => Scores::dense(
                papers,
                reviewers,
                (0..papers * reviewers).map(|at| score(at % reviewers)).collect(),
            ),
        };
        table.unwrap()
    }

    /// Unequal demands, minimum loads, conflicts and fixed pairs; often infeasible.
    pub(crate) fn problem(&mut self, papers: usize, reviewers: usize) -> Problem {
        let scores = self.scores(papers, reviewers);
        let most = (reviewers / 2 + 1).min([3, 5, 30][self.below(3)]);
        let demands: Vec<_> =
            (0..papers).map(|_| (self.below(most * 2).div_ceil(2)) as u32).collect();
        let mean = (demands.iter().sum::<u32>() as usize).div_ceil(reviewers.max(1));
        let (floor, slack) = (self.below(3) * mean / 2, [1, 2, 4, 1000][self.below(4)]);
        let mut load = |_| {
            let max = (mean + self.below(slack + 1)).saturating_sub(self.below(2));
            Load::between(self.below(floor + 1).min(max) as u32, max as u32)
        };
        let loads: Vec<_> = (0..reviewers).map(&mut load).collect();
        let percent = [0, 10, 30][self.below(3)];
        let builder = Problem::builder(scores).demands(demands).loads(loads);
        let problem = builder.conflicts(self.pairs(papers, reviewers, percent)).build().unwrap();
        let mut fixed = self.pairs(papers, reviewers, 10);
        fixed.retain(|&pair| problem.allows(pair) && self.below(reviewers + papers) < 4);
        problem.to_builder().fixed(fixed).build().unwrap()
    }
}

pub(crate) fn problems(
    papers: RangeInclusive<usize>,
    reviewers: RangeInclusive<usize>,
) -> impl Strategy<Value = Problem> {
    (papers, reviewers, any::<u64>()).prop_map(|(n, m, seed)| Dice(seed).problem(n, m))
}

/// Problems small enough for brute force.
pub(crate) fn tiny() -> impl Strategy<Value = Problem> {
    problems(0..=4, 0..=4)
}

/// Every assignment that keeps the rules; with `partial`, also those that leave reviews unfilled.
pub(crate) fn every_assignment(problem: &Problem, partial: bool) -> Vec<Assignment> {
    let mut found = vec![Vec::new()];
    for (paper, &demand) in problem.papers().zip(problem.demands()) {
        let fits = |set: &u32| set.count_ones() == demand || (partial && set.count_ones() < demand);
        let panel = |set: u32| {
            let members = problem.reviewers().filter(move |reviewer| set >> reviewer.0 & 1 == 1);
            members.map(|reviewer| Pair { paper, reviewer }).collect::<Vec<_>>()
        };
        let mut panels: Vec<_> =
            (0..1 << problem.reviewers().len()).filter(fits).map(panel).collect();
        panels.retain(|panel| panel.iter().all(|&pair| problem.allows(pair)));
        found = found
            .iter()
            .flat_map(|start| panels.iter().map(move |panel| [&start[..], panel].concat()))
            .collect();
    }
    let is_valid = |assignment: &Assignment| {
        problem.check(assignment).iter().all(|broken| matches!(broken, Violation::Demand { .. }))
    };
    found.into_iter().map(Assignment::from).filter(is_valid).collect()
}

/// The greatest of some keys.
pub(crate) fn greatest<K: PartialOrd>(keys: impl IntoIterator<Item = K>) -> Option<K> {
    keys.into_iter().reduce(|best, key| if key > best { key } else { best })
}
