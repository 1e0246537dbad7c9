//! Why a problem has no solution.

/// A proof that no assignment keeps every rule.
#[derive(Debug, Clone, thiserror::Error)]
#[error("no assignment keeps every rule: {reason}")]
pub struct Infeasibility {
    /// The cause, in the user's ids.
    pub reason: String,
}
