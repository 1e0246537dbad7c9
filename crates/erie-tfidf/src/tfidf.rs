//! The cosine of TF-IDF vectors.
//!
//! Among `N` documents, a term that occurs `tf` times in this one and occurs in `df` of them weighs
//! `(1 + ln tf) · ln((1 + N) / df)`. Adding 1 to `N` keeps every weight above 0, even in a tiny corpus.

use erie_core::Run;
use erie_text::{
    Corpus, Decoder, Encoder, ModelError, ModelKind, Pooling, Scorer, SimilarityModel,
    TrainedModel, VectorScorer, Vocabulary,
};

/// The settings of TF-IDF. By default words are stemmed, and the nearest publication decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TfIdf {
    stems: bool,
    pooling: Pooling,
}

impl Default for TfIdf {
    fn default() -> Self {
        Self { stems: true, pooling: Pooling::Max }
    }
}

impl TfIdf {
    /// Sets whether words are cut to their stems.
    pub fn stems(self, stems: bool) -> Self {
        Self { stems, ..self }
    }

    /// Sets how a reviewer's publications are combined.
    pub fn pooling(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    /// Learns how rare each term is.
    pub fn learn(&self, corpus: &Corpus, run: &Run) -> Result<TfIdfModel, ModelError> {
        let counts = corpus.counts(corpus.analyzer().stems(self.stems), run)?;
        let documents = counts.documents_with_text() as f64;
        let rarity = |&frequency: &u32| ((1.0 + documents) / f64::from(frequency)).ln() as f32;
        Ok(TfIdfModel {
            vocabulary: counts.vocabulary().clone(),
            rarities: counts.document_frequencies().iter().map(rarity).collect(),
            pooling: self.pooling.checked()?,
        })
    }
}

impl SimilarityModel for TfIdf {
    fn name(&self) -> &str {
        TfIdfModel::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.learn(corpus, run)?.fit(corpus, run)
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        corpus.expect_text(run)?;
        Ok(Box::new(self.learn(corpus, run)?))
    }
}

/// Trained TF-IDF. It ignores terms that it has not seen.
#[derive(Debug, Clone, PartialEq)]
pub struct TfIdfModel {
    vocabulary: Vocabulary,
    rarities: Vec<f32>,
    pooling: Pooling,
}

impl TfIdfModel {
    /// For [`load_model`](erie_text::load_model).
    pub const KIND: ModelKind = ModelKind { name: "tfidf", decode: Self::decode };

    fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
        let vocabulary = input.vocabulary()?;
        let rarities = input.exactly(vocabulary.len())?;
        Ok(Box::new(Self { vocabulary, rarities, pooling: input.pooling()? }))
    }
}

impl SimilarityModel for TfIdfModel {
    fn name(&self) -> &str {
        Self::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let weigh = |term: u32, count: f32| (1.0 + count.ln()) * self.rarities[term as usize];
        let vectors = corpus.counts_in(&self.vocabulary, run)?.reweighted(weigh);
        Ok(Box::new(VectorScorer::sparse(corpus, vectors, self.pooling, run)?))
    }
}

impl TrainedModel for TfIdfModel {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.vocabulary(&self.vocabulary);
        out.numbers(&self.rarities);
        out.pooling(self.pooling);
    }
}
