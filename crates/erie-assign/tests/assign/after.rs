//! Repair, alternates and why-not.

use erie_assign::{Optimal, WhyNot, alternates, changes, repair, repair_partly, why_not};
use erie_core::{Assignment, Load, Pair, Problem, Run, Scores, SolveError};
use proptest::prelude::*;

use crate::cases::{Dice, config, every_assignment, greatest, problems, tiny};
use crate::optimal::proved;
use crate::panel::ruled;

fn any_pairs(problem: &Problem, seed: u64, percent: usize) -> Assignment {
    Dice(seed).pairs(problem.papers().len(), problem.reviewers().len(), percent).into()
}

/// Fullest, then closest to `earlier`, then best.
fn merit(problem: &Problem, earlier: &Assignment, now: &Assignment) -> (usize, isize, f64) {
    let differences = earlier.without(now).count() + now.without(earlier).count();
    (now.len(), -(differences as isize), problem.total(now))
}

fn apply(before: &Assignment, moves: &[erie_assign::Change]) -> Assignment {
    let mut after = before.clone();
    for change in moves {
        let paper = change.paper;
        after.retain(|pair| pair.paper != paper || Some(pair.reviewer) != change.from);
        after.extend(change.to.map(|reviewer| Pair { paper, reviewer }));
    }
    after
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn repair_equals_brute_force(problem in problems(0..=3, 0..=4), seed: u64, partial: bool) {
        let earlier = any_pairs(&problem, seed, 40);
        let found = if partial { repair_partly } else { repair }(&problem, &earlier, &Run::new());
        prop_assert!(matches!(found, Ok(_) | Err(SolveError::Infeasible(_))));
        let merit = |now: &Assignment| merit(&problem, &earlier, now);
        let best = greatest(every_assignment(&problem, partial).iter().map(merit));
        prop_assert_eq!(found.as_ref().ok().map(|found| merit(found.solution.assignment())), best);
        if let Ok(found) = found {
            prop_assert_eq!(&apply(&earlier, &found.changes), found.solution.assignment());
            prop_assert_eq!(found.gap, None);
        }
    }

    #[test]
    fn why_not_a_pair_of_any_assignment_takes_the_fewest_moves(problem in tiny(), seed: u64) {
        let all = every_assignment(&problem, false);
        let Some(given) = all.get(Dice(seed).below(all.len().max(1))) else { return Ok(()) };
        for pair in any_pairs(&problem, seed, 30).iter() {
            let with_pair = || all.iter().filter(|other| other.contains(pair));
            match why_not(&problem, given, pair, &Run::new()).unwrap() {
                WhyNot::Assigned => prop_assert!(given.contains(pair)),
                WhyNot::Conflict => prop_assert!(problem.conflicts().contains(pair)),
                WhyNot::Unscored => prop_assert!(!problem.allows(pair)),
                WhyNot::Impossible(_) => prop_assert_eq!(with_pair().count(), 0),
                WhyNot::Possible(detour) => {
                    let key = |other: &Assignment| {
                        let (total, moves) = (problem.total(other), -(changes(given, other).len() as f64));
                        if detour.from_optimum { (total, moves) } else { (moves, total) }
                    };
                    prop_assert_eq!(Some(key(&detour.assignment)), greatest(with_pair().map(key)));
                    let most = greatest(all.iter().map(|other| problem.total(other)));
                    prop_assert_eq!(detour.from_optimum, Some(problem.total(given)) == most);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_stated_cost_is_that_of_solving_again(problem in problems(1..=40, 1..=60), seed: u64) {
        let Some(solution) = proved(&problem, Optimal::default()) else { return Ok(()) };
        for pair in any_pairs(&problem, seed, 5).without(solution.assignment()).take(4) {
            let Ok(with_pair) = problem.to_builder().fixed([pair]).build() else { continue };
            let again = proved(&with_pair, Optimal::default());
            let WhyNot::Possible(detour) = why_not(&problem, solution.assignment(), pair, &Run::new()).unwrap() else {
                prop_assert!(again.is_none());
                continue;
            };
            prop_assert_eq!(Some(detour.cost), again.map(|again| solution.total() - again.total()));
            prop_assert_eq!((detour.moves[0].paper, detour.moves[0].to), (pair.paper, Some(pair.reviewer)));
            prop_assert_eq!(apply(solution.assignment(), &detour.moves), detour.assignment);
        }
    }

    #[test]
    fn repair_keeps_panel_rules_and_is_exact_unless_it_reports_a_gap(seed: u64, crossing: bool) {
        let problem = ruled(seed, if crossing { Dice::any_rules } else { Dice::flow_rules });
        let earlier = any_pairs(&problem, seed, 40);
        let merit = |now: &Assignment| merit(&problem, &earlier, now);
        let best = greatest(every_assignment(&problem, false).iter().map(merit));
        let found = repair(&problem, &earlier, &Run::new()).ok();
        prop_assert_eq!(found.is_some(), best.is_some());
        let Some((found, best)) = found.zip(best) else { return Ok(()) };
        let reached = merit(found.solution.assignment());
        match found.gap {
            // A change takes one pair away and adds another.
            Some(gap) => prop_assert!(crossing && best.1 - reached.1 <= 2 * gap.changes as isize),
            None => prop_assert_eq!(reached, best),
        }
    }

    #[test]
    fn alternates_are_the_head_of_the_sorted_row(problem in problems(0..=30, 0..=120), seed: u64, count in 0..40usize) {
        let assignment = any_pairs(&problem, seed, 10);
        let loads = problem.workloads(&assignment);
        for (paper, found) in problem.papers().zip(alternates(&problem, &assignment, count).unwrap()) {
            let max = |pair: Pair| u64::from(problem.loads()[pair.reviewer.index()].max);
            let is_free = |&pair: &Pair| problem.allows(pair) && !assignment.contains(pair) && max(pair) > 0;
            let key = |pair: Pair| (loads[pair.reviewer.index()] < max(pair), problem.scores().get(pair));
            let row = problem.reviewers().map(|reviewer| Pair { paper, reviewer });
            let mut expected: Vec<_> = row.filter(is_free).map(key).collect();
            expected.sort_by(|a, b| b.partial_cmp(a).unwrap());
            expected.truncate(count);
            let pairs: Assignment = found.iter().map(|a| Pair { paper, reviewer: a.reviewer }).filter(is_free).collect();
            prop_assert_eq!(pairs.len(), found.len());
            prop_assert_eq!(found.iter().map(|a| (a.has_room, a.score)).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn one_change_fewer_outweighs_a_long_chain_of_gains() {
    // Two ways round a ring: keep one pair and score nothing, or keep none and score on every paper.
    let size = 40;
    let ring =
        (0..size).flat_map(|at| [(Pair::new(at, at), 0.0), (Pair::new(at, (at + 1) % size), 1.0)]);
    let scores = Scores::sparse(size, size, ring.collect(), None).unwrap();
    let problem = Problem::builder(scores).reviews(1).load(Load::at_most(1)).build().unwrap();
    let mended = repair(&problem, &Assignment::from_iter([Pair::new(0, 0)]), &Run::new()).unwrap();
    assert_eq!((mended.changes.len(), mended.solution.total()), (size - 1, 0.0));
}

#[test]
fn a_score_that_means_never_does_not_blunt_a_repair() {
    let mend = |never: f32| {
        let mut dice = Dice(3);
        let mut values: Vec<_> = (0..900).map(|_| dice.below(1024) as f32 / 1024.0).collect();
        values[1] = never;
        let problem =
            Problem::builder(Scores::dense(30, 30, values).unwrap()).load(Load::at_most(3));
        let earlier = (0..30).map(|at| Pair::new(at, at)).collect();
        repair(&problem.build().unwrap(), &earlier, &Run::new()).unwrap().solution.total()
    };
    assert_eq!(mend(-1e30), mend(-100.0));
}

#[test]
fn a_pair_outside_the_table_is_an_error() {
    let problem = Dice(1).problem(2, 2);
    let (pair, run) = (Pair::new(0, 2), Run::new());
    let foreign = Assignment::from_iter([pair]);
    assert!(matches!(repair(&problem, &foreign, &run), Err(SolveError::Other(_))));
    assert!(matches!(
        why_not(&problem, &Assignment::default(), pair, &run),
        Err(SolveError::Other(_))
    ));
    assert!(alternates(&problem, &foreign, 1).is_err());
}
