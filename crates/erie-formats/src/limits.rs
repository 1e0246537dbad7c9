//! Input past these limits is refused before it is read. JSON nests at most 128 deep.

/// The most bytes in one table, archive or text file: 4 GiB, about 150 million score rows.
pub const FILE_BYTES: u64 = 4 << 30;

/// The most bytes that a workbook may unpack to: 1 GiB.
pub const WORKBOOK_BYTES: u64 = 1 << 30;

/// The most columns in a sheet of a workbook, as in Excel.
pub const WORKBOOK_COLUMNS: usize = 16_384;

/// The most cells in a sheet: its filled rows times its filled columns.
pub const WORKBOOK_CELLS: usize = 100_000_000;

/// The header must be among this many rows at the top of a table, empty lines aside.
pub const HEADER_ROWS: usize = 50;

/// How deep braces may nest in BibTeX.
pub const NESTING: usize = 64;

/// The most files in a platform's export.
pub const EXPORT_FILES: usize = 200_000;

/// How deep folders may nest in a platform's export.
pub const EXPORT_DEPTH: usize = 16;

/// The most bytes that a zip file of a platform's export may unpack to: 256 GiB.
pub const EXPORT_BYTES: u64 = 256 << 30;

/// How many times its own size a zip file may unpack to, once it unpacks to more than 64 MiB.
pub const ZIP_RATIO: u64 = 200;

/// The most bytes to which `@string` macros may expand one BibTeX field.
pub const MACRO_BYTES: usize = 16 << 10;
