//! How good scores are: against reviewers' own ratings, and against authorship.

mod authors;
mod ratings;

use erie_core::{InputError, Pair, Scores};

use crate::ModelError;
pub use authors::AuthorRank;
pub use ratings::{Estimate, Ratings};

/// The score of a pair, which must lie within the table.
fn score_of(scores: &Scores, pair: Pair) -> Result<f32, ModelError> {
    let (paper, reviewer) = (pair.paper.index(), pair.reviewer.index());
    let (papers, reviewers) = (scores.papers(), scores.reviewers());
    if paper >= papers || reviewer >= reviewers {
        return Err(InputError::OutOfRange { paper, reviewer, papers, reviewers }.into());
    }
    Ok(scores.get(pair))
}
