//! What can be wrong with a request to one of these solvers.

use erie_core::SolveError;

/// A setting or a size that a solver cannot work with. It arrives inside [`SolveError::Other`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum AssignError {
    #[error("the load price is {0}; give a finite number that is not negative")]
    LoadPrice(f64),
    #[error(
        "the lp solver would take minutes or more on {pairs} pairs, and takes at most {limit}; use the optimal solver, which finds the same total"
    )]
    TooLargeForLp { pairs: usize, limit: usize },
}

impl From<AssignError> for SolveError {
    fn from(error: AssignError) -> Self {
        Self::Other(Box::new(error))
    }
}
