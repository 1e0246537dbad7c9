//! Small circles of reviewers who bid for each other's papers.
//!
//! An arrow leads from a reviewer to each colleague for whose paper they bid eagerly, and a ring is a short cycle
//! of arrows. Experts in one small field form rings honestly, so rings are ranked by how little else they bid for.

use std::collections::BTreeSet;

use erie_core::{Bid, Conference, Pair, PairSet, ReviewerId};

const LARGEST_RING: usize = 4;
/// Someone who bids eagerly for more colleagues than this singles nobody out.
const MOST_COLLEAGUES: usize = 20;

/// Reviewers whose eager bids lead from each to the next and back to the first.
#[derive(Debug, Clone, PartialEq)]
pub struct Ring {
    /// The members, ascending.
    pub members: Vec<ReviewerId>,
    /// Their eager bids for each other's papers.
    pub bids: Vec<Pair>,
    /// The share of the members' eager bids that stay inside the ring.
    pub focus: f32,
}

/// The rings of two to four reviewers, the most focused first. `authorship` says who wrote what.
pub fn bidding_rings(conference: &Conference, authorship: &PairSet) -> Vec<Ring> {
    let eager = eager_bids(conference);
    let arrows: Vec<BTreeSet<ReviewerId>> = eager
        .iter()
        .map(|bids| bids.iter().flat_map(|bid| authorship.reviewers_of(bid.paper)).collect())
        .map(|to: BTreeSet<_>| if to.len() <= MOST_COLLEAGUES { to } else { BTreeSet::new() })
        .collect();
    let mut cycles = BTreeSet::new();
    for first in 0..arrows.len() {
        close_cycles(&arrows, &mut vec![ReviewerId::new(first)], &mut cycles);
    }
    let describe = |members: Vec<ReviewerId>| {
        let all = members.iter().flat_map(|member| &eager[member.index()]);
        let inside = |bid: &&Pair| authorship.reviewers_of(bid.paper).any(|a| members.contains(&a));
        let bids: Vec<Pair> = all.clone().filter(inside).copied().collect();
        Ring { focus: bids.len() as f32 / all.count() as f32, members, bids }
    };
    let mut rings: Vec<Ring> = cycles.into_iter().map(describe).collect();
    rings.sort_by(|a, b| b.focus.total_cmp(&a.focus).then(b.members.len().cmp(&a.members.len())));
    // A clique holds many cycles; one that adds no new member adds no lead.
    let mut named = BTreeSet::new();
    rings.retain(|ring| ring.members.iter().filter(|&&member| named.insert(member)).count() > 0);
    rings
}

/// For each reviewer, the bids above half of their own highest, on papers that they may review.
fn eager_bids(conference: &Conference) -> Vec<Vec<Pair>> {
    let mut wishes = vec![Vec::new(); conference.reviewers().len()];
    for &(pair, bid) in &conference.bids {
        if let Bid::Level(wish) | Bid::Number(wish) = bid
            && let Some(own) = wishes.get_mut(pair.reviewer.index())
            && !conference.conflicts.contains(pair)
        {
            own.push((pair, wish));
        }
    }
    let eager = |own: Vec<(Pair, f32)>| {
        let highest = own.iter().map(|&(_, wish)| wish).fold(0.0, f32::max);
        own.into_iter().filter(|&(_, wish)| wish > highest / 2.0).map(|(pair, _)| pair).collect()
    };
    wishes.into_iter().map(eager).collect()
}

/// Extends `path`, which starts at its lowest member, to every cycle that is short enough.
fn close_cycles(
    arrows: &[BTreeSet<ReviewerId>],
    path: &mut Vec<ReviewerId>,
    cycles: &mut BTreeSet<Vec<ReviewerId>>,
) {
    let Some(onward) = arrows.get(path[path.len() - 1].index()) else { return };
    if path.len() > 1 && onward.contains(&path[0]) {
        let mut members = path.clone();
        members.sort();
        cycles.insert(members);
    }
    if path.len() < LARGEST_RING {
        for &next in onward.range(path[0]..) {
            if !path.contains(&next) {
                path.push(next);
                close_cycles(arrows, path, cycles);
                path.pop();
            }
        }
    }
}
