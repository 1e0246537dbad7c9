//! The published local search: delete a few assignments, and insert as many by construction.
//!
//! Deleting and inserting `k / 2` ones changes at most `k` cells of the matrix, so each step stays in
//! the k-neighbourhood. A step that makes the chromosome worse is undone. Unrelated assignments would
//! only return to where they were, so each deletion frees a reviewer whom the row before it wants.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::Stream;
use crate::chromosome::Chromosome;
use crate::instance::Candidate;

impl Chromosome<'_> {
    /// Tries one step from every seat.
    pub(crate) fn search_locally(&mut self, k: usize, randomness: f32, rng: &mut Stream) {
        for seat in 0..self.instance.rows.len() {
            self.step(seat, k, randomness, rng);
        }
    }

    pub(crate) fn step(&mut self, first: usize, k: usize, randomness: f32, rng: &mut Stream) {
        let before = self.merit();
        let mut deleted = self.delete(first, rng.random_range(1..=k / 2), rng);
        deleted.shuffle(rng);
        let complete = deleted.iter().all(|&(seat, _)| {
            let group = self.instance.group_of(seat);
            let freed = deleted.iter().filter_map(|(_, held)| group.candidate(held.reviewer));
            let candidates = group.shortlist.iter().copied().chain(freed);
            let chosen = self.draw(group, candidates, randomness, rng);
            self.set(seat, chosen);
            chosen.is_some()
        });
        if !complete || self.merit() < before {
            for (seat, held) in deleted {
                self.set(seat, Some(held));
            }
        }
    }

    /// Vacates a chain of up to `count` seats, and returns them with their holders.
    fn delete(&mut self, first: usize, count: usize, rng: &mut Stream) -> Vec<(usize, Candidate)> {
        let (mut deleted, mut next) = (Vec::new(), Some(first));
        while let Some(seat) = next.filter(|_| deleted.len() < count) {
            deleted.extend(self.set(seat, None).map(|held| (seat, held)));
            let wanted = self.instance.group_of(seat).shortlist.choose(rng);
            next = wanted.and_then(|wanted| self.seats_of(wanted.reviewer).choose(rng)).copied();
        }
        deleted
    }
}
