//! What can stop a funding round.

use erie_core::{Cancelled, InputError, RuleKind, SolveError, Violation};
use erie_text::ModelError;

/// Why a step failed. Each message names the user's own ids and a remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages are the documentation.
pub enum FundingError {
    #[error("the funding setting {name} is {value}; it must be {expected}")]
    Setting { name: &'static str, value: String, expected: String },
    #[error("the {column} of {kind} \"{id}\" is \"{value}\", {fault}")]
    Cell {
        kind: &'static str,
        id: String,
        column: &'static str,
        value: String,
        fault: &'static str,
    },
    #[error(
        "the funding setting {setting} needs each {kind}'s {column}, but none has one; add that column or remove the setting"
    )]
    NoColumn { setting: &'static str, kind: &'static str, column: String },
    #[error("budgets are in both {0} and {1}; convert them to one currency")]
    Currencies(String, String),
    #[error(
        "reviewer \"{reviewer}\" is fixed to proposal \"{proposal}\" but {reason}; remove the fixed pair or restore the reviewer"
    )]
    FixedIneligible { proposal: String, reviewer: String, reason: String },
    #[error(
        "proposals \"{0}\" and \"{1}\" need different numbers of reviews, so they cannot share a panel; keep them in different groups"
    )]
    MixedDemands(String, String),
    #[error(
        "reviewer \"{reviewer}\" is fixed to proposal \"{fixed}\" but may not review \"{barred}\" in the same group, {group}; move one of the two or choose another reviewer"
    )]
    FixedBarred { group: String, reviewer: String, fixed: String, barred: String },
    #[error("proposals \"{0}\" and \"{1}\" are in one group but have different reviewers")]
    SplitPanel(String, String),
    #[error("a funding round cannot honour {0}; remove them")]
    Unsupported(RuleKind),
    #[error("the assignment breaks the rules: {0}")]
    Broken(Violation),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Text(ModelError),
}

impl FundingError {
    pub(crate) fn setting(
        name: &'static str,
        value: impl ToString,
        expected: impl ToString,
    ) -> Self {
        Self::Setting { name, value: value.to_string(), expected: expected.to_string() }
    }

    /// Whether the solver found no assignment, as other groups might let it.
    pub(crate) fn is_no_assignment(&self) -> bool {
        matches!(self, Self::Solve(SolveError::Infeasible(_) | SolveError::NotFound { .. }))
    }

    /// Fails unless a step's inputs describe the same number of proposals or reviewers.
    pub(crate) fn expect_length(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        match expected == found {
            true => Ok(()),
            false => Err(InputError::WrongLength { what, expected, found }.into()),
        }
    }
}

impl From<Cancelled> for FundingError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Solve(cancelled.into())
    }
}

impl From<ModelError> for FundingError {
    fn from(error: ModelError) -> Self {
        match error {
            ModelError::Cancelled(cancelled) => cancelled.into(),
            other => Self::Text(other),
        }
    }
}
