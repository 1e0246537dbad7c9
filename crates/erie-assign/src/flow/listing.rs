//! The papers' side of the graph, which grows as it is needed.
//!
//! A pair gets an arc only once it is among its paper's best. A quota gets a node on a paper only once
//! one of its members has an arc, or if it has a minimum. From then on its members belong to that node,
//! which takes over the bound of the node above.

use std::mem::take;

use erie_core::{Pair, mix};
use rayon::prelude::*;

use super::gains::{Offers, Value};
use super::graph::{Branch, Graph};
use super::shortlist::Shortlist;

/// How many reviewers a scan lists, beyond those that the paper needs.
const RESERVE: usize = 6;
/// Past this many, a paper lists only the pairs that it uses.
const MOST_RESERVE: usize = 24;

impl Graph<'_> {
    /// Gives each paper its demand, its minimums, its pinned pairs and its first arcs.
    pub(super) fn add_papers(&mut self) {
        let network = self.network;
        let papers = (0..network.demands.len()).into_par_iter();
        let papers = papers.with_min_len(self.gains.rows_per_task());
        let first_lists = papers.map_init(Offers::default, |offers, paper| {
            let mut shortlist = Shortlist::default();
            let root = self.root(paper);
            self.offer(root, offers);
            self.shortlist_for(
                root,
                network.demands[paper] as usize + RESERVE,
                offers,
                &mut shortlist,
            );
            shortlist
        });
        let first_lists: Vec<_> = first_lists.collect();

        let mut listings = vec![0; network.loads.len()];
        first_lists.iter().flat_map(|list| &list.entries).for_each(|e| listings[e.0 as usize] += 1);
        self.arcs.iter_mut().zip(listings).for_each(|(arcs, count)| arcs.reserve(count));

        let spare = self.spare();
        self.excess[spare] = -(network.unfilled as i64) * self.units(1);
        let required = network.quotas.iter().enumerate().filter(|(_, quota)| quota.min > 0);
        let required: Vec<_> =
            required.filter(|(at, _)| !self.nest.crossing.contains(at)).collect();
        for (paper, shortlist) in first_lists.iter().enumerate() {
            let (root, demand) = (self.root(paper), self.units(network.demands[paper]));
            self.excess[root] += demand;
            self.prices[root] = -shortlist.entries.first().map_or(0, |&(_, value)| value);
            self.arcs[root].reserve(shortlist.entries.len());
            if network.unfilled > 0 {
                self.prices[root] = self.prices[root].min(self.prices[spare]);
                self.connect(root, spare, demand, 0);
            }
            self.list(root, shortlist);
            for &(index, quota) in &required {
                match quota.reviewers.first() {
                    Some(member) => self.descend(root, member.index(), Some(index)),
                    None => self.child(root, index),
                };
            }
        }
        for Pair { paper, reviewer } in network.pinned.iter() {
            let leaf = self.descend(self.root(paper.index()), reviewer.index(), None);
            self.force(leaf, self.entries[paper.index()] + reviewer.index(), self.units(1));
        }
    }

    /// Fills `offers` with the pairs that belong to a branch and have no arc yet.
    pub(super) fn offer(&self, node: usize, offers: &mut Offers<i64>) {
        let Branch { paper, quota, .. } = self.branches[node - self.root(0)];
        let members = |quota: usize| &self.network.quotas[quota].reviewers[..];
        let entry = self.entries[paper];
        let prices = &self.prices[entry..][..self.network.loads.len()];
        self.gains.offer(paper, quota.map(members), self.scale, prices, offers);
        for head in self.arcs[node].iter().map(|arc| arc.head as usize) {
            if head < self.sink {
                offers.withdraw(head - entry);
            } else if let Some(below) = self.quota_below(node, head) {
                members(below).iter().for_each(|member| _ = offers.withdraw(member.index()));
            }
        }
    }

    /// Lists that grow without end would slow every search; past a point, sweeps are cheaper.
    #[inline]
    pub(super) fn may_list_more(&self, node: usize) -> bool {
        let demand = |branch: &Branch| self.network.demands[branch.paper] as usize;
        self.branch(node).is_some_and(|branch| {
            self.arcs[node].len() < (demand(branch) + MOST_RESERVE) * self.parts
        })
    }

    /// Lists a few more of a branch's best pairs, which lowers its bound.
    pub(super) fn rescan(&mut self, node: usize) {
        let (mut offers, mut shortlist) = (take(&mut self.offers), take(&mut self.shortlist));
        self.offer(node, &mut offers);
        self.shortlist_for(node, RESERVE, &mut offers, &mut shortlist);
        self.list(node, &shortlist);
        (self.offers, self.shortlist) = (offers, shortlist);
    }

    fn shortlist_for(
        &self,
        node: usize,
        want: usize,
        offers: &mut Offers<i64>,
        list: &mut Shortlist<i64>,
    ) {
        let seed = mix(mix(self.seed, node as u64), self.arcs[node].len() as u64);
        list.fill(self.gains, offers, want, seed);
        list.sort(seed);
    }

    fn list(&mut self, node: usize, shortlist: &Shortlist<i64>) {
        let index = node - self.root(0);
        self.branches[index].bound = shortlist.bound;
        let entry = self.entries[self.branches[index].paper];
        for &(reviewer, value) in &shortlist.entries {
            self.add_pair(node, reviewer as usize, value + self.prices[entry + reviewer as usize]);
        }
    }

    /// Gives arcs to a pair that belongs to `node`, and returns the node that they leave.
    pub(super) fn add_pair(&mut self, node: usize, reviewer: usize, gain: i64) -> usize {
        let paper = self.branches[node - self.root(0)].paper;
        let leaf = self.descend(self.root(paper), reviewer, None);
        let head = self.entries[paper] + reviewer;
        let Some(split) = self.network.split else {
            self.connect(leaf, head, self.units(1), gain);
            return leaf;
        };
        let mut parts = Vec::new();
        split(Pair::new(paper, reviewer), gain as f64 / self.scale, &mut parts);
        self.parts = self.parts.max(parts.len());
        if parts.is_empty() {
            // An arc without room keeps the pair from being listed again.
            self.connect(leaf, head, 0, gain);
        }
        for (room, part) in parts {
            self.connect(leaf, head, room.into(), 0.plus((part * self.scale).max(-1e17)).min(gain));
        }
        leaf
    }

    /// The node of the innermost quota that holds `reviewer`, or of `last` if that comes first.
    fn descend(&mut self, root: usize, reviewer: usize, last: Option<usize>) -> usize {
        let mut node = root;
        for depth in 0..self.nest.chains[reviewer].len() {
            let quota = self.nest.chains[reviewer][depth];
            node = self.child(node, quota);
            if Some(quota) == last {
                break;
            }
        }
        node
    }

    /// Nodes are made after the one above them, so they have greater numbers.
    fn quota_below(&self, node: usize, head: usize) -> Option<usize> {
        self.branch(head).filter(|_| head > node)?.quota
    }

    /// The node of `quota` just below `node`, made if there is none.
    fn child(&mut self, node: usize, quota: usize) -> usize {
        let mut heads = self.arcs[node].iter().map(|arc| arc.head as usize);
        if let Some(child) = heads.find(|&head| self.quota_below(node, head) == Some(quota)) {
            return child;
        }
        let (child, above) = (self.arcs.len(), self.branches[node - self.root(0)]);
        self.branches.push(Branch { quota: Some(quota), ..above });
        self.prices.push(self.prices[node]);
        self.excess.push(0);
        self.arcs.push(Vec::new());
        let limit = &self.network.quotas[quota];
        let min = limit.min_for(self.network.demands[above.paper]);
        self.connect(node, child, self.units(limit.max.saturating_sub(min)), 0);
        self.force(node, child, self.units(min));
        child
    }
}
