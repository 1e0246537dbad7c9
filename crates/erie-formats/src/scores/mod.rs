//! Scores as a table of pairs or as a NumPy matrix.

mod npy;
mod table;

use std::path::Path;

use erie_core::{InputError, Roster, Scores};

use crate::ids::PairLookup;
use crate::input::Log;
use crate::{Fault, FormatError, write_atomically};

/// Reads `paper,reviewer,score`, where an absent pair scores 0, or a `.npy` matrix in the roster's order.
pub fn read_scores(path: impl AsRef<Path>, roster: &Roster) -> Result<Scores, FormatError> {
    read(path.as_ref(), &PairLookup::new(roster), &Log::default())
}

/// Writes every pair's score: a matrix if `path` ends in `.npy`, or else `paper,reviewer,score`.
pub fn write_scores(
    path: impl AsRef<Path>,
    roster: &Roster,
    scores: &Scores,
) -> Result<(), FormatError> {
    let path = path.as_ref();
    let (papers, reviewers) = (roster.papers().len(), roster.reviewers().len());
    if (papers, reviewers) != (scores.papers(), scores.reviewers()) {
        let found = vec![scores.papers(), scores.reviewers()];
        return Err(Fault::WrongShape { found, papers, reviewers }.in_file(path));
    }
    write_atomically(path, |out| {
        if is_matrix(path) { npy::write(out, scores) } else { table::write(out, roster, scores) }
    })
}

pub(crate) fn is_matrix(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
}

pub(crate) fn read(path: &Path, lookup: &PairLookup, log: &Log) -> Result<Scores, FormatError> {
    if !is_matrix(path) {
        return table::read(path, lookup, log);
    }
    log.record(path);
    let (papers, reviewers) = (lookup.roster.papers(), lookup.roster.reviewers());
    let values = npy::read(path, papers.len(), reviewers.len())?;
    Scores::dense(papers.len(), reviewers.len(), values).map_err(|error| match error {
        InputError::NotFinite { paper: row, reviewer: column, .. } => {
            let (paper, reviewer) = (papers[row].clone(), reviewers[column].clone());
            Fault::NotFinite { paper, reviewer }.in_row(path, row + 1)
        }
        other => Fault::from(other).in_file(path),
    })
}
