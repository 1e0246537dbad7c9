//! The random assignment: the best expected total when no pair may be too likely, and one draw from it.
//!
//! Nobody can then count on getting a given paper, whatever they bid (Jecmen et al. 2020). Counted in
//! small units of a review, the probabilities are a flow whose arcs have the caps as capacities, so the
//! engine finds the best ones exactly ([`odds`]). They depend on the problem alone. Only the [`draw`] uses
//! the seed, through ChaCha20.

mod draw;
mod odds;
mod start;

use erie_core::{Draft, Lottery, Problem, RuleKind, Run, SolveError, Solver};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::AssignError;
use crate::flow::Network;
use odds::Odds;

/// A fresh seed has this many bits, the most that every reader of JSON keeps intact for a replay.
const SEED_BITS: u32 = 53;

/// Draws an assignment under the problem's probability caps.
///
/// The seed is the [`Run`]'s if the caller set one, and otherwise comes from the operating system.
/// [`Solution::lottery`](erie_core::Solution::lottery) records it, with the probabilities.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Random {
    smoothing: f64,
}

impl Random {
    /// The cap on every pair of a problem that states no cap at all.
    pub const DEFAULT_CAP: f64 = 0.5;

    /// Spreads probability over more good pairs, at a little cost in expected total (Xu et al. 2023).
    ///
    /// A pair with probability `x` then counts for `x − smoothing × x²` times its score, measured from the
    /// lowest score if that is negative. `smoothing` goes from 0, the default, to 1.
    #[must_use]
    pub fn smoothing(self, smoothing: f64) -> Self {
        Self { smoothing }
    }
}

impl Solver for Random {
    fn name(&self) -> &str {
        "random"
    }

    fn honours(&self) -> &[RuleKind] {
        use RuleKind::{Fixed, MinLoad, ProbabilityCap, Quota, TrackCap};
        &[MinLoad, Fixed, Quota, TrackCap, ProbabilityCap]
    }

    fn search(&self, problem: &Problem, run: &Run) -> Result<Draft, SolveError> {
        AssignError::expect_share("smoothing of a lottery", self.smoothing)?;
        let network = Network::new(problem);
        self.expect_nested(&network)?;
        let seed = match run.chosen_seed() {
            Some(seed) => seed,
            None => {
                getrandom::u64().map_err(|error| SolveError::Other(error.into()))?
                    >> (64 - SEED_BITS)
            }
        };
        // The engine breaks ties by its run's seed, which must not be the draw's.
        let odds = Odds::best(problem, self.smoothing, &run.clone().with_seed(0))?;
        let drawn = draw::draw(&network, &odds, &mut ChaCha20Rng::seed_from_u64(seed));
        let probabilities = odds.probabilities();
        let expected =
            |&(pair, probability): &(_, f64)| probability * f64::from(problem.scores().get(pair));
        let expected_total = probabilities.iter().map(expected).sum();
        Ok(Draft::new(drawn).with_lottery(Lottery { seed, probabilities, expected_total }))
    }
}

impl Random {
    /// Where quotas cross, probabilities can keep them on average while no set of lawful draws has them.
    fn expect_nested(&self, network: &Network<'_>) -> Result<(), SolveError> {
        let Some(&first) = network.crossing_quotas().first() else { return Ok(()) };
        let quota = &network.quotas[first];
        let crosses = |other: &&erie_core::Quota| {
            let shared =
                quota.reviewers.iter().filter(|r| other.reviewers.binary_search(r).is_ok());
            (1..quota.reviewers.len().min(other.reviewers.len())).contains(&shared.count())
        };
        let other = network.quotas.iter().find(crosses).unwrap_or(quota);
        Err(SolveError::Crossing {
            solver: self.name().to_owned(),
            rules: [other, quota].map(|q| q.name.clone()),
        })
    }
}
