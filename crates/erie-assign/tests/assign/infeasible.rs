//! Every bottleneck is counted again from the problem, and every fix is tried.

use erie_assign::Optimal;
use erie_core::{
    Cause, Fix, Infeasibility, Load, Pair, Problem, Run, Scores, Shortage, SolveError,
};
use proptest::prelude::*;

use crate::cases::{config, problems};
use crate::optimal::proved;

fn causes(problem: &Problem) -> Option<Infeasibility> {
    match problem.solve(&Optimal::default(), &Run::new()) {
        Err(SolveError::Infeasible(why)) => Some(why),
        _ => None,
    }
}

/// What the cause's group needs, and the most that everyone outside or inside it could give.
fn recount(problem: &Problem, cause: &Cause) -> (u64, u64) {
    let fixed =
        |keep: &dyn Fn(Pair) -> bool| problem.fixed().iter().filter(|&p| keep(p)).count() as u64;
    let demand = |paper: erie_core::PaperId| u64::from(problem.demands()[paper.index()]);
    let load = |reviewer: erie_core::ReviewerId| problem.loads()[reviewer.index()];
    // Fixed pairs stand even where they are too many, which is a cause of its own.
    let share = |limit: u64, inside: u64, outside: u64, open: usize| {
        limit.saturating_sub(outside).max(inside).min(open as u64)
    };
    match (cause.kind, &cause.fixes[..]) {
        (Shortage::Fixed, &[Fix::Demand(paper, _)]) => {
            (fixed(&|p| p.paper == paper), demand(paper))
        }
        (Shortage::Fixed, &[Fix::MaxLoad(r, _)]) => {
            (fixed(&|p| p.reviewer == r), load(r).max.into())
        }
        (Shortage::Reviewers, _) => {
            let of_reviewer = |reviewer| {
                let open = cause
                    .papers
                    .iter()
                    .filter(|&&paper| problem.allows(Pair { paper, reviewer }))
                    .count();
                assert_eq!(open > 0, cause.reviewers.contains(&reviewer));
                let on = |inside| {
                    fixed(&|p| p.reviewer == reviewer && cause.papers.contains(&p.paper) == inside)
                };
                share(load(reviewer).max.into(), on(true), on(false), open)
            };
            (
                cause.papers.iter().copied().map(demand).sum(),
                problem.reviewers().map(of_reviewer).sum(),
            )
        }
        (Shortage::Papers, _) => {
            let of_paper = |paper| {
                let open = cause
                    .reviewers
                    .iter()
                    .filter(|&&reviewer| problem.allows(Pair { paper, reviewer }))
                    .count();
                assert_eq!(open > 0, cause.papers.contains(&paper));
                let on = |inside| {
                    fixed(&|p| p.paper == paper && cause.reviewers.contains(&p.reviewer) == inside)
                };
                share(demand(paper), on(true), on(false), open)
            };
            (
                cause.reviewers.iter().map(|&r| u64::from(load(r).min)).sum(),
                problem.papers().map(of_paper).sum(),
            )
        }
        _ => panic!("{cause:?}"),
    }
}

/// The sum of the changes to all limits.
fn distance(a: &Problem, b: &Problem) -> u64 {
    let numbers = |problem: &Problem| {
        let loads = problem.loads().iter().flat_map(|load| [load.min, load.max]);
        loads.chain(problem.demands().iter().copied()).collect::<Vec<_>>()
    };
    numbers(a).into_iter().zip(numbers(b)).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn bottlenecks_add_up_and_their_fixes_work(
        problem in prop_oneof![9 => problems(0..=7, 0..=7), 1 => problems(1..=50, 1..=70)]
    ) {
        let Some(why) = causes(&problem) else { return Ok(()) };
        for cause in &why.causes {
            prop_assert!(cause.needed > cause.available);
            prop_assert_eq!((cause.needed, cause.available), recount(&problem, cause));
        }
        let fixed = why.apply_fixes(&problem).unwrap();
        prop_assert!(proved(&fixed, Optimal::default()).is_some());
        let shortfall: u64 = why.causes.iter().map(|cause| cause.needed - cause.available).sum();
        prop_assert_eq!(distance(&problem, &fixed), shortfall);
    }
}

#[test]
fn independent_causes_are_told_together() {
    let outside = |papers: std::ops::Range<usize>, open: std::ops::Range<usize>| {
        let pairs =
            papers.flat_map(|paper| (0..12).map(move |reviewer| Pair::new(paper, reviewer)));
        pairs.filter(move |pair| !open.contains(&pair.reviewer.index()))
    };
    let loads = (0..12).map(|reviewer| Load::between(if reviewer == 11 { 2 } else { 0 }, 4));
    let problem = Problem::builder(Scores::dense(7, 12, vec![0.0; 84]).unwrap())
        .loads(loads)
        .conflicts(outside(0..5, 0..3).chain(outside(5..6, 3..5)))
        .build();
    assert_eq!(
        causes(&problem.unwrap()).unwrap().to_string(),
        "no assignment keeps every rule, for 3 reasons:\n\
         - 5 papers (p0, p1, p2 and 2 more) need 15 reviews, but only 3 reviewers (r0, r1 and r2) may take \
         them, with room for 12; raise the maximum load of r0 to 5, r1 to 5 and r2 to 5\n\
         - paper p5 needs 3 reviews, but only 2 reviewers (r3 and r4) may take it, with room for 2; lower \
         the reviews of p5 to 2\n\
         - reviewer r11 must write at least 2 reviews, but only paper p6 may go to them, with room for 1; \
         lower the minimum load of r11 to 1"
    );
}
