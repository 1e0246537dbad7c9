//! Judges scores by how high they rank a paper's own authors, which needs no ratings.

use erie_core::{Pair, Scores};

use super::score_of;
use crate::ModelError;

/// Where the reviewers who really wrote a paper stand among all reviewers for it.
///
/// Co-authors often tie on a shared publication, so a tie takes the middle of its ranks.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AuthorRank {
    /// The papers that have an author among the reviewers.
    pub papers: usize,
    /// The mean over those papers of 1 / rank of the best-placed author; 1 is perfect.
    pub mean_reciprocal_rank: f64,
    /// The share of all authors who are among their paper's first ten.
    pub recall_at_10: f64,
}

impl AuthorRank {
    /// Ranks the true `authors` by `scores`.
    pub fn of(
        scores: &Scores,
        authors: impl IntoIterator<Item = Pair>,
    ) -> Result<Self, ModelError> {
        let mut authors: Vec<Pair> = authors.into_iter().collect();
        authors.sort_unstable();
        authors.dedup();
        if authors.is_empty() {
            return Err(ModelError::Labels("no paper has an author among the reviewers".into()));
        }

        let mut row = vec![0.0; scores.reviewers()];
        let (mut papers, mut reciprocals, mut in_top_ten) = (0, 0.0, 0);
        for team in authors.chunk_by(|a, b| a.paper == b.paper) {
            let own = team.iter().map(|&pair| score_of(scores, pair));
            let own: Vec<f32> = own.collect::<Result<_, _>>()?;
            scores.row(team[0].paper).copy_to(&mut row, 0.0);
            let ranks: Vec<f64> = own.iter().map(|&score| rank(score, &row)).collect();
            papers += 1;
            reciprocals += ranks.iter().map(|rank| rank.recip()).fold(0.0, f64::max);
            in_top_ten += ranks.iter().filter(|&&rank| rank <= 10.0).count();
        }
        Ok(Self {
            papers,
            mean_reciprocal_rank: reciprocals / papers as f64,
            recall_at_10: in_top_ten as f64 / authors.len() as f64,
        })
    }
}

fn rank(score: f32, row: &[f32]) -> f64 {
    let above = row.iter().filter(|&&other| other > score).count();
    let level = row.iter().filter(|&&other| other == score).count();
    above as f64 + (level + 1) as f64 / 2.0
}
