//! Upper bounds on the lowest mean.
//!
//! No paper gets more than its own best reviewers give. And the lowest mean is at most any weighted
//! average of the means, whose greatest value is a flow; so weights that settle on the papers that compete
//! for the same few reviewers give a bound that knows about loads and quotas.

use erie_core::{PaperId, Problem, Run, SolveError};
use rayon::prelude::*;

use super::ladder::least;
use crate::flow::Network;

/// The flows to solve, times the pairs in each, that the bound may cost.
const WORK: usize = 4_000_000;

/// The lowest mean that any paper has when it takes its best reviewers; 0 if no paper is reviewed.
pub(super) fn lowest_ceiling(problem: &Problem) -> f64 {
    let absent: Vec<_> =
        problem.reviewers().filter(|r| problem.loads()[r.index()].max == 0).collect();
    let ceiling = |row: &mut Vec<f32>, (index, &demand): (usize, &u32)| {
        let paper = PaperId::new(index);
        let fixed = problem.fixed().row(paper);
        problem.scores().row(paper).copy_to(row, f32::NEG_INFINITY);
        let mut sum: f64 = fixed.iter().map(|pair| f64::from(row[pair.reviewer.index()])).sum();
        let taken =
            problem.conflicts().reviewers_of(paper).chain(problem.fixed().reviewers_of(paper));
        taken.chain(absent.iter().copied()).for_each(|r| row[r.index()] = f32::NEG_INFINITY);
        if let Some(last) = (demand as usize).checked_sub(fixed.len() + 1) {
            row.select_nth_unstable_by(last, |a, b| b.total_cmp(a));
            sum += row[..=last].iter().copied().map(f64::from).sum::<f64>();
        }
        sum / f64::from(demand)
    };
    let reviewed = problem.demands().par_iter().enumerate().filter(|(_, demand)| **demand > 0);
    let ceilings = reviewed.map_init(|| vec![0.0; problem.reviewers().len()], ceiling);
    ceilings.min_by(f64::total_cmp).unwrap_or(0.0)
}

/// A bound no higher than `ceiling`, given the `means` of the fairest assignment found.
pub(super) fn tighten(
    network: &Network<'_>,
    means: &[f64],
    ceiling: f64,
    run: &Run,
) -> Result<f64, SolveError> {
    let (problem, reached) = (network.problem, least(means));
    if reached >= ceiling {
        return Ok(ceiling);
    }
    let flows = (WORK / (network.demands.len() * network.loads.len())).clamp(4, 60);
    let width = 0.02 * crate::panel::span(problem);
    let mut logs: Vec<f64> = means.iter().map(|mean| (reached - mean) / width).collect();
    let mut bound = ceiling;
    for solved in 0..flows {
        let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        // The first flow weighs all papers alike, which is best when all of them compete.
        let share = |log: &f64| {
            if solved == 0 { f64::from(log.is_finite()) } else { (log - highest).exp() }
        };
        let shares: Vec<f64> = logs.iter().map(share).collect();
        let weights =
            shares.iter().zip(&network.demands).map(|(share, &d)| share / f64::from(d.max(1)));
        let weighted = Network { weights: weights.collect(), ..network.clone() };
        let flow = crate::panel::relaxed(&weighted, run)?;
        let sums = problem.paper_scores(&flow.assignment());
        let gain: f64 = sums.iter().zip(&weighted.weights).map(|(sum, weight)| sum * weight).sum();
        let rounding = flow.prices.step * flow.amounts.len() as f64;
        bound = bound.min((gain + rounding) / shares.iter().sum::<f64>());

        let pace = if solved == 0 { 0.0 } else { (solved as f64).sqrt().recip() };
        for ((log, sum), &demand) in logs.iter_mut().zip(sums).zip(&network.demands) {
            *log += pace
                * ((reached - sum / f64::from(demand.max(1))) / (5.0 * width)).clamp(-1.0, 1.0);
        }
    }
    Ok(bound)
}
