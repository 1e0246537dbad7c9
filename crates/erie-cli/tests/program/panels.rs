use crate::desk::{Desk, assert_mentions};

#[test]
fn panel_rules_hold_under_the_default_solver_and_bind_the_checker() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --out free");
    let rules = "[[rules]]\nat_least = 1\ntag = \"senior\"\n\n[[rules]]\nat_most = 1\nper = \"affiliation\"\n";
    desk.write("conf/erie.toml", &(desk.read("conf/erie.toml") + rules));
    // Both caching experts are at one institute.
    assert_mentions(&desk.erie(1, "check conf free/assignment.csv"), &["affiliation"]);
    desk.erie(0, "assign conf --out ruled");
    desk.erie(0, "check conf ruled/assignment.csv");
    assert_mentions(
        &desk.erie(2, "assign conf --solver lp --out lp"),
        &["cannot honour", "choose optimal"],
    );
}

#[test]
fn a_lottery_is_replayed_by_its_recorded_seed() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --solver random --out drawn");
    desk.erie(0, "assign conf --solver random --out other");
    let seed = desk.summary("drawn")["seed"].clone();
    assert_ne!(seed, desk.summary("other")["seed"]);
    desk.erie(0, &format!("assign conf --solver random --seed {seed} --out replayed"));
    for file in ["assignment.csv", "probabilities.csv"] {
        assert_eq!(desk.read(&format!("drawn/{file}")), desk.read(&format!("replayed/{file}")));
    }
    desk.erie(0, "assign conf --out drawn");
    assert!(!desk.path("drawn/probabilities.csv").exists());
    assert_mentions(
        &desk.erie(2, "assign conf --max-probability 0.5 --out out"),
        &["choose random"],
    );
}

#[test]
fn a_lottery_admits_only_the_refusals_that_it_needs() {
    let desk = Desk::with_scores();
    desk.write("conf/reviewers.csv", "id,max_load\na,2\nb,2\nc,2\n");
    desk.write("conf/scores.csv", "paper,reviewer,score\np,a,1\np,b,0.75\nq,a,100\n");
    desk.write(
        "conf/bids.csv",
        "paper,reviewer,bid\np,a,not willing\np,b,not willing\nq,a,not willing\n",
    );
    desk.erie(0, "assign conf --solver random --out out");
    assert_eq!(desk.pairs("out/probabilities.csv"), ["p/a", "p/c", "q/b", "q/c"]);
}
