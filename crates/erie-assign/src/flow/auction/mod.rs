//! Estimates the reviewers' prices with an auction.
//!
//! A paper that lacks a reviewer bids for its best by gain less price. It offers so much that this one
//! is only as good as its next choice, and ε more. A full reviewer drops the lowest bid and asks what the
//! lowest that remains offered. Each round keeps the last one's prices and divides ε. It ends with a few
//! papers unplaced, for those take the longest and the exact finish places them anyway.
//!
//! Places above a reviewer's minimum also have a common *reserve* price, which stands for the sink's.
//! While places that must be filled stand empty, the reserve rises and drives papers toward them.
//! Unfilled reviews go to one more reviewer, the *spare*, who is alike to all and may be taken twice.
//!
//! Quotas, tracks and split pairs are ignored, and the sums are in `f32`: the result is only a start.

mod market;
mod sample;

use erie_core::{Assignment, Run};

use super::Failure;
use super::gains::Gains;
use market::Market;

/// The first ε, as a share of the gains' spread, and how it falls from round to round.
const FIRST_EPSILON: f32 = 0.03;
const EPSILON_DIVISOR: f32 = 5.0;
/// After this many rounds ε is as small as `f32` can tell.
const ROUNDS: usize = 7;
/// How far off a price may still be then, as a share of the spread.
const BLUR: f64 = 4e-4;
/// Bids for each place in one round: enough for nearly every feasible problem, and the most for any.
const USUAL_BIDS: usize = 10;
const MOST_BIDS: usize = 200;

/// Where the exact work starts.
#[derive(Default)]
pub(super) struct Estimate {
    /// Each reviewer's price and then the spare's, less the sink's, in the unit of the gains.
    pub prices: Vec<f64>,
    /// If papers stayed indifferent however small ε became: what they won, and how far off a price may be.
    pub blurred: Option<(Assignment, f64)>,
}

pub(super) fn estimate(gains: &Gains, run: &Run) -> Result<Estimate, Failure> {
    let Some(spread) = sample::spread(gains) else { return Ok(Estimate::default()) };
    let mut market = Market::new(gains, spread.recip(), run.seed());
    let (mut epsilon, mut is_feasible) = (FIRST_EPSILON, false);
    let mean_load = gains.network.reviews() as f32 / gains.network.loads.len() as f32;
    for round in 0..ROUNDS {
        market.renew_bids(epsilon);
        for spent in (0..MOST_BIDS).step_by(USUAL_BIDS) {
            run.report("pricing reviewers", round, ROUNDS)?;
            if market.clear(epsilon, USUAL_BIDS) {
                break;
            } else if spent == 0 && !is_feasible {
                // Without a feasible assignment, bidding would never end.
                let greatest = gains.network.greatest_flow(run)?;
                if !greatest.is_complete {
                    return Err(Failure::Stuck(greatest));
                }
                is_feasible = true;
            }
        }
        // Prices are good enough once they seldom change the order of a paper's choices, and the
        // more papers a reviewer has, the more seldom that must be.
        if epsilon * mean_load.max(10.0) < market.usual_gap() {
            return Ok(Estimate { prices: market.prices(spread), blurred: None });
        }
        epsilon /= EPSILON_DIVISOR;
    }
    let blurred = Some((market.won(), BLUR * spread));
    Ok(Estimate { prices: market.prices(spread), blurred })
}
