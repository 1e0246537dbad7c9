//! The generations: select, cross, mutate, repair, search locally, evaluate.
//!
//! Each child draws from a stream of its own, named by its generation and place, so children are made in
//! parallel and the result does not depend on the number of threads.

use std::time::{Duration, Instant};

use erie_core::{Cancelled, Run, mix};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::anneal::{Annealing, Fines};
use crate::chromosome::Chromosome;
use crate::genetic::Roulette;
use crate::instance::Instance;
use crate::relax::ROUNDING;
use crate::{Grasp, Stream};

const STAGE: &str = "searching for panels";

/// Where the search stood after one generation. The first population is generation 0.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// The best total so far; `None` while no chromosome has kept every load.
    pub best: Option<f64>,
    /// The time since the search began.
    pub elapsed: Duration,
}

#[derive(Clone)]
struct Member<'a> {
    chromosome: Chromosome<'a>,
    fines: Fines,
}

pub(crate) struct Evolution<'a> {
    pub settings: &'a Grasp,
    pub instance: &'a Instance<'a>,
    pub run: &'a Run,
    pub began: Instant,
    /// A total that nothing can beat.
    pub bound: f64,
}

impl<'a> Evolution<'a> {
    /// The best chromosome, which may not be feasible, and the record of each generation.
    pub(crate) fn run(&self) -> Result<(Chromosome<'a>, Vec<Generation>), Cancelled> {
        let mut members = self.generation(0, |place, rng| Ok(self.founder(place, rng)))?;
        let mut history = Vec::new();
        for done in 0.. {
            // The sort is stable and the last generation's best comes first, so it wins ties.
            members.sort_by(|a, b| b.chromosome.compare(&a.chromosome));
            members.truncate(self.settings.population);
            let leader = &members[0].chromosome;
            let best = (leader.excess() == 0).then(|| leader.total());
            history.push(Generation { best, elapsed: self.began.elapsed() });
            self.run.report(STAGE, done, self.settings.generations)?;
            let unbeatable =
                best.is_some_and(|best| best >= self.bound - ROUNDING * self.bound.abs());
            if done == self.settings.generations || unbeatable || self.time_used() >= 1.0 {
                break;
            }
            let values: Vec<_> = members.iter().map(|member| member.chromosome.value()).collect();
            let wheel = Roulette::new(&values);
            let children =
                self.generation(done + 1, |_, rng| self.child(done, &members, &wheel, rng))?;
            members.truncate(1);
            members.extend(children);
        }
        Ok((members.swap_remove(0).chromosome, history))
    }

    /// Makes a generation. Once time is up only its first member is still made.
    fn generation(
        &self,
        number: usize,
        make: impl Fn(usize, &mut Stream) -> Result<Member<'a>, Cancelled> + Sync,
    ) -> Result<Vec<Member<'a>>, Cancelled> {
        let seed = mix(self.run.seed(), number as u64);
        let places = (0..self.settings.population).into_par_iter();
        let in_time = places.filter(|&place| place == 0 || self.time_used() < 1.0);
        in_time
            .map(|place| make(place, &mut Stream::seed_from_u64(mix(seed, place as u64))))
            .collect()
    }

    fn founder(&self, place: usize, rng: &mut Stream) -> Member<'a> {
        let start = self.settings.start.as_ref().filter(|_| place == 0);
        let mut member = self.newcomer(start, rng);
        self.improve(&mut member.chromosome, rng);
        member
    }

    fn newcomer(&self, start: Option<&erie_core::Assignment>, rng: &mut Stream) -> Member<'a> {
        let mut chromosome = Chromosome::empty(self.instance);
        if let Some(start) = start {
            chromosome.adopt(start);
        }
        chromosome.construct(self.settings.randomness, rng);
        Member { chromosome, fines: Fines::new(self.instance) }
    }

    fn child(
        &self,
        done: usize,
        parents: &[Member<'a>],
        wheel: &Roulette,
        rng: &mut Stream,
    ) -> Result<Member<'a>, Cancelled> {
        let mut child = match rng.random_bool(self.settings.newcomers) {
            true => self.newcomer(None, rng),
            false => self.offspring(parents, wheel, rng),
        };
        if self.settings.annealing > 0 {
            child.chromosome.repair(rng);
            self.anneal(done, &mut child, rng)?;
        }
        self.improve(&mut child.chromosome, rng);
        Ok(child)
    }

    fn offspring(&self, parents: &[Member<'a>], wheel: &Roulette, rng: &mut Stream) -> Member<'a> {
        let mut child = parents[wheel.spin(rng)].clone();
        if rng.random_bool(self.settings.crossover) {
            child.chromosome.cross(&parents[wheel.spin(rng)].chromosome, rng);
        }
        if rng.random_bool(self.settings.mutation) {
            child.chromosome.mutate(rng);
        }
        child
    }

    fn improve(&self, chromosome: &mut Chromosome, rng: &mut Stream) {
        chromosome.repair(rng);
        if self.settings.neighbourhood > 0 {
            chromosome.search_locally(self.settings.neighbourhood, self.settings.randomness, rng);
        }
    }

    /// Anneals a child. The heat falls over the whole search, so a line of descent is one long cooling.
    fn anneal(&self, done: usize, child: &mut Member, rng: &mut Stream) -> Result<(), Cancelled> {
        let Grasp { annealing, generations, .. } = *self.settings;
        let sweeps = (annealing / self.instance.rows.len().max(1)).clamp(20, 1000);
        let mut annealing = Annealing::new(&mut child.chromosome, &mut child.fines, rng);
        for sweep in 0..sweeps {
            let bred = (done as f32 + sweep as f32 / sweeps as f32) / generations as f32;
            let left = 1.0 - bred.max(self.time_used());
            if left <= 0.0 {
                break;
            }
            annealing.sweep(left * left);
            if sweep % 16 == 0 {
                self.run.report(STAGE, done, generations)?;
            }
        }
        annealing.quench();
        Ok(())
    }

    /// The share of the time limit that has passed; 0 if there is none.
    fn time_used(&self) -> f32 {
        let share = |limit: Duration| self.began.elapsed().div_duration_f32(limit).min(1.0);
        self.run.time_limit().map_or(0.0, share)
    }
}
