//! Even loads among equal scores, once the search has settled what each paper gets.
//!
//! A reviewer may give way to another with the same score on that paper, which changes no paper's mean.
//! Each pass opens the seats of one score on every paper, and a flow refills them as evenly as it can.

use erie_core::{Assignment, InputError, Pair, Problem, Run, Scores, SolveError};

use crate::flow::{Network, Spread};

pub(super) fn even_out(
    problem: &Problem,
    mut assignment: Assignment,
    run: &Run,
) -> Result<Assignment, SolveError> {
    for rank in 0..problem.demands().iter().copied().max().unwrap_or(0) as usize {
        let ties =
            ties(problem, &assignment, rank).map_err(|error| SolveError::Other(error.into()))?;
        let Some(ties) = ties else { continue };
        let network = Network { spread: Spread::Ties, ..Network::new(&ties) };
        let evened = crate::panel::relaxed(&network, run)?.assignment();
        // A flow cannot keep every panel rule.
        if problem.check(&evened).is_empty() {
            assignment = evened;
        }
    }
    Ok(assignment)
}

/// The problem in which only the seats with each paper's `rank`th score may change, to a reviewer with the
/// same score; nothing if there is no such reviewer.
fn ties(
    problem: &Problem,
    assignment: &Assignment,
    rank: usize,
) -> Result<Option<Problem>, InputError> {
    let scores = problem.scores();
    let (mut arcs, mut kept, mut row) = (Vec::new(), Vec::new(), vec![0.0; scores.reviewers()]);
    for paper in problem.papers() {
        scores.row(paper).copy_to(&mut row, f32::NEG_INFINITY);
        let score = |pair: &Pair| row[pair.reviewer.index()];
        let mut levels = Vec::from_iter(assignment.row(paper).iter().map(score));
        levels.sort_by(f32::total_cmp);
        levels.dedup();
        let is_open = |pair: &Pair| Some(&score(pair)) == levels.get(rank);
        let closed = Vec::from_iter(assignment.row(paper).iter().filter(|pair| !is_open(pair)));
        let pairs = problem.reviewers().map(|reviewer| Pair { paper, reviewer });
        arcs.extend(pairs.filter(|it| is_open(it) || closed.contains(&it)).map(|it| (it, 0.0)));
        kept.extend(closed.into_iter().copied());
    }
    if arcs.len() == assignment.len() {
        return Ok(None);
    }
    let open = Scores::sparse(scores.papers(), scores.reviewers(), arcs, None)?;
    problem.to_builder().scores(open).fixed(kept).build().map(Some)
}
