//! Excel and OpenDocument workbooks.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, Sheets, open_workbook_auto_from_rs};
use csv::StringRecord;

use super::Sheet;
use crate::{Fault, limits};

/// The filled cells of a sheet by row and column, from 0. Far-flung cells cost no more than near ones.
#[derive(Default)]
pub(super) struct Grid(BTreeMap<usize, BTreeMap<usize, String>>);

impl Grid {
    pub(super) fn set(&mut self, row: usize, column: usize, text: String) -> Result<(), Fault> {
        if column >= limits::WORKBOOK_COLUMNS {
            let limit = limits::WORKBOOK_COLUMNS as u64;
            return Err(Fault::TooLarge { limit, unit: "columns" });
        }
        if !text.trim().is_empty() {
            self.0.entry(row).or_default().insert(column, text);
        }
        Ok(())
    }

    /// The rows, without the columns that are empty throughout.
    pub(super) fn into_sheet(self, name: String) -> Result<Sheet, Fault> {
        let mut used: Vec<usize> = self.0.values().flat_map(BTreeMap::keys).copied().collect();
        used.sort_unstable();
        used.dedup();
        if used.len().saturating_mul(self.0.len()) > limits::WORKBOOK_CELLS {
            return Err(Fault::TooLarge { limit: limits::WORKBOOK_CELLS as u64, unit: "cells" });
        }
        let record = |cells: &BTreeMap<usize, String>| -> StringRecord {
            let within = used.iter().take_while(|column| Some(*column) <= cells.keys().next_back());
            within.map(|column| cells.get(column).map_or("", String::as_str)).collect()
        };
        let rows = self.0.iter().map(|(row, cells)| (row.saturating_add(1), record(cells)));
        Ok((name, rows.collect()))
    }
}

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let unpacked =
        zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|zip| zip.decompressed_size());
    if unpacked.is_some_and(|size| size > limits::WORKBOOK_BYTES.into()) {
        return Err(Fault::TooLarge { limit: limits::WORKBOOK_BYTES, unit: "unpacked bytes" });
    }
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| malformed("it is damaged, has a password, or is another kind of file"))?;
    let is_table = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let tables = workbook.sheets_metadata().iter().filter(is_table);
    let names: Vec<String> = tables.map(|sheet| sheet.name.clone()).collect();
    names.into_iter().map(|name| grid(&mut workbook, &name)?.into_sheet(name)).collect()
}

fn grid(workbook: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Grid, Fault> {
    let mut grid = Grid::default();
    if let Sheets::Xlsx(xlsx) = workbook {
        // A range would fill the whole rectangle up to the farthest cell.
        let mut cells = xlsx.worksheet_cells_reader(name).map_err(malformed)?;
        while let Some(cell) = cells.next_cell().map_err(malformed)? {
            let (row, column) = cell.get_position();
            let text = Data::from(cell.get_value().clone()).to_string();
            grid.set(row as usize, column as usize, text)?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(malformed)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        for (row, column, value) in range.used_cells() {
            grid.set(top + row, column, value.to_string())?;
        }
    }
    Ok(grid)
}

fn malformed(cause: impl ToString) -> Fault {
    Fault::malformed("a workbook", cause)
}
