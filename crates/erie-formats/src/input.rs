//! Bytes from a file, text from bytes, and the record of what was read.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::error::excerpt;
use crate::{Fault, FormatError, limits};

/// A file's content, and the path by which messages name it.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl Input {
    pub(crate) fn read(path: &Path) -> Result<Self, FormatError> {
        let file = File::open(path).map_err(FormatError::reading(path))?;
        let size = file.metadata().map_err(FormatError::reading(path))?.len();
        Self::from_reader(path, file, size)
    }

    /// Reads what claims to be `size` bytes long.
    pub(crate) fn from_reader(
        path: &Path,
        from: impl Read,
        size: u64,
    ) -> Result<Self, FormatError> {
        let limit = limits::FILE_BYTES;
        let too_large = || Fault::TooLarge { limit, unit: "bytes" }.in_file(path);
        if size > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        from.take(limit + 1).read_to_end(&mut bytes).map_err(FormatError::reading(path))?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        Ok(Self { path: path.to_owned(), bytes })
    }
}

/// Reads a text file in any common encoding, such as the settings.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, FormatError> {
    Input::read(path.as_ref()).map(|input| decode(input.bytes))
}

/// Decodes text in any common encoding, without its byte-order mark.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) => text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text),
        Err(not_utf8) => {
            let bytes = not_utf8.as_bytes();
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..bytes.len().min(1 << 20)], false);
            // A Western domain settles doubt, as in a short list of names, in favour of Windows-1252.
            detector.guess(Some(b"fr"), Utf8Detection::Deny).decode(bytes).0.into_owned()
        }
    }
}

/// The files that were read, and what the chair should know about them. Threads share it.
#[derive(Default)]
pub(crate) struct Log {
    files: Mutex<Vec<PathBuf>>,
    notes: Mutex<Vec<String>>,
}

impl Log {
    pub(crate) fn read(&self, path: &Path) -> Result<Input, FormatError> {
        self.record(path);
        Input::read(path)
    }

    /// Counts a file as input that something else reads.
    pub(crate) fn record(&self, path: &Path) {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    }

    pub(crate) fn note(&self, path: &Path, note: impl Display) {
        let note = format!("{}: {note}", path.display());
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(note);
    }

    /// Notes `what`, with how many `names` there are and the first few, unless there are none.
    pub(crate) fn list(&self, path: &Path, what: &str, names: &[impl AsRef<str>]) {
        if !names.is_empty() {
            self.note(path, format_args!("{what}: {}", tally(names)));
        }
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        sorted(&self.files)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        sorted(&self.notes)
    }
}

/// In an order that does not depend on the threads.
fn sorted<T: Ord + Clone>(items: &Mutex<Vec<T>>) -> Vec<T> {
    let mut items = items.lock().unwrap_or_else(PoisonError::into_inner).clone();
    items.sort();
    items.dedup();
    items
}

/// A count and the first few names, as in `4 (a, b, c, …)`.
pub(crate) fn tally(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| excerpt(name.as_ref())).collect();
    let more = if names.len() > SHOWN { ", …" } else { "" };
    format!("{} ({}{more})", names.len(), shown.join(", "))
}
