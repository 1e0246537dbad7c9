//! What becomes of the reviews that the platform has already assigned.
//!
//! Those of the stage at hand are fixed, since their reviewers have been told; finished ones are only done, so
//! that a later conflict makes them count no longer and is no contradiction. Those of the other stage, such
//! as a meta-review while ordinary reviews are assigned, count for nothing; but one person cannot hold both
//! on a paper, so each becomes a refusal.

use erie_core::{Defaults, InputError, Pair, PairSet, PaperId, Roster};

use super::intake::Intake;
use super::source::Source;
use crate::{Fault, FormatError};

/// Which reviews the folder is for.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stage {
    pub(super) meta: bool,
    /// Only finished reviews stay where they are.
    pub(super) reassign: bool,
}

pub(super) fn is_meta(kind: &str) -> bool {
    kind.to_lowercase().starts_with("meta")
}

pub(super) fn keep(
    intake: &mut Intake,
    stage: Stage,
    roster: &Roster,
    source: &Source,
) -> Result<(), FormatError> {
    let Intake { links, forced, done, submissions, .. } = intake;
    let ids = |pair: Pair| (roster.paper(pair.paper), roster.reviewer(pair.reviewer));
    let note = |what: &str, pairs: &[Pair]| {
        let names = pairs.iter().map(|&pair| <[&str; 2]>::from(ids(pair)).join("/"));
        source.log.list(source.root, what, &names.collect::<Vec<_>>());
    };
    if let Some((paper, reviewer)) =
        forced.iter().find(|pair| links.conflicts.contains_key(pair)).map(ids)
    {
        let error = InputError::FixedConflict { paper: paper.into(), reviewer: reviewer.into() };
        return Err(Fault::from(error).in_file(source.root));
    }

    let in_stage =
        |pair: &Pair| links.assigned.get(pair).is_some_and(|kind| is_meta(kind)) == stage.meta;
    let live = links.assigned.keys().filter(|pair| submissions[pair.paper.index()].is_live());
    let (barred, allowed): (Vec<Pair>, _) =
        live.partition(|pair| links.conflicts.contains_key(pair));
    let (kept, other_stage): (Vec<Pair>, _) = allowed.into_iter().partition(in_stage);
    note("assigned on the platform despite a conflict, and not kept", &barred);
    let other = if stage.meta { "ordinary reviews" } else { "meta-reviews" };
    note(&format!("{other}, which stay but do not count here"), &other_stage);
    *done = links.finished.iter().copied().filter(in_stage).collect();
    forced.extend(kept.into_iter().filter(|&pair| !stage.reassign && !done.contains(pair)));
    links.bids.extend(other_stage.into_iter().map(|pair| (pair, "no".to_owned())));

    let counted = done.iter().filter(|pair| !links.conflicts.contains_key(pair));
    let settled: PairSet = forced.iter().chain(counted).collect();
    let mut raised = Vec::new();
    for (row, paper) in submissions.iter_mut().enumerate().filter(|(_, paper)| paper.is_live()) {
        let count = settled.row(PaperId::new(row)).len() as u32;
        if count > paper.reviews.unwrap_or(Defaults::REVIEWS) {
            paper.reviews = Some(count);
            raised.push(paper.id());
        }
    }
    source.log.list(
        source.root,
        "papers whose `reviews` is set to the number that they have",
        &raised,
    );
    Ok(())
}
