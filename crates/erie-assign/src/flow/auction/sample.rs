//! What a few rows tell of the whole table.

use erie_core::Prices;

use crate::flow::gains::{Gains, Offers, Value};
use crate::flow::shortlist::Shortlist;

/// A row with no more distinct gains than this counts as tied.
const FEW_GAINS: usize = 8;

/// Up to `count` of `0..total`, evenly spaced.
pub(super) fn some_of(total: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..total).step_by(total / count + 1)
}

/// How far a typical paper's best gains lie above its middling ones. It is `None` if ties are so many
/// that an auction would only blur them, while shortest paths cross them at no cost.
pub(super) fn spread(gains: &Gains) -> Option<f64> {
    let step = Prices::finest_step(gains.magnitude);
    let (mut offers, free) = (Offers::default(), vec![0; gains.network.loads.len()]);
    let mut best = Shortlist::default();
    let of_paper = |paper| {
        gains.offer(paper, None, step.recip(), &free, &mut offers);
        let sample = some_of(offers.values.len(), 128).map(|at| offers.values[at]).collect();
        // A table of each paper's best few is tied everywhere but at the top, where it counts.
        width(sample).or_else(|| {
            best.fill(gains, &mut offers, 2 * FEW_GAINS, 0);
            width(best.entries.iter().map(|&(_, value)| value).collect())
        })
    };
    let mut spreads: Vec<_> = some_of(gains.network.demands.len(), 16).map(of_paper).collect();
    spreads.sort_unstable();
    spreads.get(spreads.len() / 2)?.map(|spread| spread as f64 * step)
}

/// From the lower quarter of the distinct values to near their top, unless there are few.
fn width(mut values: Vec<i64>) -> Option<i64> {
    values.retain(|&value| value > i64::NONE);
    values.sort_unstable();
    let few = (values.len() / 2).clamp(1, FEW_GAINS);
    values.dedup();
    let count = values.len();
    (count > few).then(|| values[count - 1 - count / 32] - values[count / 4])
}

/// How much better than others each reviewer is to a few papers, from 0 up, and a typical gain.
/// As first prices these settle most of a rush for reviewers whom everybody wants.
pub(super) fn popularity(gains: &Gains, scale: f64) -> (Vec<f32>, f32) {
    /// In spreads. No one score counts for more, so outliers do no harm.
    const REACH: f32 = 2.0;
    let reviewers = gains.network.loads.len();
    let (mut offers, free) = (Offers::default(), vec![0.0; reviewers]);
    // Two votes for the middle keep a reviewer who is seldom seen from standing out.
    let (mut sums, mut votes) = (vec![0.0; reviewers], vec![2.0; reviewers]);
    let mut middles = Vec::new();
    for paper in some_of(gains.network.demands.len(), 64) {
        gains.offer(paper, None, scale, &free, &mut offers);
        let values = some_of(offers.values.len(), 16).map(|at| offers.values[at]);
        let Some(middle) = median(values.filter(|&value| value > f32::NONE).collect()) else {
            continue;
        };
        for (at, value) in offers.values.iter().enumerate().filter(|(_, value)| **value > f32::NONE)
        {
            sums[offers.column(at)] += (value - middle).clamp(-REACH, REACH);
            votes[offers.column(at)] += 1.0;
        }
        middles.push(middle);
    }
    let popularity = sums.iter().zip(votes).map(|(sum, votes)| REACH + sum / votes);
    (popularity.collect(), median(middles).unwrap_or(0.0))
}

pub(super) fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
