use crate::desk::{Desk, assert_mentions};

#[test]
fn check_lists_each_broken_rule_with_its_reason() {
    let desk = Desk::with_sample();
    desk.write("edited.csv", "paper,reviewer\n2,ada\n5,chidi\n12,bo\n");
    let printed = desk.erie(1, "check conf edited.csv");
    assert_mentions(
        &printed,
        &["a declared conflict", "Hollin College", "its status", "needs 3", "minimum"],
    );
}

#[test]
fn written_scores_give_the_same_assignment_as_the_model() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --out direct");
    desk.erie(0, "score conf --text-only --out scores.csv");
    assert_eq!(desk.pairs("scores.csv").len(), 11 * 8);
    desk.write("conf/scores.csv", &desk.read("scores.csv"));
    desk.erie(0, "assign conf --out given");
    assert_eq!(desk.pairs("given/assignment.csv"), desk.pairs("direct/assignment.csv"));
}

#[test]
fn extract_writes_what_it_can_and_names_the_rest() {
    let desk = Desk::with_sample();
    desk.write("conf/submissions/empty.pdf", "");
    assert_mentions(
        &desk.erie(0, "extract conf/submissions --out texts"),
        &["3 of 4", "empty.pdf"],
    );
    assert_mentions(&desk.read("texts/6.txt"), &["Millimetre wave links break"]);
    assert!(!desk.path("texts/empty.txt").exists());

    desk.write("conf/submissions/6.txt", "typed by the chair");
    desk.erie(0, "extract conf/submissions --out conf/submissions --no-cache");
    assert_eq!(desk.read("conf/submissions/6.txt"), "typed by the chair");
}

#[test]
fn a_late_paper_leaves_a_saved_models_scores_as_they_were() {
    let desk = Desk::with_sample();
    desk.erie(0, "train conf --out model.erie");
    desk.erie(0, "score conf --trained model.erie --text-only --out before.csv");
    desk.write("conf/submissions/late.txt", "Cache eviction for wireless video");
    desk.erie(0, "score conf --trained model.erie --text-only --out after.csv");
    let (before, after) = (desk.read("before.csv"), desk.read("after.csv"));
    assert!(after.starts_with(&before) && after.len() > before.len());

    desk.write("model.erie", "not a model");
    assert_mentions(&desk.erie(2, "assign conf --trained model.erie --out out"), &["model.erie"]);
}

#[test]
fn evaluate_takes_ratings_or_authors() {
    let desk = Desk::with_sample();
    let printed = desk.erie(0, "evaluate conf --labels conf/authorship.csv");
    assert_mentions(&printed, &["mean reciprocal rank", "blend", "tfidf"]);
    desk.write("ratings.csv", "paper,reviewer,expertise\n3,bo,5\n5,bo,1\n");
    let printed = desk.erie(0, "evaluate conf --labels ratings.csv --models lsi,blend");
    assert_mentions(&printed, &["against lsi", "| 0.0000 "]);
}

#[test]
fn every_command_has_an_example_and_completions() {
    let desk = Desk::with_scores();
    let (help, completions) = (desk.erie(0, "--help"), desk.erie(0, "completions bash"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&c| c != "help").collect();
    assert!(commands.contains(&"assign"));
    for command in commands {
        assert_mentions(&desk.erie(0, &format!("{command} --help")), &["Example"]);
        assert_mentions(&completions, &[command]);
    }
}
