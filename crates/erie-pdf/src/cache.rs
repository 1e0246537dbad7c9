//! Results kept on disk, one file for each PDF's content.
//!
//! An entry is a checksum followed by JSON. The checksum is keyed by the PDF's hash, so an entry that is
//! cut short, changed or misplaced is a miss, and is written again.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use blake3::Hash;
use tempfile::NamedTempFile;

use crate::{Extraction, PdfError};

/// Names the folder of entries. Raise the last number when, within a release, any file would read differently.
const EXTRACTOR_VERSION: &str = concat!("pdf-text-", env!("CARGO_PKG_VERSION"), "-3");

#[derive(Debug, Clone)]
pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub(crate) fn new(parent: PathBuf) -> Self {
        Self { folder: parent.join(EXTRACTOR_VERSION) }
    }

    pub(crate) fn get_or_insert_with(
        &self,
        key: &Hash,
        extract: impl FnOnce() -> Extraction,
    ) -> Result<Extraction, PdfError> {
        let path = self.folder.join(key.to_string());
        if let Some(extraction) = load(&path, key) {
            return Ok(extraction);
        }
        let extraction = extract();
        self.store(&path, key, &extraction)
            .map_err(|source| PdfError::Cache { path: self.folder.clone(), source })?;
        Ok(extraction)
    }

    fn store(&self, path: &Path, key: &Hash, extraction: &Extraction) -> io::Result<()> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;
        let json = serde_json::to_vec(extraction)?;
        // A temporary file is made for its owner alone, and keeps that mode when renamed.
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(blake3::keyed_hash(key.as_bytes(), &json).as_bytes())?;
        file.write_all(&json)?;
        file.persist(path)?;
        Ok(())
    }
}

fn load(path: &Path, key: &Hash) -> Option<Extraction> {
    let entry = fs::read(path).ok()?;
    let (checksum, json) = entry.split_first_chunk()?;
    (blake3::keyed_hash(key.as_bytes(), json) == *checksum)
        .then(|| serde_json::from_slice(json).ok())?
}
