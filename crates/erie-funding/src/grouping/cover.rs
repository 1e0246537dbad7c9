//! Whether a group can still be given a panel. Conflicts and fixed reviewers add up over its members.

use std::collections::BTreeMap;
use std::ops::Add;

use erie_core::{Infeasibility, PaperId, Problem, ReviewerId, Row, Shortage, SolveError, Terms};
use fixedbitset::FixedBitSet;

/// How far a group is from having a panel, and then from having reviewers to spare and a panel's
/// worth from its own discipline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    hard: usize,
    soft: usize,
}

impl Add for Fault {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hard: self.hard + other.hard, soft: self.soft + other.soft }
    }
}

/// The reviewers open to the proposals of one pool.
pub(super) struct Cover<'a> {
    problem: &'a Problem,
    open: BTreeMap<usize, FixedBitSet>,
    /// The reviewers of the pool's discipline.
    experts: FixedBitSet,
    reviews: usize,
    spare: usize,
    /// Sets of reviewers, with the fewest and the most of each on a panel.
    quotas: Vec<(&'a [ReviewerId], usize, usize)>,
}

impl<'a> Cover<'a> {
    /// Counts only reviewers with room for a group of `size`, and fails if there are too few for any panel.
    pub(super) fn new(
        problem: &'a Problem,
        pool: &[usize],
        experts: FixedBitSet,
        size: usize,
        spare: usize,
    ) -> Result<Self, SolveError> {
        let (first, loads) = (PaperId::new(pool[0]), problem.loads());
        let reviews = problem.demands()[first.index()] as usize;
        let mut able = FixedBitSet::with_capacity(loads.len());
        able.extend((0..loads.len()).filter(|&column| loads[column].max as usize >= size));
        let count = able.count_ones(..);
        if count < reviews && loads.iter().filter(|load| load.max > 0).count() >= reviews {
            let message = format!(
                "a group of {size} proposals needs {reviews} reviewers with a maximum load of {size} or more, \
                 and there are {count}; raise the loads or lower the group size"
            );
            return Err(Infeasibility::new(Shortage::Reviewers, message).into());
        }
        let open = |&row: &usize| {
            let (proposal, mut open) = (PaperId::new(row), able.clone());
            if let Row::Sparse { reviewers, absent: None, .. } = problem.scores().row(proposal) {
                open.intersect_with(&reviewers.iter().map(|reviewer| reviewer.index()).collect());
            }
            problem
                .conflicts()
                .reviewers_of(proposal)
                .for_each(|reviewer| open.remove(reviewer.index()));
            open.extend(problem.fixed().reviewers_of(proposal).map(ReviewerId::index));
            (row, open)
        };
        let mut quotas = Vec::new();
        for rule in problem.rules().iter().filter(|_| reviews > 0) {
            if let Terms::Quota { groups, min, max } = rule.terms() {
                quotas.extend(groups.iter().map(|set| (&set[..], *min as usize, *max as usize)));
            }
        }
        Ok(Self { problem, open: pool.iter().map(open).collect(), experts, reviews, spare, quotas })
    }

    pub(super) fn fault(&self, members: impl Iterator<Item = usize>) -> Fault {
        let (mut eligible, mut fixed) = (None::<FixedBitSet>, Vec::new());
        for member in members {
            let open = &self.open[&member];
            eligible.get_or_insert_with(|| open.clone()).intersect_with(open);
            fixed.extend(self.problem.fixed().reviewers_of(PaperId::new(member)));
        }
        let Some(eligible) = eligible else { return Fault::default() };
        fixed.sort_unstable();
        fixed.dedup();

        let (count, free_seats) =
            (eligible.count_ones(..), self.reviews.saturating_sub(fixed.len()));
        let is_eligible = |reviewer: &&ReviewerId| eligible.contains(reviewer.index());
        let mut hard = self.reviews.saturating_sub(count)
            + fixed.len().saturating_sub(self.reviews)
            + (fixed.len() - fixed.iter().filter(is_eligible).count());
        for &(set, min, max) in &self.quotas {
            let seated =
                fixed.iter().filter(|reviewer| set.binary_search(reviewer).is_ok()).count();
            let possible =
                set.iter().filter(is_eligible).take(min).count().min(seated + free_seats);
            hard += seated.saturating_sub(max) + (min - possible);
        }
        let wanted = self.reviews.saturating_add(self.spare).min(eligible.len());
        let wanted_experts = self.reviews.min(self.experts.count_ones(..));
        let soft = wanted.saturating_sub(count)
            + wanted_experts.saturating_sub(eligible.intersection_count(&self.experts));
        Fault { hard, soft }
    }

    pub(super) fn is_sound(&self, group: &[usize]) -> bool {
        self.fault(group.iter().copied()).hard == 0
    }

    /// Whether grouping has cost these members experts: together they have fewer than a panel's worth,
    /// and fewer than any of them has alone.
    pub(super) fn loses_experts(&self, group: &[usize]) -> bool {
        let (mut shared, mut wanted) = (self.experts.clone(), self.reviews);
        for open in group.iter().map(|member| &self.open[member]) {
            wanted = wanted.min(open.intersection_count(&self.experts));
            shared.intersect_with(open);
        }
        shared.count_ones(..) < wanted
    }

    /// Takes the most awkward members out of unsound groups, and puts each in the smallest group that can
    /// have it, or in a new one. A proposal that is unsound alone is left for the solver to explain.
    pub(super) fn peel(&self, mut groups: Vec<Vec<usize>>, size: usize) -> Vec<Vec<usize>> {
        let mut homeless = Vec::new();
        for group in &mut groups {
            while group.len() > 1 && !self.is_sound(group) {
                let without = |&at: &usize| {
                    self.fault(group.iter().copied().filter(|&other| other != group[at]))
                };
                let awkward = (0..group.len()).min_by_key(without).unwrap_or(0);
                homeless.push(group.remove(awkward));
            }
        }
        for proposal in homeless {
            let welcomes = |group: &&mut Vec<usize>| {
                group.len() < size && self.fault(group.iter().copied().chain([proposal])).hard == 0
            };
            match groups.iter_mut().filter(welcomes).min_by_key(|group| group.len()) {
                Some(group) => group.push(proposal),
                None => groups.push(vec![proposal]),
            }
        }
        groups
    }
}
