use erie_core::{Pair, Scores};
use erie_text::{AuthorRank, Estimate, Ratings};

/// Two reviewers who both rate three papers 1, 2 and 4.
fn ratings() -> Ratings {
    let rated =
        |reviewer| (0..3).map(move |paper| (Pair::new(paper, reviewer), [1., 2., 4.][paper]));
    Ratings::new(rated(0).chain(rated(1))).unwrap()
}

fn table(values: [f32; 6]) -> Scores {
    Scores::dense(3, 2, values.to_vec()).unwrap()
}

#[test]
fn a_wrong_order_costs_its_gap_and_a_tie_half() {
    // The first reviewer loses the gap of 1, and the second half of the gap of 2 and all of 1 and 3.
    let scores = table([0.2, 0.9, 0.1, 0.5, 0.3, 0.5]);
    let expected = Estimate { value: 6.0 / 12.0, low: 1.0 / 6.0, high: 5.0 / 6.0 };
    assert_eq!(ratings().loss(&scores, 0).unwrap(), expected);
    assert_eq!(ratings().loss(&table([0.0, 0.0, 1.0, 1.0, 2.0, 2.0]), 0).unwrap().value, 0.0);
}

#[test]
fn differences_are_paired() {
    // The reviewers' losses differ widely, but each gains the same.
    let (better, worse) = (table([1., 2., 2., 3., 3., 1.]), table([2., 3., 1., 2., 3., 1.]));
    let gain = -1.0 / 6.0;
    let expected = Estimate { value: gain, low: gain, high: gain };
    assert_eq!(ratings().difference(&better, &worse, 0).unwrap(), expected);
}

#[test]
fn labels_that_say_nothing_or_lie_outside_the_table_are_refused() {
    let (first, second) = (Pair::new(0, 0), Pair::new(1, 0));
    for other in [(second, 1.0), (first, 2.0), (second, f64::NAN)] {
        assert!(Ratings::new([(first, 1.0), other]).is_err());
    }
    let small = Scores::dense(1, 1, vec![0.0]).unwrap();
    assert!(ratings().loss(&small, 0).is_err());
    assert!(AuthorRank::of(&small, [second]).is_err() && AuthorRank::of(&small, []).is_err());
}

#[test]
fn the_best_placed_author_counts_and_ties_share_their_ranks() {
    let descending = (0..12).map(|column| -column as f32);
    let scores = Scores::dense(2, 12, descending.chain([0.0; 12]).collect()).unwrap();
    let rank =
        AuthorRank::of(&scores, [Pair::new(0, 1), Pair::new(0, 11), Pair::new(1, 0)]).unwrap();
    assert_eq!((rank.papers, rank.recall_at_10), (2, 2.0 / 3.0));
    assert_eq!(rank.mean_reciprocal_rank, (1.0 / 2.0 + 1.0 / 6.5) / 2.0);
}
