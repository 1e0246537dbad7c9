//! What can go wrong in the search itself.

use erie_core::SolveError;

/// A fault of the search's own. It reaches the caller inside [`SolveError::Other`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum GraspError {
    #[error("the GRASP setting {name} is {value}; it must be {range}")]
    Setting { name: &'static str, value: f64, range: &'static str },
}

impl From<GraspError> for SolveError {
    fn from(error: GraspError) -> Self {
        Self::Other(error.into())
    }
}
