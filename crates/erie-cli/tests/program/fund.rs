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
    assert_mentions(&desk.erie(1, "fund conf --out out --group-size 2"), &["lower the group size"]);
    desk.write("conf/reviewers.csv", "id\na\nb\n");
    assert_mentions(&desk.erie(0, "fund conf --out out"), &["proved optimal for these groups"]);
    assert_eq!(desk.pairs("out/assignment.csv"), ["p/a", "q/a"]);
    desk.erie(0, "check conf out/assignment.csv");
    desk.write("out/assignment.csv", "paper,reviewer\np,a\nq,b\n");
    assert_mentions(&desk.erie(1, "check conf out/assignment.csv"), &["different reviewers"]);
}
