//! The residual graph: nodes with a price and an excess, and arcs that come in opposite twins.

use erie_core::{Pair, PaperId, Prices};

use super::gains::{Gains, Offers, Value};
use super::nest::Nest;
use super::shortlist::Shortlist;
use super::{Network, Spread};

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub gain: i64,
    /// How much more it can carry.
    pub room: i64,
    pub head: u32,
    /// The position of the opposite arc among the head's.
    pub twin: u32,
}

/// A node on the papers' side: a paper itself, or one quota on one paper.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub paper: usize,
    pub quota: Option<usize>,
    /// No pair that belongs here and has no arc yet is worth more, less its price.
    pub bound: i64,
}

/// The nodes come in this order: the reviewers; a copy of them for each track; the sink; the node that
/// takes unfilled reviews; the papers; their quotas, as they are needed.
pub(super) struct Graph<'a> {
    pub gains: &'a Gains<'a>,
    pub network: &'a Network<'a>,
    pub nest: Nest,
    /// Steps in one unit of gain.
    pub scale: f64,
    pub seed: u64,
    pub sink: usize,
    /// For each paper, the node of its first reviewer: 0, or where its track's copy begins.
    pub entries: Vec<usize>,
    pub prices: Vec<i64>,
    /// Flow in less flow out; negative for a deficit.
    pub excess: Vec<i64>,
    pub arcs: Vec<Vec<Arc>>,
    pub branches: Vec<Branch>,
    /// The most arcs that one pair has been split into.
    pub parts: usize,
    pub offers: Offers<i64>,
    pub shortlist: Shortlist<i64>,
}

impl<'a> Graph<'a> {
    /// The reviewers' side at these prices, and the papers without any arcs.
    pub(super) fn new(gains: &'a Gains<'a>, scale: f64, start: &[i64], seed: u64) -> Self {
        let network = gains.network;
        let (papers, reviewers) = (network.demands.len(), network.loads.len());
        let sink = reviewers * (network.tracks.len() + 1);
        let nodes = sink + 2 + papers;
        let price = |at: usize| start.get(at).copied().unwrap_or(0);
        let mut prices: Vec<_> = (0..sink).map(|node| price(node % reviewers)).collect();
        prices.resize(nodes, 0);
        prices[sink + 1] = price(reviewers);
        let branch = |paper| Branch { paper, quota: None, bound: i64::NONE };
        let mut graph = Self {
            gains,
            network,
            nest: Nest::new(network),
            scale,
            seed,
            sink,
            entries: vec![0; papers],
            prices,
            excess: vec![0; nodes],
            arcs: vec![Vec::new(); nodes],
            branches: (0..papers).map(branch).collect(),
            parts: 1,
            offers: Offers::default(),
            shortlist: Shortlist::default(),
        };
        (0..reviewers).for_each(|reviewer| graph.add_outlets(reviewer));
        for (index, track) in network.tracks.iter().enumerate() {
            let entry = reviewers * (index + 1);
            track.papers.iter().for_each(|paper| graph.entries[paper.index()] = entry);
            for (reviewer, &cap) in track.caps.iter().enumerate() {
                graph.connect(entry + reviewer, reviewer, graph.units(cap), 0);
            }
        }
        graph
    }

    pub(super) fn spare(&self) -> usize {
        self.sink + 1
    }

    pub(super) fn root(&self, paper: usize) -> usize {
        self.sink + 2 + paper
    }

    pub(super) fn branch(&self, node: usize) -> Option<&Branch> {
        self.branches.get(node.checked_sub(self.root(0))?)
    }

    /// The flow of this many reviews.
    pub(super) fn units(&self, reviews: u32) -> i64 {
        i64::from(reviews) * i64::from(self.network.unit)
    }

    /// What sending a unit along `arc` loses at today's prices. Never negative if the arc has room.
    #[inline]
    pub(super) fn slack(&self, tail: usize, arc: &Arc) -> i64 {
        self.prices[arc.head as usize] - self.prices[tail] - arc.gain
    }

    /// Adds an empty arc, and returns its position among the tail's.
    pub(super) fn connect(&mut self, tail: usize, head: usize, room: i64, gain: i64) -> usize {
        let (position, twin) = (self.arcs[tail].len(), self.arcs[head].len());
        self.arcs[tail].push(Arc { gain, room, head: head as u32, twin: twin as u32 });
        self.arcs[head].push(Arc {
            gain: -gain,
            room: 0,
            head: tail as u32,
            twin: position as u32,
        });
        position
    }

    /// Sends `amount` along an arc, or back if it is negative.
    pub(super) fn push(&mut self, tail: usize, position: usize, amount: i64) {
        let arc = &mut self.arcs[tail][position];
        arc.room -= amount;
        let (head, twin) = (arc.head as usize, arc.twin as usize);
        self.arcs[head][twin].room += amount;
        self.force(tail, head, amount);
    }

    /// Sends `amount` where no arc could take it back: a minimum, or a pinned pair.
    pub(super) fn force(&mut self, tail: usize, head: usize, amount: i64) {
        self.excess[tail] -= amount;
        self.excess[head] += amount;
    }

    /// Joins a reviewer to the sink, and fills what the reviewer's price says must be full.
    fn add_outlets(&mut self, reviewer: usize) {
        let load = self.network.loads[reviewer];
        self.force(reviewer, self.sink, self.units(load.min));
        let mut outlet = match self.network.spread {
            Spread::Price(_) => self.next_outlet(reviewer),
            _ => Some(self.connect(reviewer, self.sink, self.units(load.max - load.min), 0)),
        };
        while let Some(at) = outlet.filter(|&at| self.slack(reviewer, &self.arcs[reviewer][at]) < 0)
        {
            self.push(reviewer, at, self.arcs[reviewer][at].room);
            outlet = self.next_outlet(reviewer);
        }
    }

    /// Where load has a price, each further paper is an arc of its own, added when the last one fills.
    pub(super) fn next_outlet(&mut self, reviewer: usize) -> Option<usize> {
        let Spread::Price(price) = self.network.spread else { return None };
        let limit = self.network.loads[reviewer];
        let mut load = u64::from(limit.min);
        for outlet in self.arcs[reviewer].iter().filter(|arc| arc.head as usize == self.sink) {
            (outlet.room == 0).then(|| load += 1)?;
        }
        // Counting from the mean changes no choice, and lets prices of zero start near the truth.
        let mean = self.network.reviews() / self.network.loads.len() as u64;
        let gain = (mean as i64 - load as i64) * (price * self.scale).round() as i64;
        let most = u64::from(limit.max).min(self.network.demands.len() as u64);
        (load < most).then(|| self.connect(reviewer, self.sink, 1, gain))
    }

    /// The units on each pair that has any, pinned ones included, in order.
    pub(super) fn amounts(&self) -> Vec<(Pair, u32)> {
        let pinned = self.network.pinned.iter();
        let mut amounts: Vec<_> = pinned.map(|pair| (pair, self.network.unit)).collect();
        for (branch, arcs) in self.branches.iter().zip(&self.arcs[self.root(0)..]) {
            for arc in arcs.iter().filter(|arc| (arc.head as usize) < self.sink) {
                let flow = self.arcs[arc.head as usize][arc.twin as usize].room;
                if flow > 0 {
                    let reviewer = arc.head as usize - self.entries[branch.paper];
                    amounts.push((Pair::new(branch.paper, reviewer), flow as u32));
                }
            }
        }
        amounts.sort_unstable();
        let parallel = amounts.chunk_by(|a, b| a.0 == b.0);
        parallel.map(|arcs| (arcs[0].0, arcs.iter().map(|arc| arc.1).sum())).collect()
    }

    /// Each quota's node, with its paper, its quota and the node above it.
    pub(super) fn quota_nodes(&self) -> impl Iterator<Item = (usize, PaperId, usize, usize)> {
        self.branches.iter().zip(self.root(0)..).filter_map(|(branch, node)| {
            let quota = branch.quota?;
            Some((node, PaperId::new(branch.paper), quota, self.arcs[node][0].head as usize))
        })
    }

    /// The prices as the checker reads them: each relative to the next node toward the sink or the paper.
    pub(super) fn certificate(&self) -> Prices {
        let (prices, count) = (&self.prices, self.network.loads.len());
        let reviewers = prices[..count].iter().map(|price| price - prices[self.sink]);
        let mut certificate = Prices::new(self.scale.recip(), reviewers.collect());
        certificate.unfilled = prices[self.spare()] - prices[self.sink];
        let of_track = |track: usize| {
            let copies = prices[count * track..].iter().zip(&prices[..count]);
            copies.map(|(copy, reviewer)| (copy - reviewer).max(0)).collect()
        };
        certificate.tracks = (1..=self.network.tracks.len()).map(of_track).collect();
        let quotas =
            self.quota_nodes().map(|(node, p, q, above)| (p, q, prices[above] - prices[node]));
        certificate.quotas = quotas.filter(|&(_, _, price)| price != 0).collect();
        certificate.quotas.sort_unstable();
        certificate
    }
}
