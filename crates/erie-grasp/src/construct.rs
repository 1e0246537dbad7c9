//! GRASP's construction phase: fill vacant seats, one at a time, from a restricted candidate list.
//!
//! A pair is *compatible* if it is no conflict, is not yet assigned, and the reviewer has room for the
//! row. The restricted list holds the compatible candidates whose benefit is above a threshold, set
//! `randomness` of the way from the best to the worst; one is drawn at random. Where no candidate has
//! room, a dead end, the one who is overloaded least is taken, and repair is left to mend it.

use erie_core::{Assignment, PaperId, ReviewerId};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::Stream;
use crate::chromosome::Chromosome;
use crate::instance::{Candidate, Group};

impl Chromosome<'_> {
    /// Fills the seats of an empty chromosome with those pairs of `start` that are still allowed.
    pub(crate) fn adopt(&mut self, start: &Assignment) {
        let instance = self.instance;
        for (row, group) in instance.groups.iter().enumerate() {
            let listed = start.reviewers_of(PaperId::new(row)).map(ReviewerId::index);
            let known = listed.filter(|&reviewer| reviewer < instance.limits.len());
            let allowed = known.filter_map(|reviewer| group.candidate(reviewer));
            for (seat, candidate) in group.seats.clone().zip(allowed) {
                self.set(seat, Some(candidate));
            }
        }
    }

    /// Fills every vacant seat. Large rows go first, while there is room for them.
    pub(crate) fn construct(&mut self, randomness: f32, rng: &mut Stream) {
        let instance = self.instance;
        let mut vacant: Vec<_> =
            (0..instance.rows.len()).filter(|&seat| self.holder(seat).is_none()).collect();
        vacant.shuffle(rng);
        vacant.sort_by_key(|&seat| -instance.group_of(seat).size);
        for seat in vacant {
            self.fill(seat, randomness, rng);
        }
    }

    /// Fills a vacant seat, from the row's shortlist if possible and else from all reviewers.
    fn fill(&mut self, seat: usize, randomness: f32, rng: &mut Stream) {
        let group = self.instance.group_of(seat);
        let everyone = || self.instance.candidates(group);
        let chosen = self
            .draw(group, group.shortlist.iter().copied(), randomness, rng)
            .or_else(|| self.draw(group, everyone(), randomness, rng))
            .or_else(|| {
                let free = everyone().filter(|candidate| !self.lists(group, candidate.reviewer));
                free.min_by_key(|candidate| self.excess_change(candidate.reviewer, group.size))
            });
        self.set(seat, chosen);
    }

    /// Draws from the restricted list of these candidates; `None` if none is compatible.
    pub(crate) fn draw(
        &self,
        group: &Group,
        candidates: impl Iterator<Item = Candidate>,
        randomness: f32,
        rng: &mut Stream,
    ) -> Option<Candidate> {
        let benefit = |candidate: &Candidate| self.instance.benefit(group, *candidate);
        let mut list: Vec<_> =
            candidates.filter(|one| self.compatible(group, one.reviewer)).collect();
        let best = list.iter().map(benefit).reduce(f32::max)?;
        let worst = list.iter().map(benefit).reduce(f32::min)?;
        let threshold = best - (randomness * best - randomness * worst);
        list.retain(|candidate| benefit(candidate) >= threshold);
        list.choose(rng).copied()
    }

    /// The compatibility function, for a candidate: conflicts never become one.
    fn compatible(&self, group: &Group, reviewer: usize) -> bool {
        self.load(reviewer) + group.size <= self.instance.limits[reviewer].max
            && !self.lists(group, reviewer)
    }
}
