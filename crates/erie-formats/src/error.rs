//! What can go wrong with a file. Each message names the place and a remedy.

use std::io;
use std::path::{Path, PathBuf};

use erie_core::InputError;

/// A file that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum FormatError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{}: {fault}", path.display())]
    File { path: PathBuf, fault: Fault },
    /// Rows count from 1 and include the header, as in a spreadsheet.
    #[error("{}, row {row}: {fault}", path.display())]
    Row { path: PathBuf, row: usize, fault: Fault },
}

impl FormatError {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }

    /// What is wrong with the content, unless the system refused to read or write.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::File { fault, .. } | Self::Row { fault, .. } => Some(fault),
            Self::Read { .. } | Self::Write { .. } => None,
        }
    }
}

/// What is wrong with a file or with one of its rows.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum Fault {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("found no {what}; {remedy}")]
    Missing { what: &'static str, remedy: &'static str },
    #[error(
        "Erie would ignore this name; rename it to \"{meant}\" if that is what it holds, or else move it away"
    )]
    MisnamedFile { meant: String },
    #[error("\"{other}\" is there for the same purpose; keep one of the two")]
    RivalFile { other: String },
    #[error("it exceeds the limit of {limit} {unit}; check that it is the right file, or split it")]
    TooLarge { limit: u64, unit: &'static str },
    #[error("this is not readable as {format} ({cause}); correct it or save it again")]
    Malformed { format: &'static str, cause: String },
    #[error("reading it needs the \"{feature}\" feature; build with it, or save the file as CSV")]
    NotBuilt { feature: &'static str },
    #[error(
        "there is no column \"{column}\" among {found}; the header must name at least: {required}"
    )]
    MissingColumn { column: String, found: String, required: String },
    #[error(
        "Erie would ignore the column \"{found}\"; rename it to \"{meant}\" if that is what it holds, or else to something unlike it"
    )]
    MisnamedColumn { found: String, meant: String },
    #[error("two columns are named \"{column}\"; remove or rename one")]
    RepeatedColumn { column: String },
    #[error(
        "Erie would ignore the column \"{column}\"; list those pairs in conflicts.csv, and remove the column"
    )]
    ConflictColumn { column: String },
    #[error(
        "the column \"{column}\" holds \"{value}\", so this is a list of changes; give a whole assignment, such as assignment.csv"
    )]
    ListOfChanges { column: String, value: String },
    #[error("Erie would ignore the column \"{column}\"; give each pair a row of its own")]
    FurtherPair { column: String },
    #[error("the sheets \"{first}\" and \"{second}\" both hold such a table; keep one")]
    RivalSheets { first: String, second: String },
    #[error("this row of data stands above the header; move the header to the top")]
    AboveHeader,
    #[error(
        "\"{value}\" is beyond the last column; put quotes around any cell that holds the separator, or name the column"
    )]
    ExtraCell { value: String },
    #[error("a quote opens here and swallows the rows below; close or remove it")]
    OpenQuote,
    #[error("the column \"{column}\" is empty; fill it in or remove the row")]
    EmptyCell { column: String },
    #[error("the column \"{column}\" holds \"{value}\"; write {expected}")]
    BadValue { column: String, value: String, expected: &'static str },
    #[error("there is no {kind} \"{id}\"; correct the id (\"{nearest}\"?) or add that {kind}")]
    MisspeltId { kind: &'static str, id: String, nearest: String },
    #[error("the id \"{id}\" is already used in row {first}; give each row its own id")]
    RepeatedId { id: String, first: usize },
    #[error(
        "paper \"{paper}\" and reviewer \"{reviewer}\" already have another {what} in row {first}; keep one"
    )]
    RepeatedPair { paper: String, reviewer: String, what: &'static str, first: usize },
    #[error(
        "its shape is {found:?}, but there are {papers} papers and {reviewers} reviewers; save one row for each paper and one column for each reviewer"
    )]
    WrongShape { found: Vec<usize>, papers: usize, reviewers: usize },
    #[error(
        "the score of paper \"{paper}\" and reviewer \"{reviewer}\" is not a finite number; replace it with one"
    )]
    NotFinite { paper: String, reviewer: String },
    #[error(
        "the import would replace files that were edited or that it did not write: {files}; import into another folder, or allow it to overwrite them"
    )]
    WouldOverwrite { files: String },
    #[error("{platform} has no use for {option}; leave that option out")]
    IdleOption { option: &'static str, platform: &'static str },
    #[error("this is among the inputs; choose another place for the output")]
    IntoSource,
    #[error("it was written by a newer Erie, in version {version} of its format; upgrade")]
    NewerFormat { version: u32 },
    #[error("paper \"{paper}\" and reviewer \"{reviewer}\" {why}; run the assignment again")]
    NotAssignable { paper: String, reviewer: String, why: &'static str },
    #[error("the id \"{id}\" is not {expected}, as the platform needs; import the folder from it")]
    ForeignId { id: String, expected: &'static str },
    #[error("there is no {what} \"{found}\"; choose among: {known}")]
    UnknownName { what: &'static str, found: String, known: String },
}

impl Fault {
    pub(crate) fn in_file(self, path: &Path) -> FormatError {
        FormatError::File { path: path.to_owned(), fault: self }
    }

    pub(crate) fn in_row(self, path: &Path, row: usize) -> FormatError {
        FormatError::Row { path: path.to_owned(), row, fault: self }
    }

    pub(crate) fn malformed(format: &'static str, cause: impl ToString) -> Self {
        Self::Malformed { format, cause: cause.to_string() }
    }
}

/// The start of a user's text, fit to be quoted on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let printable = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    let ellipsis = text.chars().nth(SHOWN).map(|_| '…');
    text.chars().take(SHOWN).map(printable).chain(ellipsis).collect()
}
