//! The fair assignment: the worst-served paper first, then the next worst, then the total.
//!
//! A paper is measured by the mean score of its reviewers. Raising the lowest mean is NP-hard once papers
//! have two reviewers, so this is a search, in which each step is an exact flow; see
//! [`crate::panel`]. It starts from the best total and goes through three stages:
//!
//! 1. [`Ladder::raise_lowest`] sets a floor under all papers, as high as it can reach, at any cost.
//! 2. [`Ladder::raise_level`] lifts a level that every paper rises to if it can, and as near as it can
//!    otherwise, until the budget is spent. One hopeless paper thus excuses no neglect of the rest.
//! 3. The total is raised as far as those floors allow.
//!
//! [`even`] then spreads the load where scores tie, and [`bound`] says how high the lowest mean could be at most.

mod bound;
mod even;
mod ladder;

use erie_core::{Draft, Fairness, Problem, RuleKind, Run, SolveError, Solver};

use crate::AssignError;
use crate::flow::Network;
use crate::panel::{self, Search};
use ladder::Ladder;

/// Serves the worst-served papers first. [`Solution::fairness`](erie_core::Solution::fairness) reports
/// a bound on the minimum and what fairness cost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fair {
    budget: f64,
}

impl Default for Fair {
    fn default() -> Self {
        Self { budget: 0.01 }
    }
}

impl Fair {
    /// Sets the share of the total, from 0 to 1, that may go on raising the next worst papers once the
    /// very worst is as high as it gets. The default is 0.01.
    #[must_use]
    pub fn budget(self, budget: f64) -> Self {
        Self { budget }
    }
}

impl Solver for Fair {
    fn name(&self) -> &str {
        "fair"
    }

    fn honours(&self) -> &[RuleKind] {
        crate::optimal::HONOURS
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        AssignError::expect_share("budget for fairness", self.budget)?;
        let network = Network::new(problem);
        let best = panel::solve(&network, run)?;
        let ceiling = bound::lowest_ceiling(problem);

        let mut ladder =
            Ladder::new(problem, Search::new(&network, &best, "raising the worst papers", run));
        ladder.raise_lowest(ceiling)?;
        ladder.raise_level(self.budget)?;

        let (assignment, min_mean) =
            (even::even_out(problem, ladder.assignment(), run)?, ladder.lowest());
        let fairness = Fairness {
            min_mean,
            min_mean_bound: bound::tighten(&network, &ladder.means(), ceiling, run)?.max(min_mean),
            cost: (problem.total(&best.assignment()) - problem.total(&assignment)).max(0.0),
        };
        Ok(Draft::new(assignment).with_prices(best.prices).with_fairness(fairness))
    }
}
