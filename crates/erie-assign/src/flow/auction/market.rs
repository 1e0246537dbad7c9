//! The bidding itself.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::select_unpredictable;

use erie_core::{Assignment, Load, Pair, mix};

use super::sample::{median, popularity, some_of};
use crate::flow::gains::{Gains, Offers, Value};
use crate::flow::shortlist::{Shortlist, descending};

/// How many reviewers a scan lists, beyond those that the paper lacks.
const CHOICES: usize = 12;
/// The greatest raise, in spreads. A paper with no other choice would bid so much that sums lose all meaning.
const MOST_RAISE: f32 = 64.0;
/// A round may leave one place in this many open.
const LEFT_OVER: usize = 1000;

struct Bidder {
    /// Reviewers with their gains: first those that it holds, then the others.
    list: Shortlist<f32>,
    held: usize,
    demand: usize,
}

impl Bidder {
    fn release(&mut self, position: usize, spare: usize) {
        self.held -= 1;
        self.list.entries.swap(position, self.held);
        if self.list.entries[self.held].0 as usize == spare {
            self.list.entries.swap_remove(self.held);
        }
    }
}

/// Papers and reviewers, with gains scaled so that their spread is 1. The spare is the last reviewer.
pub(super) struct Market<'a> {
    gains: &'a Gains<'a>,
    scale: f64,
    seed: u64,
    bidders: Vec<Bidder>,
    places: usize,
    loads: Vec<Load>,
    /// For each reviewer, the bits of each bid held, which order as the bids do, and its paper.
    holders: Vec<BinaryHeap<Reverse<(u32, u32)>>>,
    prices: Vec<f32>,
    reserve: f32,
    spare: usize,
    spare_gain: f32,
    /// A paper for each of its open places.
    queue: VecDeque<u32>,
    offers: Offers<f32>,
    fresh: Shortlist<f32>,
}

impl<'a> Market<'a> {
    pub(super) fn new(gains: &'a Gains<'a>, scale: f64, seed: u64) -> Self {
        let network = gains.network;
        let (mut demands, mut loads) = (network.demands.clone(), network.loads.clone());
        for pair in network.pinned.iter() {
            let (demand, load) =
                (&mut demands[pair.paper.index()], &mut loads[pair.reviewer.index()]);
            *demand = demand.saturating_sub(1);
            *load = Load::between(load.min.saturating_sub(1), load.max.saturating_sub(1));
        }
        let spare = loads.len();
        let unfilled = network.unfilled.try_into().unwrap_or(u32::MAX);
        loads.push(Load::between(unfilled, unfilled));
        let bidder = |demand: u32| Bidder {
            list: Shortlist { entries: Vec::new(), bound: f32::INFINITY },
            held: 0,
            demand: (demand as usize).min(spare),
        };
        let bidders: Vec<_> = demands.into_iter().map(bidder).collect();
        let places = bidders.iter().map(|bidder| bidder.demand).sum();
        let (mut prices, middle) = popularity(gains, scale);
        prices.push(0.0);
        let reserve = first_reserve(&prices, &loads, places);
        for (price, load) in prices.iter_mut().zip(&loads) {
            *price = if load.max == 0 { f32::INFINITY } else { *price };
        }
        Self {
            gains,
            scale,
            seed,
            bidders,
            places,
            holders: vec![BinaryHeap::new(); loads.len()],
            loads,
            prices,
            reserve,
            spare,
            spare_gain: middle,
            queue: VecDeque::new(),
            offers: Offers::default(),
            fresh: Shortlist::default(),
        }
    }

    /// Each price less the reserve, as if the spare's gain were 0.
    pub(super) fn prices(mut self, spread: f64) -> Vec<f64> {
        self.prices[self.spare] -= self.spare_gain;
        // Someone who takes nothing needs only a price at which nobody asks.
        let dear =
            self.prices.iter().copied().filter(|price| price.is_finite()).fold(0.0, f32::max);
        self.prices
            .iter()
            .map(|price| f64::from(price.min(dear + 4.0) - self.reserve) * spread)
            .collect()
    }

    /// Who holds whom, but for the spare.
    pub(super) fn won(&self) -> Assignment {
        let reviewers = self.holders[..self.spare].iter().enumerate();
        let pairs = reviewers
            .flat_map(|(r, bids)| bids.iter().map(move |bid| Pair::new(bid.0.1 as usize, r)));
        pairs.collect()
    }

    /// How much a paper's choices typically differ, one from the next, just past those that it holds.
    pub(super) fn usual_gap(&self) -> f32 {
        let gap = |paper: usize| {
            let Bidder { list, held, .. } = &self.bidders[paper];
            let values =
                list.entries[*held..].iter().map(|&(r, gain)| gain - self.prices[r as usize]);
            let mut values: Vec<_> = values.collect();
            values.sort_unstable_by(descending);
            Some((values.first()? - values.get(4)?) / 4.0)
        };
        median(some_of(self.bidders.len(), 32).filter_map(gap).collect()).unwrap_or(0.0)
    }

    /// Starts a round: each paper bids anew for those of its reviewers that are within `epsilon` of its
    /// best other choice, and lets the rest go.
    pub(super) fn renew_bids(&mut self, epsilon: f32) {
        self.holders.iter_mut().for_each(BinaryHeap::clear);
        self.queue.clear();
        for paper in 0..self.bidders.len() as u32 {
            let (_, listed, _) = self.two_best(paper);
            let outside = self.spare_value();
            let bidder = &mut self.bidders[paper as usize];
            for position in (0..bidder.held).rev() {
                let (reviewer, gain) = bidder.list.entries[position];
                let price = self.prices[reviewer as usize];
                let other = listed.max(bidder.list.bound);
                let other =
                    if reviewer as usize == self.spare { other } else { other.max(outside) };
                if gain - price + epsilon >= other {
                    let bid = bid(price, gain - price - other, epsilon);
                    self.holders[reviewer as usize].push(Reverse((bid, paper)));
                } else {
                    bidder.release(position, self.spare);
                }
            }
            self.queue.extend(std::iter::repeat_n(paper, bidder.demand - bidder.held));
        }
        self.settle_all();
    }

    /// Takes up to `bids` bids for each place. Returns whether that ended the round.
    pub(super) fn clear(&mut self, epsilon: f32, bids: usize) -> bool {
        let few = self.places / LEFT_OVER + 2;
        let mut budget = bids * self.places;
        while budget > 0 {
            if self.queue.len() > few
                && let Some(paper) = self.queue.pop_front()
            {
                self.take_bid(paper, epsilon);
                budget -= 1;
            } else if self.vacancies() > 2 * few {
                self.reserve += epsilon;
                self.settle_all();
                budget = budget.saturating_sub(self.loads.len() / 32 + 1);
            } else {
                return true;
            }
        }
        self.places == 0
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

    fn spare_value(&self) -> f32 {
        self.spare_gain - self.prices[self.spare]
    }

    fn take_bid(&mut self, paper: u32, epsilon: f32) {
        let outside = self.spare_value();
        let (mut choice, mut best, mut next) = self.two_best(paper);
        if best.max(outside) + epsilon / 2.0 < self.bidders[paper as usize].list.bound {
            self.rescan(paper);
            (choice, best, next) = self.two_best(paper);
        }
        let Bidder { list, held, .. } = &mut self.bidders[paper as usize];
        if outside > best {
            (choice, best, next) = (list.entries.len(), outside, best);
            list.entries.push((self.spare as u32, self.spare_gain));
        } else if best > f32::NONE {
            next = next.max(outside);
        } else {
            return;
        }
        list.entries.swap(*held, choice);
        let reviewer = list.entries[*held].0 as usize;
        *held += 1;
        let bid = bid(self.prices[reviewer], best - next.max(list.bound), epsilon);
        self.holders[reviewer].push(Reverse((bid, paper)));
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
            choice = select_unpredictable(value > best, at, choice);
            best = if value > best { value } else { best };
        }
        (choice, best, next)
    }

    fn rescan(&mut self, paper: u32) {
        let Bidder { list, held, demand } = &mut self.bidders[paper as usize];
        self.gains.offer(paper as usize, None, self.scale, &self.prices, &mut self.offers);
        list.entries.truncate(*held);
        list.entries.iter().for_each(|&(reviewer, _)| _ = self.offers.withdraw(reviewer as usize));
        let seed = mix(self.seed, paper.into());
        self.fresh.fill(self.gains, &mut self.offers, *demand - *held + CHOICES, seed);
        let fresh = self.fresh.entries.iter();
        list.entries.extend(fresh.map(|&(r, value)| (r, value + self.prices[r as usize])));
        list.bound = self.fresh.bound;
    }

    fn settle_all(&mut self) {
        (0..self.loads.len()).for_each(|reviewer| self.settle(reviewer));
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
            let bidder = &mut self.bidders[paper as usize];
            if let Some(at) =
                bidder.list.entries.iter().position(|entry| entry.0 as usize == reviewer)
            {
                bidder.release(at, self.spare);
                self.queue.push_back(paper);
            }
        }
        if holders.len() >= min {
            let asked = if holders.len() == max { lowest } else { lowest.min(self.reserve) };
            self.prices[reviewer] = self.prices[reviewer].max(asked);
        }
    }
}

/// The bits of a bid. However large the price, ε is not lost in rounding.
fn bid(price: f32, advantage: f32, epsilon: f32) -> u32 {
    (price + advantage.min(MOST_RAISE) + epsilon.max(price * 4.0 * f32::EPSILON)).to_bits()
}

/// The price of the least popular reviewer who is needed above their minimum.
fn first_reserve(prices: &[f32], loads: &[Load], places: usize) -> f32 {
    let mut by_price: Vec<_> =
        prices.iter().zip(loads).filter(|(_, load)| load.min < load.max).collect();
    by_price.sort_by(|a, b| descending(a.0, b.0));
    let mut room: u64 = loads.iter().map(|load| u64::from(load.min)).sum();
    let suffices = by_price.into_iter().find(|(_, load)| {
        room += u64::from(load.max - load.min);
        room >= places as u64
    });
    suffices.map_or(0.0, |(&price, _)| price)
}
