//! The whole search, against brute force and the exact solver.

use std::ops::ControlFlow;
use std::time::Duration;

use erie_assign::Optimal;
use erie_core::{Assignment, Load, Pair, Problem, Run, Scores, SolveError};
use proptest::prelude::*;

use super::{config, random_problem};
use crate::Grasp;

fn quick() -> Grasp {
    Grasp::default().generations(5).annealing(2000)
}

/// The best total over every way to give each row its number of reviewers.
fn brute_force(problem: &Problem, row: usize, chosen: &[Pair]) -> Option<f64> {
    let Some(&demand) = problem.demands().get(row) else {
        let assignment = Assignment::from(chosen.to_vec());
        return problem.check(&assignment).is_empty().then(|| problem.total(&assignment));
    };
    let columns = problem.reviewers().len();
    let panels = (0..1u32 << columns).filter(|panel| panel.count_ones() == demand);
    let totals = panels.filter_map(|panel| {
        let members = (0..columns).filter(|column| panel >> column & 1 == 1);
        let pairs = members.map(|column| Pair::new(row, column)).chain(chosen.iter().copied());
        brute_force(problem, row + 1, &pairs.collect::<Vec<_>>())
    });
    totals.reduce(f64::max)
}

/// A problem of some size that has a solution.
fn roomy(seed: u64) -> Problem {
    random_problem(60, 25, 6, seed).to_builder().load(Load::between(4, 14)).build().unwrap()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_claim_agrees_with_brute_force(seed: u64, rows in 1..6usize, largest in 1..6u32) {
        let problem = random_problem(rows, 4, largest, seed);
        match (problem.solve(&quick(), &Run::new()), brute_force(&problem, 0, &[])) {
            (Ok(solution), Some(best)) => {
                prop_assert_eq!(solution.total(), best);
                prop_assert!(solution.bound() >= Some(best));
            }
            (Err(SolveError::Infeasible(_) | SolveError::NotFound { .. }), None) => {}
            (found, best) => panic!("found {found:?}, but the best is {best:?}"),
        }
    }

    #[test]
    fn a_weak_search_claims_nothing_false(seed: u64) {
        let (problem, weak) = (random_problem(5, 4, 4, seed), Grasp::published().neighbourhood(0));
        let weak = weak.population(1).generations(0).randomness(1.0);
        match (problem.solve(&weak, &Run::new()), brute_force(&problem, 0, &[])) {
            (Ok(solution), Some(best)) => {
                prop_assert!(solution.bound() >= Some(best));
                prop_assert!(!solution.is_optimal() || solution.total() == best);
            }
            (Err(SolveError::NotFound { .. }), _) | (Err(SolveError::Infeasible(_)), None) => {}
            (found, best) => panic!("found {found:?}, but the best is {best:?}"),
        }
    }
}

#[test]
fn it_comes_near_the_exact_solver_where_that_applies() {
    let problem = random_problem(120, 30, 1, 3);
    let best = problem.solve(&Optimal::default(), &Run::new()).unwrap().total();
    for (grasp, share) in [(Grasp::default(), 0.995), (Grasp::published().generations(20), 0.98)] {
        let solution = problem.solve(&grasp, &Run::new()).unwrap();
        assert!(solution.total() >= share * best, "{} of {best}", solution.total());
        assert_eq!(solution.bound(), Some(best));
        assert_eq!(solution.is_optimal(), solution.total() == best);
    }
}

#[test]
fn one_seed_gives_one_result_on_any_thread_count() {
    let problem = roomy(0);
    let solve = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solution = pool.install(|| problem.solve(&quick(), &Run::new().with_seed(seed)));
        solution.unwrap().assignment().clone()
    };
    assert_eq!(solve(1, 7), solve(2, 7));
    assert_eq!(solve(1, 7), solve(5, 7));
    assert_ne!(solve(1, 7), solve(1, 8));
}

#[test]
fn the_history_rises_to_the_solution() {
    let (solution, history) = quick().trace(&roomy(0), &Run::new()).unwrap();
    let best: Vec<_> = history.iter().map(|generation| generation.best).collect();
    assert!(best.len() == 6 && best.is_sorted() && best[0] < best[5], "{best:?}");
    assert_eq!(best[5], Some(solution.total()));
}

#[test]
fn a_search_never_falls_below_its_start() {
    let problem = roomy(0);
    let good = problem.solve(&quick(), &Run::new()).unwrap();
    let idle = Grasp::published().generations(0).starting_from(good.assignment().clone());
    assert!(problem.solve(&idle, &Run::new()).unwrap().total() >= good.total());
}

#[test]
fn it_stops_when_time_is_up_or_it_is_told_to() {
    let (problem, endless) = (roomy(0), quick().generations(usize::MAX));
    let (_, history) =
        endless.trace(&problem, &Run::new().with_time_limit(Duration::ZERO)).unwrap();
    assert_eq!(history.len(), 1);
    let run = Run::new().with_observer(|progress| match progress.total == usize::MAX {
        true if progress.done == 2 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    assert!(matches!(problem.solve(&endless, &run), Err(SolveError::Cancelled(_))));
}

#[test]
fn an_impossibility_that_no_relaxation_shows_is_not_claimed() {
    let packing = |sizes: [u32; 4]| {
        let problem = Problem::builder(Scores::dense(4, 2, vec![1.0; 8]).unwrap()).reviews(1);
        problem.sizes(sizes).load(Load::at_most(7)).build().unwrap().solve(&quick(), &Run::new())
    };
    assert!(matches!(packing([4, 4, 4, 1]), Err(SolveError::NotFound { .. })));
    assert!(matches!(packing([4, 4, 4, 3]), Err(SolveError::Infeasible(_))));
}

#[test]
fn empty_problems_are_solved_and_bad_settings_refused() {
    for (rows, columns) in [(0, 0), (0, 3), (2, 0)] {
        let scores = Scores::dense(rows, columns, Vec::new()).unwrap();
        let problem = Problem::builder(scores).reviews(0).build().unwrap();
        assert!(problem.solve(&quick(), &Run::new()).unwrap().assignment().is_empty());
    }
    for bad in [quick().population(0), quick().mutation(f64::NAN), quick().neighbourhood(1)] {
        let error = roomy(0).solve(&bad, &Run::new()).unwrap_err();
        assert!(error.to_string().starts_with("the GRASP setting"), "{error}");
    }
}

#[test]
fn one_huge_score_proves_nothing() {
    let mut values: Vec<_> = (0..600).map(|at| (erie_core::mix(1, at) % 64) as f32).collect();
    values[7] = -1e30;
    let problem = Problem::builder(Scores::dense(40, 15, values).unwrap()).reviews(3);
    let problem = problem.load(Load::at_most(8)).build().unwrap();
    let best = problem.solve(&Optimal::default(), &Run::new()).unwrap().total();
    let weak = Grasp::published().population(1).generations(0);
    let solution = problem.solve(&weak, &Run::new()).unwrap();
    assert!(solution.total() < best && !solution.is_optimal());
    assert_eq!(solution.bound(), Some(best));
}
