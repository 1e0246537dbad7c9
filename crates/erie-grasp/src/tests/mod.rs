//! Random problems, for the tests of each operator and of the whole search.

mod operators;
mod search;

use erie_core::{Load, Pair, Problem, Scores};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};

use crate::Stream;

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(4), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

/// A problem with every kind of rule and table, which may have no solution.
fn random_problem(rows: usize, reviewers: usize, largest: u32, seed: u64) -> Problem {
    let rng = &mut Stream::seed_from_u64(seed);
    let pairs = || (0..rows * reviewers).map(|at| Pair::new(at / reviewers, at % reviewers));
    let values: Vec<_> = pairs().map(|_| rng.random_range(-8..24) as f32 / 8.0).collect();
    let listed = pairs().zip(values.clone()).filter(|_| rng.random_bool(0.9)).collect();
    let scores = match seed % 3 {
        0 => Scores::dense(rows, reviewers, values),
        1 => Scores::sparse(rows, reviewers, listed, Some(0.5)),
        _ => Scores::sparse(rows, reviewers, listed, None),
    };
    let demands: Vec<u32> = (0..rows).map(|_| rng.random_range(0..5u32).div_ceil(2)).collect();
    let sizes: Vec<u32> = (0..rows).map(|_| rng.random_range(1..=largest)).collect();
    let work: u32 = demands.iter().zip(&sizes).map(|(demand, size)| demand * size).sum();
    let share = work / reviewers as u32;
    let loads: Vec<_> = (0..reviewers)
        .map(|_| {
            Load::between(rng.random_range(0..=share), share + rng.random_range(0..=largest + 1))
        })
        .collect();
    let conflicts: Vec<_> = pairs().filter(|_| rng.random_bool(0.08)).collect();
    let open = Problem::builder(scores.unwrap()).demands(demands).sizes(sizes).loads(loads);
    let open = open.conflicts(conflicts).build().unwrap();
    let mut fixed = Vec::new();
    for (row, &demand) in open.demands().iter().enumerate() {
        let pair = Pair::new(row, rng.random_range(0..reviewers));
        fixed.extend((demand > 0 && open.allows(pair) && rng.random_bool(0.15)).then_some(pair));
    }
    open.to_builder().fixed(fixed).build().unwrap()
}
