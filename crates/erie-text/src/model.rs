//! The traits that a similarity model implements.

use std::ops::Range;

use erie_core::{PaperId, ReviewerId, Run};

use crate::{Corpus, Encoder, Evidence, ModelError};

/// A way to tell how well reviewers' publications match submissions.
pub trait SimilarityModel: Send + Sync {
    /// A short name for tables and messages.
    fn name(&self) -> &str;

    /// Learns whatever is still to be learnt from `corpus`, and prepares to score its pairs.
    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError>;

    /// Learns from `corpus`, which needs no submissions, for later use on any other.
    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        let _ = (corpus, run);
        Err(ModelError::NotTrainable { model: self.name().to_owned() })
    }
}

/// A model that has finished learning: a pair's score depends on that paper and that reviewer alone.
pub trait TrainedModel: SimilarityModel {
    /// The name of the [`ModelKind`](crate::ModelKind) that reads it back.
    fn kind(&self) -> &'static str;

    /// Writes everything that it has learnt.
    fn encode(&self, out: &mut Encoder);
}

/// A model fitted to one conference. It borrows nothing, so it can be kept for its evidence.
pub trait Scorer: Send + Sync {
    /// The number of submissions.
    fn papers(&self) -> usize;

    /// The number of reviewers.
    fn reviewers(&self) -> usize;

    /// Writes one row for each submission in `rows`, with one column for each reviewer.
    ///
    /// `rows` lies within the table and `out` has exactly that size. Calls come from many threads.
    fn fill(&self, rows: Range<usize>, out: &mut [f32]) -> Result<(), ModelError>;

    /// Fails unless `rows` and `out` are fit for [`Scorer::fill`].
    fn check_block(&self, rows: &Range<usize>, out: &[f32]) -> Result<(), ModelError> {
        ModelError::expect_length("papers", rows.end.max(self.papers()), self.papers())?;
        ModelError::expect_length("places for scores", rows.len() * self.reviewers(), out.len())
    }

    /// Whether the submission has text that the model can use. If not, its row is ignored.
    fn knows_paper(&self, _paper: PaperId) -> bool {
        true
    }

    /// Whether the reviewer has text that the model can use. If not, their column is ignored.
    fn knows_reviewer(&self, _reviewer: ReviewerId) -> bool {
        true
    }

    /// The score of an average pair, if training fixed one.
    fn average(&self) -> Option<f32> {
        None
    }

    /// The nearest publications and the shared terms of a pair; none by default.
    fn evidence(&self, _paper: PaperId, _reviewer: ReviewerId) -> Evidence {
        Evidence::default()
    }
}

impl<M: SimilarityModel + ?Sized> SimilarityModel for Box<M> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        (**self).fit(corpus, run)
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        (**self).train(corpus, run)
    }
}
