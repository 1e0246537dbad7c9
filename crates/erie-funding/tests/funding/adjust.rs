use erie_core::{Defaults, Load, Pair, Problem, Run, Scores};
use erie_funding::{Adjustment, Cost, FundingError, Groups, Round};

use crate::{assert_sound, conference, sizes};

/// Groups a, b and c of two proposals each, best suited by r0, r1 and r2, and next best by r3.
fn round() -> Round {
    let score = |at: usize| match at % 4 {
        column if column == at / 8 => 1.0,
        3 => 0.75,
        _ => 0.0,
    };
    let scores = Scores::dense(6, 4, (0..24).map(score).collect()).unwrap();
    let mut conference = conference(6, 4);
    conference.add_conflict("p5", "r0").unwrap();
    let problem = conference.problem(scores.clone(), &Defaults::reviews(1)).load(Load::at_most(4));
    let groups = Groups::from_names("aabbcc".chars());
    Round::assign(problem.build().unwrap(), scores, groups, None, &Run::new()).unwrap()
}

fn adjust(round: &Round, adjustments: &[Adjustment]) -> Result<(Round, Cost), FundingError> {
    let (adjusted, cost) = round.adjust(adjustments, None, &Run::new())?;
    assert_sound(&adjusted, round.problem());
    Ok((adjusted, cost))
}

#[test]
fn a_pin_or_a_ban_changes_one_panel_and_states_its_cost() {
    for (adjustment, newcomer, loss) in
        [(Adjustment::forbid("p0", "r0"), 3, 0.5), (Adjustment::pin("p1", "r2"), 2, 2.0)]
    {
        let (_, cost) = adjust(&round(), &[adjustment]).unwrap();
        assert_eq!(cost.degree, loss);
        assert_eq!(Vec::from(cost.removed), [Pair::new(0, 0), Pair::new(1, 0)]);
        assert_eq!(Vec::from(cost.added), [Pair::new(0, newcomer), Pair::new(1, newcomer)]);
    }
    let (same, cost) = adjust(&round(), &[Adjustment::pin("p0", "r0")]).unwrap();
    assert!(cost.degree == 0.0 && cost.added.is_empty() && same.panels().optimal);
}

#[test]
fn a_moved_proposal_brings_its_conflicts_and_earlier_bans() {
    let (moved, _) = adjust(&round(), &[Adjustment::move_to("p5", "a")]).unwrap();
    assert_eq!(sizes(&moved), [1, 2, 3]);
    assert!(moved.solution().assignment().contains(Pair::new(0, 3)));

    let (banned, _) = adjust(&round(), &[Adjustment::forbid("p0", "r1")]).unwrap();
    let (emptied, _) =
        adjust(&banned, &["p0", "p1"].map(|id| Adjustment::move_to(id, "b"))).unwrap();
    assert_eq!(emptied.groups().names(), ["b", "c"]);
    assert!(!emptied.solution().assignment().contains(Pair::new(2, 1)));
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    for (adjustments, words) in [
        (vec![Adjustment::pin("p4", "r0")], "may not review \"p5\" in the same group"),
        (vec![Adjustment::pin("p5", "r0")], "both fixed and in conflict"),
        (vec![Adjustment::move_to("p0", "z")], "there is no group \"z\""),
        (vec![Adjustment::forbid("p0", "nobody")], "there is no reviewer \"nobody\""),
        (["p0", "p2", "p4"].map(|id| Adjustment::pin(id, "r3")).into(), "reviewer r3"),
    ] {
        let error = adjust(&round(), &adjustments).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_round_is_resumed_only_from_a_sound_assignment() {
    let round = round();
    let resume = |problem: &Problem, reviewers: [usize; 6]| {
        let assignment = (0..).zip(reviewers).map(|(row, column)| Pair::new(row, column)).collect();
        Round::resume(problem.clone(), round.degrees().clone(), round.groups().clone(), &assignment)
    };
    assert_eq!(resume(round.problem(), [0, 0, 1, 1, 3, 3]).unwrap().panels().degree, 5.5);
    assert!(matches!(
        resume(round.problem(), [0, 3, 1, 1, 2, 2]),
        Err(FundingError::SplitPanel(..))
    ));
    assert!(matches!(resume(round.problem(), [0, 0, 1, 1, 0, 0]), Err(FundingError::Broken(_))));
}
