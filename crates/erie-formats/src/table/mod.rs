//! The one reader of tables, whether delimited text, a workbook or JSON Lines.
//!
//! A caller lists the [`Column`]s that it knows and gets each row's cells in that order. The content decides
//! the format, not the file's name, and the header is the row near the top that names the most known columns.
//! That one test also finds the separator and skips titles, so nothing is guessed from the data.

mod body;
mod cell;
mod delimited;
mod header;
pub(crate) mod json;
#[cfg(feature = "platforms")]
pub(crate) mod matrix;
#[cfg(feature = "workbooks")]
mod spreadsheet_xml;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::{Path, PathBuf};

use body::Body;
pub(crate) use cell::{Cell, tidy};
use csv::StringRecord;
use delimited::Span;
use header::Header;
pub(crate) use header::{Column, is_near, plain};
use rayon::prelude::*;

use crate::error::excerpt;
use crate::input::{Input, Log};
use crate::{Fault, FormatError};

/// A value and the row that it came from.
pub(crate) type Numbered<T> = (usize, T);

/// A workbook's sheet: its name and its rows.
type Sheet = (String, Vec<Numbered<StringRecord>>);

/// One row of data.
pub(crate) struct Row<'a, const N: usize> {
    pub(crate) number: usize,
    /// The known columns, as they were listed; an absent one is empty.
    pub(crate) cells: [Cell<'a>; N],
    /// The filled cells of all other columns.
    pub(crate) others: Vec<Cell<'a>>,
}

/// How a table differs from those of the conference folder.
#[derive(Clone, Copy, Default)]
pub(crate) struct Form {
    /// It may lack a header, and then has its columns in the order listed.
    pub(crate) headless: bool,
    /// A platform wrote it: every sheet is a part of it, and no column is a misspelling of another.
    pub(crate) exported: bool,
}

pub(crate) struct Table<'c, const N: usize> {
    path: PathBuf,
    columns: [Column<'c>; N],
    form: Form,
    body: Body,
}

/// A run of rows that can be read apart from the others.
enum Part<'a> {
    Json(Vec<Numbered<&'a str>>),
    Text(Span<'a>, &'a Header),
    Cells(&'a [Numbered<StringRecord>], &'a Header),
}

impl<'c, const N: usize> Table<'c, N> {
    pub(crate) fn open(
        path: &Path,
        columns: [Column<'c>; N],
        log: &Log,
    ) -> Result<Self, FormatError> {
        Self::parse(log.read(path)?, columns, Form::default(), log)
    }

    pub(crate) fn parse(
        Input { path, bytes }: Input,
        columns: [Column<'c>; N],
        form: Form,
        log: &Log,
    ) -> Result<Self, FormatError> {
        let body = Body::parse(bytes, &columns, form).map_err(|fault| fault.in_file(&path))?;
        for header in body.headers() {
            for (row, _) in header.above.iter().filter(|(_, record)| header.is_filled_by(record)) {
                log.note(&path, format_args!("row {row} is above the header, and was skipped"));
            }
        }
        Ok(Self { path, columns, form, body })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there is nothing at all, not even a header.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(&self.body, Body::Json(text) if text.trim().is_empty())
    }

    /// Whether the columns were found by name.
    #[cfg(feature = "platforms")]
    pub(crate) fn has_header(&self) -> bool {
        self.body.headers().iter().all(|header| header.row > 0)
    }

    /// Fails if a row above the header is data, as after sorting a sheet together with its header.
    pub(crate) fn expect_none_above(
        &self,
        is_data: impl Fn(&[Cell; N]) -> bool,
    ) -> Result<(), FormatError> {
        for header in self.body.headers() {
            for (row, record) in &header.above {
                if is_data(&header.cells(record, &self.columns)) {
                    return Err(Fault::AboveHeader.in_row(&self.path, *row));
                }
            }
        }
        Ok(())
    }

    /// Visits the rows in order.
    pub(crate) fn for_each(
        &self,
        mut visit: impl FnMut(Row<N>) -> Result<(), Fault>,
    ) -> Result<(), FormatError> {
        self.parts()?.iter().try_for_each(|part| self.read_part(part, &mut visit))
    }

    /// Converts the rows in parallel. Those kept come back in order, in batches; so does the first fault.
    pub(crate) fn batches<T: Send>(
        &self,
        convert: &(dyn Fn(Row<N>) -> Result<Option<T>, Fault> + Sync),
    ) -> Result<Vec<Vec<T>>, FormatError> {
        let read = |part| {
            let mut batch = Vec::new();
            self.read_part(part, &mut |row| convert(row).map(|item| batch.extend(item)))?;
            Ok(batch)
        };
        self.parts()?.par_iter().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    /// Converts the rows in parallel, and keeps their numbers.
    pub(crate) fn map<T: Send>(
        &self,
        convert: impl Fn(Row<N>) -> Result<T, Fault> + Sync,
    ) -> Result<Vec<Numbered<T>>, FormatError> {
        let batches = self.batches(&|row| Ok(Some((row.number, convert(row)?))))?;
        Ok(batches.into_iter().flatten().collect())
    }

    fn parts(&self) -> Result<Vec<Part<'_>>, FormatError> {
        Ok(match &self.body {
            Body::Json(text) => {
                let records = json::records(text).map_err(|fault| fault.in_file(&self.path))?;
                records.chunks(json::BATCH).map(|batch| Part::Json(batch.to_vec())).collect()
            }
            Body::Text(text, dialect, header) => {
                dialect.spans(text).into_iter().map(|span| Part::Text(span, header)).collect()
            }
            Body::Sheets(sheets) => {
                sheets.iter().map(|((_, rows), header)| Part::Cells(rows, header)).collect()
            }
        })
    }

    fn read_part(
        &self,
        part: &Part,
        visit: &mut dyn FnMut(Row<N>) -> Result<(), Fault>,
    ) -> Result<(), FormatError> {
        let at = |row| move |fault: Fault| fault.in_row(&self.path, row);
        let mut complete = |row: Row<N>| {
            let mut cells = self.columns.iter().zip(&row.cells);
            match cells.find(|(column, cell)| column.required && cell.is_empty()) {
                Some((column, _)) => Err(Fault::EmptyCell { column: column.name.to_owned() }),
                None => visit(row),
            }
        };
        let mut record = |number, record: &StringRecord, header: &Header| {
            if !header.is_data(number, record) {
                return Ok(());
            }
            if let Some(extra) = header.overflow(record) {
                return Err(Fault::ExtraCell { value: excerpt(extra) });
            }
            let cells = header.cells(record, &self.columns);
            complete(Row { number, cells, others: header.others(record) })
        };
        match part {
            Part::Json(records) => {
                let mut reader = json::RowReader::new(&self.columns, self.form);
                records.iter().try_for_each(|&(number, text)| {
                    reader.read(number, text).and_then(&mut complete).map_err(at(number))
                })
            }
            Part::Text(span, header) => {
                let mut records = span.records();
                while let Some((number, cells)) = records.advance() {
                    cells.and_then(|cells| record(number, cells, header)).map_err(at(number))?;
                }
                Ok(())
            }
            Part::Cells(rows, header) => rows.iter().try_for_each(|(number, cells)| {
                record(*number, cells, header).map_err(at(*number))
            }),
        }
    }
}
