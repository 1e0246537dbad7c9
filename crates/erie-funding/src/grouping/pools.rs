//! Which proposals may share a panel, and how large a group the loads have room for.

use std::collections::BTreeMap;

use erie_core::{Conference, Load, PaperId, Problem, ReviewerId, Rule, Terms};

use super::Grouping;
use crate::{Disciplines, FundingError};

/// What the proposals of a pool have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind<'a> {
    discipline: Option<&'a [String]>,
    track: &'a str,
    reviews: u32,
    /// Whether it counts towards each rule's cap.
    rules: Vec<bool>,
    /// Those of its fixed reviewers who have no room for a whole group with each of their proposals. Such a
    /// reviewer's proposals are grouped only with each other, which adds nothing to the load.
    crowded: Vec<ReviewerId>,
}

impl Grouping {
    /// The size of a group, and the pools, as rows of the problem.
    pub(super) fn pools(
        &self,
        conference: &Conference,
        problem: &Problem,
        disciplines: &Disciplines,
    ) -> Result<(usize, Vec<Vec<usize>>), FundingError> {
        let mut size = self.largest()?;
        loop {
            let pools = self.pools_for(size, conference, problem, disciplines);
            if self.size.is_some() || size == 1 || has_room(problem, &pools, size) {
                return Ok((size, pools));
            }
            size -= 1;
        }
    }

    fn pools_for(
        &self,
        size: usize,
        conference: &Conference,
        problem: &Problem,
        disciplines: &Disciplines,
    ) -> Vec<Vec<usize>> {
        let taken = problem.workloads(problem.fixed());
        let crowded = |reviewer: &ReviewerId| {
            taken[reviewer.index()] * size as u64 > problem.loads()[reviewer.index()].max.into()
        };
        let depth = self.discipline_depth.unwrap_or(usize::MAX);
        let mut pools = BTreeMap::<_, Vec<usize>>::new();
        for proposal in problem.papers() {
            let row = proposal.index();
            let levels = disciplines.codes()[row].first().map(|code| code.levels());
            let kind = Kind {
                discipline: levels.map(|levels| &levels[..depth.min(levels.len())]),
                track: &conference.submissions()[row].track,
                reviews: problem.demands()[row],
                rules: problem.rules().iter().map(|rule| caps(rule, proposal)).collect(),
                crowded: problem.fixed().reviewers_of(proposal).filter(crowded).collect(),
            };
            pools.entry(kind).or_default().push(row);
        }
        pools.into_values().collect()
    }
}

fn caps(rule: &Rule, proposal: PaperId) -> bool {
    matches!(rule.terms(), Terms::Cap { papers, .. } if papers.binary_search(&proposal).is_ok())
}

/// Whether the panels' seats can be shared out within everyone's limits, if no conflict interferes.
///
/// It is enough that they can when each group counts as the largest towards a maximum, and as the mean
/// towards a minimum.
fn has_room(problem: &Problem, pools: &[Vec<usize>], size: usize) -> bool {
    let count = |pool: &Vec<usize>| pool.len().div_ceil(size);
    let reviews = |pool: &Vec<usize>| problem.demands()[pool[0]] as usize;
    let seats: usize = pools.iter().map(|pool| count(pool) * reviews(pool)).sum();
    let work: usize = pools.iter().map(|pool| pool.len() * reviews(pool)).sum();
    let groups: usize = pools.iter().map(count).sum();
    let largest = pools.iter().map(|pool| pool.len().div_ceil(count(pool))).max().unwrap_or(1);
    let fewest = |load: &Load| (load.min as usize * seats).div_ceil(work.max(1));
    let most = |load: &Load| (load.max as usize / largest).min(groups);
    let loads = || problem.loads().iter();
    loads().all(|load| fewest(load) <= most(load))
        && (loads().map(fewest).sum()..=loads().map(most).sum()).contains(&seats)
}
