//! A tighter bound for quotas that cross, by Lagrangian relaxation.
//!
//! Charge a paper for each member of a quota that it overfills, or pay it for each of one that it
//! underfills, and solve the flow again. Whatever the charges, that flow's gain plus what the limits could
//! earn is a bound. Charges move by Polyak's step along the excess, and the best go into the certificate.

use std::collections::BTreeMap;

use erie_core::{Pair, PaperId, Run, SolveError};

use crate::flow::{Flow, Network, Spread};

/// The flows to solve, times the pairs in each, that the bound may cost.
const WORK: usize = 1_500_000;
/// The most charged pairs for each review; charges on wide groups would fill the table.
const CHARGED_PAIRS: usize = 64;

/// A charge for each paper and quota: positive against the maximum, negative for the minimum.
type Charges = BTreeMap<(PaperId, usize), f64>;

/// `kept` keeps every rule. Returns it with the best prices found, starting from those of `relaxed`.
pub(super) fn tighten(
    network: &Network<'_>,
    mut kept: Flow,
    relaxed: Flow,
    run: &Run,
) -> Result<Flow, SolveError> {
    let problem = network.problem;
    let crossing = network.crossing_quotas();
    // Prices are evidence only about the scores themselves.
    let plain = network.bonuses.is_empty()
        && network.reshape.is_none()
        && !matches!(network.spread, Spread::Price(_));
    if crossing.is_empty() || !plain {
        return Ok(kept);
    }
    let mut crossing_of = vec![Vec::new(); network.loads.len()];
    for &quota in &crossing {
        network.quotas[quota].reviewers.iter().for_each(|r| crossing_of[r.index()].push(quota));
    }
    let wanted: Vec<_> =
        crossing.into_iter().filter(|&quota| network.quotas[quota].min > 0).collect();
    let achieved = problem.total(&kept.assignment());
    // A coarse power of two, so that every charge is a whole number of the engine's steps.
    let grain = relaxed.prices.step * f64::from(1 << 20);
    let flows = (WORK / (network.demands.len() * network.loads.len()).max(1)).min(40);

    let (mut flow, mut charges) = (relaxed, Charges::new());
    let (mut lowest, mut pace) = (f64::INFINITY, 1.0);
    for solved in 0..=flows {
        let mut seated: BTreeMap<_, u32> = charges.keys().map(|&key| (key, 0)).collect();
        for paper in problem.papers().filter(|paper| network.demands[paper.index()] > 0) {
            seated.extend(wanted.iter().map(|&quota| ((paper, quota), 0)));
        }
        for (pair, _) in &flow.amounts {
            for &quota in &crossing_of[pair.reviewer.index()] {
                *seated.entry((pair.paper, quota)).or_default() += 1;
            }
        }
        let excess = |(key, seated): ((PaperId, usize), u32)| {
            let (quota, charge) =
                (&network.quotas[key.1], charges.get(&key).copied().unwrap_or(0.0));
            let limit = match charge {
                0.0 => seated.min(quota.max).max(quota.min),
                ..0.0 => quota.min,
                _ => quota.max,
            };
            (key, charge, f64::from(seated) - f64::from(limit))
        };
        let excesses: Vec<_> = seated.into_iter().map(excess).collect();
        let charged: f64 = excesses.iter().map(|(_, charge, excess)| charge * excess).sum();
        let bound = problem.total(&flow.assignment()) - charged;
        if bound < lowest {
            lowest = bound;
            kept.prices = flow.prices.clone();
            let step = flow.prices.step;
            kept.prices
                .quotas
                .extend(charges.iter().map(|(key, c)| (key.0, key.1, (c / step) as i64)));
            kept.prices.quotas.sort_unstable();
        } else {
            pace /= 2.0;
        }
        let squares: f64 = excesses.iter().map(|(_, _, excess)| excess * excess).sum();
        if solved == flows || squares == 0.0 || bound - achieved < grain {
            break;
        }

        let stride = pace * (bound - achieved) / squares;
        let moved = |(key, charge, excess): (_, f64, f64)| {
            let next = ((charge + stride * excess) / grain).round() * grain;
            (next != 0.0 && next * charge >= 0.0).then_some((key, next))
        };
        charges = excesses.into_iter().filter_map(moved).collect();
        let members = |quota: usize| &network.quotas[quota].reviewers;
        let pairs: usize = charges.keys().map(|key| members(key.1).len()).sum();
        if pairs > CHARGED_PAIRS * flow.amounts.len() {
            break;
        }
        let bonuses = charges.iter().flat_map(|(&(paper, quota), &charge)| {
            members(quota).iter().map(move |&reviewer| (Pair { paper, reviewer }, -charge))
        });
        let charged = Network {
            bonuses: bonuses.collect(),
            spread: Spread::Ignore,
            start: None,
            ..network.clone()
        };
        flow = super::relaxed(&charged, run)?;
    }
    Ok(kept)
}
