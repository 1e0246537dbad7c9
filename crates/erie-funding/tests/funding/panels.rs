use erie_core::{Defaults, Load, Pair, PaperId, Problem, Rule, Run, Scores, SolveError};
use erie_funding::{FundingError, Groups, Round};

use crate::{assert_sound, conference, problem};

fn assign(problem: &Problem, names: &str) -> Result<Round, FundingError> {
    let groups = Groups::from_names(names.chars());
    Round::assign(problem.clone(), problem.scores().clone(), groups, None, &Run::new())
}

fn six_proposals(load: Load) -> Problem {
    problem(&conference(6, 5), &Defaults::reviews(2)).to_builder().load(load).build().unwrap()
}

#[test]
fn equal_groups_are_solved_exactly_and_others_by_grasp() {
    let problem = six_proposals(Load::between(1, 5));
    for (names, solver) in [("aabbcc", "optimal"), ("aaabbc", "grasp")] {
        let round = assign(&problem, names).unwrap();
        assert_sound(&round, &problem);
        let panels = round.panels();
        assert_eq!((panels.solver.as_str(), panels.degree), (solver, round.solution().total()));
        assert!(panels.bound >= Some(panels.degree) && (panels.optimal || solver == "grasp"));
        assert!(!round.solution().is_optimal());
    }
}

#[test]
fn loads_that_no_groups_can_meet_are_proved_impossible() {
    for load in [Load::at_most(2), Load::between(1, 1), Load::between(3, 9)] {
        let error = assign(&six_proposals(load), "aabbcc").unwrap_err();
        assert!(matches!(error, FundingError::Solve(SolveError::Infeasible(_))), "{error}");
    }
}

#[test]
fn an_impossibility_speaks_of_groups_and_of_no_load_counted_in_them() {
    for (names, max) in [("aaabbb", 2), ("aaaabb", 2), ("aaabbc", 2), ("aaaaab", 4)] {
        let error = assign(&six_proposals(Load::at_most(max)), names).unwrap_err().to_string();
        assert!(error.contains("for these groups"), "{error}");
        assert!(!["paper", "#", " to 1", " to 2"].iter().any(|it| error.contains(it)), "{error}");
    }
}

#[test]
fn one_member_bars_a_reviewer_from_the_group() {
    // The table has no score for the second proposal and the first reviewer.
    let entries = [(0, 0, 9.0), (0, 1, 5.0), (0, 2, 1.0), (1, 1, 5.0), (1, 2, 1.0)];
    let entries = entries.map(|(row, column, score)| (Pair::new(row, column), score));
    let problem = Problem::builder(Scores::sparse(2, 3, entries.into(), None).unwrap());
    let round =
        assign(&problem.reviews(1).conflicts([Pair::new(0, 1)]).build().unwrap(), "aa").unwrap();
    assert_eq!(Vec::from(round.panels().assignment.clone()), [Pair::new(0, 2)]);
}

#[test]
fn panel_rules_are_kept_whatever_the_sizes_and_lotteries_refused() {
    let free = six_proposals(Load::at_most(6));
    for names in ["aaabbb", "aaabbc"] {
        // The seniors are those whom the first group would not otherwise get.
        let unruled = assign(&free, names).unwrap().solution().assignment().clone();
        let seniors = free.reviewers().filter(|it| !unruled.contains(Pair::new(0, it.index())));
        let rules = [
            Rule::at_least("a senior", 1, seniors),
            Rule::cap("the first track", 3, free.reviewers(), (0..5).map(PaperId)),
        ];
        let ruled = free.to_builder().rules(rules).build().unwrap();
        assert_ne!(ruled.check(&unruled), []);
        assert_sound(&assign(&ruled, names).unwrap(), &ruled);
    }
    let lottery = free.to_builder().max_probability(0.5).build().unwrap();
    assert!(matches!(assign(&lottery, "aabbcc"), Err(FundingError::Unsupported(_))));
}
