//! What can be wrong with a request to one of these solvers.

use erie_core::{Pair, Problem, SolveError};

/// A setting or a size that a solver cannot work with. It arrives inside [`SolveError::Other`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum AssignError {
    #[error("the load price is {0}; give a finite number that is not negative")]
    LoadPrice(f64),
    #[error("the {setting} is {value}; give a number from 0 to 1")]
    NotAShare { setting: &'static str, value: f64 },
    #[error("row {} and column {} (from 0) are not a pair of this problem", .0.paper.0, .0.reviewer.0)]
    Foreign(Pair),
    #[error(
        "the lp solver would be too slow on {pairs} pairs, and takes at most {limit}; use the optimal solver, which finds the same total"
    )]
    TooLargeForLp { pairs: usize, limit: usize },
}

impl AssignError {
    pub(crate) fn expect_share(setting: &'static str, value: f64) -> Result<(), Self> {
        if (0.0..=1.0).contains(&value) { Ok(()) } else { Err(Self::NotAShare { setting, value }) }
    }

    pub(crate) fn expect_of(
        problem: &Problem,
        mut pairs: impl Iterator<Item = Pair>,
    ) -> Result<(), Self> {
        let (papers, reviewers) = (problem.papers().len(), problem.reviewers().len());
        let foreign =
            pairs.find(|pair| pair.paper.index() >= papers || pair.reviewer.index() >= reviewers);
        foreign.map_or(Ok(()), |pair| Err(Self::Foreign(pair)))
    }
}

impl From<AssignError> for SolveError {
    fn from(error: AssignError) -> Self {
        Self::Other(Box::new(error))
    }
}
