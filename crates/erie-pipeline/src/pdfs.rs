//! Fills in the full texts that are still PDFs.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use erie_core::Run;
use erie_pdf::{Extraction, Reader, Verdict};
use serde::Serialize;

use crate::{Error, Round};

/// A PDF that was not wholly read, or that hides text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PdfException {
    /// The file.
    #[serde(serialize_with = "as_text")]
    pub file: PathBuf,
    /// Whether it was read.
    pub verdict: Verdict,
    /// The cause and the remedy; empty if the file only hides text.
    pub detail: String,
    /// How many words were left out because no reader sees them.
    pub hidden_words: usize,
}

impl PdfException {
    pub(crate) fn of(file: &Path, read: &Extraction) -> Option<Self> {
        (read.verdict != Verdict::Read || read.has_much_hidden_text()).then(|| Self {
            file: file.to_owned(),
            verdict: read.verdict,
            detail: read.detail.clone(),
            hidden_words: read.hidden_words,
        })
    }
}

impl fmt::Display for PdfException {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file.display(), self.verdict)?;
        if !self.detail.is_empty() {
            write!(f, ": {}", self.detail)?;
        }
        if self.hidden_words >= erie_pdf::MANY_HIDDEN_WORDS {
            write!(f, "; {} words of hidden text were left out", self.hidden_words)?;
        }
        Ok(())
    }
}

/// serde refuses a path that is not UTF-8, and a file's name must not cost the summary.
fn as_text<S: serde::Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&path.display())
}

pub(crate) fn reader(cache: Option<&Path>) -> Reader {
    match cache {
        Some(folder) => Reader::new().with_cache(folder),
        None => Reader::new(),
    }
}

impl Round {
    /// Reads every PDF that is still unread. A document whose PDF is unusable keeps the text that it had.
    pub fn read_pdfs(&mut self, run: &Run) -> Result<(), Error> {
        let start = Instant::now();
        let waiting = self
            .conference
            .documents_mut()
            .filter_map(|document| Some((document.pdf.take()?, document)));
        let (paths, mut documents): (Vec<_>, Vec<_>) = waiting.unzip();
        if paths.is_empty() {
            return Ok(());
        }
        reader(self.cache.as_deref()).read_each(&paths, run, |at, read| {
            self.exceptions.extend(PdfException::of(&paths[at], &read));
            let document = &mut documents[at];
            if read.verdict.is_usable() {
                document.text = read.text;
                if document.title.is_empty() {
                    document.title = read.title.unwrap_or_default();
                }
            }
            Ok::<_, Error>(())
        })?;
        self.seconds.extract += start.elapsed().as_secs_f64();
        Ok(())
    }
}
