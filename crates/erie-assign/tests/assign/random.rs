//! The lottery: its probabilities against a linear program, and its draws against its probabilities.

use std::collections::BTreeMap;

use erie_assign::{Fair, Optimal, Random};
use erie_core::{
    Load, Pair, Problem, ReviewerId, Rule, RuleKind, Run, Scores, Solution, SolveError,
};
use minilp::{ComparisonOp, OptimizationDirection};
use proptest::prelude::*;

use crate::cases::{Dice, config};
use crate::panel::{conference, ruled};

fn draw(problem: &Problem, random: Random, seed: u64) -> Solution {
    problem.solve(&random, &Run::new().with_seed(seed)).unwrap()
}

/// The best expected total, by the simplex method.
fn best_expectation(problem: &Problem) -> Option<f64> {
    let mut program = minilp::Problem::new(OptimizationDirection::Maximize);
    let all = problem
        .papers()
        .flat_map(|paper| problem.reviewers().map(move |reviewer| Pair { paper, reviewer }));
    let variable = |pair| {
        let least = f64::from(problem.fixed().contains(pair));
        let most = if problem.allows(pair) { problem.max_probability(pair) } else { 0.0 };
        (pair, program.add_var(f64::from(problem.scores().get(pair)), (least, most)))
    };
    let variables: Vec<_> = all.map(variable).collect();
    let mut limit = |counts: &dyn Fn(Pair) -> bool, min: u32, max: u32| {
        let terms: Vec<_> = variables.iter().filter(|v| counts(v.0)).map(|v| (v.1, 1.0)).collect();
        program.add_constraint(&terms, ComparisonOp::Ge, f64::from(min));
        program.add_constraint(&terms, ComparisonOp::Le, f64::from(max.min(100)));
    };
    for (paper, &demand) in problem.papers().zip(problem.demands()) {
        limit(&|pair| pair.paper == paper, demand, demand);
        for quota in problem.quotas() {
            let counts =
                |pair: Pair| pair.paper == paper && quota.reviewers.contains(&pair.reviewer);
            limit(&counts, quota.min_for(demand), quota.max);
        }
    }
    for (reviewer, load) in problem.reviewers().zip(problem.loads()) {
        limit(&|pair| pair.reviewer == reviewer, load.min, load.max);
        for track in problem.tracks() {
            let counts =
                |pair: Pair| pair.reviewer == reviewer && track.papers.contains(&pair.paper);
            limit(&counts, 0, track.caps[reviewer.index()]);
        }
    }
    program.solve().ok().map(|solution| solution.objective())
}

/// Six papers and nine reviewers, with every kind of rule that a lottery keeps.
fn small() -> Problem {
    let mut dice = Dice(3);
    let scores = Scores::dense(6, 9, (0..54).map(|_| dice.below(100) as f32).collect()).unwrap();
    let problem = Problem::builder(scores).reviews(2).load(Load::between(1, 2)).build().unwrap();
    let rules = [
        Rule::at_least("senior", 1, (0..5).map(ReviewerId)),
        Rule::apart("apart", [ReviewerId(0), ReviewerId(1)]),
        Rule::cap("track", 1, problem.reviewers(), problem.papers().take(3)),
    ];
    let builder =
        problem.to_builder().rules(rules).conflicts([Pair::new(1, 1)]).fixed([Pair::new(0, 2)]);
    builder.max_probability(0.4).max_probabilities([(Pair::new(2, 3), 0.15)]).build().unwrap()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_expected_total_is_that_of_the_linear_program(seed: u64, cap in 0.3..1.0, own in 0.0..1.0) {
        let problem = ruled(seed, Dice::flow_rules);
        let mut capped = Dice(seed).pairs(problem.papers().len(), problem.reviewers().len(), 15);
        capped.retain(|&pair| !problem.fixed().contains(pair));
        let builder = problem.to_builder().max_probability(cap);
        let problem = builder.max_probabilities(capped.into_iter().map(|pair| (pair, own))).build()?;
        match (problem.solve(&Random::default(), &Run::new().with_seed(seed)), best_expectation(&problem)) {
            (Ok(drawn), Some(best)) => {
                prop_assert!((drawn.lottery().unwrap().expected_total - best).abs() < 1e-4);
            }
            (Err(SolveError::Infeasible(_)), None) => (),
            (found, best) => prop_assert!(false, "{found:?} but the linear program says {best:?}"),
        }
    }
}

#[test]
fn frequencies_over_seeds_agree_with_the_probabilities() {
    const DRAWS: u32 = 4000;
    let problem = small();
    for random in [Random::default(), Random::default().smoothing(0.8)] {
        let published = draw(&problem, random, 0).lottery().unwrap().probabilities.clone();
        let mut counts = BTreeMap::<Pair, f64>::new();
        for seed in 0..DRAWS {
            let solution = draw(&problem, random, seed.into());
            assert_eq!(solution.lottery().unwrap().probabilities, published);
            solution.assignment().iter().for_each(|pair| *counts.entry(pair).or_default() += 1.0);
        }
        assert_eq!(counts.len(), published.len());
        for (pair, probability) in published {
            let deviation = (probability * (1.0 - probability) / f64::from(DRAWS)).sqrt();
            let frequency = counts[&pair] / f64::from(DRAWS);
            assert!(
                (frequency - probability).abs() <= 4.0 * deviation,
                "{pair:?}: {frequency} for {probability}"
            );
        }
    }
}

#[test]
fn smoothing_spreads_probability_at_a_small_cost() {
    let problem = conference(60, 30).to_builder().without_rules().build().unwrap();
    let [plain, smooth] = [0.0, 0.5].map(|smoothing| {
        draw(&problem, Random::default().smoothing(smoothing), 1).lottery().unwrap().clone()
    });
    assert!(plain.probabilities.iter().all(|entry| entry.1 <= Random::DEFAULT_CAP));
    assert!(2 * smooth.probabilities.len() > 3 * plain.probabilities.len());
    assert!((0.9 * plain.expected_total..plain.expected_total).contains(&smooth.expected_total));
}

#[test]
fn a_fresh_seed_is_recorded_and_replays_the_draw() {
    let problem = small();
    let [first, second] = [(); 2].map(|()| problem.solve(&Random::default(), &Run::new()).unwrap());
    let seed = first.lottery().unwrap().seed;
    assert_ne!(seed, second.lottery().unwrap().seed);
    assert_eq!(draw(&problem, Random::default(), seed).assignment(), first.assignment());
}

#[test]
fn a_cap_that_is_too_low_is_named_with_one_that_works() {
    let builder = Problem::builder(Scores::dense(1, 8, vec![1.0; 8]).unwrap()).reviews(2);
    let problem = builder.max_probability(0.1).build().unwrap();
    let message = problem.solve(&Random::default(), &Run::new()).unwrap_err().to_string();
    assert!(
        message.contains("cap of 0.1") && message.contains("p0") && message.ends_with("to 0.25"),
        "{message}"
    );
}

#[test]
fn unsound_combinations_are_refused_by_name() {
    let error = conference(10, 20).solve(&Random::default(), &Run::new()).unwrap_err().to_string();
    assert!(error.contains("one senior") && error.contains("one from a place"), "{error}");

    for refused in [
        small().solve(&Optimal::default(), &Run::new()),
        small().solve(&Fair::default(), &Run::new()),
    ] {
        assert!(
            matches!(refused, Err(SolveError::Unsupported { rules, .. }) if rules == [RuleKind::ProbabilityCap])
        );
    }
}
