//! Turns a scorer into the score table.

use std::sync::atomic::{AtomicUsize, Ordering};

use erie_core::{PaperId, ReviewerId, Run, Scores};
use rayon::prelude::*;

use crate::{LANES, ModelError, Scorer};

/// A score table, and who in it could not be judged.
#[derive(Debug, Clone)]
pub struct Scored {
    /// A score for every pair.
    pub scores: Scores,
    /// Papers with no usable text. Each has an average pair's score with every reviewer.
    pub blank_papers: Vec<PaperId>,
    /// Reviewers with no usable text. For each paper they have the mean score of the other reviewers.
    pub blank_reviewers: Vec<ReviewerId>,
}

/// Scores every pair, in parallel blocks. The table is the only large allocation.
pub fn score_table(scorer: &dyn Scorer, run: &Run) -> Result<Scored, ModelError> {
    let (papers, reviewers) = (scorer.papers(), scorer.reviewers());
    let coverage = Coverage::of(scorer);
    let mut values = vec![0.0; papers * reviewers];
    let width = reviewers.max(1);

    let done = AtomicUsize::new(0);
    run.report("scoring", 0, papers)?;
    values.par_chunks_mut(LANES * width).enumerate().try_for_each(|(block, out)| {
        let rows = block * LANES..block * LANES + out.len() / width;
        scorer.fill(rows.clone(), out)?;
        out.chunks_mut(width).for_each(|row| coverage.level_blank_reviewers(row));
        let done = done.fetch_add(rows.len(), Ordering::Relaxed) + rows.len();
        Ok::<_, ModelError>(run.report("scoring", done, papers)?)
    })?;

    if !coverage.blank_papers.is_empty() {
        let average = scorer.average().unwrap_or_else(|| {
            let known =
                values.chunks(width).enumerate().filter(|&(row, _)| coverage.has_paper(row));
            mean(known.flat_map(|(_, row)| row).copied())
        });
        for paper in &coverage.blank_papers {
            values[paper.index() * reviewers..][..reviewers].fill(average);
        }
    }
    let Coverage { blank_papers, blank_reviewers, .. } = coverage;
    Ok(Scored { scores: Scores::dense(papers, reviewers, values)?, blank_papers, blank_reviewers })
}

/// Which rows and columns of a scorer mean something.
pub(crate) struct Coverage {
    blank_papers: Vec<PaperId>,
    blank_reviewers: Vec<ReviewerId>,
    known_reviewers: Vec<ReviewerId>,
}

impl Coverage {
    pub(crate) fn of(scorer: &dyn Scorer) -> Self {
        let papers = (0..scorer.papers()).map(PaperId::new);
        let reviewers = (0..scorer.reviewers()).map(ReviewerId::new);
        let (known_reviewers, blank_reviewers) =
            reviewers.partition(|&reviewer| scorer.knows_reviewer(reviewer));
        let blank_papers = papers.filter(|&paper| !scorer.knows_paper(paper)).collect();
        Self { blank_papers, blank_reviewers, known_reviewers }
    }

    pub(crate) fn has_paper(&self, row: usize) -> bool {
        self.blank_papers.binary_search(&PaperId::new(row)).is_err()
    }

    /// The scores in `row` of reviewers with text.
    pub(crate) fn known_scores(&self, row: &[f32]) -> impl Iterator<Item = f32> {
        self.known_reviewers.iter().map(|reviewer| row[reviewer.index()])
    }

    /// Gives reviewers without text the mean score of the others.
    pub(crate) fn level_blank_reviewers(&self, row: &mut [f32]) {
        if !self.blank_reviewers.is_empty() {
            let level = mean(self.known_scores(row));
            self.blank_reviewers.iter().for_each(|reviewer| row[reviewer.index()] = level);
        }
    }
}

/// The mean, or 0 of nothing.
fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / f64::max(count, 1.0)) as f32
}
