//! CSV that cannot run as a formula: such a cell gets a leading apostrophe, which Erie's reader takes off.

use std::borrow::Cow;
use std::io::{self, Write};

/// Writes a table that is safe to open in a spreadsheet and that Erie reads back unchanged.
///
/// ```
/// let mut out = Vec::new();
/// erie_formats::write_csv(&mut out, ["paper", "score"], [["=1+1", "-0.5"]])?;
/// assert_eq!(out, b"paper,score\n'=1+1,-0.5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_csv(
    out: impl Write,
    header: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    write_row(&mut writer, header)?;
    rows.into_iter().try_for_each(|row| write_row(&mut writer, row))?;
    writer.flush()
}

/// Writes rows as [`write_csv`] does, but with any separator and no header.
#[cfg(feature = "platforms")]
pub(crate) fn write_separated(
    out: impl Write,
    separator: u8,
    mut rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(out);
    rows.try_for_each(|row| write_row(&mut writer, row))?;
    writer.flush()
}

fn write_row(
    writer: &mut csv::Writer<impl Write>,
    cells: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    cells.into_iter().try_for_each(|cell| writer.write_field(&*guard(cell.as_ref())))?;
    Ok(writer.write_record(None::<&[u8]>)?)
}

/// One cell as [`write_csv`] would write it, with the comma after it.
pub(crate) fn csv_cell(text: &str) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_field(&*guard(text))?;
    writer.write_field("")?;
    writer.into_inner().map_err(|failure| failure.into_error())
}

fn guard(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes the guard.
#[inline]
pub(crate) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// Text that looks guarded is guarded again, which keeps the two apart.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches(|letter: char| letter == '\'' || letter.is_whitespace());
    bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !text.parse().is_ok_and(f64::is_finite)
}
