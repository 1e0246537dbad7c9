//! How much likelier a reviewer is to have written a paper than the corpus at large.
//!
//! ```text
//! score = Σ q(w) · ln(1 + p(w | reviewer) / p(w | corpus))
//! ```
//!
//! Up to a constant for each paper, this is the mean log-likelihood of its words under an even mixture of
//! reviewer and corpus. `q(w)` is the word's share of the paper. In an abstract, where a second use of a
//! word says little, shares are of the counts' square roots. `p(w | reviewer)` is the weighted mean of each
//! publication's word frequencies, so neither a long publication nor a long list counts for more.

use erie_core::Run;
use erie_text::{
    Corpus, Decoder, Encoder, ModelError, ModelKind, Scorer, SimilarityModel, TrainedModel,
    Vocabulary,
};

use crate::likelihood::Likelihood;

/// The settings of the language model. By default words are stemmed.
///
/// Scores start at 0, for no shared word, and have no fixed ceiling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LanguageModel {
    stems: bool,
}

impl Default for LanguageModel {
    fn default() -> Self {
        Self { stems: true }
    }
}

impl LanguageModel {
    /// Sets whether words are cut to their stems.
    pub fn stems(self, stems: bool) -> Self {
        Self { stems }
    }

    /// Learns how common each term is.
    pub fn learn(&self, corpus: &Corpus, run: &Run) -> Result<TrainedLanguageModel, ModelError> {
        let counts = corpus.counts(corpus.analyzer().stems(self.stems), run)?;
        let uses = counts.matrix().column_sums(|count| count);
        let total: f64 = uses.iter().sum();
        Ok(TrainedLanguageModel {
            vocabulary: counts.vocabulary().clone(),
            rarities: uses.iter().map(|uses| (total / uses) as f32).collect(),
        })
    }
}

impl SimilarityModel for LanguageModel {
    fn name(&self) -> &str {
        TrainedLanguageModel::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        self.learn(corpus, run)?.fit(corpus, run)
    }

    fn train(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn TrainedModel>, ModelError> {
        corpus.expect_text(run)?;
        Ok(Box::new(self.learn(corpus, run)?))
    }
}

/// The language model with its corpus frequencies fixed. It ignores terms that it has not seen.
#[derive(Debug, Clone, PartialEq)]
pub struct TrainedLanguageModel {
    vocabulary: Vocabulary,
    /// `1 / p(w | corpus)`.
    rarities: Vec<f32>,
}

impl TrainedLanguageModel {
    /// For [`load_model`](erie_text::load_model).
    pub const KIND: ModelKind = ModelKind { name: "lm", decode: Self::decode };

    fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
        let vocabulary = input.vocabulary()?;
        let rarities = input.exactly(vocabulary.len())?;
        Ok(Box::new(Self { vocabulary, rarities }))
    }
}

impl SimilarityModel for TrainedLanguageModel {
    fn name(&self) -> &str {
        Self::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let frequencies = corpus.counts_in(&self.vocabulary, run)?.row_shares();
        Ok(Box::new(Likelihood::new(corpus, frequencies, self.rarities.clone(), run)?))
    }
}

impl TrainedModel for TrainedLanguageModel {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.vocabulary(&self.vocabulary);
        out.numbers(&self.rarities);
    }
}
