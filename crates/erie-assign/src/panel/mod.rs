//! The best assignment under panel rules, whether or not they form a flow.
//!
//! Quotas whose groups nest, and caps within tracks, are arcs of the network, and the engine is exact.
//! Quotas that cross, as seniority crosses affiliation, and the ban on reciprocal reviewing make the
//! problem NP-hard. Then:
//!
//! 1. The engine solves the problem without them. If that flow keeps them anyway, it is optimal.
//! 2. Otherwise a [`Search`] fines each breach until none is left, and then wins back what it can.
//! 3. Prices on the broken quotas tighten the bound ([`bound`]), from which the checker derives the gap.
//! 4. If breaches remain, [`exhaust`] looks for an assignment or a proof that there is none.

mod bound;
mod exhaust;
mod gains;
mod rulebook;
mod search;
mod seating;
mod vacancy;

use erie_core::{Problem, Run, SolveError};

pub(crate) use search::Search;
pub(crate) use seating::Panel;
pub(crate) use vacancy::Measure;

use crate::flow::{Flow, Network};

/// A first guess at what one breach costs to mend, as a share of the range of the scores.
const BREACH: f64 = 0.02;

/// A flow of `network`, whose unit is 1, that keeps every rule. Its prices bound the total.
pub(crate) fn solve(network: &Network<'_>, run: &Run) -> Result<Flow, SolveError> {
    let relaxed = relaxed(network, run)?;
    if network.problem.rules().is_empty() {
        return Ok(relaxed);
    }
    let mut search = Search::new(network, &relaxed, "keeping panel rules", run);
    if search.seating.is_lawful() {
        return Ok(relaxed);
    }
    let dearest = network.bonuses.iter().fold(0.0, |most, entry| entry.1.abs().max(most));
    let price = BREACH * (span(network.problem) + dearest);
    let fault = |_, _, breaches: i64| breaches as f64 * price;
    if !search.attain(&fault, search.patience, |_| ())? {
        let found = exhaust::find(network, &search.seating, run)?;
        search = Search::new(network, &found, "keeping panel rules", run);
    }
    search.improve(&fault)?;
    let amounts = search.seating.assignment().iter().map(|pair| (pair, 1)).collect();
    bound::tighten(network, Flow { amounts, prices: relaxed.prices.clone() }, relaxed, run)
}

/// The best flow, whatever it does to rules that a flow cannot keep.
pub(crate) fn relaxed(network: &Network, run: &Run) -> Result<Flow, SolveError> {
    network.solve(run).map_err(|failure| network.explain(failure, run))
}

/// The distance from the lowest score to the highest; 1 if they are equal.
pub(crate) fn span(problem: &Problem) -> f64 {
    let range = problem.scores().range();
    let span = f64::from(*range.end()) - f64::from(*range.start());
    if span > 0.0 { span } else { 1.0 }
}
