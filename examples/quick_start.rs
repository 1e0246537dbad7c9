//! Builds a small invented conference in memory and assigns it.
//!
//! `cargo run --example quick_start`

use std::ops::ControlFlow;

use erie::{Conference, Document, Pipeline, Reviewer, Run, assign::Optimal, lsi::Lsi};

fn main() -> Result<(), erie::Error> {
    let paper = |id, title| Document::new(id).title(title);
    let mut conference = Conference::new(
        [
            paper("p1", "Congestion control on satellite links"),
            paper("p2", "Cache eviction for viral video"),
            paper("p3", "Cache placement under congestion"),
        ],
        [
            Reviewer::new("ada").publication(paper("a", "Delay signals for congestion control")),
            Reviewer::new("bo").publication(paper("b", "Cache eviction by predicted reuse")),
            Reviewer::new("cy").publication(paper("c", "Video over satellite links")),
        ],
    )?;
    conference.add_conflict("p3", "bo")?;

    // Returning `Break` from the observer would cancel the run.
    let run = Run::new().with_observer(|progress| {
        eprintln!("{}: {} of {}", progress.stage, progress.done, progress.total);
        ControlFlow::Continue(())
    });
    let pipeline =
        Pipeline::new(conference).reviews(1).model(Lsi::default()).solver(Optimal::default());
    let solution = pipeline.assign(&run)?.solution;

    for (paper, reviewer, score) in solution.reviews() {
        println!("{paper} -> {reviewer} ({score:.2})");
    }
    println!("total {:.2}, proved optimal: {}", solution.total(), solution.is_optimal());
    Ok(())
}
