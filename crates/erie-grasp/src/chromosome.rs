//! One member of the population: for each row, the list of its reviewers.

use std::cmp::Ordering;

use erie_core::Assignment;

use crate::instance::{Candidate, Group, Instance};

/// The rows' reviewer lists, end to end, with the loads and total that follow from them.
///
/// Between operators every seat is taken and no row has a reviewer twice. Loads may be outside their
/// limits, by [`Chromosome::excess`] in all.
#[derive(Clone)]
pub(crate) struct Chromosome<'a> {
    pub instance: &'a Instance<'a>,
    seats: Vec<Option<Candidate>>,
    /// The seats of each reviewer.
    held: Vec<Vec<usize>>,
    loads: Vec<i64>,
    total: f64,
    excess: i64,
}

impl<'a> Chromosome<'a> {
    pub(crate) fn empty(instance: &'a Instance<'a>) -> Self {
        let reviewers = instance.limits.len();
        Self {
            instance,
            seats: vec![None; instance.rows.len()],
            held: vec![Vec::new(); reviewers],
            loads: vec![0; reviewers],
            total: instance.settled,
            excess: instance.limits.iter().map(|limits| limits.excess(0)).sum(),
        }
    }

    /// Gives a seat to `next`, or vacates it, and returns who had it.
    pub(crate) fn set(&mut self, seat: usize, next: Option<Candidate>) -> Option<Candidate> {
        let size = self.instance.group_of(seat).size;
        let last = std::mem::replace(&mut self.seats[seat], next);
        if let Some(Candidate { reviewer, score }) = last {
            self.held[reviewer].retain(|&other| other != seat);
            self.add(reviewer, -size, -score);
        }
        if let Some(Candidate { reviewer, score }) = next {
            self.held[reviewer].push(seat);
            self.add(reviewer, size, score);
        }
        last
    }

    fn add(&mut self, reviewer: usize, load: i64, score: f32) {
        self.excess += self.excess_change(reviewer, load);
        self.loads[reviewer] += load;
        self.total += f64::from(score);
    }

    #[inline]
    pub(crate) fn holder(&self, seat: usize) -> Option<Candidate> {
        self.seats[seat]
    }

    #[inline]
    pub(crate) fn seats_of(&self, reviewer: usize) -> &[usize] {
        &self.held[reviewer]
    }

    /// Whether the reviewer is on the row's list.
    #[inline]
    pub(crate) fn lists(&self, group: &Group, reviewer: usize) -> bool {
        self.seats[group.seats.clone()].iter().flatten().any(|held| held.reviewer == reviewer)
    }

    #[inline]
    pub(crate) fn load(&self, reviewer: usize) -> i64 {
        self.loads[reviewer]
    }

    /// How far a reviewer's load is outside their limits.
    #[inline]
    pub(crate) fn excess_of(&self, reviewer: usize) -> i64 {
        self.instance.limits[reviewer].excess(self.loads[reviewer])
    }

    /// What adding `load` to a reviewer would add to the excess.
    #[inline]
    pub(crate) fn excess_change(&self, reviewer: usize, load: i64) -> i64 {
        self.instance.limits[reviewer].excess(self.loads[reviewer] + load)
            - self.excess_of(reviewer)
    }

    /// The objective, fixed pairs included.
    pub(crate) fn total(&self) -> f64 {
        self.total
    }

    /// The sum of all loads' distances from their limits; 0 for a feasible chromosome.
    pub(crate) fn excess(&self) -> i64 {
        self.excess
    }

    /// The total, less a charge for any excess: what selection goes by.
    pub(crate) fn value(&self) -> f64 {
        self.total - self.excess as f64 * f64::from(self.instance.spread)
    }

    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        other.excess.cmp(&self.excess).then(self.total.total_cmp(&other.total))
    }

    /// Orders chromosomes: the nearer to feasible, and then the greater total, the better.
    pub(crate) fn merit(&self) -> (i64, f64) {
        (-self.excess, self.total)
    }

    pub(crate) fn assignment(&self) -> Assignment {
        self.instance.assignment(self.seats.iter().flatten().map(|held| held.reviewer))
    }
}
