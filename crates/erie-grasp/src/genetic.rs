//! Selection, crossover and mutation. Each keeps every row's number of reviewers; loads, and after
//! mutation conflicts, are left to repair.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use crate::Stream;
use crate::chromosome::Chromosome;
use crate::instance::Candidate;

/// The worst member's share of the wheel, as a part of the difference between the best and the worst.
const LEAST_SHARE: f64 = 0.1;

/// A roulette wheel on which a better member has a wider slot, and every member has one.
pub(crate) struct Roulette(Option<WeightedIndex<f64>>);

impl Roulette {
    /// Fitness is counted from the worst value, since totals may be negative and differ by very little.
    pub(crate) fn new(values: &[f64]) -> Self {
        let worst = values.iter().copied().fold(f64::INFINITY, f64::min);
        let best = values.iter().copied().fold(worst, f64::max);
        let floor = if best > worst { LEAST_SHARE * (best - worst) } else { 1.0 };
        Self(WeightedIndex::new(values.iter().map(|value| value - worst + floor)).ok())
    }

    pub(crate) fn spin(&self, rng: &mut Stream) -> usize {
        self.0.as_ref().map_or(0, |wheel| rng.sample(wheel))
    }
}

impl Chromosome<'_> {
    /// Two-point crossover: takes the rows between two random cuts from `mate`.
    pub(crate) fn cross(&mut self, mate: &Self, rng: &mut Stream) {
        let groups = &self.instance.groups;
        let [a, b] = [(); 2].map(|()| rng.random_range(0..=groups.len()));
        for seat in groups[a.min(b)..a.max(b)].iter().flat_map(|group| group.seats.clone()) {
            self.set(seat, mate.holder(seat));
        }
    }

    /// Swaps two random columns of the assignment matrix: two reviewers trade all their open seats.
    pub(crate) fn mutate(&mut self, rng: &mut Stream) {
        let reviewers = self.instance.limits.len();
        if reviewers < 2 {
            return;
        }
        let [a, b] = [(); 2].map(|()| rng.random_range(0..reviewers));
        let trades = [(self.seats_of(a).to_vec(), b), (self.seats_of(b).to_vec(), a)];
        for (seats, reviewer) in trades {
            for seat in seats {
                let score = self.instance.group_of(seat).score(reviewer).unwrap_or(0.0);
                self.set(seat, Some(Candidate { reviewer, score }));
            }
        }
    }
}
