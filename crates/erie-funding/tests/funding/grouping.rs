use std::collections::BTreeSet;

use erie_core::{Conference, Defaults, Pair, PaperId, SolveError, mix};
use erie_funding::{Funding, FundingError, GroupBy, Round};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_sound, conference, fund, in_groups_of, problem, sizes};

/// How many different values of `label` each group has.
fn variety(round: &Round, label: impl Fn(usize) -> usize) -> Vec<usize> {
    let count = |group: &Vec<PaperId>| {
        group.iter().map(|member| label(member.index())).collect::<BTreeSet<_>>().len()
    };
    round.groups().members().iter().map(count).collect()
}

fn label(conference: &mut Conference, column: &str, label: impl Fn(usize) -> String) {
    for (row, proposal) in conference.submissions_mut().iter_mut().enumerate() {
        proposal.fields.insert(column.into(), label(row));
    }
}

#[test]
fn groups_are_even_and_alike() {
    assert_eq!(sizes(&fund(&in_groups_of(8), conference(26, 12), 2).unwrap()), [6, 6, 7, 7]);
    let round = fund(&in_groups_of(4), conference(24, 12), 2).unwrap();
    assert_eq!(variety(&round, |row| row % 3), [1; 6]);
}

#[test]
fn groups_stay_within_a_discipline_to_the_depth_that_is_set() {
    let mut conference = conference(12, 9);
    label(&mut conference, "discipline", |row| ["A1", "A2", "B1", "B1"][row % 4].into());
    let round = fund(&in_groups_of(6), conference.clone(), 2).unwrap();
    assert_eq!(
        (sizes(&round), variety(&round, |row| (row % 4).min(2))),
        (vec![3, 3, 6], vec![1; 3])
    );
    let round =
        fund(&Funding { discipline_depth: Some(1), ..in_groups_of(6) }, conference, 2).unwrap();
    assert_eq!(variety(&round, |row| row % 4 / 2), [1, 1]);
}

#[test]
fn groups_are_diverse_on_request() {
    for (group_by, column) in [(GroupBy::Institution, "institution"), (GroupBy::Region, "region")] {
        let (funding, mut conference) =
            (Funding { group_by, ..in_groups_of(3) }, conference(18, 9));
        assert!(matches!(
            fund(&funding, conference.clone(), 2),
            Err(FundingError::NoColumn { .. })
        ));
        label(&mut conference, column, |row| format!("place {}", row % 3));
        assert_eq!(variety(&fund(&funding, conference, 2).unwrap(), |row| row % 3), [3; 6]);
    }
}

#[test]
fn likeness_gives_way_to_having_a_panel() {
    // The proposals on each subject together rule out all four reviewers.
    let mut conference = conference(6, 4);
    conference.conflicts = (0..12).map(|at| Pair::new(at / 2, at / 6 * 2 + at % 2)).collect();
    conference.reviewers_mut().iter_mut().for_each(|reviewer| reviewer.max_load = Some(6));
    let round = fund(&in_groups_of(3), conference, 2).unwrap();
    assert_eq!(variety(&round, |row| row / 3), [1, 1]);
}

#[test]
fn likeness_gives_way_to_keeping_an_expert() {
    // The two proposals on each subject together rule out both reviewers of their discipline.
    let mut conference = conference(6, 8);
    label(&mut conference, "discipline", |_| "A1".into());
    for expert in &mut conference.reviewers_mut()[..2] {
        expert.fields.insert("discipline".into(), "A".into());
    }
    conference.conflicts = (0..6).map(|row| Pair::new(row, row / 3)).collect();
    assert_eq!(variety(&fund(&in_groups_of(3), conference, 1).unwrap(), |row| row / 3), [1, 1]);
}

#[test]
fn the_default_size_suits_the_stated_loads() {
    let mut conference = conference(24, 12);
    conference.reviewers_mut().iter_mut().for_each(|reviewer| reviewer.max_load = Some(4));
    assert_eq!(sizes(&fund(&Funding::default(), conference.clone(), 2).unwrap()), [4; 6]);
    assert_eq!(sizes(&fund(&in_groups_of(8), conference.clone(), 2).unwrap()), [4; 6]);
    let error = fund(&in_groups_of(8), conference, 3).unwrap_err();
    assert!(matches!(error, FundingError::Solve(SolveError::Infeasible(_))), "{error}");
    assert!(error.to_string().contains("need 72 reviews"), "{error}");
}

#[test]
fn a_group_is_split_to_keep_its_experts() {
    // Half of the proposals rule out one expert, and half the other.
    let mut conference = conference(4, 3);
    label(&mut conference, "discipline", |_| "A1".into());
    for expert in &mut conference.reviewers_mut()[..2] {
        expert.fields.insert("discipline".into(), "A".into());
    }
    conference.conflicts = (0..4).map(|row| Pair::new(row, row / 2)).collect();
    conference.reviewers_mut().iter_mut().for_each(|reviewer| reviewer.max_load = Some(4));
    let round = fund(&in_groups_of(4), conference, 1).unwrap();
    assert_eq!((sizes(&round), variety(&round, |row| row / 2)), (vec![2, 2], vec![1, 1]));
}

#[test]
fn one_seed_gives_one_round_on_any_thread_count() {
    let [one, many] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fund(&in_groups_of(6), conference(50, 14), 2)).unwrap()
    });
    assert_eq!((one.groups(), one.panels()), (many.groups(), many.panels()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn conflicts_fixed_pairs_and_demands_survive(seed: u64, proposals in 1..30usize, size in 1..9usize) {
        let mut conference = conference(proposals, 16);
        let draw = |key: usize| mix(seed, key as u64) as usize;
        let pairs = (0..proposals * 16).map(|at| (draw(at) % 80, Pair::new(at / 16, at % 16)));
        conference.conflicts = pairs.clone().filter(|&(lot, _)| lot < 8).map(|(_, pair)| pair).collect();
        conference.fixed = pairs.filter(|&(lot, _)| lot == 8).map(|(_, pair)| pair).collect();
        for (row, proposal) in conference.submissions_mut().iter_mut().enumerate() {
            proposal.reviews = (draw(row) % 5 == 0).then_some(4);
        }
        let funding = in_groups_of(size);
        let call = funding.open(conference.clone(), Defaults::default()).unwrap();
        let round = fund(&funding, conference, 3).unwrap();
        assert_sound(&round, &problem(&call.conference, &call.defaults));
        prop_assert!(sizes(&round).iter().all(|&members| members <= size));
    }
}
