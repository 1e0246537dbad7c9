//! The published process: area chairs first, then desk rejects, then the committee.
//!
//! `cargo run --example two_stages`

use erie::{Outcome, Pipeline, Run};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample-conference");

fn main() -> Result<(), erie::Error> {
    let run = Run::new();
    let chairs = Pipeline::open(SAMPLE)?.role("chair").reviews(1).assign(&run)?;
    print_papers("Area chairs", &chairs);

    // In a folder, the chairs' decisions go in the `status` column of the submissions.
    let mut second = Pipeline::open(SAMPLE)?.role("pc").reviews(3);
    let rejected = second.conference.roster().find_paper("11")?;
    second.conference.submissions_mut()[rejected.index()].status = "desk rejected".into();
    let committee = second.assign(&run)?;
    print_papers("Committee", &committee);

    committee.matches.remarks().iter().for_each(|remark| println!("- {remark}"));
    Ok(())
}

fn print_papers(stage: &str, outcome: &Outcome) {
    println!("{stage}");
    let roster = outcome.problem.roster();
    for paper in outcome.problem.papers() {
        let panel = outcome.solution.assignment().reviewers_of(paper);
        let panel: Vec<_> = panel.map(|reviewer| roster.reviewer(reviewer)).collect();
        println!("  paper {:>2}: {}", roster.paper(paper), panel.join(", "));
    }
    println!("{}", outcome.summary());
}
