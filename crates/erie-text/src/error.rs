//! What can go wrong between texts and scores.

use erie_core::{Cancelled, InputError};

/// Why a model could not be trained, used, stored or judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum ModelError {
    #[error("{name} cannot be {value}; use {expected}")]
    Setting { name: &'static str, value: String, expected: String },
    #[error(
        "publication \"{publication}\" of reviewer \"{reviewer}\" has a weight of {weight}; use a number from 0 up"
    )]
    Weight { reviewer: String, publication: String, weight: f32 },
    #[error("the embedding of \"{id}\" {fault}")]
    Embedding { id: String, fault: String },
    #[error(
        "different texts share the id \"{id}\", so one embedding cannot stand for them; give each its own id"
    )]
    AmbiguousId { id: String },
    #[error("there is no text to train on; add publications or background texts")]
    NothingToLearn,
    #[error("the model \"{model}\" has no trained form that could be saved")]
    NotTrainable { model: String },
    #[error("this is not a trained Erie model; check the file's name")]
    Foreign,
    #[error("the model file is cut short; copy it again or train it again")]
    Truncated,
    #[error("the model file is damaged ({0}); copy it again or train it again")]
    Corrupt(&'static str),
    #[error(
        "the model file has format version {found}, and this Erie reads up to {supported}; update Erie or train the model again"
    )]
    Newer { found: u32, supported: u32 },
    #[error(
        "the file holds a model of the kind \"{kind}\", which this build lacks; enable that model or train another"
    )]
    UnknownKind { kind: String },
    #[error("cannot evaluate: {0}")]
    Labels(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// An outside model's own error.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl ModelError {
    /// The error for a setting out of range, as in `setting("topics", 0, "at least 1")`.
    pub fn setting(name: &'static str, value: impl ToString, expected: impl Into<String>) -> Self {
        Self::Setting { name, value: value.to_string(), expected: expected.into() }
    }

    pub(crate) fn expect_length(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if expected == found {
            return Ok(());
        }
        Err(InputError::WrongLength { what, expected, found }.into())
    }
}
