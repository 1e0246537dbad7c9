//! Estimates the reviewers' prices in a smoothed lottery, where the engine's auction is far off.
//!
//! At given prices, a paper gives each reviewer the probability at which one more bit of it gains just the
//! price and a fee, and the fee is set so that the paper's demand is met. Each price then takes a Newton
//! step toward its reviewer's limit. The result only saves time: any prices lead to the optimum.

use erie_core::{Cancelled, PaperId, Problem, Run};
use rayon::prelude::*;

const STEPS: usize = 48;
/// The papers' fees undo a part of every step, so each goes this much further than Newton's.
const OVERSHOOT: f64 = 1.4;
/// A paper chooses its favourites anew at every so many steps, and more often while prices move fast.
const RELIST: usize = 12;
/// How many favourites a paper has for each of its reviews.
const FAVOURITES: usize = 24;

/// The concave gain of a pair, whose slope is `score − 2 × smoothing × (score − zero) × probability`.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub smoothing: f64,
    pub zero: f64,
}

#[derive(Clone, Copy)]
struct Favourite {
    column: usize,
    score: f64,
    /// The probability that each unit of surplus buys.
    rate: f64,
}

#[derive(Default, Clone)]
struct Bidder {
    favourites: Vec<Favourite>,
    fee: f64,
}

impl Bidder {
    fn relist(&mut self, problem: &Problem, paper: PaperId, curve: Curve, prices: &[f64]) {
        let mut row = vec![0.0; prices.len()];
        problem.scores().row(paper).copy_to(&mut row, f32::NEG_INFINITY);
        problem.conflicts().reviewers_of(paper).for_each(|r| row[r.index()] = f32::NEG_INFINITY);
        let allowed =
            row.iter().zip(prices).enumerate().filter(|(_, (score, _))| score.is_finite());
        let mut nets: Vec<_> =
            allowed.map(|(at, (&score, &price))| (score - price as f32, at as u32)).collect();
        let count = FAVOURITES * problem.demands()[paper.index()] as usize;
        if count < nets.len() {
            nets.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0));
            nets.truncate(count);
        }
        let flattest = 1e-3 * crate::panel::span(problem);
        let favourite = |&(_, column): &(f32, u32)| {
            let (column, score) = (column as usize, f64::from(row[column as usize]));
            Favourite {
                column,
                score,
                rate: (2.0 * curve.smoothing * (score - curve.zero)).max(flattest).recip(),
            }
        };
        self.favourites = nets.iter().map(favourite).collect();
    }

    fn share(&self, favourite: &Favourite, prices: &[f64], cap: f64) -> f64 {
        ((favourite.score - prices[favourite.column] - self.fee) * favourite.rate).clamp(0.0, cap)
    }

    /// Finds the fee at which the shares add up to `demand`, by bisection.
    fn settle(&mut self, demand: f64, prices: &[f64], cap: f64) {
        let nets = self.favourites.iter().map(|f| (f.score - prices[f.column], cap / f.rate));
        let widest = |(low, high): (f64, f64), (net, depth): (f64, f64)| {
            (low.min(net - depth), high.max(net))
        };
        let (mut low, mut high) = nets.fold((f64::MAX, f64::MIN), widest);
        for _ in 0..14 {
            self.fee = low.midpoint(high);
            let shares: f64 = self.favourites.iter().map(|f| self.share(f, prices, cap)).sum();
            if shares > demand { low = self.fee } else { high = self.fee }
        }
    }
}

/// Prices near those of the best lottery in which no probability is above `cap`.
///
/// `None` if papers are so indifferent that they spread over all their favourites, or if the steps do not
/// settle. Pairs then mostly stay on their first arcs, which the auction prices well.
pub(super) fn prices(
    problem: &Problem,
    curve: Curve,
    cap: f64,
    run: &Run,
) -> Result<Option<Vec<f64>>, Cancelled> {
    let mut prices = vec![0.0; problem.reviewers().len()];
    let mut bidders = vec![Bidder::default(); problem.papers().len()];
    // No price moves much further than this in one step, however flat its reviewer's load lies.
    let stride = 0.1 * crate::panel::span(problem);
    let mut misplaced = 0.0;
    for step in 0..STEPS {
        run.report("pricing reviewers", step, STEPS)?;
        bidders.par_iter_mut().enumerate().with_min_len(64).for_each(|(row, bidder)| {
            if step % RELIST == 0 || step < 8 && step % 2 == 0 {
                bidder.relist(problem, PaperId::new(row), curve, &prices);
            }
            bidder.settle(f64::from(problem.demands()[row]), &prices, cap);
        });
        let mut wanted = vec![(0.0, 0.0); prices.len()];
        for bidder in &bidders {
            for favourite in &bidder.favourites {
                let (share, (load, rate)) =
                    (bidder.share(favourite, &prices, cap), &mut wanted[favourite.column]);
                *load += share;
                *rate += if share > 0.0 && share < cap { favourite.rate } else { 0.0 };
            }
        }
        misplaced = 0.0;
        for ((price, (load, rate)), limit) in prices.iter_mut().zip(wanted).zip(problem.loads()) {
            misplaced += (load - load.clamp(limit.min.into(), limit.max.into())).abs();
            let toward = |limit: u32| {
                let excess = load - f64::from(limit);
                *price + OVERSHOOT * excess / (rate + excess.abs() / stride + f64::MIN_POSITIVE)
            };
            *price = toward(limit.max).max(0.0) + toward(limit.min).min(0.0);
        }
    }
    let is_indifferent =
        |bidder: &&Bidder| bidder.favourites.iter().all(|f| bidder.share(f, &prices, cap) > 0.0);
    let reviews: f64 = problem.demands().iter().copied().map(f64::from).sum();
    let settled = misplaced < 0.02 * reviews
        && 2 * bidders.iter().filter(is_indifferent).count() < bidders.len();
    Ok(settled.then_some(prices))
}
