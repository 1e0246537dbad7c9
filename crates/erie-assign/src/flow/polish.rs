//! Restores the exact ties that an auction blurs.
//!
//! If many papers rank the reviewers alike, then at the best prices each is indifferent among most of
//! them. An auction misses those prices by a little, and shortest paths would mend one price at a time,
//! reading every row for each. So each price is first raised until no paper prefers that reviewer to the
//! worst that it won, which lines up all the prices in one pass.

use erie_core::{Assignment, PaperId};

use super::gains::{Gains, Offers, Value};

/// Raises `prices`, in steps of `1 / scale`, but none by more than `most`.
pub(super) fn polish(gains: &Gains, scale: f64, won: &Assignment, most: i64, prices: &mut [i64]) {
    let reviewers = gains.network.loads.len();
    let (mut offers, mut raises) = (Offers::default(), vec![0; reviewers]);
    for paper in 0..gains.network.demands.len() {
        gains.offer(paper, None, scale, prices, &mut offers);
        let held = won.reviewers_of(PaperId::new(paper));
        let worst = held.filter_map(|reviewer| offers.withdraw(reviewer.index())).min();
        let Some(worst) = worst.filter(|&worst| worst > i64::NONE) else { continue };
        // A sparse row is short, and costs a search little.
        if !offers.is_whole() {
            continue;
        }
        gains.simd(
            #[inline(always)]
            || {
                for (raise, value) in raises.iter_mut().zip(&offers.values) {
                    *raise = (value - worst).max(*raise);
                }
            },
        );
    }
    prices.iter_mut().zip(raises).for_each(|(price, raise)| *price += raise.min(most));
}
