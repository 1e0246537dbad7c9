//! The assignment with the greatest total score.

use erie_core::{Draft, Problem, RuleKind, Run, SolveError, Solver};

use crate::AssignError;
use crate::flow::{Flow, Network, Spread};

pub(crate) const HONOURS: &[RuleKind] = &[
    RuleKind::MinLoad,
    RuleKind::Fixed,
    RuleKind::Quota,
    RuleKind::TrackCap,
    RuleKind::NoReciprocity,
];

/// Finds the greatest total score over all pairs, with prices that prove it.
///
/// Among equally good assignments it takes one with the most even loads (the least sum of squares),
/// and the run's seed decides what ties remain.
///
/// | Setting | Default | Effect |
/// |---|---|---|
/// | [`partial`](Self::partial) | off | Fills as many reviews as possible when not all can be |
/// | [`load_price`](Self::load_price) | 0 | Gives up score for more even loads |
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[must_use]
pub struct Optimal {
    partial: bool,
    load_price: f64,
}

impl Optimal {
    /// If not every review can be filled, fills as many as possible and, among those ways, takes the
    /// best. [`Solution::unfilled`](erie_core::Solution::unfilled) lists the rest. All other rules hold.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Charges `price` more for each of a reviewer's papers than for the one before. A paper then moves
    /// from someone with 6 to someone with 2 if that loses less than 3 × `price` in score.
    /// The solution's bound is the greatest total, so the difference is what evenness cost.
    pub fn load_price(self, price: f64) -> Self {
        Self { load_price: price, ..self }
    }
}

impl Solver for Optimal {
    fn name(&self) -> &str {
        "optimal"
    }

    fn honours(&self) -> &[RuleKind] {
        HONOURS
    }

    fn is_partial(&self) -> bool {
        self.partial
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        if !(0.0..=f64::from(f32::MAX)).contains(&self.load_price) {
            return Err(AssignError::LoadPrice(self.load_price).into());
        }
        let mut network = Network { spread: Spread::Ties, ..Network::new(problem) };
        let greatest = or_partly(&mut network, self.partial, run, best)?;
        let assignment = if self.load_price > 0.0 {
            network.spread = Spread::Price(self.load_price);
            let unfilled = greatest.prices.unfilled as f64 * greatest.prices.step;
            network.start = Some([greatest.prices.of_reviewers(), vec![unfilled]].concat());
            best(&network, run)?.assignment()
        } else {
            greatest.assignment()
        };
        Ok(Draft::new(assignment).with_prices(greatest.prices))
    }
}

/// The best flow that keeps every rule of the network.
pub(crate) fn best(network: &Network, run: &Run) -> Result<Flow, SolveError> {
    crate::panel::solve(network, run)
}

/// Calls `solve`. If that is infeasible and `partial` allows, sets the network to leave as few reviews
/// unfilled as it must, and calls it again.
pub(crate) fn or_partly(
    network: &mut Network,
    partial: bool,
    run: &Run,
    solve: fn(&Network, &Run) -> Result<Flow, SolveError>,
) -> Result<Flow, SolveError> {
    match solve(network, run) {
        Err(SolveError::Infeasible(_)) if partial => {
            network.unfilled = network.shortfall(run)?;
            solve(network, run)
        }
        result => result,
    }
}
