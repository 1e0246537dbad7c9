use crate::desk::{Desk, assert_mentions};

/// `p` has `a` and `q` has `b`; `c` is everybody's second choice and `d` is in conflict with `p`.
fn assigned() -> Desk {
    let desk = Desk::with_scores();
    desk.write("conf/reviewers.csv", "id,max_load\na,1\nb,1\nc,1\nd,1\n");
    desk.write(
        "conf/scores.csv",
        "paper,reviewer,score\np,a,1\np,b,0.75\np,c,0.25\nq,b,1\nq,c,0.875\np,d,9\n",
    );
    desk.write("conf/conflicts.csv", "paper,reviewer\np,d\n");
    desk.erie(0, "assign conf --out first");
    assert_eq!(desk.pairs("first/assignment.csv"), ["p/a", "q/b"]);
    desk
}

#[test]
fn a_drop_out_costs_one_change_though_two_would_score_more() {
    for reviewers in ["id,max_load\na,0\nb,1\nc,1\nd,1\n", "id,max_load\nb,1\nc,1\nd,1\n"] {
        let desk = assigned();
        desk.write("conf/reviewers.csv", reviewers);
        desk.write("conf/scores.csv", &desk.read("conf/scores.csv").replace("p,a,1\n", ""));
        desk.erie(0, "repair conf first/assignment.csv --out second");
        assert_eq!(desk.pairs("second/assignment.csv"), ["p/c", "q/b"]);
        assert_mentions(&desk.read("second/changes.csv"), &["p,a,remove", "p,c,add"]);
        desk.erie(0, "check conf second/assignment.csv");
    }
}

#[test]
fn a_finished_review_stays_unless_it_has_become_a_conflict() {
    let desk = assigned();
    desk.write("conf/done.csv", "paper,reviewer\np,a\n");
    desk.write("conf/reviewers.csv", "id,max_load\na,0\nb,1\nc,1\nd,1\n");
    assert_mentions(
        &desk.erie(0, "repair conf first/assignment.csv --out second"),
        &["0 removed, 0 added"],
    );

    desk.write("conf/conflicts.csv", "paper,reviewer\np,d\np,a\n");
    assert_mentions(
        &desk.erie(0, "repair conf first/assignment.csv --out second"),
        &["no longer counts", "p/a"],
    );
    assert_eq!(desk.pairs("second/assignment.csv"), ["p/c", "q/b"]);
}

#[test]
fn alternates_have_no_conflict_and_those_with_room_come_first() {
    let alternates = assigned().pairs("first/alternates.csv");
    assert_eq!(alternates, ["p/c", "p/b", "q/c", "q/d", "q/a"]);
}

#[test]
fn explain_gives_the_bar_or_the_moves_and_their_cost() {
    let desk = assigned();
    assert_mentions(
        &desk.erie(0, "explain conf first/assignment.csv p d"),
        &["a declared conflict"],
    );
    let printed = desk.erie(0, "explain conf first/assignment.csv p b");
    assert_mentions(
        &printed,
        &["cost 0.3750", "p goes from a (1.000) to b", "q goes from b (1.000) to c"],
    );
    assert_mentions(
        &desk.erie(2, "explain conf first/assignment.csv nobody"),
        &["no paper \"nobody\""],
    );
}

#[test]
fn explain_gives_publications_terms_and_bids() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --out out");
    let printed = desk.erie(0, "explain conf out/assignment.csv 3");
    assert_mentions(&printed, &["bo: score", "Eviction by Predicted Reuse", "reuse", "eager"]);
}

#[test]
fn a_repair_does_not_split_the_panels_of_a_funding_round() {
    let desk = Desk::with_sample();
    desk.erie(0, "fund conf --group-size 2 --out funded");
    assert_mentions(
        &desk.erie(2, "repair conf funded/assignment.csv --out out"),
        &["funding round"],
    );
}

#[test]
fn a_drop_out_is_released_from_a_fixed_pair() {
    let desk = assigned();
    desk.write("conf/fixed.csv", "paper,reviewer\np,a\n");
    desk.write("conf/reviewers.csv", "id,max_load\na,0\nb,1\nc,1\nd,1\n");
    assert_mentions(
        &desk.erie(0, "repair conf first/assignment.csv --out second"),
        &["released", "p/a"],
    );
    assert_eq!(desk.pairs("second/assignment.csv"), ["p/c", "q/b"]);
}

#[test]
fn a_withdrawal_moves_no_other_review() {
    let desk = Desk::with_scores();
    desk.write("conf/submissions.csv", "id,status\np,\nq,\ns,\nt,\n");
    desk.write("conf/reviewers.csv", "id\na\nb\n");
    desk.write("conf/scores.csv", "paper,reviewer,score\np,a,1\nq,a,1\ns,a,1\nt,b,1\n");
    desk.erie(0, "assign conf --reviews 1 --out first");
    desk.write("conf/submissions.csv", "id,status\np,\nq,\ns,\nt,withdrawn\n");
    desk.erie(0, "repair conf first/assignment.csv --reviews 1 --out second");
    assert_eq!(desk.pairs("second/changes.csv"), ["t/b"]);
    desk.erie(0, "check conf second/assignment.csv");
}
