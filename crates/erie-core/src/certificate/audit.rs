//! Adds up the regret of an assignment at given prices.

use pulp::Arch;
use rayon::prelude::*;

use super::{PRICE_LIMIT, Prices, SCORE_LIMIT};
use crate::{Assignment, Pair, PaperId, Problem, ReviewerId, Row};

/// The regret in steps, or `None` if the prices or the step do not serve for this assignment.
pub(super) fn regret(problem: &Problem, assignment: &Assignment, prices: &Prices) -> Option<i128> {
    let audit = Audit::new(problem, assignment, prices);
    let rows_per_task = (1 << 18) / (prices.reviewers.len() + 1) + 1;
    let papers = (0..problem.papers().len()).into_par_iter().with_min_len(rows_per_task);
    let regrets = papers.map_init(Scratch::default, |scratch, paper| {
        audit.paper_regret(PaperId::new(paper), scratch)
    });
    Some(regrets.sum::<Option<i128>>()? + audit.unused_loads() + audit.unused_tracks())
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
        let value = |reviewer: ReviewerId, score| {
            round((f64::from(score) * scale).clamp(-SCORE_LIMIT, SCORE_LIMIT))
                - charges[reviewer.index()]
        };

        values.clear();
        let free = held.iter().filter(|&&pair| !problem.fixed().contains(pair));
        for &pair in free {
            let score = problem.scores().get(pair);
            (f64::from(score) * scale >= -SCORE_LIMIT)
                .then(|| values.push(value(pair.reviewer, score)))?;
        }
        let empty = (demand as usize - held.len()) as i128;
        let worst = values.iter().copied().chain((empty > 0).then_some(-prices.unfilled)).min();
        let mut regret = self.unused_quotas(paper, demand);
        let Some(worst) = worst else { return Some(regret) };
        let (places, sum) = (values.len(), values.iter().map(|&v| i128::from(v)).sum::<i128>());

        let conflicts = problem.conflicts().row(paper);
        let mut is_sound = true;
        visit_rivals(row, charges, scale, worst, scores, |reviewer, score| {
            let pair = Pair { paper, reviewer };
            let is_open =
                || held.binary_search(&pair).is_err() && conflicts.binary_search(&pair).is_err();
            let is_clamped = f64::from(score) * scale > SCORE_LIMIT;
            if (is_clamped || value(reviewer, score) > worst) && is_open() {
                is_sound &= !is_clamped;
                values.push(value(reviewer, score));
            }
        });

        values.sort_unstable_by(|a, b| b.cmp(a));
        let all = places as i128 + empty;
        let worth = |value: &&i64| !self.partial || **value > -prices.unfilled;
        let chosen = values.iter().take(all as usize).take_while(worth);
        let (count, best) = chosen.fold((0, 0), |(n, sum), &v| (n + 1, sum + i128::from(v)));
        regret += best - sum - (all - count - empty) * i128::from(prices.unfilled);
        is_sound.then_some(regret)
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

/// Visits at least every reviewer whose score minus charge is above `worst`, or whose score is clamped.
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
                let is_rival = |any, (&score, &charge): (&f32, &i64)| {
                    let steps = f64::from(score) * scale;
                    any | (steps.abs() > SCORE_LIMIT) | (round(steps).wrapping_sub(charge) > worst)
                };
                if pairs.fold(false, is_rival) {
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
fn round(steps: f64) -> i64 {
    const SHIFT: f64 = 3.0 * SCORE_LIMIT;
    (steps + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}
