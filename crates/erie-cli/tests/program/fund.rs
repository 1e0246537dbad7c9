use crate::desk::{Desk, assert_mentions};

#[test]
fn the_sample_round_is_funded_and_passes_the_check() {
    let desk = Desk::with_example("sample-round");
    let printed = desk.erie(0, "fund conf --out out");
    assert_mentions(&printed, &["4 proposals ineligible", "2 reviewers ineligible", "Doubtful"]);
    assert_mentions(
        &desk.read("out/ineligible.csv"),
        &["late", "over budget", "missing", "too many"],
    );
    assert_eq!(desk.pairs("out/groups.csv").len(), 36);
    desk.erie(0, "check conf out/assignment.csv");

    let ineligible = desk.read("out/ineligible.csv").lines().nth(1).unwrap()[..3].to_owned();
    desk.write(
        "out/assignment.csv",
        &format!("{}{ineligible},R01,0\n", desk.read("out/assignment.csv")),
    );
    assert_mentions(&desk.erie(1, "check conf out/assignment.csv"), &["is ineligible"]);
    assert_mentions(&desk.erie(2, "assign conf --out out"), &["erie fund"]);
}

#[test]
fn a_ban_in_the_settings_is_checked_and_then_kept_at_a_stated_cost() {
    let desk = Desk::with_example("sample-round");
    desk.erie(0, "fund conf --out out");
    let pair = desk.pairs("out/assignment.csv").remove(0);
    let (proposal, reviewer) = pair.split_once('/').unwrap();
    let ban = format!(
        "[[funding.adjustments]]\naction = 'forbid'\nproposal = '{proposal}'\nreviewer = '{reviewer}'"
    );
    desk.write("conf/erie.toml", &format!("{}\n{ban}", desk.read("conf/erie.toml")));
    desk.erie(1, "check conf out/assignment.csv");
    assert_mentions(&desk.erie(0, "fund conf --out out"), &["at a cost of"]);
    assert!(!desk.pairs("out/assignment.csv").contains(&pair));
}

#[test]
fn a_plain_folder_is_one_discipline_whose_panels_must_not_split() {
    let desk = Desk::with_scores();
    assert_mentions(&desk.erie(0, "fund conf --out out --group-size 2"), &["at most 1 proposal"]);
    desk.erie(0, "check conf out/assignment.csv");
    desk.write("conf/reviewers.csv", "id\na\nb\n");
    assert_mentions(&desk.erie(0, "fund conf --out out"), &["proved optimal for these groups"]);
    assert_eq!(desk.pairs("out/assignment.csv"), ["p/a", "q/a"]);
    desk.erie(0, "check conf out/assignment.csv");
    desk.write("out/assignment.csv", "paper,reviewer\np,a\nq,b\n");
    assert_mentions(&desk.erie(1, "check conf out/assignment.csv"), &["different reviewers"]);
}

/// One group of p and q, whose panel is a. Reviewer b applied for q, and c works where p comes from.
fn tied_round() -> Desk {
    let desk = Desk::with_scores();
    let proposals =
        "id,reviews,applicant,institution,sanctioned\np,1,x,Lund,no\nq,1,b,,no\ns,1,y,,yes\n";
    desk.write("conf/submissions.csv", proposals);
    desk.write("conf/reviewers.csv", "id,min_load,institution\na,0,\nb,0,\nc,0,Lund\nd,0,\n");
    let scores = "paper,reviewer,score\np,a,4\np,b,3\np,c,2\np,d,1\nq,a,4\nq,b,3\nq,c,2\nq,d,1\n";
    desk.write("conf/scores.csv", scores);
    desk.erie(0, "fund conf --out out");
    desk
}

#[test]
fn explain_names_ties_fellow_members_and_exclusions() {
    let desk = tied_round();
    for (asked, answer) in [
        ("q b", "is the applicant"),
        ("p c", "shares the applicant's institution"),
        ("p b", "barred from q, in the same group"),
        ("p d", "whole group"),
        ("s", "s is ineligible: sanctioned"),
    ] {
        let printed = desk.erie(0, &format!("explain conf out/assignment.csv {asked}"));
        assert_mentions(&printed, &[answer]);
    }
}

#[test]
fn no_alternate_is_barred_from_the_group() {
    assert_eq!(tied_round().pairs("out/alternates.csv"), ["p/d", "q/d"]);
}

#[test]
fn explain_outlives_a_withdrawal() {
    let desk = Desk::with_scores();
    desk.erie(0, "assign conf --out out");
    desk.write("conf/submissions.csv", "id,reviews,status\np,1,\nq,1,withdrawn\n");
    assert_mentions(&desk.erie(0, "explain conf out/assignment.csv p a"), &["1 move", "q/a"]);
    assert_mentions(&desk.erie(0, "explain conf out/assignment.csv q"), &["no longer takes part"]);
}

#[test]
fn fair_spreads_the_load_over_equal_scores() {
    let desk = Desk::with_scores();
    let rows = |row: fn(usize) -> String| String::from_iter((0..12).map(row));
    desk.write("conf/submissions.csv", &format!("id,reviews\n{}", rows(|n| format!("p{n},2\n"))));
    desk.write("conf/reviewers.csv", "id,min_load,max_load\na,0,12\nb,0,12\nc,0,12\nd,0,12\n");
    let scores = rows(|n| format!("p{n},a,1\np{n},b,1\np{n},c,1\np{n},d,1\n"));
    desk.write("conf/scores.csv", &format!("paper,reviewer,score\n{scores}"));
    desk.erie(0, "assign conf --out out --solver fair");
    let pairs = desk.pairs("out/assignment.csv");
    let load = |reviewer| pairs.iter().filter(|pair| pair.ends_with(reviewer)).count();
    assert_eq!(['a', 'b', 'c', 'd'].map(load), [6; 4]);
}
