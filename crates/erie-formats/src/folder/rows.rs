//! What the tables that define ids have in common.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;

use crate::error::excerpt;
use crate::ids::mend_numbers;
use crate::input::Log;
use crate::table::{Cell, Numbered, plain, tidy};
use crate::{Fault, FormatError};

/// The rows' items, once their ids are known to be distinct. A last row of totals is not an item.
pub(super) fn distinct<T>(
    mut rows: Vec<Numbered<T>>,
    id_of: fn(&mut T) -> &mut String,
    path: &Path,
    log: &Log,
) -> Result<Vec<T>, FormatError> {
    let is_total = |(_, item): &mut Numbered<T>| {
        matches!(&*plain(id_of(item)), "total" | "totals" | "grandtotal")
    };
    if let Some((row, _)) = rows.pop_if(is_total) {
        log.note(path, format_args!("row {row} holds totals, and was skipped"));
    }
    let mut seen = HashMap::default();
    for (row, item) in &mut rows {
        let id = id_of(item);
        // An address is one person in any letter case.
        let key = if id.contains('@') { id.to_lowercase() } else { id.clone() };
        if let Some(first) = seen.insert(key, *row) {
            return Err(Fault::RepeatedId { id: excerpt(id), first }.in_row(path, *row));
        }
    }
    mend_numbers(rows.iter_mut().map(|(_, item)| id_of(item)).collect());
    Ok(rows.into_iter().map(|(_, item)| item).collect())
}

/// The cells that Erie does not know, under lower-case names.
pub(super) fn fields(others: Vec<Cell>) -> Result<BTreeMap<String, String>, Fault> {
    match others.iter().find(|cell| is_about_conflicts(cell)) {
        Some(cell) => Err(Fault::ConflictColumn { column: excerpt(cell.column) }),
        None => Ok(others.iter().map(|cell| (cell.column.to_lowercase(), tidy(cell))).collect()),
    }
}

/// Whether the cell's column is named for conflicts.
pub(super) fn is_about_conflicts(cell: &Cell) -> bool {
    matches!(
        &*plain(cell.column),
        "conflict"
            | "conflicts"
            | "conflicted"
            | "coi"
            | "conflictofinterest"
            | "conflictsofinterest"
            | "pcconflicts"
    )
}

/// A year, alone, at the start of a date, or as OpenReview's milliseconds since 1970.
pub(crate) fn year(cell: &Cell) -> Result<Option<i32>, Fault> {
    const MILLISECONDS_A_YEAR: f64 = 365.2425 * 86_400_000.0;
    let of_date = cell.split_once(['-', '/']).filter(|(year, _)| year.len() == 4);
    if let Some(year) = of_date.and_then(|(year, _)| year.parse().ok()) {
        return Ok(Some(year));
    }
    match cell.optional_number() {
        Ok(None) => Ok(None),
        Ok(Some(year)) if year.fract() == 0.0 && (0.0..1e4).contains(&year) => {
            Ok(Some(year as i32))
        }
        Ok(Some(time)) if (1e10..1e13).contains(&time) => {
            Ok(Some(1970 + (time / MILLISECONDS_A_YEAR) as i32))
        }
        _ => Err(cell.is_not("a year such as 2024, or nothing")),
    }
}
