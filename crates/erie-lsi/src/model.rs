//! What LSI has learnt.

use erie_core::Run;
use erie_text::{
    Corpus, Decoder, Encoder, LANES, Lanes, ModelError, ModelKind, Pooling, Scorer,
    SimilarityModel, SparseMatrix, TrainedModel, VectorScorer, Vectors, Vocabulary,
};
use rayon::prelude::*;

use crate::svd::Svd;
use crate::weights;

/// A unit vector whose projection is shorter than this lies outside the topics: what is left is rounding.
const NEGLIGIBLE: f32 = 1e-3;

/// Trained latent semantic indexing. It ignores terms that it has not seen.
#[derive(Debug, Clone, PartialEq)]
pub struct LsiModel {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) weights: Vec<f32>,
    pub(crate) svd: Svd,
    pub(crate) pooling: Pooling,
}

impl LsiModel {
    /// For [`load_model`](erie_text::load_model).
    pub const KIND: ModelKind = ModelKind { name: "lsi", decode: Self::decode };

    /// The number of topics.
    pub fn topics(&self) -> usize {
        self.svd.values.len()
    }

    /// Each topic's singular value, greatest first.
    pub fn singular_values(&self) -> &[f32] {
        &self.svd.values
    }

    /// The terms that it knows.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The `count` terms that weigh most in a topic, for it or against it; none if there is no such topic.
    pub fn top_terms(&self, topic: usize, count: usize) -> Vec<(&str, f32)> {
        let terms = self.vocabulary.terms().iter().map(String::as_str);
        let mut terms: Vec<_> = terms.zip(self.svd.vector(topic)).collect();
        terms.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        terms.truncate(count);
        terms
    }

    /// The log-entropy vector of every document of `corpus`, of length 1, before any reduction.
    pub fn term_vectors(&self, corpus: &Corpus, run: &Run) -> Result<SparseMatrix, ModelError> {
        Ok(weights::apply(corpus.counts_in(&self.vocabulary, run)?, &self.weights))
    }

    /// The topic coordinates of every document of `corpus`.
    pub fn vectors(&self, corpus: &Corpus, run: &Run) -> Result<Vectors, ModelError> {
        self.project(&self.term_vectors(corpus, run)?, corpus.documents().len(), run)
    }

    pub(crate) fn scorer(
        &self,
        corpus: &Corpus,
        term_vectors: &SparseMatrix,
        run: &Run,
    ) -> Result<Box<dyn Scorer>, ModelError> {
        let vectors = self.project(term_vectors, corpus.compared().len(), run)?;
        Ok(Box::new(VectorScorer::dense(corpus, &vectors, self.pooling, run)?))
    }

    fn project(
        &self,
        matrix: &SparseMatrix,
        rows: usize,
        run: &Run,
    ) -> Result<Vectors, ModelError> {
        let dimensions = self.topics().max(1);
        let mut values = vec![0.0; rows * dimensions];
        let mut product = vec![Lanes::ZERO; rows];
        for (number, panel) in self.svd.panels.iter().enumerate() {
            run.report("placing documents", number, self.svd.panels.len())?;
            matrix.multiply(panel, &mut product);
            values.par_chunks_mut(dimensions).zip(&product).for_each(|(vector, lanes)| {
                let part = &mut vector[number * LANES..dimensions.min((number + 1) * LANES)];
                part.copy_from_slice(&lanes.0[..part.len()]);
            });
        }
        let is_negligible = |vector: &&mut [f32]| vector.iter().all(|it| it.abs() < NEGLIGIBLE);
        values.chunks_mut(dimensions).filter(is_negligible).for_each(|vector| vector.fill(0.0));
        Vectors::new(dimensions, values)
    }

    fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
        let vocabulary = input.vocabulary()?;
        let weights = input.exactly(vocabulary.len())?;
        let svd = Svd::decode(input, vocabulary.len())?;
        Ok(Box::new(Self { vocabulary, weights, svd, pooling: input.pooling()? }))
    }
}

impl SimilarityModel for LsiModel {
    fn name(&self) -> &str {
        Self::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.scorer(corpus, &self.term_vectors(corpus, run)?, run)
    }
}

impl TrainedModel for LsiModel {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.vocabulary(&self.vocabulary);
        out.numbers(&self.weights);
        self.svd.encode(out);
        out.pooling(self.pooling);
    }
}
