//! The flow engine that every exact solver calls.
//!
//! # The problem
//!
//! Reviews flow from papers, through their quotas, along pairs, through the reviewers' track caps, to
//! the reviewers and on to a sink. Each pair has a gain, and the flow of greatest total gain is wanted.
//! Gains are rounded to whole steps as they are read, and all exact work is in integers.
//!
//! # The invariant
//!
//! Every node has a price. The *slack* of an arc is the price of its head, less that of its tail, less
//! its gain. **No arc with room has negative slack.** Around a cycle the prices cancel, so no cycle of
//! arcs with room gains anything; and two flows that meet all demands differ only by such cycles. So
//! once no node has an excess or a deficit, the flow is optimal and the prices are the proof.
//!
//! Most pairs never get an arc. A paper lists its few best by gain less price, and keeps a bound on the
//! rest. **Prices only rise**, so the bound stays true, and the row is read again only when a search
//! gets as far as the bound. Nothing is pruned: the invariant covers the unlisted pairs too.
//!
//! # The steps
//!
//! 1. [`auction`] estimates the reviewers' prices. It only saves time: any prices would do. It stands
//!    aside if gains take only a few values, and [`polish`] restores the ties that it blurs.
//! 2. [`listing`] gives each paper its first arcs, with SIMD scans ([`gains`], [`shortlist`]).
//! 3. [`route`] sends each excess along a shortest path ([`search`]) and raises the prices of the nodes
//!    passed, which keeps the invariant. A path carries as much as it can, so the work does not depend
//!    on the units in a review. Good prices make the searches short.
//! 4. If an excess is trapped, what it reaches is one side of a minimum cut. The flow is found again
//!    without gains, and goes back to the caller to be explained.
//!
//! Prices can reach the sum of the gains along a path through every node. Should they outgrow their
//! integers, the engine starts again with a step that is coarser by the number of nodes.
//! [`outliers`] keeps a few huge scores from making the step coarse.
//!
//! The parts are the auction of Bertsekas and the successive shortest paths of Edmonds, Karp and Tomizawa.

mod auction;
mod gains;
mod graph;
mod listing;
mod nest;
mod network;
mod outliers;
mod polish;
mod ranking;
mod route;
mod search;
mod shortlist;

use erie_core::{Cancelled, Prices, Run};

pub(crate) use network::{Failure, Flow, Network, Spread, Stuck};
pub(crate) use outliers::outlier_limit;

use auction::Estimate;
use gains::Gains;
use graph::Graph;
use route::{Halt, Router};

/// A scale that rounds every gain to zero.
const NO_GAINS: f64 = 1e-200;
/// The most steps in a starting price.
const START_LIMIT: f64 = (1u64 << 56) as f64;

impl Network<'_> {
    /// Finds a flow of the greatest gain.
    pub(crate) fn solve(&self, run: &Run) -> Result<Flow, Failure> {
        match outlier_limit(self.problem.scores()).filter(|_| self.reshape.is_none()) {
            Some(limit) => self.solve_clamped(limit, run),
            None => self.solve_as_given(run),
        }
    }

    fn solve_as_given(&self, run: &Run) -> Result<Flow, Failure> {
        let gains = Gains::new(self);
        if self.totals_agree() {
            let start = match &self.start {
                Some(prices) => Estimate { prices: prices.clone(), blurred: None },
                None => auction::estimate(&gains, run)?,
            };
            let dearest = match self.spread {
                Spread::Price(price) => price * self.demands.len() as f64,
                _ => 0.0,
            };
            let mut step = Prices::finest_step(gains.magnitude.max(dearest));
            let coarser = f64::from(1 << (self.demands.len() + self.loads.len()).max(2).ilog2());
            loop {
                match self.solve_from(&gains, step, &start, run) {
                    Ok(Some(flow)) => return Ok(flow),
                    Ok(None) => break,
                    Err(Halt::Cancelled(cancelled)) => return Err(cancelled.into()),
                    Err(Halt::Overflow) => step *= coarser,
                }
            }
        }
        Err(Failure::Stuck(self.greatest_flow(run)?))
    }

    /// Fills as many reviews as possible, with no regard for gains.
    pub(crate) fn greatest_flow(&self, run: &Run) -> Result<Stuck, Cancelled> {
        let gains = Gains::new(self);
        let graph = Graph::new(&gains, NO_GAINS, &[], run.seed());
        Router::new(graph, run).exhaust().map_err(|halt| match halt {
            Halt::Cancelled(cancelled) => cancelled,
            Halt::Overflow => unreachable!("without gains no price rises"),
        })
    }

    fn totals_agree(&self) -> bool {
        let least: u64 = self.loads.iter().map(|load| u64::from(load.min)).sum();
        let most: u64 = self.loads.iter().map(|load| u64::from(load.max)).sum();
        (least..=most).contains(&self.reviews())
    }

    fn solve_from(
        &self,
        gains: &Gains,
        step: f64,
        start: &Estimate,
        run: &Run,
    ) -> Result<Option<Flow>, Halt> {
        let in_steps = |price: &f64| (price / step).clamp(-START_LIMIT, START_LIMIT).round() as i64;
        let mut prices: Vec<_> = start.prices.iter().map(in_steps).collect();
        if let Some((won, error)) = &start.blurred {
            polish::polish(gains, step.recip(), won, in_steps(error), &mut prices);
        }
        let mut router = Router::new(Graph::new(gains, step.recip(), &prices, run.seed()), run);
        if !router.balance()? {
            return Ok(None);
        }
        if self.spread == Spread::Ties {
            router.even_loads()?;
        }
        Ok(Some(Flow { amounts: router.graph.amounts(), prices: router.graph.certificate() }))
    }
}
