//! Panel rules under the optimal solver, against brute force.

use erie_assign::Optimal;
use erie_core::{Load, Pair, Problem, ReviewerId, Rule, Run, Scores, SolveError};
use proptest::prelude::*;

use crate::cases::{Dice, config, every_assignment, greatest};

impl Dice {
    fn people(&mut self, problem: &Problem) -> Vec<ReviewerId> {
        problem.reviewers().filter(|_| self.below(2) == 0).collect()
    }

    /// Quotas that nest, and a cap within a track.
    pub(crate) fn flow_rules(&mut self, problem: &Problem) -> Vec<Rule> {
        let outer = self.people(problem);
        let inner: Vec<_> = outer.iter().copied().filter(|_| self.below(2) == 0).collect();
        let rest: Vec<_> = problem.reviewers().filter(|r| !outer.contains(r)).collect();
        let track: Vec<_> = problem.papers().filter(|_| self.below(2) == 0).collect();
        let mut rules = vec![
            Rule::at_least("outer", 1, outer),
            Rule::at_most_per("inner", 1, [inner, rest]),
            Rule::cap("track", 1, self.people(problem), track),
        ];
        rules.retain(|_| self.below(4) > 0);
        rules
    }

    /// Rules that may cross in any way.
    pub(crate) fn any_rules(&mut self, problem: &Problem) -> Vec<Rule> {
        let (papers, reviewers) = (problem.papers().len(), problem.reviewers().len());
        let mut rules = self.flow_rules(problem);
        rules.push(Rule::apart("apart", self.people(problem)));
        rules.push(Rule::at_least("another", 1, self.people(problem)));
        rules.push(Rule::no_reciprocity("reciprocal", self.pairs(papers, reviewers, 30).into()));
        rules.retain(|_| self.below(3) > 0);
        rules
    }
}

/// A problem for brute force, loose enough that its rules are what makes it hard.
pub(crate) fn ruled(seed: u64, rules: fn(&mut Dice, &Problem) -> Vec<Rule>) -> Problem {
    let mut dice = Dice(seed);
    let (papers, reviewers) = (1 + dice.below(3), 4 + dice.below(3));
    let problem = dice.problem(papers, reviewers);
    let loads = problem.loads().iter().map(|load| Load::between(load.min, load.max + 1));
    problem.to_builder().loads(loads).rules(rules(&mut dice, &problem)).build().unwrap()
}

/// Reviewers in one of `reviewers / 5` institutions share a taste, so the rules bite.
pub(crate) fn conference(papers: usize, reviewers: usize) -> Problem {
    let mut dice = Dice(7);
    let places = reviewers / 5;
    let taste: Vec<_> = (0..papers * places).map(|_| dice.below(700)).collect();
    let score = |at: usize| {
        (taste[at / reviewers * places + at % reviewers % places] + dice.below(300)) as f32 / 1e3
    };
    let scores = Scores::dense(papers, reviewers, (0..papers * reviewers).map(score).collect());
    let load = Load::between(1, (3 * papers / reviewers + 2) as u32);
    let staff = |place| (place..reviewers).step_by(places).map(ReviewerId::new);
    let rules = [
        Rule::at_least("one senior", 1, (0..reviewers * 2 / 5).map(ReviewerId::new)),
        Rule::at_most_per("one from a place", 1, (0..places).map(staff)),
    ];
    Problem::builder(scores.unwrap()).load(load).rules(rules).build().unwrap()
}

fn best_total(problem: &Problem) -> Option<f64> {
    greatest(every_assignment(problem, false).iter().map(|lawful| problem.total(lawful)))
}

fn refusal(problem: &Problem) -> String {
    match problem.solve(&Optimal::default(), &Run::new()) {
        Err(SolveError::Infeasible(infeasible)) => infeasible.to_string(),
        other => panic!("expected a proof of infeasibility, got {other:?}"),
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn rules_that_form_a_flow_are_exact(seed: u64) {
        let problem = ruled(seed, Dice::flow_rules);
        match problem.solve(&Optimal::default(), &Run::new()) {
            Ok(solution) => {
                prop_assert!(solution.is_optimal());
                prop_assert_eq!(Some(solution.total()), best_total(&problem));
            }
            Err(SolveError::Infeasible(_)) => prop_assert_eq!(best_total(&problem), None),
            Err(error) => prop_assert!(false, "{error}"),
        }
    }

    #[test]
    fn any_rules_are_kept_and_the_optimum_lies_within_the_gap(seed: u64) {
        let problem = ruled(seed, Dice::any_rules);
        match (problem.solve(&Optimal::default(), &Run::new()), best_total(&problem)) {
            (Ok(solution), Some(best)) => {
                prop_assert_eq!(solution.total(), best);
                prop_assert!(solution.bound().unwrap() >= best);
            }
            (Err(SolveError::Infeasible(_)), None) => (),
            (found, best) => prop_assert!(false, "{found:?} but brute force says {best:?}"),
        }
    }
}

#[test]
fn crossing_rules_end_near_their_bound() {
    let solution = conference(90, 40).solve(&Optimal::default(), &Run::new()).unwrap();
    assert!(solution.total() >= 0.99 * solution.bound().unwrap());
}

#[test]
fn an_impossible_rule_is_named_even_if_it_crosses_another() {
    let too_few = Rule::at_least("a statistician", 1, [ReviewerId(0), ReviewerId(39)]);
    let message = refusal(&conference(90, 40).to_builder().rules([too_few]).build().unwrap());
    assert!(message.contains("a statistician") && !message.contains("one senior"), "{message}");
}

#[test]
fn a_paper_with_no_lawful_panel_is_named() {
    // Everyone who is open to it works at one of two places.
    let open = [0, 8, 16, 17, 25];
    let barred = (0..40).filter(|r| !open.contains(r)).map(|r| Pair::new(5, r));
    let message = refusal(&conference(90, 40).to_builder().conflicts(barred).build().unwrap());
    assert!(message.contains("p5") && message.contains("one from a place"), "{message}");
}

#[test]
fn two_authors_do_not_review_each_other() {
    let scores = Scores::dense(2, 3, vec![0.0, 1.0, 0.5, 1.0, 0.0, 0.25]).unwrap();
    let authorship = [Pair::new(0, 0), Pair::new(1, 1)];
    let rule = Rule::no_reciprocity("no return", authorship.into_iter().collect());
    let problem = Problem::builder(scores).reviews(1).conflicts(authorship).rules([rule]);
    let solution = problem.build().unwrap().solve(&Optimal::default(), &Run::new()).unwrap();
    assert!(solution.reviews().eq([("p0", "r2", 0.5), ("p1", "r0", 1.0)]));
}
