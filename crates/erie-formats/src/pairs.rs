//! Tables with a row for each pair of a paper and a reviewer.

use std::path::Path;

use erie_core::{Pair, PairSet, Roster};

use crate::columns::{EXPERTISE, PAPER, REVIEWER};
use crate::error::excerpt;
use crate::ids::PairLookup;
use crate::input::Log;
use crate::table::{Cell, Column, Numbered, Row, Table, plain};
use crate::{Fault, FormatError};

/// A row whose paper or reviewer is not in the roster.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownPair {
    /// The row, from 1.
    pub row: usize,
    /// The paper's id as written.
    pub paper: String,
    /// The reviewer's id as written.
    pub reviewer: String,
}

/// Reads an assignment, or any table of `paper` and `reviewer`. An unknown id is an error.
pub fn read_pairs(path: impl AsRef<Path>, roster: &Roster) -> Result<PairSet, FormatError> {
    let rows =
        numbered_pairs(path.as_ref(), expect_review, &PairLookup::new(roster), &Log::default())?;
    Ok(rows.into_iter().filter_map(|(_, pair)| pair).collect())
}

/// Reads an assignment made before papers or reviewers left: the pairs that remain, and the other rows.
pub fn read_known_pairs(
    path: impl AsRef<Path>,
    roster: &Roster,
) -> Result<(PairSet, Vec<UnknownPair>), FormatError> {
    let lookup = PairLookup::new(roster);
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    let table = open(path.as_ref(), [PAPER, REVIEWER], &lookup, &Log::default())?;
    table.for_each(|Row { number: row, cells: [paper, reviewer], others }| {
        expect_review(&others)?;
        match lookup.get(&paper, &reviewer) {
            Some(pair) => known.push(pair),
            None => {
                unknown.push(UnknownPair { row, paper: paper.into(), reviewer: reviewer.into() })
            }
        }
        Ok(())
    })?;
    Ok((known.into(), unknown))
}

/// Reads reviewers' ratings of their own expertise, `paper,reviewer,expertise`, sorted by pair.
pub fn read_ratings(
    path: impl AsRef<Path>,
    roster: &Roster,
) -> Result<Vec<(Pair, f32)>, FormatError> {
    let (lookup, log) = (PairLookup::new(roster), Log::default());
    let rating = |cell: &Cell, _: &[Cell]| Ok(cell.number()? as f32);
    pair_values(path.as_ref(), EXPERTISE, "rating", &lookup, &log, rating)
}

/// Reads a table that gives papers a label in `column`, such as a group: each row's paper and label.
pub fn read_labels(
    path: impl AsRef<Path>,
    column: &str,
) -> Result<Vec<(String, String)>, FormatError> {
    let columns = [PAPER, Column::optional(column).required()];
    let mut labels = Vec::new();
    Table::open(path.as_ref(), columns, &Log::default())?.for_each(
        |Row { cells: [paper, label], .. }| {
            labels.push((paper.into(), label.into()));
            Ok(())
        },
    )?;
    Ok(labels)
}

/// Opens a table whose first two columns are a paper and a reviewer.
pub(crate) fn open<'c, const N: usize>(
    path: &Path,
    columns: [Column<'c>; N],
    lookup: &PairLookup,
    log: &Log,
) -> Result<Table<'c, N>, FormatError> {
    let table = Table::open(path, columns, log)?;
    table.expect_none_above(|cells| lookup.get(&cells[0], &cells[1]).is_some())?;
    if table.is_blank() {
        log.note(path, "the file is empty");
    }
    Ok(table)
}

/// Each row's pair, or nothing for a leaver's. `check` gets the cells of unknown columns.
pub(crate) fn numbered_pairs(
    path: &Path,
    check: fn(&[Cell]) -> Result<(), Fault>,
    lookup: &PairLookup,
    log: &Log,
) -> Result<Vec<Numbered<Option<Pair>>>, FormatError> {
    open(path, [PAPER, REVIEWER], lookup, log)?.map(
        |Row { cells: [paper, reviewer], others, .. }| {
            check(&others)?;
            lookup.find_remaining(&paper, &reviewer)
        },
    )
}

/// Refuses a row whose `others` cells name further pairs, as under `reviewer 2`.
pub(crate) fn expect_one_pair(others: &[Cell]) -> Result<(), Fault> {
    let is_further = |cell: &&Cell| {
        let name = plain(cell.column);
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '#');
        let ordinals = ["second", "third", "2nd", "3rd", "other", "additional"];
        let after_ordinal = ordinals.iter().find_map(|ordinal| stem.strip_prefix(ordinal));
        let is_side =
            |stem| matches!(stem, "reviewer" | "reviewers" | "referee" | "email" | "paper");
        after_ordinal.is_some_and(is_side) || stem != name && is_side(stem)
    };
    let further = others.iter().find(is_further);
    further.map_or(Ok(()), |cell| Err(Fault::FurtherPair { column: excerpt(cell.column) }))
}

/// Refuses a row whose `others` cells show that it is not one review of an assignment.
pub(crate) fn expect_review(others: &[Cell]) -> Result<(), Fault> {
    let is_change = |cell: &&Cell| match &*plain(cell.column) {
        "change" => true,
        "action" => {
            !matches!(
                plain(cell).trim_end_matches("review"),
                "add"
                    | "assign"
                    | "keep"
                    | "primary"
                    | "secondary"
                    | "optional"
                    | "pc"
                    | "external"
                    | "meta"
            ) && !cell.eq_ignore_ascii_case("review")
        }
        _ => false,
    };
    match others.iter().find(is_change) {
        Some(cell) => {
            Err(Fault::ListOfChanges { column: excerpt(cell.column), value: excerpt(cell) })
        }
        None => expect_one_pair(others),
    }
}

/// Each pair's value, sorted by pair. A pair may be repeated only with the same value.
///
/// `parse` gets the cell in `column`, and those of unknown columns.
pub(crate) fn pair_values<T: PartialEq + Send>(
    path: &Path,
    column: Column,
    what: &'static str,
    lookup: &PairLookup,
    log: &Log,
    parse: impl Fn(&Cell, &[Cell]) -> Result<T, Fault> + Sync,
) -> Result<Vec<(Pair, T)>, FormatError> {
    let table = open(path, [PAPER, REVIEWER, column], lookup, log)?;
    let batches = table.batches(&|Row { number, cells: [paper, reviewer, value], others }| {
        expect_one_pair(&others)?;
        let (pair, value) = (lookup.find_remaining(&paper, &reviewer)?, parse(&value, &others)?);
        Ok(pair.map(|pair| (number, (pair, value))))
    })?;
    let mut rows: Vec<_> = batches.into_iter().flatten().collect();
    rows.sort_by_key(|(_, (pair, _))| *pair);
    rows.dedup_by(|(_, later), (_, earlier)| later == earlier);
    if let Some([(first, (pair, _)), (row, _)]) =
        rows.array_windows().find(|[(_, (earlier, _)), (_, (later, _))]| earlier == later)
    {
        let (paper, reviewer) = lookup.ids(*pair);
        return Err(Fault::RepeatedPair { paper, reviewer, what, first: *first }.in_row(path, *row));
    }
    Ok(rows.into_iter().map(|(_, entry)| entry).collect())
}
