//! The six steps, each alone and all together.

mod adjust;
mod disciplines;
mod eligibility;
mod grouping;
mod panels;

use std::collections::BTreeMap;

use erie_core::{Conference, Defaults, Document, Problem, Reviewer, Run, Scores, Submission, mix};
use erie_funding::{Funding, FundingError, Round};

const SUBJECTS: [&str; 3] = ["coral reef bleaching", "quantum error codes", "soil fungus networks"];

fn fields(cells: &[(&str, &str)]) -> BTreeMap<String, String> {
    cells.iter().map(|&(name, cell)| (name.into(), cell.into())).collect()
}

fn proposal(id: &str, title: &str, cells: &[(&str, &str)]) -> Submission {
    Submission { fields: fields(cells), ..Document::new(id).title(title).into() }
}

fn reviewer(id: &str, cells: &[(&str, &str)]) -> Reviewer {
    Reviewer { fields: fields(cells), ..Reviewer::new(id) }
}

/// Proposals `p0`, `p1`, … on the three subjects in turn, and reviewers `r0`, `r1`, ….
fn conference(proposals: usize, reviewers: usize) -> Conference {
    let proposals = (0..proposals).map(|row| proposal(&format!("p{row}"), SUBJECTS[row % 3], &[]));
    Conference::new(proposals, (0..reviewers).map(|column| Reviewer::new(format!("r{column}"))))
        .unwrap()
}

/// The conference's problem on arbitrary scores, which add up without rounding.
fn problem(conference: &Conference, defaults: &Defaults) -> Problem {
    let (rows, columns) = (conference.submissions().len(), conference.reviewers().len());
    let values = (0..rows * columns).map(|at| (mix(1, at as u64) % 64) as f32 / 64.0);
    let scores = Scores::dense(rows, columns, values.collect()).unwrap();
    conference.problem(scores, defaults).build().unwrap()
}

fn in_groups_of(size: usize) -> Funding {
    Funding { group_size: Some(size), ..Funding::default() }
}

fn fund(funding: &Funding, conference: Conference, reviews: u32) -> Result<Round, FundingError> {
    let call = funding.open(conference, Defaults::reviews(reviews))?;
    let problem = problem(&call.conference, &call.defaults);
    Ok(funding.run(&call.conference, &problem, &Run::new())?.round)
}

fn sizes(round: &Round) -> Vec<usize> {
    let mut sizes: Vec<_> = round.groups().members().iter().map(Vec::len).collect();
    sizes.sort_unstable();
    sizes
}

/// Every rule of `problem` is kept, and each group has one panel.
fn assert_sound(round: &Round, problem: &Problem) {
    let assignment = round.solution().assignment();
    assert_eq!(problem.check(assignment), []);
    for members in round.groups().members() {
        let panel = |member| assignment.reviewers_of(member);
        assert!(members.iter().all(|&member| panel(member).eq(panel(members[0]))));
    }
}
