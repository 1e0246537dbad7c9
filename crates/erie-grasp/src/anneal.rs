//! Annealing across the load limits: Erie's addition to the published local search.
//!
//! When capacity is tight, nearly every better assignment lies beyond a chain of moves whose middle
//! overloads someone. So a load may leave its limits here, for its price and a fine on each unit. A fine
//! rises while its reviewer is outside their limits and decays while they are inside, and so settles where
//! a trespass is rare but possible. A move passes a seat to another reviewer, alone or in exchange for one
//! of theirs, and is taken if it loses less than a random allowance that grows with the heat. A quench
//! then raises the fines until the loads are back inside.
//!
//! Only the four basic operations are used on floats, so every machine makes the same moves.

use rand::Rng;

use crate::Stream;
use crate::chromosome::Chromosome;
use crate::instance::{Candidate, Instance};

// Temperatures and fines are multiples of the instance's spread.
/// The temperatures at the start of the search, at its end, and while loads are being mended.
const HOT: f32 = 0.05;
const COLD: f32 = 0.003;
const MENDING: f32 = 0.02;
/// The first fine, the least, and one that no gain outweighs.
const FIRST_FINE: f32 = 0.1;
const LEAST_FINE: f32 = 1e-3;
const PROHIBITIVE: f32 = 1e6;
/// How much a fine rises in a sweep, and in a round of mending.
const RISE: f32 = 0.02;
const MENDING_RISE: f32 = 0.1;
/// The share of the time that a reviewer spends outside their limits, when hot and when cold.
const HOT_TRESPASS: f32 = 0.03;
const COLD_TRESPASS: f32 = 0.002;
/// The most rounds of mending, and the moves tried for one reviewer in each.
const MENDING_ROUNDS: usize = 300;
const MENDING_MOVES: usize = 32;
/// The factor on all fines of a child whose loads could not be mended.
const SURCHARGE: f32 = 2.0;
/// The sweeps that end a quench, which take only gains.
const GREEDY_SWEEPS: usize = 8;

/// Each reviewer's fine for a unit of load outside their limits. Children inherit them.
#[derive(Clone)]
pub(crate) struct Fines(Vec<f32>);

impl Fines {
    pub(crate) fn new(instance: &Instance) -> Self {
        Self(vec![instance.spread * FIRST_FINE; instance.limits.len()])
    }

    /// Multiplies each fine by `outside` or `inside`, by where that reviewer's load lies.
    fn adapt(&mut self, chromosome: &Chromosome, outside: f32, inside: f32) {
        let spread = chromosome.instance.spread;
        for (reviewer, fine) in self.0.iter_mut().enumerate() {
            let factor = if chromosome.excess_of(reviewer) > 0 { outside } else { inside };
            *fine = (*fine * factor).min(spread * PROHIBITIVE).max(spread * LEAST_FINE);
        }
    }
}

/// One chromosome under annealing.
pub(crate) struct Annealing<'c, 'a> {
    chromosome: &'c mut Chromosome<'a>,
    fines: &'c mut Fines,
    rng: &'c mut Stream,
}

impl<'c, 'a> Annealing<'c, 'a> {
    pub(crate) fn new(
        chromosome: &'c mut Chromosome<'a>,
        fines: &'c mut Fines,
        rng: &'c mut Stream,
    ) -> Self {
        Self { chromosome, fines, rng }
    }

    /// Tries a move from every seat. `heat` runs from 1, at the start of the search, to 0.
    pub(crate) fn sweep(&mut self, heat: f32) {
        let instance = self.chromosome.instance;
        let temperature = instance.spread * (COLD + HOT * heat);
        for seat in 0..instance.rows.len() {
            self.try_move(seat, temperature);
        }
        let decay = RISE * (COLD_TRESPASS + HOT_TRESPASS * heat);
        self.fines.adapt(self.chromosome, 1.0 + RISE, 1.0 - decay);
    }

    /// Drives loads back inside their limits, and then takes the gains that remain.
    pub(crate) fn quench(mut self) {
        let instance = self.chromosome.instance;
        let learnt = self.fines.clone();
        for _ in 0..MENDING_ROUNDS {
            if self.chromosome.excess() == 0 {
                break;
            }
            for reviewer in 0..instance.limits.len() {
                for _ in 0..MENDING_MOVES {
                    if self.chromosome.excess_of(reviewer) == 0 {
                        break;
                    }
                    self.try_mending(reviewer, instance.spread * MENDING);
                }
            }
            self.fines.adapt(self.chromosome, 1.0 + MENDING_RISE, 1.0);
        }
        self.fines.0.fill(instance.spread * PROHIBITIVE);
        for _ in 0..GREEDY_SWEEPS {
            (0..instance.rows.len()).for_each(|seat| self.try_move(seat, 0.0));
        }
        *self.fines = learnt;
        if self.chromosome.excess() > 0 {
            self.fines.adapt(self.chromosome, SURCHARGE, SURCHARGE);
        }
    }

    /// Tries a move to a reviewer who has too little, or from one who has too much.
    fn try_mending(&mut self, reviewer: usize, temperature: f32) {
        let (instance, bits) = (self.chromosome.instance, self.rng.next_u64());
        let seats = self.chromosome.seats_of(reviewer);
        if self.chromosome.load(reviewer) < instance.limits[reviewer].min {
            let seat = pick(bits, instance.rows.len());
            let group = instance.rows.get(seat).map(|&row| &instance.groups[row]);
            if let Some(taker) = group.and_then(|group| group.candidate(reviewer)) {
                self.offer(seat, taker, temperature);
            }
        } else if let Some(&seat) = seats.get(pick(bits, seats.len())) {
            self.try_move(seat, temperature);
        }
    }

    /// Offers a seat to someone on its shortlist, more likely near the top, or one time in eight to anyone.
    #[inline]
    fn try_move(&mut self, seat: usize, temperature: f32) {
        let instance = self.chromosome.instance;
        let (group, bits) = (instance.group_of(seat), self.rng.next_u64());
        let taker = if bits >> 61 == 0 || group.shortlist.is_empty() {
            group.candidate(pick(bits, instance.limits.len()))
        } else {
            let share = u64::from(bits as u32);
            Some(group.shortlist[pick((share * share) >> 32, group.shortlist.len())])
        };
        if let Some(taker) = taker {
            self.offer(seat, taker, temperature);
        }
    }

    /// Passes `seat` to `taker` if that is acceptable, alone or else in exchange for one of their seats.
    #[inline]
    fn offer(&mut self, seat: usize, taker: Candidate, temperature: f32) -> Option<()> {
        let (chromosome, bits) = (&*self.chromosome, self.rng.next_u64());
        let (group, giver) = (chromosome.instance.group_of(seat), chromosome.holder(seat)?);
        if chromosome.lists(group, taker.reviewer) {
            return None;
        }
        let fine = |reviewer: usize, load: i64| {
            let (limits, before) =
                (chromosome.instance.limits[reviewer], chromosome.load(reviewer));
            let outside = |load: i64| load - load.min(limits.max).max(limits.min);
            let (from, to) = (outside(before), outside(before + load));
            self.fines.0[reviewer] * (to.abs() - from.abs()) as f32
                + chromosome.instance.prices[reviewer] * (to - from) as f32
        };
        let fines = |load: i64| fine(giver.reviewer, -load) + fine(taker.reviewer, load);
        let gain = taker.score - giver.score + temperature * exponential((bits >> 32) as u32);
        if gain < fines(group.size) {
            let theirs = chromosome.seats_of(taker.reviewer);
            let &traded = theirs.get(pick(bits, theirs.len()))?;
            let other = chromosome.instance.group_of(traded);
            let score = other.score(giver.reviewer)?;
            if gain + score - chromosome.holder(traded)?.score < fines(group.size - other.size)
                || other.bars(giver.reviewer)
                || chromosome.lists(other, giver.reviewer)
            {
                return None;
            }
            self.chromosome.set(traded, Some(Candidate { score, ..giver }));
        }
        self.chromosome.set(seat, Some(taker));
        Some(())
    }
}

/// A position below `length`, from the low half of `bits`.
#[inline]
fn pick(bits: u64, length: usize) -> usize {
    ((u64::from(bits as u32) * length as u64) >> 32) as usize
}

/// About `-log2` of a uniform number: a float's bits are a piecewise linear logarithm of it.
#[inline]
fn exponential(bits: u32) -> f32 {
    ((u32::MAX as f32).to_bits() - ((bits | 1) as f32).to_bits()) as f32 / (1 << 23) as f32
}
