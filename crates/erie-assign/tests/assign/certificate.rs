//! The checker's proof, put to honest and dishonest drafts.

use erie_assign::Optimal;
use erie_core::{
    Assignment, Draft, Load, Pair, Prices, Problem, RuleKind, Run, Scores, SolveError, Solver,
};
use proptest::prelude::*;

use crate::cases::{Dice, config, every_assignment, greatest, problems, tiny};
use crate::optimal::proved;

/// An outside solver that hands in what it was given.
struct Given(Draft);

impl Solver for Given {
    fn name(&self) -> &str {
        "given"
    }

    fn honours(&self) -> &[RuleKind] {
        &[]
    }

    fn search(&self, _: &Problem, _: &Run) -> Result<Draft, SolveError> {
        Ok(self.0.clone())
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_prices_prove_every_best_assignment_and_no_other(problem in tiny()) {
        let Some(solution) = proved(&problem, Optimal::default()) else { return Ok(()) };
        for other in every_assignment(&problem, false) {
            let proof = problem.certify(&other, solution.prices().unwrap()).unwrap();
            prop_assert_eq!(proof.gap, solution.total() - problem.total(&other));
            prop_assert_eq!(proof.optimal, proof.gap == 0.0);
        }
    }

    #[test]
    fn one_worse_pair_spoils_the_proof(problem in problems(1..=20, 30..=90), seed: u64) {
        let Some(solution) = proved(&problem, Optimal::default()) else { return Ok(()) };
        let mut dice = Dice(seed);
        for old in solution.assignment().iter().take(20) {
            let new = Pair::new(old.paper.index(), dice.below(problem.reviewers().len()));
            let changed = solution.assignment().iter().map(|pair| if pair == old { new } else { pair });
            let proof = problem.certify(&changed.collect(), solution.prices().unwrap());
            let is_worse = problem.scores().get(new) < problem.scores().get(old);
            prop_assert!(!(is_worse && proof.is_some_and(|proof| proof.optimal)));
        }
    }

    #[test]
    fn any_prices_give_a_true_bound(problem in tiny(), seed: u64, shift in 30..56u32, finer in 0..3) {
        let mut dice = Dice(seed);
        let sizes: Vec<_> = problem.papers().map(|_| 1 + dice.below(4) as u32 / 3).collect();
        let problem = problem.to_builder().sizes(sizes).build().unwrap();
        let random = problem.reviewers().map(|_| (dice.below(64) as i64 - 32) << shift).collect();
        let prices = Prices::new(Prices::finest_step(problem.scores().magnitude()) / 2f64.powi(finer), random);
        let all = every_assignment(&problem, false);
        let best = greatest(all.iter().map(|assignment| problem.total(assignment)));
        for assignment in &all {
            match problem.certify(assignment, &prices) {
                Some(proof) => prop_assert!(Some(problem.total(assignment) + proof.gap) >= best),
                None => prop_assert!(finer > 0),
            }
        }
    }
}

#[test]
fn no_claim_passes_as_a_proof() {
    let scores = Scores::dense(2, 2, vec![0.9, 0.8, 0.7, 0.1]).unwrap();
    let problem = Problem::builder(scores).reviews(1).load(Load::at_most(1)).build().unwrap();
    let worse = || Draft::new(Assignment::from_iter([Pair::new(0, 0), Pair::new(1, 1)]));
    let judge = |draft| problem.solve(&Given(draft), &Run::new()).unwrap();

    for bound in [problem.total(&worse().assignment), 0.0, f64::NAN] {
        assert!(!judge(worse().with_bound(bound)).is_optimal());
    }
    assert_eq!(judge(worse().with_bound(0.0)).bound(), None);

    let fine = Prices::finest_step(1.0);
    let steps = [1e9, 1024.0, 0.0, -fine, f64::NAN, fine / 1024.0, f64::MIN_POSITIVE]
        .map(|step| Prices::new(step, vec![0, 0]));
    let lists = [vec![], vec![i64::MAX; 2], vec![i64::MIN; 2], vec![1 << 60; 2]];
    for prices in steps.into_iter().chain(lists.map(|list| Prices::new(fine, list))) {
        let solution = judge(worse().with_prices(prices));
        assert!(!solution.is_optimal() && solution.bound().is_none_or(|bound| bound >= 1.49));
    }
}
