//! What can stop a stage.

use std::path::PathBuf;

use erie_core::{Cancelled, InputError, SolveError};
use erie_formats::FormatError;
use erie_pdf::PdfError;
use erie_text::ModelError;

/// Why a stage stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum Error {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("erie.toml, {0}")]
    Rule(#[from] crate::RuleError),
    #[error(transparent)]
    Assign(#[from] erie_assign::AssignError),
    #[error(transparent)]
    Pdf(PdfError),
    #[error(transparent)]
    Model(ModelError),
    #[error(transparent)]
    Solve(SolveError),
    #[error(transparent)]
    Funding(erie_funding::FundingError),
    #[error(
        "erie.toml has a [funding] table, whose groups and adjustments only `erie fund` keeps; use that, or remove the table"
    )]
    FundingOnly,
    #[error(
        "this is a funding round, and moving single reviews would split its groups' panels; adjust it with `erie serve`, or run `erie fund` again"
    )]
    SplitsGroups,
    /// Whichever stage it stopped, a cancelled run ends with this variant.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("{}: {message}", path.display())]
    File { path: PathBuf, message: String },
    #[error("{name} is {value}, but it must be {expected}")]
    Setting { name: &'static str, value: String, expected: String },
    #[error("{refusal}; {advice}")]
    Unsupported { refusal: SolveError, advice: String },
    #[error("there is nothing to assign: {0}")]
    Empty(&'static str),
    #[error(
        "there is nothing to match by: give the submissions texts and the reviewers publications, or give scores, bids or topics"
    )]
    NothingToMatch,
    #[error(
        "paper \"{paper}\" is fixed to \"{reviewer}\", but {evidence}; remove the pair from fixed.csv, or add it to waivers.csv if it is no conflict"
    )]
    FixedLikelyConflict { paper: String, reviewer: String, evidence: String },
}

impl Error {
    /// Whether the input was sound but no assignment came of it.
    pub fn is_no_assignment(&self) -> bool {
        matches!(self, Self::Solve(SolveError::Infeasible(_) | SolveError::NotFound { .. }))
    }

    pub(crate) fn setting(
        name: &'static str,
        value: impl ToString,
        expected: impl ToString,
    ) -> Self {
        Self::Setting { name, value: value.to_string(), expected: expected.to_string() }
    }

    pub(crate) fn in_file(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self::File { path: path.into(), message: message.to_string() }
    }
}

macro_rules! lift_cancellation {
    ($($source:ident => $variant:ident),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                match error {
                    $source::Cancelled(cancelled) => Self::Cancelled(cancelled),
                    other => Self::$variant(other),
                }
            }
        }
    )*};
}

lift_cancellation!(PdfError => Pdf, ModelError => Model, SolveError => Solve);
