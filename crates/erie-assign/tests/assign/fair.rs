//! The fair solver against brute force.

use erie_assign::{Fair, Optimal};
use erie_core::{Assignment, Load, Problem, Run, Scores, SolveError, Solver};
use proptest::prelude::*;

use crate::cases::{Dice, config, every_assignment, greatest};
use crate::panel::{conference, ruled};

fn sorted_means(problem: &Problem, assignment: &Assignment) -> Vec<f64> {
    let sums = problem.paper_scores(assignment).into_iter().zip(problem.demands());
    let reviewed = sums.filter(|&(_, &demand)| demand > 0);
    let mut means: Vec<_> = reviewed.map(|(sum, &demand)| sum / f64::from(demand)).collect();
    means.sort_by(f64::total_cmp);
    means
}

fn against_brute_force(problem: &Problem) -> Result<(), TestCaseError> {
    let lowest =
        |lawful: &Assignment| sorted_means(problem, lawful).first().copied().unwrap_or(0.0);
    let all = every_assignment(problem, false);
    let best = greatest(all.iter().map(|lawful| (lowest(lawful), problem.total(lawful))));
    match (problem.solve(&Fair::default(), &Run::new()), best) {
        (Ok(solution), Some((min, total))) => {
            let fairness = solution.fairness().unwrap();
            prop_assert_eq!((lowest(solution.assignment()), fairness.min_mean), (min, min));
            prop_assert!(fairness.min_mean_bound >= min);
            prop_assert!(solution.total() >= total - 0.01 * total.abs() - 1e-9);
            let optimum = greatest(all.iter().map(|lawful| problem.total(lawful))).unwrap();
            prop_assert_eq!(fairness.cost, optimum - solution.total());
        }
        (Err(SolveError::Infeasible(_)), None) => (),
        (found, best) => prop_assert!(false, "{found:?} but brute force says {best:?}"),
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_minimum_is_the_best_possible(seed: u64, papers in 0..=4usize, reviewers in 0..=5usize) {
        against_brute_force(&Dice(seed).problem(papers, reviewers))?;
    }

    #[test]
    fn the_minimum_is_the_best_possible_under_panel_rules(seed: u64) {
        against_brute_force(&ruled(seed, Dice::any_rules))?;
    }
}

#[test]
fn a_hopeless_paper_excuses_no_neglect_of_the_next() {
    #[rustfmt::skip]
    let scores = vec![
        0.0, 0.0, 0.0,
        100.0, 60.0, 0.0,
        49.5, 10.0, 0.0,
    ];
    let builder = Problem::builder(Scores::dense(3, 3, scores).unwrap());
    let problem = builder.reviews(1).load(Load::at_most(1)).build().unwrap();
    let solve = |fair: Fair| problem.solve(&fair, &Run::new()).unwrap();

    let fair = solve(Fair::default());
    assert_eq!(fair.paper_scores(), [0.0, 60.0, 49.5]);
    assert_eq!(fair.fairness().unwrap().cost, 0.5);
    assert_eq!(solve(Fair::default().budget(0.001)).paper_scores(), [0.0, 100.0, 10.0]);
}

#[test]
fn papers_with_different_demands_are_compared_by_their_mean() {
    // By sums, the first paper would take the star, for 0.9 and 0.9 in place of 0.5 and 1.3.
    let scores = vec![0.9, 0.5, 0.0, 0.0, 0.8, 0.4, 0.5, 0.0];
    let builder = Problem::builder(Scores::dense(2, 4, scores).unwrap());
    let problem = builder.demands([1, 2]).load(Load::at_most(1)).build().unwrap();
    let solution = problem.solve(&Fair::default(), &Run::new()).unwrap();
    assert_eq!(solution.fairness().unwrap().min_mean, 0.5);
}

#[test]
fn fairness_raises_the_tail_under_crossing_rules() {
    // With no spare room, the worst papers compete with the others.
    let problem = conference(40, 20).to_builder().load(Load::at_most(6)).build().unwrap();
    let tail = |solver: &dyn Solver| {
        let solution = problem.solve(solver, &Run::new()).unwrap();
        sorted_means(&problem, solution.assignment())[..8].iter().sum::<f64>()
    };
    assert!(tail(&Fair::default()) > tail(&Optimal::default()));
}

#[test]
fn the_number_of_threads_does_not_matter() {
    let problem = conference(260, 30).to_builder().without_rules().build().unwrap();
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| problem.solve(&Fair::default(), &Run::new()).unwrap())
    });
    assert_eq!(one.assignment(), two.assignment());
}

#[test]
fn a_budget_is_a_share() {
    let error = conference(5, 20).solve(&Fair::default().budget(5.0), &Run::new()).unwrap_err();
    assert!(error.to_string().contains("from 0 to 1"), "{error}");
}
