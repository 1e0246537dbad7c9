//! The best probabilities under the caps, as a flow.
//!
//! Smoothing makes a pair's gain concave in its probability. Cut into pieces, that is a few parallel arcs
//! of falling gain, which a best flow fills in order.

use std::collections::BTreeMap;

use erie_core::{Infeasibility, Pair, Problem, Run, Shortage, SolveError};

use super::Random;
use super::start::{self, Curve};
use crate::flow::{Failure, Flow, Network};

/// The finest unit, 2¹⁰ × 3² × 5⁴ × 7 to a review. Usual caps, decimal or binary, are whole numbers of it;
/// any other is rounded down.
const FINEST: u32 = 40_320_000;
/// The parallel arcs of a pair under smoothing.
const PIECES: u32 = 4;

/// The probability of each pair that has any, as a count of units.
pub(super) struct Odds {
    pub unit: u32,
    pub amounts: Vec<(Pair, u32)>,
}

/// The caps, in units.
struct Caps {
    unit: u32,
    usual: u32,
    by_pair: BTreeMap<Pair, u32>,
}

impl Caps {
    /// In the coarsest unit that cuts every cap into `pieces`, since the engine is quickest with that.
    fn new(usual: f64, by_pair: &BTreeMap<Pair, f64>, pieces: u32) -> Self {
        // The allowance keeps 0.3, which is stored as a little less, from losing a unit.
        let finest = |cap: f64| (cap * f64::from(FINEST) + 1e-6) as u32;
        let common = by_pair.values().map(|&cap| finest(cap)).fold(gcd(FINEST, finest(usual)), gcd);
        let units = |cap| finest(cap) / common * pieces;
        let by_pair = by_pair.iter().map(|(&pair, &cap)| (pair, units(cap))).collect();
        Self { unit: units(1.0), usual: units(usual), by_pair }
    }

    fn solve(&self, problem: &Problem, smoothing: f64, run: &Run) -> Result<Flow, Failure> {
        let pieces = pieces(smoothing);
        let zero = f64::from(*problem.scores().range().start()).min(0.0);
        let share = |units: u32| f64::from(units) / f64::from(self.unit);
        // The slopes of x - smoothing × x², in units of the first piece's. That piece then gains the pair's
        // whole score, which is what the engine expects of a pair that it has not yet split.
        let first_slope = 1.0 - smoothing * share(self.usual / pieces);
        let split = |pair, gain: f64, arcs: &mut Vec<(u32, f64)>| {
            let piece = self.by_pair.get(&pair).unwrap_or(&self.usual) / pieces;
            let fall = 2.0 * smoothing * share(piece) * (gain - zero) / first_slope;
            let arc = |at: u32| (piece, gain - fall * f64::from(at));
            arcs.extend((0..pieces).map(arc).filter(|arc| arc.0 > 0));
        };
        let mut start = None;
        if smoothing > 0.0 {
            start = start::prices(problem, Curve { smoothing, zero }, share(self.usual), run)?;
            start.iter_mut().flatten().for_each(|price| *price /= first_slope);
        }
        Network { unit: self.unit, split: Some(&split), start, ..Network::new(problem) }.solve(run)
    }
}

impl Odds {
    pub(super) fn best(problem: &Problem, smoothing: f64, run: &Run) -> Result<Self, SolveError> {
        let stated = problem.probability_caps();
        let usual = stated.usual.unwrap_or(if stated.by_pair.is_empty() {
            Random::DEFAULT_CAP
        } else {
            1.0
        });
        let caps = Caps::new(usual, &stated.by_pair, pieces(smoothing));
        match caps.solve(problem, smoothing, run) {
            Ok(flow) => Ok(Self { unit: caps.unit, amounts: flow.amounts }),
            Err(Failure::Cancelled(cancelled)) => Err(cancelled.into()),
            Err(Failure::Stuck(stuck)) => {
                Err(blame(problem, usual, &Self { unit: caps.unit, amounts: stuck.amounts }, run)?
                    .into())
            }
        }
    }

    pub(super) fn probabilities(&self) -> Vec<(Pair, f64)> {
        let unit = f64::from(self.unit);
        self.amounts.iter().map(|&(pair, units)| (pair, f64::from(units) / unit)).collect()
    }
}

/// Says why the caps cannot hold, from the `greatest` flow under them. Any cause that remains without
/// the caps is returned as the error.
fn blame(
    problem: &Problem,
    usual: f64,
    greatest: &Odds,
    run: &Run,
) -> Result<Infeasibility, SolveError> {
    let uncapped = Network::new(problem);
    crate::panel::relaxed(&uncapped, run)?;

    let by_pair = &problem.probability_caps().by_pair;
    let (mut too_low, mut enough) = ((usual * 100.0) as u32, 101);
    while enough - too_low > 1 {
        let percent = too_low.midpoint(enough);
        match Caps::new(f64::from(percent) / 100.0, by_pair, 1).solve(problem, 0.0, run) {
            Ok(_) => enough = percent,
            Err(Failure::Stuck(_)) => too_low = percent,
            Err(Failure::Cancelled(cancelled)) => return Err(cancelled.into()),
        }
    }

    let mut missing: Vec<i64> =
        problem.demands().iter().map(|&d| i64::from(d) * i64::from(greatest.unit)).collect();
    greatest
        .amounts
        .iter()
        .for_each(|&(pair, units)| missing[pair.paper.index()] -= i64::from(units));
    let papers: Vec<_> = problem.papers().filter(|paper| missing[paper.index()] > 0).collect();
    let trouble = match &papers[..] {
        [] => "too few papers are open to some reviewers for their minimum loads".to_owned(),
        [first, rest @ ..] => {
            let others =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            format!(
                "there are too few reviewers to draw from for paper {}{others}",
                problem.roster().paper(*first)
            )
        }
    };
    let message = match enough {
        101 => format!("under the probability caps on single pairs, {trouble}; raise those caps"),
        _ => format!(
            "under a probability cap of {usual}, {trouble}; raise the cap to {}",
            f64::from(enough) / 100.0
        ),
    };
    let mut infeasibility = Infeasibility::new(Shortage::Rule, message);
    infeasibility.causes[0].papers = papers;
    Ok(infeasibility)
}

fn pieces(smoothing: f64) -> u32 {
    if smoothing > 0.0 { PIECES } else { 1 }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
