//! The settings of LSI, and training.

use erie_core::Run;
use erie_text::{Corpus, ModelError, Pooling, Scorer, SimilarityModel, SparseMatrix, TrainedModel};

use crate::svd::Svd;
use crate::{LsiModel, weights};

/// The settings of latent semantic indexing. The default is the published recipe.
///
/// | Setting | Default | Purpose |
/// |---|---|---|
/// | [`topics`](Self::topics) | 400 | More keeps finer distinctions, fewer joins more words |
/// | [`stems`](Self::stems) | off | Counts "network" and "networks" as one term |
/// | [`pooling`](Self::pooling) | maximum | Combines a reviewer's publications |
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lsi {
    topics: usize,
    stems: bool,
    pooling: Pooling,
}

impl Default for Lsi {
    fn default() -> Self {
        Self { topics: 400, stems: false, pooling: Pooling::Max }
    }
}

impl Lsi {
    /// Sets the most topics, at least 1. A corpus of lower rank gets fewer.
    pub fn topics(self, topics: usize) -> Self {
        Self { topics, ..self }
    }

    /// Sets whether words are cut to their stems.
    pub fn stems(self, stems: bool) -> Self {
        Self { stems, ..self }
    }

    /// Sets how a reviewer's publications are combined.
    pub fn pooling(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    /// Learns the weights and the topics from every document of `corpus`.
    pub fn learn(&self, corpus: &Corpus, run: &Run) -> Result<LsiModel, ModelError> {
        Ok(self.learn_with_matrix(corpus, run)?.0)
    }

    /// Also returns the weighted matrix, which fitting would otherwise make again.
    fn learn_with_matrix(
        &self,
        corpus: &Corpus,
        run: &Run,
    ) -> Result<(LsiModel, SparseMatrix), ModelError> {
        if self.topics == 0 {
            return Err(ModelError::setting("the number of topics", self.topics, "at least 1"));
        }
        let pooling = self.pooling.checked()?;
        let counts = corpus.counts(corpus.analyzer().stems(self.stems), run)?;
        let documents = counts.documents_with_text();
        // A term of one document links nothing. It stays where each document can have a topic of its own,
        // because in so small a corpus it may be all that a document has.
        let vocabulary = counts.vocabulary_of_at_least(if documents > self.topics { 2 } else { 1 });

        let counts = corpus.counts_in(&vocabulary, run)?;
        let weights = weights::entropy(&counts, documents);
        let matrix = weights::apply(counts, &weights);
        let svd = Svd::of(&matrix, self.topics, run)?;
        Ok((LsiModel { vocabulary, weights, svd, pooling }, matrix))
    }
}

impl SimilarityModel for Lsi {
    fn name(&self) -> &str {
        LsiModel::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let (model, matrix) = self.learn_with_matrix(corpus, run)?;
        model.scorer(corpus, &matrix, run)
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        corpus.expect_text(run)?;
        Ok(Box::new(self.learn(corpus, run)?))
    }
}
