//! What can go wrong with a report, an edit or the page.

use std::io;
use std::path::PathBuf;

/// Why a report was not written, an edit not made or the page not served.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum WebError {
    #[error(transparent)]
    Pipeline(#[from] erie_pipeline::Error),
    #[error(transparent)]
    Format(#[from] erie_formats::FormatError),
    #[error(transparent)]
    Input(#[from] erie_core::InputError),
    /// The edit cannot apply, for this reason.
    #[error("{0}")]
    Refused(String),
    #[error("the assignment has changed since this was shown; look again")]
    Stale,
    #[error("{}: {cause}", path.display())]
    State { path: PathBuf, cause: io::Error },
    #[error("{}: these edits cannot be read ({fault}); move the file away to start afresh", path.display())]
    Damaged { path: PathBuf, fault: String },
    #[error("{}: these edits were made by a later version of Erie; open them with that", .0.display())]
    Newer(PathBuf),
    #[error("this assignment is already open for editing (its edits are in {}); use that page, or stop it", .0.display())]
    InUse(PathBuf),
    #[error("cannot serve the page on port {port}: {cause}")]
    Serve { port: u16, cause: io::Error },
}
