//! The choices that precede training.

use std::ops::RangeInclusive;

use erie_core::Run;
use erie_text::{Corpus, ModelError, Pooling, Scorer, SimilarityModel, TrainedModel};

use crate::LdaModel;
use crate::training::Training;

/// The most topics that may be asked for. Memory and time grow in proportion.
pub const MAX_TOPICS: usize = 4096;

/// Within these, no product of priors and counts leaves the range of `f32`.
pub(crate) const PRIORS: RangeInclusive<f32> = 1e-6..=1e3;

/// Latent Dirichlet allocation.
///
/// | Setting | Default | Range |
/// |---|---|---|
/// | [`topics`](Self::topics) | 6√documents, up to half the documents and up to 512 | 1 to [`MAX_TOPICS`] |
/// | [`alpha`](Self::alpha) | 0.1 | 10⁻⁶ to 1000 |
/// | [`eta`](Self::eta) | 0.01 | 10⁻⁶ to 1000 |
/// | [`passes`](Self::passes) | enough for 64 batches, and at least 2 | at least 1 |
/// | [`stems`](Self::stems) | on | |
/// | [`pooling`](Self::pooling) | harmonic | |
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lda {
    topics: Option<usize>,
    alpha: f32,
    eta: f32,
    passes: Option<usize>,
    stems: bool,
    pooling: Pooling,
}

impl Default for Lda {
    fn default() -> Self {
        Self {
            topics: None,
            alpha: 0.1,
            eta: 0.01,
            passes: None,
            stems: true,
            pooling: Pooling::Harmonic,
        }
    }
}

impl Lda {
    /// Sets the number of topics.
    pub fn topics(self, topics: usize) -> Self {
        Self { topics: Some(topics), ..self }
    }

    /// Sets the prior count of each topic in a document. Lower gives a document fewer topics.
    pub fn alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }

    /// Sets the prior count of each term in a topic. Lower gives a topic fewer terms.
    pub fn eta(self, eta: f32) -> Self {
        Self { eta, ..self }
    }

    /// Sets how many times training reads the corpus.
    pub fn passes(self, passes: usize) -> Self {
        Self { passes: Some(passes), ..self }
    }

    /// Sets whether words are cut to their Snowball stems.
    pub fn stems(self, stems: bool) -> Self {
        Self { stems, ..self }
    }

    /// Sets how a reviewer's publications are combined.
    pub fn pooling(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    /// Learns topics from every document of `corpus`. The run's seed fixes the result.
    pub fn learn(&self, corpus: &Corpus, run: &Run) -> Result<LdaModel, ModelError> {
        self.check()?;
        let counts = corpus.counts(corpus.analyzer().stems(self.stems), run)?;
        // A term of one document links it to no other. Such terms stay only if there are no others.
        let vocabulary = [2, 1]
            .into_iter()
            .map(|documents| counts.vocabulary_of_at_least(documents))
            .find(|vocabulary| !vocabulary.is_empty())
            .ok_or(ModelError::NothingToLearn)?;

        let bags = corpus.counts_in(&vocabulary, run)?;
        let topics = self.topics.unwrap_or_else(|| topics_for(counts.documents_with_text()));
        let Self { alpha, eta, passes, pooling, .. } = *self;
        let topics = Training { topics, alpha, eta, passes }.run(&bags, run)?;
        Ok(LdaModel { vocabulary, topics, pooling })
    }

    fn check(&self) -> Result<(), ModelError> {
        if let Some(topics) = self.topics.filter(|topics| !(1..=MAX_TOPICS).contains(topics)) {
            return Err(ModelError::setting("topics", topics, format!("1 to {MAX_TOPICS}")));
        }
        if self.passes == Some(0) {
            return Err(ModelError::setting("passes", 0, "at least 1"));
        }
        for (name, prior) in [("alpha", self.alpha), ("eta", self.eta)] {
            if !PRIORS.contains(&prior) {
                let expected = format!("a number from {} to {}", PRIORS.start(), PRIORS.end());
                return Err(ModelError::setting(name, prior, expected));
            }
        }
        self.pooling.checked().map(drop)
    }
}

/// Matches improve with finer topics, until topics have too few documents to learn from.
fn topics_for(documents: usize) -> usize {
    (6 * documents.isqrt()).min(documents / 2).clamp(2, 512)
}

impl SimilarityModel for Lda {
    fn name(&self) -> &str {
        LdaModel::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.learn(corpus, run)?.fit(corpus, run)
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        Ok(Box::new(self.learn(corpus, run)?))
    }
}
