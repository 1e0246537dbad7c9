//! Floors under the papers' means, and the steps by which they rise.

use erie_core::{Assignment, PaperId, Problem, SolveError};

use crate::panel::{Measure, Panel, Search, span};

/// Falling short by this share of the range of the scores counts as one whole fault.
const NEAR: f64 = 0.01;
/// Sums of the same scores may differ by this share of their size, and still count as equal.
const ROUNDING: f64 = 1e-12;
/// A mean that is higher by less than this share of the scores' size is the noise of their last bit.
const HAIR: f64 = 2e-7;
/// In the second stage, the gain given up for a unit of score on a paper just under the level.
const URGENCY: f64 = 30.0;
/// How many levels the second stage tries, at least.
const LEVELS: usize = 8;

/// A search for fair panels. Between calls, its seating is the fairest found.
pub(super) struct Ladder<'a> {
    search: Search<'a>,
    demands: &'a [u32],
    near: f64,
    rounding: f64,
}

/// Each panel's mean; infinite for a paper that gets no reviews, which is never the worst served.
fn means(demands: &[u32], panels: &[Panel]) -> Vec<f64> {
    let mean = |(&demand, panel): (&u32, &Panel)| match demand {
        0 => f64::INFINITY,
        _ => panel.gain() / f64::from(demand),
    };
    demands.iter().zip(panels).map(mean).collect()
}

pub(super) fn least(means: &[f64]) -> f64 {
    means.iter().copied().fold(f64::INFINITY, f64::min)
}

impl<'a> Ladder<'a> {
    pub(super) fn new(problem: &'a Problem, search: Search<'a>) -> Self {
        let rounding = ROUNDING * problem.scores().magnitude().max(span(problem));
        Self { search, demands: problem.demands(), near: NEAR * span(problem), rounding }
    }

    pub(super) fn assignment(&self) -> Assignment {
        self.search.seating.assignment()
    }

    pub(super) fn means(&self) -> Vec<f64> {
        means(self.demands, &self.search.seating.panels)
    }

    /// The lowest mean; 0 if no paper is reviewed.
    pub(super) fn lowest(&self) -> f64 {
        Some(least(&self.means())).filter(|lowest| lowest.is_finite()).unwrap_or(0.0)
    }

    /// The fault of falling below `floor`. It grows faster than the shortfall, so that papers that must
    /// fall short share it, and starts above zero, so that the last hair is worth closing.
    fn below<F: Fn(usize) -> f64 + Sync>(&self, floor: F, depth: f64) -> impl Measure + use<'a, F> {
        let Self { demands, near, rounding, .. } = *self;
        move |paper: PaperId, gain: f64, breaches: i64| {
            let demand = f64::from(demands[paper.index()]);
            let short = demand * (floor(paper.index()) - rounding) - gain;
            let depth = demand.max(1.0) * depth.max(near);
            let unfair = if short > 0.0 { 0.1 * near + short + short * short / depth } else { 0.0 };
            unfair + breaches as f64 * 2.0 * depth
        }
    }

    /// Raises the lowest mean toward `ceiling`, which it cannot pass, and then the total above it.
    pub(super) fn raise_lowest(&mut self, ceiling: f64) -> Result<(), SolveError> {
        let (demands, hair) = (self.demands, HAIR / ROUNDING * self.rounding);
        let mut best = (self.lowest(), self.search.seating.panels.clone());
        let start = best.0;
        let mut step = ceiling - start;
        for _ in 0..3 * self.search.patience {
            if best.0 >= ceiling - hair || self.search.is_late() {
                break;
            }
            let floor = ceiling.min(best.0 + step);
            let fault = self.below(move |_| floor, floor - best.0);
            let keep_best = |panels: &[Panel]| {
                let lowest = least(&means(demands, panels));
                if lowest > best.0 {
                    best = (lowest, panels.to_vec());
                }
            };
            if !self.search.attain(&fault, self.search.patience / 2, keep_best)? {
                if step <= hair {
                    break;
                }
                step = (floor - best.0) / 3.0;
                step = if step < 0.01 * self.near { hair } else { step };
            }
        }
        self.search.seating.panels = best.1;
        if best.0 > start {
            self.search.improve(&self.below(|_| best.0, best.0 - start))?;
        }
        Ok(())
    }

    /// Raises the level as far as `budget`, a share of the total, allows; and then the total.
    pub(super) fn raise_level(&mut self, budget: f64) -> Result<(), SolveError> {
        let total = self.search.seating.total();
        let allowed = total - budget * total.abs() - self.rounding * self.demands.len() as f64;
        let mut sorted = self.means();
        sorted.retain(|mean| mean.is_finite());
        sorted.sort_by(f64::total_cmp);
        let (Some(&first), Some(&highest)) = (sorted.first(), sorted.last()) else { return Ok(()) };
        let (mut level, mut overspent) = (first, false);
        let mut step = ((sorted[sorted.len() / 4] - first) / 2.0).max(self.near);
        for _ in 0..LEVELS + self.search.patience / 8 {
            let (before, floors) = (self.search.seating.panels.clone(), self.floors(level));
            let (held, wanted) =
                (self.below(|row| floors[row], 0.0), self.below(move |_| level + step, step));
            let worth = |paper, gain, breaches| match held(paper, gain, breaches) {
                0.0 => gain - URGENCY * wanted(paper, gain, breaches),
                _ => f64::NEG_INFINITY,
            };
            for _ in 0..self.search.patience / 4 + 3 {
                let urgent: Vec<_> = self.means().iter().map(|&mean| mean < level + step).collect();
                self.search.round(&worth, &urgent)?;
            }
            if self.search.seating.total() >= allowed {
                level += step;
            } else {
                self.search.seating.panels = before;
                overspent = true;
            }
            step *= if overspent { 0.5 } else { 1.5 };
            if step < 0.1 * self.near || level > highest || self.search.is_late() {
                break;
            }
        }
        let floors = self.floors(level);
        self.search.polish(&self.below(|row| floors[row], 0.0))
    }

    /// What each paper keeps from now on: its mean, up to `level`.
    fn floors(&self, level: f64) -> Vec<f64> {
        self.means().into_iter().map(|mean| mean.min(level)).collect()
    }
}
