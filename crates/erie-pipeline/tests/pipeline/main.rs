//! The stages on small invented conferences in memory.

mod preferences;
mod rounds;
mod rules;

use erie_core::{Conference, Document, Reviewer, Run, Scores};
use erie_pipeline::{Outcome, Pipeline};

/// Papers `p0`, `p1`, … and reviewers `r0`, `r1`, … with these text scores, each reviewer taking one paper.
fn scored<const N: usize>(rows: &[[f32; N]]) -> Conference {
    let papers = (0..rows.len()).map(|row| Document::new(format!("p{row}")));
    let reviewers = (0..N).map(|column| Reviewer::new(format!("r{column}")).load(0, 1));
    let mut conference = Conference::new(papers, reviewers).unwrap();
    conference.scores = Some(Scores::dense(rows.len(), N, rows.concat()).unwrap());
    conference
}

fn assign(conference: Conference) -> Outcome {
    Pipeline::new(conference).reviews(1).assign(&Run::new()).unwrap()
}

/// The reviewer of each paper in turn.
fn chosen(outcome: &Outcome) -> Vec<&str> {
    outcome.solution.reviews().map(|(_, reviewer, _)| reviewer).collect()
}
