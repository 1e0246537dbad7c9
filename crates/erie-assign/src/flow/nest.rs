//! Quotas as a tree: any two that a flow keeps are disjoint, or one lies inside the other.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Network;

/// The quotas that are kept, by their position in the network's list.
pub(super) struct Nest {
    /// For each reviewer, the kept quotas that hold them, the outermost first.
    pub chains: Vec<Vec<usize>>,
    /// The others.
    pub crossing: Vec<usize>,
}

impl Nest {
    pub(super) fn new(network: &Network) -> Self {
        let size = |quota: usize| network.quotas[quota].reviewers.len();
        let mut nest = Self { chains: vec![Vec::new(); network.loads.len()], crossing: Vec::new() };
        for (index, quota) in network.quotas.iter().enumerate() {
            let mut shared = BTreeMap::<usize, usize>::new();
            for &other in quota.reviewers.iter().flat_map(|member| &nest.chains[member.index()]) {
                *shared.entry(other).or_default() += 1;
            }
            if shared.iter().all(|(&other, &count)| count == size(other).min(size(index))) {
                quota.reviewers.iter().for_each(|member| nest.chains[member.index()].push(index));
            } else {
                nest.crossing.push(index);
            }
        }
        nest.chains.iter_mut().for_each(|chain| chain.sort_by_key(|&quota| Reverse(size(quota))));
        nest
    }
}

impl Network<'_> {
    /// The positions of the quotas that a flow does not keep, because they cross an earlier one that it does.
    pub(crate) fn crossing_quotas(&self) -> Vec<usize> {
        Nest::new(self).crossing
    }
}
