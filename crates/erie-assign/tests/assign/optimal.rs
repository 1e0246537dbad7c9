use std::ops::ControlFlow;

use erie_assign::Optimal;
use erie_core::{Assignment, Load, Pair, Problem, Run, Scores, Solution, SolveError};
use proptest::prelude::*;

use crate::cases::{Dice, config, every_assignment, greatest, problems, tiny};

/// The solution, which must be proved optimal, or `None` if the problem is infeasible.
pub(crate) fn proved(problem: &Problem, solver: Optimal) -> Option<Solution> {
    match problem.solve(&solver, &Run::new()) {
        Ok(solution) => {
            assert!(solution.is_optimal(), "{:?}", solution.proof());
            Some(solution)
        }
        Err(SolveError::Infeasible(_)) => None,
        Err(error) => panic!("{error}"),
    }
}

/// The number of pairs of papers that share a reviewer, which grows with the sum of squared loads.
fn crowding(problem: &Problem, assignment: &Assignment) -> f64 {
    problem.workloads(assignment).iter().map(|load| (load * load - load) as f64 / 2.0).sum()
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_total_is_greatest_and_then_the_loads_most_even(problem in tiny()) {
        let key = |assignment: &Assignment| (problem.total(assignment), -crowding(&problem, assignment));
        let found = proved(&problem, Optimal::default()).map(|solution| key(solution.assignment()));
        prop_assert_eq!(found, greatest(every_assignment(&problem, false).iter().map(key)));
    }

    #[test]
    fn a_load_price_is_traded_exactly(problem in tiny(), price in 1..2000) {
        let price = f64::from(price) / 1024.0;
        let net = |assignment: &Assignment| problem.total(assignment) - price * crowding(&problem, assignment);
        let found = problem.solve(&Optimal::default().load_price(price), &Run::new()).ok();
        let best = greatest(every_assignment(&problem, false).iter().map(net));
        prop_assert_eq!(found.map(|solution| net(solution.assignment())), best);
    }

    #[test]
    fn partial_filling_is_fullest_and_then_best(problem in problems(0..=3, 0..=4)) {
        let key = |assignment: &Assignment| (assignment.len(), problem.total(assignment));
        let found = proved(&problem, Optimal::default().partial(true));
        let best = greatest(every_assignment(&problem, true).iter().map(key));
        prop_assert_eq!(found.as_ref().map(|solution| key(solution.assignment())), best);
        if let Some(solution) = found {
            let unfilled: u32 = solution.unfilled().iter().map(|&(_, missing)| missing).sum();
            let wanted: u32 = problem.demands().iter().sum();
            prop_assert_eq!(solution.assignment().len() as u32 + unfilled, wanted);
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn rows_longer_than_their_lists_are_proved_too(problem in problems(1..=120, 20..=150)) {
        let whole = proved(&problem, Optimal::default());
        let partial = proved(&problem, Optimal::default().partial(true));
        if let Some(whole) = whole {
            prop_assert_eq!(Some(whole.total()), partial.map(|solution| solution.total()));
            // So small a price can only choose among equally good assignments.
            let priced = problem.solve(&Optimal::default().load_price(1e-8), &Run::new()).unwrap();
            prop_assert_eq!(priced.total(), whole.total());
            prop_assert_eq!(crowding(&problem, priced.assignment()), crowding(&problem, whole.assignment()));
        }
    }

    #[test]
    fn long_rows_are_proved_under_quotas_and_tracks(seed: u64, papers in 1..60usize, reviewers in 30..120usize) {
        let mut dice = Dice(seed);
        let problem = dice.problem(papers, reviewers);
        let demands = problem.demands().iter().map(|&demand| demand.min(3));
        let loads = problem.loads().iter().map(|load| Load::between(load.min / 8, load.max + 1));
        let builder = problem.to_builder().demands(demands).loads(loads).rules(dice.flow_rules(&problem));
        let problem = builder.build().unwrap();
        let whole = proved(&problem, Optimal::default()).map(|solution| solution.total());
        let partial = proved(&problem, Optimal::default().partial(true));
        let full = partial.filter(|solution| solution.unfilled().is_empty());
        prop_assert_eq!(whole, full.map(|solution| solution.total()));
    }

    #[cfg(feature = "lp")]
    #[test]
    fn the_linear_program_agrees(problem in problems(0..=14, 0..=24)) {
        let by_simplex = problem.solve(&erie_assign::LinearProgram, &Run::new());
        prop_assert!(matches!(by_simplex, Ok(_) | Err(SolveError::Infeasible(_))));
        let by_flow = proved(&problem, Optimal::default());
        prop_assert_eq!(by_simplex.ok().map(|s| s.total()), by_flow.map(|s| s.total()));
    }
}

fn square(size: usize, mut score: impl FnMut(usize, usize) -> f32) -> Problem {
    let values = (0..size * size).map(|at| score(at / size, at % size)).collect();
    let scores = Scores::dense(size, size, values).unwrap();
    Problem::builder(scores).reviews(2).load(Load::at_most(2)).build().unwrap()
}

fn random_square(size: usize, factor: f32, corner: Option<f32>) -> Problem {
    let mut dice = Dice(5);
    square(size, |paper, reviewer| {
        let ordinary = dice.below(1 << 16) as f32 / 65536.0 * factor;
        corner.filter(|_| paper + reviewer == 0).unwrap_or(ordinary)
    })
}

#[test]
fn no_magnitude_or_sign_overflows() {
    for sign in [1.0, -1.0] {
        let total = |factor: f32| {
            let solution = proved(&random_square(40, sign * factor, None), Optimal::default());
            solution.unwrap().total() / f64::from(factor)
        };
        for power in [-105, -40, 40, 127] {
            assert_eq!(total(2f32.powi(power)), total(1.0));
        }
    }
}

#[test]
fn an_outlier_leaves_ordinary_scores_their_differences() {
    let solve = |corner| proved(&random_square(60, 1.0, Some(corner)), Optimal::default()).unwrap();
    for (mild, wild) in
        [(-100.0, -1e6), (-100.0, -1e9), (100.0, 1e9), (-100.0, f32::MIN), (100.0, 1e30)]
    {
        let judge = random_square(60, 1.0, Some(mild));
        assert_eq!(judge.total(solve(wild).assignment()), solve(mild).total());
    }
}

#[test]
fn outliers_that_cannot_be_avoided_do_so_too() {
    let with_row = |first_row: f32| {
        let mut dice = Dice(5);
        square(60, |paper, _| [first_row, dice.below(1 << 16) as f32 / 65536.0][paper.min(1)])
    };
    let solve = |first_row| proved(&with_row(first_row), Optimal::default()).unwrap();
    for wild in [-1e30, 1e30] {
        assert_eq!(with_row(0.0).total(solve(wild).assignment()), solve(0.0).total());
    }
}

#[test]
fn papers_that_rank_the_reviewers_alike_are_proved() {
    let problem = square(200, |paper, reviewer| (paper % 3 + reviewer * 37 % 200) as f32 / 7.0);
    assert!(
        proved(
            &problem.to_builder().load(Load::between(1, 3)).build().unwrap(),
            Optimal::default()
        )
        .is_some()
    );
}

#[test]
fn prices_that_climb_along_a_chain_still_fit() {
    // Each paper prefers the reviewer whom the one before it cannot do without.
    let size = 3000;
    let own = (0..size).map(|at| (Pair::new(at, at), -1.9));
    let coveted = (1..size).map(|at| (Pair::new(at, at - 1), 1.9));
    let scores = Scores::sparse(size, size, own.chain(coveted).collect(), None).unwrap();
    let problem = Problem::builder(scores).reviews(1).load(Load::at_most(1)).build().unwrap();
    assert!(proved(&problem, Optimal::default()).is_some());
}

#[test]
fn the_seed_breaks_ties_and_the_threads_do_not() {
    let problem = square(900, |paper, reviewer| (paper * reviewer % 23) as f32);
    let solve = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solution =
            pool.install(|| problem.solve(&Optimal::default(), &Run::new().with_seed(seed)));
        solution.unwrap().assignment().clone()
    };
    assert_eq!(solve(1, 1), solve(1, 3));
    assert_ne!(solve(1, 1), solve(2, 1));
}

#[test]
fn an_observer_can_cancel() {
    let run = Run::new().with_observer(|_| ControlFlow::Break(()));
    let result = random_square(40, 1.0, None).solve(&Optimal::default(), &run);
    assert!(matches!(result, Err(SolveError::Cancelled(_))));
}

#[test]
fn a_load_price_must_be_a_number_that_is_not_negative() {
    for price in [-1.0, f64::NAN, f64::INFINITY] {
        let error = square(2, |_, _| 0.0).solve(&Optimal::default().load_price(price), &Run::new());
        assert!(error.unwrap_err().to_string().contains("load price"));
    }
}

#[cfg(feature = "lp")]
#[test]
fn the_linear_program_refuses_what_it_cannot_finish() {
    let error = square(500, |_, _| 0.0).solve(&erie_assign::LinearProgram, &Run::new());
    assert!(error.unwrap_err().to_string().contains("use the optimal solver"));
}
