//! Greedy repair: of conflicts, then of overloads, then of unmet minimums.
//!
//! Every transfer lowers the total excess, so repair ends. It mends every conflict, but may leave
//! loads that no single transfer improves.

use crate::Stream;
use crate::chromosome::Chromosome;
use crate::instance::Candidate;

/// A seat, and who would take it over.
type Transfer = (usize, Candidate);

impl Chromosome<'_> {
    pub(crate) fn repair(&mut self, rng: &mut Stream) {
        let instance = self.instance;
        for seat in 0..instance.rows.len() {
            let allowed = |held: Candidate| instance.group_of(seat).candidate(held.reviewer);
            if self.holder(seat).and_then(allowed).is_none() {
                self.set(seat, None);
            }
        }
        self.construct(0.0, rng);
        for mend in [Self::relief, Self::more_work] {
            for reviewer in 0..instance.limits.len() {
                while let Some((seat, taker)) = mend(self, reviewer) {
                    self.set(seat, Some(taker));
                }
            }
        }
    }

    /// The cheapest transfer from a reviewer, if they are overloaded.
    fn relief(&self, reviewer: usize) -> Option<Transfer> {
        let instance = self.instance;
        if self.load(reviewer) <= instance.limits[reviewer].max {
            return None;
        }
        let seats = || self.seats_of(reviewer).iter().map(|&seat| (seat, instance.group_of(seat)));
        let shortlisted =
            seats().flat_map(|(seat, group)| group.shortlist.iter().map(move |&to| (seat, to)));
        let anyone =
            seats().flat_map(|(seat, group)| instance.candidates(group).map(move |to| (seat, to)));
        self.cheapest(shortlisted).or_else(|| self.cheapest(anyone))
    }

    /// The cheapest transfer to a reviewer, if they are below their minimum.
    fn more_work(&self, reviewer: usize) -> Option<Transfer> {
        if self.load(reviewer) >= self.instance.limits[reviewer].min {
            return None;
        }
        let offers = self.instance.groups.iter().filter_map(|group| {
            let taker = group.candidate(reviewer)?;
            Some(group.seats.clone().map(move |seat| (seat, taker)))
        });
        self.cheapest(offers.flatten())
    }

    /// Of the transfers that lower the excess, the one that loses least for each unit that it mends.
    fn cheapest(&self, transfers: impl Iterator<Item = Transfer>) -> Option<Transfer> {
        let cost = |(seat, taker): Transfer| {
            let (group, holder) = (self.instance.group_of(seat), self.holder(seat)?);
            let mended = -self.excess_change(holder.reviewer, -group.size)
                - self.excess_change(taker.reviewer, group.size);
            let possible = mended > 0 && !self.lists(group, taker.reviewer);
            possible.then(|| ((holder.score - taker.score) / mended as f32, (seat, taker)))
        };
        transfers.filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, transfer)| transfer)
    }
}
