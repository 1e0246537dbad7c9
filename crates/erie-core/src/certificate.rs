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

use pulp::Arch;
use rayon::prelude::*;

use crate::{Assignment, Pair, PaperId, Problem, ReviewerId, Row};

/// No price may pass this many steps, so that no sum of a few of them overflows.
const PRICE_LIMIT: u64 = 1 << 61;
/// No score may pass this many steps, so that [`round`] is exact.
const SCORE_LIMIT: f64 = (1u64 << 51) as f64;

/// A solver's evidence that no assignment is better. Every price is a whole number of steps.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Prices {
    /// The score that one step stands for; see [`Prices::finest_step`].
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

    /// The finest step for scores of up to this magnitude: a power of two, at most 2⁻⁵⁰ of it.
    pub fn finest_step(magnitude: f64) -> f64 {
        const EXPONENT: u64 = 0x7ff << 52;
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
            && self.step >= Self::finest_step(problem.scores().magnitude())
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
        let audit = Audit::new(self, assignment, prices);
        let papers = (0..self.papers().len()).into_par_iter().with_min_len(audit.rows_per_task());
        let regrets = papers.map_init(Scratch::default, |scratch, paper| {
            audit.paper_regret(PaperId::new(paper), scratch)
        });
        let regret = regrets.sum::<Option<i128>>()? + audit.unused_loads() + audit.unused_tracks();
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

struct Audit<'a> {
    problem: &'a Problem,
    assignment: &'a Assignment,
    prices: &'a Prices,
    track_of: Vec<Option<usize>>,
    partial: bool,
}

#[derive(Default)]
struct Scratch {
    scores: Vec<f32>,
    charges: Vec<i64>,
    values: Vec<i64>,
}

impl<'a> Audit<'a> {
    fn new(problem: &'a Problem, assignment: &'a Assignment, prices: &'a Prices) -> Self {
        let mut track_of = vec![None; problem.papers().len()];
        for (index, track) in problem.tracks().iter().enumerate().take(prices.tracks.len()) {
            track.papers.iter().for_each(|paper| track_of[paper.index()] = Some(index));
        }
        let wanted: u64 = problem.demands().iter().map(|&demand| u64::from(demand)).sum();
        Self { problem, assignment, prices, track_of, partial: (assignment.len() as u64) < wanted }
    }

    fn rows_per_task(&self) -> usize {
        (1 << 20) / (self.prices.reviewers.len() + 1) + 1
    }

    fn quota_prices(&self, paper: PaperId) -> &[(PaperId, usize, i64)] {
        let all = &self.prices.quotas;
        let rest = &all[all.partition_point(|entry| entry.0 < paper)..];
        &rest[..rest.partition_point(|entry| entry.0 == paper)]
    }

    /// What each reviewer costs this paper, or `None` if that overflows.
    fn charges<'b>(&'b self, paper: PaperId, sums: &'b mut Vec<i64>) -> Option<&'b [i64]> {
        let size = i64::from(self.problem.sizes()[paper.index()]);
        let (track, quotas) = (self.track_of[paper.index()], self.quota_prices(paper));
        if size == 1 && track.is_none() && quotas.is_empty() {
            return Some(&self.prices.reviewers);
        }
        sums.clone_from(&self.prices.reviewers);
        for (column, sum) in sums.iter_mut().enumerate() {
            let in_track = track.map_or(0, |track| self.prices.tracks[track][column]);
            *sum = (*sum + in_track).checked_mul(size)?;
        }
        for &(_, quota, price) in quotas {
            for reviewer in &self.problem.quotas()[quota].reviewers {
                sums[reviewer.index()] = sums[reviewer.index()].checked_add(price)?;
            }
        }
        sums.iter().all(|sum| sum.unsigned_abs() <= 2 * PRICE_LIMIT).then_some(sums)
    }

    /// What the paper would gain by choosing again at these prices, and what its quotas leave unused.
    fn paper_regret(&self, paper: PaperId, scratch: &mut Scratch) -> Option<i128> {
        let Self { problem, prices, .. } = *self;
        let Scratch { scores, charges, values } = scratch;
        let charges = self.charges(paper, charges)?;
        let (row, held) = (problem.scores().row(paper), self.assignment.row(paper));
        let demand = problem.demands()[paper.index()];
        let scale = prices.step.recip();
        let value = |reviewer: ReviewerId, score| round(score, scale) - charges[reviewer.index()];

        values.clear();
        let free = held.iter().filter(|&&pair| !problem.fixed().contains(pair));
        values.extend(free.map(|&pair| value(pair.reviewer, problem.scores().get(pair))));
        let empty = (demand as usize - held.len()) as i128;
        let worst = values.iter().copied().chain((empty > 0).then_some(-prices.unfilled)).min();
        let mut regret = self.unused_quotas(paper, demand);
        let Some(worst) = worst else { return Some(regret) };
        let (places, sum) = (values.len(), values.iter().map(|&v| i128::from(v)).sum::<i128>());

        let conflicts = problem.conflicts().row(paper);
        let consider = |reviewer, score| {
            let pair = Pair { paper, reviewer };
            let taken =
                || held.binary_search(&pair).is_ok() || conflicts.binary_search(&pair).is_ok();
            if value(reviewer, score) > worst && !taken() {
                values.push(value(reviewer, score));
            }
        };
        visit_rivals(row, charges, scale, worst, scores, consider);

        values.sort_unstable_by(|a, b| b.cmp(a));
        let all = places as i128 + empty;
        let worth = |value: &&i64| !self.partial || **value > -prices.unfilled;
        let chosen = values.iter().take(all as usize).take_while(worth);
        let (count, best) = chosen.fold((0, 0), |(n, sum), &v| (n + 1, sum + i128::from(v)));
        regret += best - sum - (all - count - empty) * i128::from(prices.unfilled);
        Some(regret)
    }

    fn unused_quotas(&self, paper: PaperId, demand: u32) -> i128 {
        let unused_quota = |&(_, quota, price): &(PaperId, usize, i64)| {
            let quota = &self.problem.quotas()[quota];
            let held = self.assignment.reviewers_of(paper);
            let used = held.filter(|reviewer| quota.reviewers.binary_search(reviewer).is_ok());
            unused(price, used.count() as u64, quota.min_for(demand), quota.max)
        };
        self.quota_prices(paper).iter().map(unused_quota).sum()
    }

    fn unused_loads(&self) -> i128 {
        let loads = self.problem.loads().iter().zip(self.problem.workloads(self.assignment));
        let priced = loads.zip(&self.prices.reviewers);
        priced.map(|((limit, load), &price)| unused(price, load, limit.min, limit.max)).sum()
    }

    fn unused_tracks(&self) -> i128 {
        let mut sum = 0;
        for (track, prices) in self.problem.tracks().iter().zip(&self.prices.tracks) {
            let mut loads = vec![0; prices.len()];
            for pair in track.papers.iter().flat_map(|&paper| self.assignment.row(paper)) {
                loads[pair.reviewer.index()] += u64::from(self.problem.sizes()[pair.paper.index()]);
            }
            let priced = loads.iter().zip(&track.caps).zip(prices);
            sum += priced.map(|((&load, &cap), &price)| unused(price, load, 0, cap)).sum::<i128>();
        }
        sum
    }
}

/// What a limit with this price could still earn.
fn unused(price: i64, used: u64, min: u32, max: u32) -> i128 {
    let limit = if price > 0 { max } else { min };
    i128::from(price) * (i128::from(limit) - i128::from(used))
}

/// Visits at least every reviewer whose score minus charge is above `worst`.
fn visit_rivals(
    row: Row<'_>,
    charges: &[i64],
    scale: f64,
    worst: i64,
    full: &mut Vec<f32>,
    mut visit: impl FnMut(ReviewerId, f32),
) {
    const BLOCK: usize = 32;
    let scores = match row {
        Row::Dense(scores) => scores,
        Row::Sparse { reviewers, values, absent: None } => {
            return reviewers.iter().zip(values).for_each(|(&r, &score)| visit(r, score));
        }
        Row::Sparse { .. } => {
            full.resize(charges.len(), 0.0);
            row.copy_to(full, 0.0);
            full
        }
    };
    Arch::new().dispatch(
        #[inline(always)]
        || {
            // Consuming `visit` makes this a `FnOnce`, which alone is compiled with the wider instructions.
            let mut visit = visit;
            let blocks = scores.chunks(BLOCK).zip(charges.chunks(BLOCK));
            for (block, (scores, charges)) in blocks.enumerate() {
                let pairs = scores.iter().zip(charges);
                if pairs.fold(false, |any, (&s, charge)| any | (round(s, scale) - charge > worst)) {
                    for (at, &score) in scores.iter().enumerate() {
                        visit(ReviewerId::new(block * BLOCK + at), score);
                    }
                }
            }
        },
    );
}

/// The nearest whole number of steps. Adding 1.5 × 2⁵² leaves it in the low bits, which vectorises.
#[inline(always)]
fn round(score: f32, scale: f64) -> i64 {
    const SHIFT: f64 = 3.0 * SCORE_LIMIT;
    (f64::from(score) * scale + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}
