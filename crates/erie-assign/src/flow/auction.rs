//! Estimates the reviewers' prices with an auction.
//!
//! A paper that lacks a reviewer bids for its best by gain less price. It offers so much that this one
//! is only as good as its next choice, and ε more. A full reviewer drops the lowest bid and asks what the
//! lowest that remains offered. Each round starts afresh from the last one's prices with a smaller ε, and
//! ends with a few papers unplaced, for those take the longest and the exact finish places them anyway.
//!
//! Places above a reviewer's minimum also have a common *reserve* price, which stands for the sink's.
//! While places that must be filled stand empty, the reserve rises and drives papers toward them.
//!
//! Quotas, tracks and split pairs are ignored, and the sums are in `f32`: the result is only a start.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use erie_core::{Cancelled, Load, Run, mix};
use rayon::prelude::*;

use super::gains::{Gains, Offers, Value};
use super::shortlist::{Shortlist, descending};

fn tune(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

/// How many rows are read to learn the scale of the gains.
const SAMPLE: usize = 16;

/// Each reviewer's price less the sink's, in the unit of the gains.
pub(super) fn estimate(gains: &Gains, run: &Run) -> Result<Vec<f64>, Cancelled> {
    let reviewers = gains.network.loads.len();
    let Some(spread) = spread(gains).filter(|_| gains.network.unfilled == 0) else {
        return Ok(vec![0.0; reviewers]);
    };
    let mut auction = Auction::new(gains, spread.recip(), run.seed());
    let mut epsilon = tune("E0", 0.1);
    for round in 0..tune("ROUNDS", 5.0) as usize {
        run.report("pricing reviewers", round, 5)?;
        auction.round(epsilon);
        if tune("V", 0.0) > 0.0 {
            eprintln!(
                "eps {epsilon} bids {} scans {} reserve {} gap {}",
                auction.bids,
                auction.scans,
                auction.reserve,
                auction.depth()
            );
        }
        epsilon /= tune("DIV", 5.0);
    }
    Ok(auction.prices.iter().map(|price| f64::from(price - auction.reserve) * spread).collect())
}

/// How far a paper's best gains lie above its middling ones; `None` if ties are so many that an auction
/// would only blur them, while shortest paths cross them at no cost.
fn spread(gains: &Gains) -> Option<f64> {
    let (papers, reviewers) = (gains.network.demands.len(), gains.network.loads.len());
    let scale = erie_core::Prices::finest_step(gains.magnitude()).recip();
    let (mut offers, prices) = (Offers::<i64>::default(), vec![0; reviewers]);
    let mut of_paper = |paper| {
        gains.offer(paper, None, scale, &prices, &mut offers);
        let stride = offers.values.len() / 256 + 1;
        let mut values: Vec<_> =
            offers.values.iter().step_by(stride).copied().filter(|&v| v > i64::NONE).collect();
        values.sort_unstable();
        let enough = (values.len() / 2).clamp(1, tune("DISTINCT", 8.0) as usize);
        values.dedup();
        let count = values.len();
        if count > enough { values[count - 1 - count / 32] - values[count / 4] } else { 0 }
    };
    let mut spreads: Vec<_> = (0..papers).step_by(papers / SAMPLE + 1).map(&mut of_paper).collect();
    spreads.sort_unstable();
    spreads
        .get(spreads.len() / 2)
        .filter(|&&spread| spread > 0)
        .map(|&spread| spread as f64 / scale)
}

struct Bidder {
    /// Reviewers with their gains: first those that it holds, then the others.
    list: Shortlist<f32>,
    held: usize,
    demand: usize,
}

struct Auction<'a> {
    gains: &'a Gains<'a>,
    scale: f64,
    seed: u64,
    loads: Vec<Load>,
    bidders: Vec<Bidder>,
    /// For each reviewer, the bits of each bid held, which order as the bids do, and its paper.
    holders: Vec<BinaryHeap<Reverse<(u32, u32)>>>,
    prices: Vec<f32>,
    reserve: f32,
    /// A paper for each of its open places.
    queue: VecDeque<u32>,
    offers: Offers<f32>,
    fresh: Shortlist<f32>,
    extra: usize,
    bids: usize,
    scans: usize,
}

impl<'a> Auction<'a> {
    fn new(gains: &'a Gains<'a>, scale: f64, seed: u64) -> Self {
        let network = gains.network;
        let (mut demands, mut loads) = (network.demands.clone(), network.loads.clone());
        for pair in network.pinned.iter() {
            let (demand, load) =
                (&mut demands[pair.paper.index()], &mut loads[pair.reviewer.index()]);
            *demand = demand.saturating_sub(1);
            *load = Load::between(load.min.saturating_sub(1), load.max.saturating_sub(1));
        }
        let price = |load: &Load| if load.max == 0 { -2.0 * f32::NONE } else { 0.0 };
        let bidder = |&demand: &u32| Bidder {
            list: Shortlist { entries: Vec::new(), bound: f32::INFINITY },
            held: 0,
            demand: (demand as usize).min(loads.len()),
        };
        Self {
            gains,
            scale,
            seed,
            bidders: demands.iter().map(bidder).collect(),
            holders: vec![BinaryHeap::new(); loads.len()],
            prices: loads.iter().map(price).collect(),
            loads,
            reserve: 0.0,
            queue: VecDeque::new(),
            offers: Offers::default(),
            fresh: Shortlist::default(),
            extra: tune("EXTRA", 14.0) as usize,
            bids: 0,
            scans: 0,
        }
    }

    fn depth(&self) -> f32 {
        let mut depths: Vec<f32> = self
            .bidders
            .iter()
            .step_by(self.bidders.len() / 64 + 1)
            .map(|b| {
                let mut v: Vec<f32> =
                    b.list.entries.iter().map(|&(r, g)| g - self.prices[r as usize]).collect();
                v.sort_by(descending);
                v.get(b.demand).zip(v.get(b.demand + 4)).map_or(0.0, |(a, b)| (a - b) / 4.0)
            })
            .collect();
        depths.par_sort_by(descending);
        depths[depths.len() / 2]
    }

    fn round(&mut self, epsilon: f32) {
        self.holders.iter_mut().for_each(BinaryHeap::clear);
        self.queue.clear();
        for (bidder, paper) in self.bidders.iter_mut().zip(0..) {
            bidder.held = 0;
            // The bound covers those that have fallen to it, and short lists make bids quick.
            let Shortlist { entries, bound } = &mut bidder.list;
            entries.retain(|&(reviewer, gain)| gain - self.prices[reviewer as usize] >= *bound);
            self.queue.extend(std::iter::repeat_n(paper, bidder.demand));
        }
        let places = self.queue.len();
        let few = (places as f32 * tune("FEW", 0.005)) as usize + 2;
        // Without a feasible assignment, bidding would never end.
        let mut budget = 100 * places;
        loop {
            while self.queue.len() > few && budget > 0 {
                budget -= 1;
                if let Some(paper) = self.queue.pop_front() {
                    self.bid(paper, epsilon);
                }
            }
            if budget == 0 || self.vacancies() <= 2 * few {
                return;
            }
            budget = budget.saturating_sub(self.loads.len() / 8 + 1);
            self.reserve += epsilon;
            (0..self.loads.len()).for_each(|reviewer| self.settle(reviewer));
        }
    }

    /// The empty places that the minimums, or prices above the reserve, say must be filled.
    fn vacancies(&self) -> usize {
        let reviewers = self.loads.iter().zip(&self.prices).zip(&self.holders);
        let empty = reviewers.map(|((load, &price), holders)| {
            let due = if price > self.reserve { load.max } else { load.min };
            (due as usize).saturating_sub(holders.len())
        });
        empty.sum()
    }

    fn bid(&mut self, paper: u32, epsilon: f32) {
        self.bids += 1;
        let (mut choice, mut best, mut next) = self.two_best(paper);
        if best + epsilon / 2.0 < self.bidders[paper as usize].list.bound {
            self.rescan(paper);
            (choice, best, next) = self.two_best(paper);
        }
        if best <= f32::NONE {
            return;
        }
        let bidder = &mut self.bidders[paper as usize];
        bidder.list.entries.swap(bidder.held, choice);
        let reviewer = bidder.list.entries[bidder.held].0 as usize;
        bidder.held += 1;
        // With no real alternative a paper would bid without limit, and spoil the sums of the others.
        let raise = (best - next.max(bidder.list.bound)).min(64.0) + epsilon;
        self.holders[reviewer].push(Reverse(((self.prices[reviewer] + raise).to_bits(), paper)));
        self.settle(reviewer);
    }

    /// The position of the best listed reviewer not yet held, its value, and that of the next best.
    #[inline]
    fn two_best(&self, paper: u32) -> (usize, f32, f32) {
        let bidder = &self.bidders[paper as usize];
        let (mut choice, mut best, mut next) = (0, f32::NONE, f32::NONE);
        for (at, &(reviewer, gain)) in bidder.list.entries.iter().enumerate().skip(bidder.held) {
            let value = gain - self.prices[reviewer as usize];
            let lower = if value < best { value } else { best };
            next = if lower > next { lower } else { next };
            choice = std::hint::select_unpredictable(value > best, at, choice);
            best = if value > best { value } else { best };
        }
        (choice, best, next)
    }

    fn rescan(&mut self, paper: u32) {
        self.scans += 1;
        let Bidder { list, held, demand } = &mut self.bidders[paper as usize];
        self.gains.offer(paper as usize, None, self.scale, &self.prices, &mut self.offers);
        list.entries.truncate(*held);
        list.entries.iter().for_each(|&(reviewer, _)| self.offers.withdraw(reviewer as usize));
        let want = *demand - *held + self.extra;
        self.fresh.fill(self.gains, &mut self.offers, want, mix(self.seed, paper.into()));
        let fresh = self.fresh.entries.iter();
        list.entries.extend(fresh.map(|&(r, value)| (r, value + self.prices[r as usize])));
        list.bound = self.fresh.bound;
    }

    /// Drops the bids that a reviewer cannot or need not keep, and asks what the next one must offer.
    fn settle(&mut self, reviewer: usize) {
        let Load { min, max } = self.loads[reviewer];
        let (min, max, holders) = (min as usize, max as usize, &mut self.holders[reviewer]);
        let mut lowest = f32::INFINITY;
        while let Some(&Reverse((bits, paper))) = holders.peek() {
            let bid = f32::from_bits(bits);
            if holders.len() <= min || (holders.len() <= max && bid >= self.reserve) {
                lowest = bid;
                break;
            }
            holders.pop();
            let Bidder { list, held, .. } = &mut self.bidders[paper as usize];
            *held -= 1;
            let at = list.entries.iter().position(|entry| entry.0 as usize == reviewer);
            list.entries.swap(at.unwrap_or(*held), *held);
            self.queue.push_back(paper);
        }
        if holders.len() >= min && max > 0 {
            let asked = if holders.len() == max { lowest } else { lowest.min(self.reserve) };
            self.prices[reviewer] = self.prices[reviewer].max(asked);
        }
    }
}
