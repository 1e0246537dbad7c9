//! The pairs that the rows of a platform's files name.

use std::path::Path;

use erie_core::{Pair, Roster};

use super::intake::Links;
use crate::error::excerpt;
use crate::ids::PairLookup;
use crate::input::Log;
use crate::table::{Cell, Row, Table};
use crate::{Fault, FormatError};

/// Matches the rows of a platform's files with the papers and reviewers.
///
/// A platform's lists may cover more than the chair selected, such as outside reviewers. Such rows cannot
/// affect the assignment, so they are only counted; but a file of nothing else is the wrong file.
pub(super) struct Matcher<'a> {
    pub(super) lookup: PairLookup<'a>,
    log: &'a Log,
    /// The files may have been typed, so that an unknown id is a slip.
    strict: bool,
}

impl<'a> Matcher<'a> {
    pub(super) fn lenient(roster: &'a Roster, log: &'a Log) -> Self {
        Self { lookup: PairLookup::new(roster), log, strict: false }
    }

    pub(super) fn strict(roster: &'a Roster, log: &'a Log) -> Self {
        Self { strict: true, ..Self::lenient(roster, log) }
    }

    /// Visits the rows of a table whose first two columns are a paper and a reviewer.
    pub(super) fn each<const N: usize>(
        &self,
        table: &Table<N>,
        mut visit: impl FnMut(Pair, &[Cell; N]),
    ) -> Result<(), FormatError> {
        self.try_each(
            table,
            |_| true,
            |pair, cells| {
                visit(pair, cells);
                Ok(())
            },
        )
    }

    /// Records the bids in a table of paper, reviewer and bid.
    pub(super) fn bids(&self, table: &Table<3>, links: &mut Links) -> Result<(), FormatError> {
        self.try_each(table, |_| true, |pair, [.., bid]| links.bid(pair, bid))
    }

    /// Visits the rows that pass `is_pair`.
    pub(super) fn try_each<const N: usize>(
        &self,
        table: &Table<N>,
        is_pair: impl Fn(&[Cell; N]) -> bool,
        mut visit: impl FnMut(Pair, &[Cell; N]) -> Result<(), Fault>,
    ) -> Result<(), FormatError> {
        let find =
            |cells: &[Cell; N]| is_pair(cells).then(|| self.lookup.find(&cells[0], &cells[1]));
        table.expect_none_above(|cells| matches!(find(cells), Some(Ok(_))))?;
        let (mut strays, mut matched) = (Vec::new(), 0);
        table.for_each(|Row { number, cells, .. }| match find(&cells) {
            None => Ok(()),
            Some(Ok(pair)) => visit(pair, &cells).map(|()| matched += 1),
            Some(Err(fault)) if self.strict => Err(fault),
            Some(Err(_)) => {
                strays.push(format!("row {number}: {}/{}", excerpt(&cells[0]), excerpt(&cells[1])));
                Ok(())
            }
        })?;
        report(table.path(), &strays, matched, self.log)
    }
}

/// Notes the `strays` that were skipped beside `matched` others.
pub(super) fn report(
    path: &Path,
    strays: &[String],
    matched: usize,
    log: &Log,
) -> Result<(), FormatError> {
    const FEW: usize = 10;
    if matched == 0 && strays.len() > FEW {
        let what = "row whose paper and reviewer are both in the other files";
        let remedy = "download all the files again, for the same papers";
        return Err(Fault::Missing { what, remedy }.in_file(path));
    }
    log.list(path, "skipped, as the paper or the reviewer is not listed", strays);
    Ok(())
}
