//! `reviewers.csv`, or else the people who have archives.

use erie_core::{InputError, Reviewer};

use super::layout::Layout;
use super::people::person;
use super::{archives, rows};
use crate::columns::*;
use crate::input::Log;
use crate::table::{Cell, Column, Row, Table, plain};
use crate::{Fault, FormatError};

#[rustfmt::skip]
pub(crate) const COLUMNS: [Column; 13] = [
    REVIEWER_ID, ROLE, MIN_LOAD, MAX_LOAD, TOPICS, TAGS, TRACK, COLLABORATORS,
    NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, AFFILIATION,
];

pub(super) fn read(layout: &Layout, log: &Log) -> Result<Vec<Reviewer>, FormatError> {
    let read_table = |path| {
        from_table(&Table::open(path, COLUMNS, log)?, log, |reviewer, others| {
            others.iter().try_for_each(|cell| expect_no_load(cell, reviewer))?;
            rows::fields(others).map(|fields| reviewer.fields = fields)
        })
    };
    let listed = layout.table("reviewers").map(read_table).transpose()?;
    match layout.folder("archives") {
        Some(folder) => archives::read(folder, listed, log),
        None => Ok(listed.unwrap_or_default()),
    }
}

/// Refuses an unknown column that reads like a limit which the reviewer otherwise lacks.
fn expect_no_load(cell: &Cell, reviewer: &Reviewer) -> Result<(), Fault> {
    let name = plain(cell.column);
    let counts_work =
        ["load", "paper", "review", "assign", "proposal"].iter().any(|word| name.contains(word));
    for (word, limit, column) in
        [("min", reviewer.min_load, MIN_LOAD), ("max", reviewer.max_load, MAX_LOAD)]
    {
        if counts_work
            && name.contains(word)
            && limit.is_none()
            && matches!(cell.count(), Ok(Some(_)))
        {
            return Err(Fault::MisnamedColumn {
                found: cell.column.into(),
                meant: column.name.into(),
            });
        }
    }
    Ok(())
}

/// The reviewers in a table of [`COLUMNS`]. `finish` gets each with the cells of their other columns.
pub(crate) fn from_table(
    table: &Table<13>,
    log: &Log,
    finish: impl Fn(&mut Reviewer, Vec<Cell>) -> Result<(), Fault> + Sync,
) -> Result<Vec<Reviewer>, FormatError> {
    let reviewers = table.map(|Row { cells, others, .. }| {
        let [id, roles, min, max, topics, tags, tracks, collaborators, details @ ..] = cells;
        let (min_load, max_load) = (min.count()?, max.count()?);
        // Someone who drops out has no minimum, whatever is left in the row.
        let min_load = min_load.map(|min| if max_load == Some(0) { 0 } else { min });
        if let Some((min, max)) = min_load.zip(max_load).filter(|(min, max)| min > max) {
            return Err(InputError::MinAboveMax { reviewer: id.into(), min, max }.into());
        }
        let mut person = person(details.each_ref().map(|cell| &**cell));
        if person.email.is_empty() && id.contains('@') {
            person.email = id.to_string();
        }
        let mut reviewer = Reviewer {
            person,
            roles: roles.list(),
            min_load,
            max_load,
            topics: topics.list(),
            tags: tags.list(),
            tracks: tracks.list(),
            collaborators: collaborators.list(),
            ..Reviewer::new(id)
        };
        finish(&mut reviewer, others).map(|()| reviewer)
    })?;
    rows::distinct(reviewers, |reviewer| &mut reviewer.id, table.path(), log)
}
