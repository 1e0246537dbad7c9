//! What each operator keeps, judged by the checker.

use std::collections::BTreeSet;

use erie_core::{Assignment, Load, Pair, Problem, ReviewerId, Scores, Violation};
use proptest::prelude::*;
use rand::SeedableRng;

use super::{config, random_problem};
use crate::Stream;
use crate::anneal::{Annealing, Fines};
use crate::chromosome::Chromosome;
use crate::genetic::Roulette;
use crate::instance::Instance;

/// Runs `test` on two constructed chromosomes of a random problem.
fn with_parents(
    seed: u64,
    test: impl for<'a> FnOnce(&Problem, Chromosome<'a>, Chromosome<'a>, &mut Stream),
) {
    let problem = random_problem(14, 9, 4, seed);
    let instance = Instance::new(&problem, vec![0.0; 9], seed);
    let rng = &mut Stream::seed_from_u64(seed);
    let [first, second] = [0.3, 1.0].map(|randomness| {
        let mut chromosome = Chromosome::empty(&instance);
        chromosome.construct(randomness, rng);
        chromosome
    });
    test(&problem, first, second, rng);
}

/// Only loads may be broken, and the chromosome's own accounts agree with the checker's.
fn assert_sound(problem: &Problem, chromosome: &Chromosome) {
    let assignment = chromosome.assignment();
    let excess = problem.check(&assignment).into_iter().map(|violation| match violation {
        Violation::Overloaded { load, max, .. } => load - u64::from(max),
        Violation::Underloaded { load, min, .. } => u64::from(min) - load,
        other => panic!("{other}"),
    });
    assert_eq!(chromosome.excess(), excess.sum::<u64>() as i64);
    assert_eq!(chromosome.total(), problem.total(&assignment));
}

fn difference(a: &Assignment, b: &Assignment) -> Vec<Pair> {
    a.without(b).chain(b.without(a)).collect()
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn construction_fills_every_seat_without_a_conflict(seed: u64) {
        with_parents(seed, |problem, first, second, _| {
            assert_sound(problem, &first);
            assert_sound(problem, &second);
        });
    }

    #[test]
    fn crossover_takes_one_run_of_whole_rows_from_the_mate(seed: u64) {
        with_parents(seed, |problem, mut child, mate, rng| {
            let (first, second) = (child.assignment(), mate.assignment());
            child.cross(&mate, rng);
            assert_sound(problem, &child);
            let child = child.assignment();
            let changed: Vec<_> = problem.papers().filter(|&p| child.row(p) != first.row(p)).collect();
            let between = |p: &_| changed.first() <= Some(p) && Some(p) <= changed.last();
            assert!(problem.papers().filter(between).all(|p| child.row(p) == second.row(p)));
        });
    }

    #[test]
    fn mutation_swaps_two_columns_and_repair_mends_its_conflicts(seed: u64) {
        with_parents(seed, |problem, mut child, _, rng| {
            let columns = |chromosome: &Chromosome| -> Vec<BTreeSet<usize>> {
                (0..9).map(|column| chromosome.seats_of(column).iter().copied().collect()).collect()
            };
            let before = columns(&child);
            child.mutate(rng);
            let mut after = columns(&child);
            if let [a, b] = (0..9).filter(|&at| before[at] != after[at]).collect::<Vec<_>>()[..] {
                after.swap(a, b);
            }
            assert_eq!(after, before);
            child.repair(rng);
            assert_sound(problem, &child);
        });
    }

    #[test]
    fn repair_never_adds_excess_and_leaves_a_feasible_chromosome_alone(seed: u64) {
        with_parents(seed, |problem, mut child, mate, rng| {
            child.cross(&mate, rng);
            let before = child.clone();
            child.repair(rng);
            assert_sound(problem, &child);
            assert!(child.excess() <= before.excess());
            assert!(before.excess() > 0 || child.assignment() == before.assignment());
        });
    }

    #[test]
    fn a_local_step_stays_in_the_neighbourhood_and_loses_nothing(seed: u64, k in 2..9usize) {
        with_parents(seed, |problem, _, mut chromosome, rng| {
            for seat in 0..chromosome.instance.rows.len() {
                let before = chromosome.clone();
                chromosome.step(seat, k, 0.2, rng);
                assert_sound(problem, &chromosome);
                assert!(chromosome.merit() >= before.merit());
                assert!(difference(&before.assignment(), &chromosome.assignment()).len() <= k);
            }
        });
    }

    #[test]
    fn annealing_breaks_nothing_but_loads(seed: u64) {
        with_parents(seed, |problem, mut chromosome, _, rng| {
            let mut fines = Fines::new(chromosome.instance);
            let mut annealing = Annealing::new(&mut chromosome, &mut fines, rng);
            (0..20).for_each(|_| annealing.sweep(1.0));
            annealing.quench();
            assert_sound(problem, &chromosome);
        });
    }
}

/// One reviewer a row, and the same four scores in every row.
fn four_reviewers(rows: usize, load: Load) -> Problem {
    let scores = Scores::dense(rows, 4, [1.0, 0.8, 0.3, 0.0].repeat(rows)).unwrap();
    Problem::builder(scores).reviews(1).load(load).build().unwrap()
}

#[test]
fn the_restricted_list_holds_exactly_the_candidates_above_the_threshold() {
    let problem = four_reviewers(200, Load::at_most(200));
    let instance = Instance::new(&problem, vec![0.0; 4], 0);
    for (randomness, listed) in [(0.0, 1), (0.5, 2), (0.75, 3), (1.0, 4)] {
        let mut chromosome = Chromosome::empty(&instance);
        chromosome.construct(randomness, &mut Stream::seed_from_u64(0));
        let used: BTreeSet<_> = chromosome.assignment().iter().map(|pair| pair.reviewer).collect();
        assert_eq!(used, (0..listed).map(ReviewerId).collect());
    }
}

#[test]
fn repair_mends_overloads_and_minimums_at_the_least_loss() {
    for (load, expected) in [(Load::at_most(3), [3, 3, 2, 0]), (Load::between(1, 8), [5, 1, 1, 1])]
    {
        let problem = four_reviewers(8, load);
        let instance = Instance::new(&problem, vec![0.0; 4], 0);
        let mut chromosome = Chromosome::empty(&instance);
        chromosome.adopt(&(0..8).map(|row| Pair::new(row, 0)).collect());
        chromosome.repair(&mut Stream::seed_from_u64(0));
        assert_eq!(problem.workloads(&chromosome.assignment()), expected);
    }
}

#[test]
fn the_wheel_favours_the_fit_and_forgets_nobody() {
    let (wheel, rng) = (Roulette::new(&[-5.0, -9.0, -1.0]), &mut Stream::seed_from_u64(0));
    let mut wins = [0; 3];
    (0..2000).for_each(|_| wins[wheel.spin(rng)] += 1);
    assert!(0 < wins[1] && wins[1] < wins[0] && wins[0] < wins[2], "{wins:?}");
}
