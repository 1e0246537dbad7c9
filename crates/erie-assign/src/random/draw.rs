//! Draws one assignment from a fractional one, with exactly its probabilities.
//!
//! The probabilities are a flow from each paper down its nested quotas, over a pair, through the
//! reviewer's cap for that track, and on to a common sink. Every node passes on what it gets and every
//! paper sends a whole number, so a node with one fractional arc has a second: a walk along fractional
//! arcs must close a cycle. Pushing flow round it, one way or the other until an arc becomes whole, with
//! odds that leave each arc's expectation unchanged, removes a fraction and makes none.
//!
//! Each arc thus ends at one of the two whole numbers next to its value. A load, a quota and a cap are each
//! one arc with whole limits, so the draw keeps them all. All arithmetic is on integers.

use erie_core::{Assignment, Pair, PaperId, ReviewerId};
use foldhash::HashMap;
use rand::{Rng, RngExt};

use super::odds::Odds;
use crate::flow::Network;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Paper(PaperId),
    Quota(PaperId, usize),
    Track(ReviewerId, usize),
    Reviewer(ReviewerId),
    Sink,
}

struct Arc {
    from: usize,
    to: usize,
    units: u64,
}

/// The flow of a lottery; its first arcs are the pairs.
struct Urn {
    unit: u64,
    arcs: Vec<Arc>,
    arcs_at: Vec<Vec<usize>>,
}

/// One arc of a walk, and the node from which the walk enters it.
#[derive(Clone, Copy)]
struct Step {
    node: usize,
    arc: usize,
}

/// Draws from `odds`, which keep the limits of `network`, whose quotas nest.
pub(super) fn draw(network: &Network<'_>, odds: &Odds, rng: &mut impl Rng) -> Assignment {
    let mut urn = Urn::new(network, odds);
    urn.round(rng);
    odds.amounts
        .iter()
        .zip(&urn.arcs)
        .filter(|(_, arc)| arc.units > 0)
        .map(|(entry, _)| entry.0)
        .collect()
}

impl Urn {
    fn new(network: &Network<'_>, odds: &Odds) -> Self {
        let mut widest_first: Vec<usize> = (0..network.quotas.len()).collect();
        widest_first.sort_by_key(|&quota| std::cmp::Reverse(network.quotas[quota].reviewers.len()));
        let mut quotas_of = vec![Vec::new(); network.loads.len()];
        for quota in widest_first {
            network.quotas[quota].reviewers.iter().for_each(|r| quotas_of[r.index()].push(quota));
        }
        let mut track_of = vec![None; network.demands.len()];
        for (index, track) in network.tracks.iter().enumerate() {
            track.papers.iter().for_each(|paper| track_of[paper.index()] = Some(index));
        }

        let mut nodes = HashMap::default();
        let mut number = |node: Node| {
            let next = nodes.len();
            *nodes.entry(node).or_insert(next)
        };
        let (mut arcs, mut shared) = (Vec::new(), Vec::new());
        for &(Pair { paper, reviewer }, units) in &odds.amounts {
            let quotas = quotas_of[reviewer.index()].iter().map(|&quota| Node::Quota(paper, quota));
            let track = track_of[paper.index()].map(|track| Node::Track(reviewer, track));
            let path = [Node::Paper(paper)].into_iter().chain(quotas).chain(track);
            let path: Vec<_> =
                path.chain([Node::Reviewer(reviewer), Node::Sink]).map(&mut number).collect();
            for (depth, ends) in path.windows(2).enumerate() {
                let is_pair = depth == quotas_of[reviewer.index()].len();
                let arc = Arc { from: ends[0], to: ends[1], units: u64::from(units) };
                if is_pair { arcs.push(arc) } else { shared.push(arc) }
            }
        }
        shared.sort_by_key(|arc| (arc.from, arc.to));
        for same in shared.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            arcs.push(Arc { units: same.iter().map(|arc| arc.units).sum(), ..same[0] });
        }

        let mut arcs_at = vec![Vec::new(); nodes.len()];
        for (index, arc) in arcs.iter().enumerate() {
            [arc.from, arc.to].into_iter().for_each(|node| arcs_at[node].push(index));
        }
        Self { unit: u64::from(odds.unit), arcs, arcs_at }
    }

    /// Makes every arc whole.
    fn round(&mut self, rng: &mut impl Rng) {
        let mut walk: Vec<Step> = Vec::new();
        let mut place = vec![None; self.arcs_at.len()];
        for start in 0..self.arcs_at.len() {
            let mut node = start;
            while let Some(arc) = self.way_on(node, walk.last().map(|step| step.arc)) {
                place[node] = Some(walk.len());
                walk.push(Step { node, arc });
                node = self.arcs[arc].from + self.arcs[arc].to - node;
                if let Some(first) = place[node] {
                    self.push_round(&walk[first..], rng);
                    walk.drain(first..).for_each(|step| place[step.node] = None);
                }
            }
        }
    }

    /// A fractional arc at `node` other than the one that led there.
    fn way_on(&mut self, node: usize, came_by: Option<usize>) -> Option<usize> {
        let list = &mut self.arcs_at[node];
        for at in (0..list.len()).rev() {
            if self.arcs[list[at]].units.is_multiple_of(self.unit) {
                list.swap_remove(at);
            } else if Some(list[at]) != came_by {
                return Some(list[at]);
            }
        }
        None
    }

    fn push_round(&mut self, cycle: &[Step], rng: &mut impl Rng) {
        let (mut ahead, mut back) = (self.unit, self.unit);
        for step in cycle {
            let arc = &self.arcs[step.arc];
            let fraction = arc.units % self.unit;
            let room = if arc.from == step.node { self.unit - fraction } else { fraction };
            (ahead, back) = (ahead.min(room), back.min(self.unit - room));
        }
        let goes_ahead = rng.random_range(0..ahead + back) < back;
        let units = if goes_ahead { ahead } else { back };
        for step in cycle {
            let arc = &mut self.arcs[step.arc];
            if (arc.from == step.node) == goes_ahead {
                arc.units += units
            } else {
                arc.units -= units
            }
        }
    }
}
