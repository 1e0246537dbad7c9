//! Prices, and the one pass over the scores that turns them into a proof. No solver shares this code.
//!
//! Put any price on each reviewer, and let every paper take its best reviewers by score minus price,
//! with no regard for loads. Add what the reviewers could earn at most: the price times the maximum
//! load or, for a negative price, the minimum. No assignment has a total above that sum, because an
//! assignment is one such choice and pays no more than that. Quotas and tracks are priced the same way.
//!
//! The sum exceeds an assignment's total by the *regret*: what papers would gain by choosing again, plus
//! what priced limits leave unused. Without regret the assignment is optimal. Scores are rounded to whole
//! steps and all else is integer arithmetic, so wrong or huge prices can only weaken the bound.
//!
//! A step may be too fine to count the largest scores. Those are clamped, which is sound so long as the
//! assignment takes all that are clamped from above and none that is clamped from below: the true scores
//! then favour it even more.

mod audit;

use crate::{Assignment, PaperId, Problem};

/// No price may pass this many steps, so that no sum of a few of them overflows.
const PRICE_LIMIT: u64 = 1 << 61;
/// The bits of an `f64` that a positive power of two may have set.
const EXPONENT: u64 = 0x7ff << 52;
/// Scores are clamped at this many steps, up to which rounding them is exact.
const SCORE_LIMIT: f64 = (1u64 << 51) as f64;

/// A solver's evidence that no assignment is better. Every price is a whole number of steps.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Prices {
    /// The score that one step stands for, a power of two; see [`Prices::finest_step`].
    pub step: f64,
    /// For each reviewer, what one more unit of load would add to the total.
    pub reviewers: Vec<i64>,
    /// The price of a place in a quota on a paper, by the quota's position; sorted, and 0 where absent.
    pub quotas: Vec<(PaperId, usize, i64)>,
    /// For each track and reviewer, the price of a place under the cap; may be empty.
    pub tracks: Vec<Vec<i64>>,
    /// What a paper pays to leave a review unfilled, if any is.
    pub unfilled: i64,
}

/// What prices prove about an assignment.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// No assignment's total exceeds this one's by more than `gap + precision`.
    pub gap: f64,
    /// What rounding the scores may hide: one step for each review.
    pub precision: f64,
    /// Whether the gap is nil and the step is fine enough to call that optimal.
    pub optimal: bool,
}

impl Prices {
    /// Prices on the reviewers alone.
    pub fn new(step: f64, reviewers: Vec<i64>) -> Self {
        Self { step, reviewers, ..Self::default() }
    }

    /// The finest step that counts scores of up to this magnitude: a power of two, at most 2⁻⁵⁰ of it.
    pub fn finest_step(magnitude: f64) -> f64 {
        let power =
            if magnitude.is_normal() { magnitude.to_bits() & EXPONENT } else { 1f64.to_bits() };
        f64::from_bits(power) * 2.0 / SCORE_LIMIT
    }

    /// The reviewers' prices in the unit of the scores.
    pub fn of_reviewers(&self) -> Vec<f64> {
        self.reviewers.iter().map(|&price| price as f64 * self.step).collect()
    }

    fn fit(&self, problem: &Problem) -> bool {
        let columns = problem.reviewers().len();
        let lists = || self.tracks.iter().chain([&self.reviewers]);
        let quotas = self.quotas.iter().map(|(_, _, price)| price);
        let mut all = lists().flatten().chain(quotas).chain([&self.unfilled]);
        self.step.is_normal()
            && self.step.to_bits() & !EXPONENT == 0
            && (self.tracks.is_empty() || self.tracks.len() == problem.tracks().len())
            && lists().all(|list| list.len() == columns)
            && self.tracks.iter().flatten().all(|&price| price >= 0)
            && self.quotas.is_sorted()
            && self.quotas.iter().all(|&(_, quota, _)| quota < problem.quotas().len())
            && all.all(|price| price.unsigned_abs() <= PRICE_LIMIT)
    }
}

impl Problem {
    /// What `prices` prove about `assignment`; nothing if it breaks a rule or they do not fit the problem.
    pub fn certify(&self, assignment: &Assignment, prices: &Prices) -> Option<Proof> {
        self.check(assignment).is_empty().then(|| self.prove(assignment, prices))?
    }

    /// As [`Problem::certify`], for a checked assignment. If it leaves reviews unfilled, its rivals are
    /// the assignments that fill as many.
    pub(crate) fn prove(&self, assignment: &Assignment, prices: &Prices) -> Option<Proof> {
        if !prices.fit(self) {
            return None;
        }
        let regret = audit::regret(self, assignment, prices)?;
        // Prices can be as large as a chain of scores through every row and column, and must still fit.
        let chain = (self.papers().len() + self.reviewers().len()) as f64;
        let fine = prices.step <= Prices::finest_step(self.scores().magnitude()) * chain.max(1.0);
        Some(Proof {
            gap: regret as f64 * prices.step,
            precision: assignment.len() as f64 * prices.step,
            optimal: regret == 0 && fine,
        })
    }
}
