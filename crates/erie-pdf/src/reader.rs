//! Reading many files at once.

use std::collections::hash_map::Entry;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use erie_core::{Cancelled, Run};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::cache::Cache;
use crate::limits::{Limit, MAX_FILE_BYTES};
use crate::verdict::Fault;
use crate::{Extraction, extract};

const STAGE: &str = "reading PDFs";
/// How many results [`Reader::read_each`] holds at a time.
const BATCH: usize = 512;

/// Why a whole run of reading stopped. A file that cannot be read is a [`Verdict`](crate::Verdict) instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PdfError {
    /// The cache cannot be written.
    #[error("cannot write the cache of PDF texts in {}: {source}; choose a folder that you can write to", path.display())]
    Cache {
        /// The cache's folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The caller stopped the run.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Reads files in parallel on the caller's rayon pool, through a cache if given one.
#[derive(Debug, Clone, Default)]
pub struct Reader {
    cache: Option<Cache>,
}

/// The results of one batch, by the hash of their file, so that copies are read once.
type Held = Mutex<HashMap<blake3::Hash, Arc<OnceLock<Extraction>>>>;

impl Reader {
    /// A reader without a cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps each result under `folder`, by the file's content and the version of this crate, where only the
    /// owner can read it. A damaged entry is made again.
    pub fn with_cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(Cache::new(folder.into())) }
    }

    /// One result for each path, in order. Files with equal bytes are read once.
    pub fn read_all(
        &self,
        paths: &[impl AsRef<Path>],
        run: &Run,
    ) -> Result<Vec<Extraction>, PdfError> {
        let mut extractions = Vec::with_capacity(paths.len());
        self.read_in_batches(paths, usize::MAX, run, |_, extraction| {
            extractions.push(extraction);
            Ok::<_, PdfError>(())
        })?;
        Ok(extractions)
    }

    /// Hands each result to `take` with the index of its path, in order and on the calling thread, and holds
    /// only a few hundred at a time. An error from `take` ends the run.
    pub fn read_each<E: From<PdfError>>(
        &self,
        paths: &[impl AsRef<Path>],
        run: &Run,
        take: impl FnMut(usize, Extraction) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read_in_batches(paths, BATCH, run, take)
    }

    fn read_in_batches<E: From<PdfError>>(
        &self,
        paths: &[impl AsRef<Path>],
        batch: usize,
        run: &Run,
        mut take: impl FnMut(usize, Extraction) -> Result<(), E>,
    ) -> Result<(), E> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let done = AtomicUsize::new(0);
        for (number, chunk) in paths.chunks(batch).enumerate() {
            let held = Held::default();
            let read = |path: &&Path| {
                let result = self.read(path, &held)?;
                run.report(STAGE, done.fetch_add(1, Ordering::Relaxed) + 1, paths.len())?;
                Ok(result)
            };
            // Files differ a hundredfold in cost, so each is a job of its own.
            let results: Vec<_> =
                chunk.par_iter().with_max_len(1).map(read).collect::<Result<_, PdfError>>()?;
            drop(held);
            let extractions =
                results.into_iter().filter_map(|result| Arc::unwrap_or_clone(result).into_inner());
            for (offset, extraction) in extractions.enumerate() {
                take(number * batch + offset, extraction)?;
            }
        }
        Ok(())
    }

    /// A cell that is full, or that the thread reading a copy of the file will fill.
    fn read(&self, path: &Path, held: &Held) -> Result<Arc<OnceLock<Extraction>>, PdfError> {
        let bytes = match load(path) {
            Ok(bytes) => bytes,
            Err(fault) => return Ok(Arc::new(Extraction::from(fault).into())),
        };
        let key = blake3::hash(&bytes);
        let result = Arc::new(OnceLock::new());
        match held.lock().unwrap_or_else(PoisonError::into_inner).entry(key) {
            Entry::Occupied(copy) => return Ok(Arc::clone(copy.get())),
            Entry::Vacant(first) => first.insert(Arc::clone(&result)),
        };
        let extraction = match &self.cache {
            Some(cache) => cache.get_or_insert_with(&key, || extract(&bytes))?,
            None => extract(&bytes),
        };
        result.get_or_init(|| extraction);
        Ok(result)
    }
}

fn load(path: &Path) -> Result<Vec<u8>, Fault> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        // A pipe or a device might never end.
        return Err(io::Error::other("not a regular file").into());
    }
    if metadata.len() > MAX_FILE_BYTES as u64 {
        return Err(Limit::FileBytes.into());
    }
    Ok(std::fs::read(path)?)
}
