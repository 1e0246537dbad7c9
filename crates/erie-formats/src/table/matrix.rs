//! Tables whose header holds ids, such as a matrix of conflicts.

use std::cmp::Reverse;

use csv::StringRecord;

use super::body::Content;
use super::delimited::Dialect;
use super::{Cell, Numbered};
use crate::input::Input;
use crate::{Fault, FormatError, limits};

/// A matrix's filled rows from the header down.
pub(crate) struct Matrix(Vec<Numbered<StringRecord>>);

impl Matrix {
    /// The header is the row near the top, in any sheet and under any separator, with the most ids.
    pub(crate) fn parse(input: Input, is_id: impl Fn(&str) -> bool) -> Result<Self, FormatError> {
        let header = |rows: &[Numbered<StringRecord>]| {
            let ids = |cells: &StringRecord| cells.iter().skip(1).filter(|id| is_id(id)).count();
            let top = rows.iter().take(limits::HEADER_ROWS);
            top.map(|(_, cells)| ids(cells)).zip((0..).map(Reverse::<usize>)).max()
        };
        let path = &input.path;
        let mut rows = match Content::parse(input.bytes).map_err(|fault| fault.in_file(path))? {
            Content::Sheets(sheets) => {
                let sheets = sheets.into_iter().map(|(_, rows)| rows);
                sheets.max_by_key(|rows| header(rows)).unwrap_or_default()
            }
            Content::Text(text) => {
                let dialect = Dialect::all().into_iter().max_by_key(|it| header(&it.top(&text)));
                let mut rows = Vec::new();
                for span in dialect.iter().flat_map(|dialect| dialect.spans(&text)) {
                    let mut records = span.records();
                    while let Some((row, cells)) = records.advance() {
                        rows.push((row, cells.map_err(|fault| fault.in_row(path, row))?.clone()));
                    }
                }
                rows
            }
        };
        rows.retain(|(_, cells)| !cells.as_slice().trim().is_empty());
        let Some((1.., Reverse(at))) = header(&rows) else {
            let what = "header of a list of pairs, and no row of ids as a matrix has";
            let remedy = "name its columns in the mapping, or correct the ids";
            return Err(Fault::Missing { what, remedy }.in_file(path));
        };
        Ok(Self(rows.split_off(at)))
    }

    /// The ids above the columns, but for the first.
    pub(crate) fn column_ids(&self) -> impl Iterator<Item = Cell<'_>> {
        self.0[0].1.iter().skip(1).map(|id| Cell::typed("id", id, false))
    }

    /// Each row's number, its id, and its cells under their columns' ids.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, Cell<'_>, Vec<Cell<'_>>)> {
        let header = &self.0[0].1;
        self.0[1..].iter().map(move |(row, record)| {
            let ids = header.iter().chain(std::iter::repeat(""));
            let cells =
                ids.zip(record).skip(1).map(|(id, cell)| Cell::typed(id.trim(), cell, false));
            (*row, Cell::typed("id", &record[0], false), cells.collect())
        })
    }
}
