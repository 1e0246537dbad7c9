//! A folder of PDFs to a folder of texts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erie_core::Run;
use erie_formats::{FormatError, write_atomically};

use crate::{Error, PdfException, pdfs};

/// What became of a folder of PDFs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extracted {
    /// How many PDFs were found.
    pub found: usize,
    /// How many texts were written.
    pub written: usize,
    /// The files that were not wholly read, or that hide text.
    pub exceptions: Vec<PdfException>,
    /// Texts beside their PDFs that were kept, since they may be a chair's own.
    pub kept: Vec<PathBuf>,
}

/// Writes `NAME.txt` under `target` for each readable `NAME.pdf` under `source`, subfolders included.
///
/// With a `state` folder, texts are cached there.
pub fn extract_folder(
    source: &Path,
    target: &Path,
    state: Option<&Path>,
    run: &Run,
) -> Result<Extracted, Error> {
    let paths = pdfs_under(source)?;
    if paths.is_empty() {
        return Err(Error::in_file(
            source,
            "there is no PDF in it; name a folder that holds .pdf files",
        ));
    }
    let text_of = |pdf: &Path| match pdf.strip_prefix(source) {
        Ok(inside) if pdf != source => target.join(inside).with_extension("txt"),
        _ => target.join(pdf.file_name().unwrap_or_default()).with_extension("txt"),
    };
    let mut taken = BTreeSet::new();
    if let Some(twin) = paths.iter().find(|pdf| !taken.insert(text_of(pdf))) {
        return Err(Error::in_file(
            twin,
            "another PDF differs only in the case of its ending; rename one",
        ));
    }
    let in_place = source.canonicalize().ok() == target.canonicalize().ok();
    let mut extracted = Extracted { found: paths.len(), ..Extracted::default() };
    let cache = state.map(|state| state.join("cache"));
    pdfs::reader(cache.as_deref()).read_each(&paths, run, |at, read| {
        extracted.exceptions.extend(PdfException::of(&paths[at], &read));
        let file = text_of(&paths[at]);
        if in_place && file.exists() {
            extracted.kept.push(file);
        } else if read.verdict.is_usable() {
            write_atomically(file, |out| out.write_all(read.text.as_bytes()))?;
            extracted.written += 1;
        }
        Ok::<_, Error>(())
    })?;
    Ok(extracted)
}

fn pdfs_under(source: &Path) -> Result<Vec<PathBuf>, FormatError> {
    let walk = walkdir::WalkDir::new(source).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    }) {
        let entry = entry.map_err(|error| FormatError::Read {
            path: error.path().unwrap_or(source).to_owned(),
            cause: error.into_io_error().unwrap_or_else(|| std::io::ErrorKind::Other.into()),
        })?;
        if !entry.file_type().is_dir()
            && entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("pdf"))
        {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}
