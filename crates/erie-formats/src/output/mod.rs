//! Files that appear whole or not at all, and tables that are safe to open in a spreadsheet.

mod atomic;
mod table;

pub use atomic::{Staged, write_atomically};
pub use table::write_csv;
#[cfg(feature = "platforms")]
pub(crate) use table::write_separated;
pub(crate) use table::{csv_cell, unguard};
