//! Why an encoder could not be loaded or run.

use std::io;
use std::path::PathBuf;

use erie_core::Cancelled;
use erie_text::ModelError;

/// A library's error, which is kept out of public signatures.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why an encoder could not be loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NeuralError {
    /// The encoder's folder, or a file in it, could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },

    /// A file that every encoder needs is absent.
    #[error(
        "the encoder has no {file}; check its name or folder, or convert an older model in Python \
         with SentenceTransformer(NAME).save(FOLDER)"
    )]
    Missing {
        /// The file's name.
        file: String,
    },

    /// A file is damaged, or disagrees with the others.
    #[error("the encoder's {file} is not valid: {cause}; download or save the encoder again")]
    Invalid {
        /// The file's name.
        file: String,
        /// What is wrong with it.
        cause: Cause,
    },

    /// The encoder is sound, but of a kind that this crate does not compute.
    #[error(
        "the encoder's {setting} is {found}, and Erie supports {supported}; choose another \
         encoder, or compute the embeddings elsewhere"
    )]
    Unsupported {
        /// The setting at fault.
        setting: &'static str,
        /// Its value.
        found: String,
        /// The values that would do.
        supported: &'static str,
    },

    /// The text is neither a folder nor the name of a model.
    #[error(
        "{name:?} is neither a folder nor the name of a model, such as {:?}",
        crate::DEFAULT_ENCODER
    )]
    Name {
        /// What was given.
        name: String,
    },

    /// A file is not in the hub's cache and could not be fetched.
    #[error(
        "cannot download {file} of {name} from the Hugging Face hub: {cause}; check the name and \
         the connection, or give a folder that holds the encoder"
    )]
    Download {
        /// The model's name.
        name: String,
        /// The file's name.
        file: String,
        /// What went wrong.
        cause: Cause,
    },

    /// A text could not be turned into a vector.
    #[error("the encoder failed: {0}")]
    Encode(Cause),

    /// The observer stopped the run.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl NeuralError {
    pub(crate) fn invalid(file: &str, cause: impl Into<Cause>) -> Self {
        Self::Invalid { file: file.to_owned(), cause: cause.into() }
    }

    pub(crate) fn unsupported(
        setting: &'static str,
        found: impl std::fmt::Debug,
        supported: &'static str,
    ) -> Self {
        Self::Unsupported { setting, found: format!("{found:?}"), supported }
    }
}

impl From<NeuralError> for ModelError {
    fn from(error: NeuralError) -> Self {
        match error {
            NeuralError::Cancelled(cancelled) => Self::Cancelled(cancelled),
            other => Self::Other(other.into()),
        }
    }
}
