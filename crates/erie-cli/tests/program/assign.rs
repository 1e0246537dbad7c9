use crate::desk::{Desk, assert_mentions};

#[test]
fn every_model_assigns_the_sample_soundly() {
    let desk = Desk::with_sample();
    for model in ["blend", "lsi", "tfidf", "lm", "lda"] {
        let printed = desk.erie(0, &format!("assign conf --model {model} --out out"));
        assert_mentions(
            &printed,
            &["33 reviews", "proved optimal", "12 (desk rejected)", "5/chidi"],
        );
        let pairs = desk.pairs("out/assignment.csv").join(" ");
        // Paper 6 and ravi's publications exist only as PDFs.
        assert_mentions(&pairs, &["6/chidi", "3/bo", "9/ravi"]);
        assert!(!pairs.contains("5/chidi") && !pairs.contains("8/dana") && !pairs.contains("6/bo"));
        desk.erie(0, "check conf out/assignment.csv");
    }
}

#[test]
fn both_exact_solvers_find_the_best_total() {
    let desk = Desk::with_scores();
    for solver in ["optimal", "lp"] {
        desk.erie(0, &format!("assign conf --solver {solver} --out out"));
        assert_eq!(desk.read("out/assignment.csv"), "paper,reviewer,score\np,b,0.75\nq,a,0.75\n");
        let summary = desk.summary("out");
        assert_eq!(
            (summary["total"].as_f64(), summary["min_paper_score"].as_f64()),
            (Some(1.5), Some(0.75))
        );
        assert!(summary["seconds"]["solve"].is_f64());
    }
}

#[test]
fn one_thread_and_two_agree() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --threads 1 --out one");
    desk.erie(0, "assign conf --threads 2 --out two");
    assert_eq!(desk.read("one/assignment.csv"), desk.read("two/assignment.csv"));
}

#[test]
fn a_role_chooses_its_reviewers_and_its_number_of_reviews() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --role Chair --out out");
    let pairs = desk.pairs("out/assignment.csv");
    assert_eq!(pairs.len(), 11);
    assert!(pairs.iter().all(|pair| pair.ends_with("/hanne") || pair.ends_with("/ines")));
    desk.erie(0, "check conf out/assignment.csv --role chair");
    assert_mentions(&desk.erie(1, "check conf out/assignment.csv"), &["lacks the role"]);
    assert_mentions(&desk.erie(2, "assign conf --role area --out out"), &["chair, pc"]);
}

#[test]
fn an_unreadable_pdf_is_named_and_the_run_goes_on() {
    let desk = Desk::with_sample();
    desk.write("conf/submissions/6.pdf", "<html>Please log in</html>");
    let printed = desk.erie(0, "assign conf --out out");
    assert_mentions(&printed, &["6.pdf: not a PDF", "1 paper with no usable text: 6"]);
    assert_eq!(desk.summary("out")["pdf_exceptions"][0]["verdict"], "not_pdf");

    desk.write("conf/submissions/6.txt", "Steering an antenna beam over a wireless channel");
    assert!(!desk.erie(0, "assign conf --out out").contains("no usable text"));
}

#[test]
fn the_cache_lies_beside_the_output_unless_it_is_off() {
    let desk = Desk::with_sample();
    desk.erie(0, "assign conf --out off --no-cache");
    desk.erie(0, "assign conf --out on");
    desk.erie(0, "assign conf --out moved --state state");
    let made = ["off/.erie", "on/.erie", "moved/.erie", "state", "conf/.erie"]
        .map(|name| desk.path(name).exists());
    assert_eq!(made, [false, true, false, true, false]);
}

#[test]
fn an_impossible_conference_says_why_and_can_be_filled_in_part() {
    let desk = Desk::with_scores();
    desk.write("conf/conflicts.csv", "paper,reviewer\np,b\nq,b\n");
    assert_mentions(&desk.erie(1, "assign conf --out out"), &["no assignment keeps every rule"]);
    assert!(!desk.path("out/assignment.csv").exists());
    assert_mentions(&desk.erie(0, "assign conf --out out --partial"), &["q lacks 1"]);
    assert_eq!(desk.pairs("out/assignment.csv"), ["p/a"]);
}

#[test]
fn default_loads_are_stated() {
    let desk = Desk::with_scores();
    desk.write("conf/reviewers.csv", "id\na\nb\n");
    assert_mentions(&desk.erie(0, "assign conf --out out"), &["the maximum is 2"]);
}
