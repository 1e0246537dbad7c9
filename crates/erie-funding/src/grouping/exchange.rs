//! Swaps of proposals between groups, which keep the sizes.
//!
//! A swap is made if it lessens the two groups' faults, or adds to their likeness and not to their faults.
//! Groups trade only within a block of neighbours, so time and memory grow in step with the pool.

use erie_core::Cancelled;

use super::arrange::Likeness;
use super::cover::{Cover, Fault};

/// The most proposals in a block, unless it has only two or three groups.
const BLOCK: usize = 1024;
/// The most passes over a block. Few need half as many.
const PASSES: usize = 20;
/// A gain in likeness below this may be rounding.
const LEAST_GAIN: f64 = 1e-4;

pub(super) fn improve(
    groups: &mut [Vec<usize>],
    likeness: &Likeness,
    cover: &Cover,
    report: &(impl Fn() -> Result<(), Cancelled> + Sync),
) -> Result<(), Cancelled> {
    if groups.len() > 3 && groups.iter().map(Vec::len).sum::<usize>() > BLOCK {
        let (first, second) = groups.split_at_mut(groups.len() / 2);
        let each = |half| improve(half, likeness, cover, report);
        let (first, second) = rayon::join(|| each(first), || each(second));
        return first.and(second);
    }
    let proposals = groups.concat();
    let mut block = Block::new(groups, &proposals, likeness, cover);
    for _ in 0..PASSES {
        report()?;
        if (0..proposals.len()).filter(|&member| block.try_swap(member)).count() == 0 {
            break;
        }
    }
    for (group, members) in groups.iter_mut().zip(block.groups) {
        *group = members.into_iter().map(|member| proposals[member]).collect();
    }
    Ok(())
}

/// Groups whose members are positions in `proposals`.
struct Block<'a> {
    proposals: &'a [usize],
    cover: &'a Cover<'a>,
    groups: Vec<Vec<usize>>,
    homes: Vec<usize>,
    faults: Vec<Fault>,
    likeness: Vec<Vec<f32>>,
    /// For each group and member of the block, the sum of their likeness to the group's members.
    pulls: Vec<Vec<f64>>,
}

impl<'a> Block<'a> {
    fn new(
        groups: &[Vec<usize>],
        proposals: &'a [usize],
        likeness: &Likeness,
        cover: &'a Cover<'a>,
    ) -> Self {
        let homes =
            groups.iter().enumerate().flat_map(|(home, group)| group.iter().map(move |_| home));
        let mut block = Self {
            proposals,
            cover,
            groups: vec![Vec::new(); groups.len()],
            homes: homes.collect(),
            faults: groups.iter().map(|group| cover.fault(group.iter().copied())).collect(),
            likeness: likeness.among(proposals),
            pulls: vec![vec![0.0; proposals.len()]; groups.len()],
        };
        (0..proposals.len()).for_each(|member| block.join(member, block.homes[member]));
        block
    }

    /// Makes the best swap of `member` that is an improvement, if there is one.
    fn try_swap(&mut self, member: usize) -> bool {
        let home = self.homes[member];
        // No newcomer lessens a fault, so only a member who adds to one is worth a swap that loses likeness.
        let rest = self.groups[home].iter().filter(|&&other| other != member);
        let faulty = self.cover.fault(rest.map(|&other| self.proposals[other])) < self.faults[home];
        let others = (0..self.homes.len()).filter(|&other| self.homes[other] != home);
        let gains = others.map(|other| (self.gain(member, other), other));
        let mut offers: Vec<_> = gains.filter(|&(gain, _)| faulty || gain > LEAST_GAIN).collect();
        offers.sort_by(|a, b| b.0.total_cmp(&a.0));
        let accepted = offers.into_iter().find_map(|(gain, other)| {
            let faults = [self.fault_after(member, other), self.fault_after(other, member)];
            let (before, after) =
                (self.faults[home] + self.faults[self.homes[other]], faults[0] + faults[1]);
            (after < before || (after == before && gain > LEAST_GAIN)).then_some((other, faults))
        });
        let Some((other, faults)) = accepted else { return false };
        let away = self.homes[other];
        [self.faults[home], self.faults[away]] = faults;
        for (mover, to) in [(member, away), (other, home)] {
            self.leave(mover);
            self.join(mover, to);
        }
        true
    }

    fn gain(&self, a: usize, b: usize) -> f64 {
        let (ours, theirs) = (&self.pulls[self.homes[a]], &self.pulls[self.homes[b]]);
        theirs[a] - ours[a] + ours[b] - theirs[b] - 2.0 * f64::from(self.likeness[a][b])
    }

    /// The fault of the group of `leaver`, with `joiner` in their place.
    fn fault_after(&self, leaver: usize, joiner: usize) -> Fault {
        let members = self.groups[self.homes[leaver]].iter();
        self.cover.fault(
            members.map(|&member| self.proposals[if member == leaver { joiner } else { member }]),
        )
    }

    fn leave(&mut self, member: usize) {
        self.groups[self.homes[member]].retain(|&other| other != member);
        self.add_pull(member, -1.0);
    }

    fn join(&mut self, member: usize, group: usize) {
        self.homes[member] = group;
        self.groups[group].push(member);
        self.add_pull(member, 1.0);
    }

    fn add_pull(&mut self, member: usize, sign: f64) {
        let pulls = self.pulls[self.homes[member]].iter_mut().zip(&self.likeness[member]);
        pulls.for_each(|(pull, &likeness)| *pull += sign * f64::from(likeness));
    }
}
