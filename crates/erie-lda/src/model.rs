//! Trained topics, and what they say about any document.

use std::fmt;
use std::ops::Range;

use erie_core::Run;
use erie_text::{
    Corpus, ModelError, Pooling, Scorer, SimilarityModel, SparseMatrix, VectorScorer, Vectors,
    Vocabulary,
};
use rayon::prelude::*;

use crate::topics::{Bag, Topics};

/// The sweeps that settle a document's mixture once the topics are final.
const SWEEPS: usize = 20;

/// The documents between two reports of progress.
const BLOCK: usize = 1024;

/// The topics that [`Lda::learn`](crate::Lda::learn) found.
///
/// Two documents are compared by the cosine of the square roots of their topic counts, which is the
/// Bhattacharyya coefficient of their mixtures. Unlike the plain cosine, it also hears their minor topics.
#[derive(Clone)]
pub struct LdaModel {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) topics: Topics,
    pub(crate) pooling: Pooling,
}

impl LdaModel {
    /// The number of topics.
    pub fn topics(&self) -> usize {
        self.topics.len()
    }

    /// The terms that the model knows. It ignores all others.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// A topic's probability for each term of the vocabulary; none if there is no such topic.
    pub fn probabilities(&self, topic: usize) -> Vec<f32> {
        let terms = if topic < self.topics() { self.vocabulary.len() } else { 0 };
        (0..terms).map(|term| self.topics.probability(term, topic)).collect()
    }

    /// A topic's likeliest terms with their probabilities, in descending order.
    pub fn top_terms(&self, topic: usize, count: usize) -> Vec<(&str, f32)> {
        let terms = self.vocabulary.terms().iter().map(String::as_str);
        let mut ranked: Vec<_> = terms.zip(self.probabilities(topic)).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(count);
        ranked
    }

    /// Each topic's share of the training corpus. The shares sum to 1.
    pub fn prevalence(&self) -> Vec<f32> {
        self.topics.shares()
    }

    /// Each document's share of each topic, for this corpus or any other.
    ///
    /// A row sums to 1, or is all zeros if the document has no term that the model knows.
    pub fn mixtures(&self, corpus: &Corpus, run: &Run) -> Result<Vectors, ModelError> {
        Vectors::new(self.topics(), self.shares(corpus, 0..corpus.documents().len(), run)?)
    }

    /// How many equally likely terms the model is, on average, torn between. Lower is better.
    ///
    /// This is document completion: every second known token of a document sets its mixture, which must then
    /// predict the others. Use documents that training has not seen. The result is `None` if they have no
    /// known term.
    pub fn perplexity(&self, corpus: &Corpus, run: &Run) -> Result<Option<f64>, ModelError> {
        let counts = corpus.counts_in(&self.vocabulary, run)?;
        let results = each_bag(&counts, 0..counts.rows(), run, |bag| self.complete(bag))?;
        let tokens: f64 = results.iter().map(|&(tokens, _)| tokens).sum();
        let surprise: f64 = results.iter().map(|&(_, surprise)| surprise).sum();
        Ok((tokens > 0.0).then(|| (surprise / tokens).exp()))
    }

    /// The number of tokens held back, and minus their log-likelihood.
    fn complete(&self, (terms, counts): Bag) -> (f64, f64) {
        let mut before = 0.0_f64;
        let shown = counts.iter().map(|&count| {
            let shown_before = (before / 2.0).floor();
            before += f64::from(count);
            ((before / 2.0).floor() - shown_before) as f32
        });
        let shown: Vec<f32> = shown.collect();
        let mixture = self.topics.mixture((terms, &shown), SWEEPS);

        let (mut tokens, mut surprise) = (0.0, 0.0);
        for ((&term, count), shown) in terms.iter().zip(counts).zip(shown) {
            let by_topic = self.topics.probabilities(term as usize).zip(&mixture);
            let probability: f32 = by_topic.map(|(probability, share)| probability * share).sum();
            tokens += f64::from(count - shown);
            surprise -= f64::from((count - shown) * probability.ln());
        }
        (tokens, surprise)
    }

    fn shares(
        &self,
        corpus: &Corpus,
        rows: Range<usize>,
        run: &Run,
    ) -> Result<Vec<f32>, ModelError> {
        let bags = corpus.counts_in(&self.vocabulary, run)?;
        let shares = each_bag(&bags, rows, run, |bag| {
            let explanation = self.topics.explain(bag, SWEEPS);
            let total = explanation.counts().iter().sum::<f32>().max(f32::MIN_POSITIVE);
            explanation.counts().iter().map(|count| count / total).collect::<Vec<_>>()
        });
        Ok(shares?.concat())
    }
}

fn each_bag<T: Send>(
    bags: &SparseMatrix,
    rows: Range<usize>,
    run: &Run,
    work: impl Fn(Bag) -> T + Sync,
) -> Result<Vec<T>, ModelError> {
    let mut results = Vec::with_capacity(rows.len());
    for start in rows.clone().step_by(BLOCK) {
        run.report("finding documents' topics", results.len(), rows.len())?;
        let block = start..rows.end.min(start + BLOCK);
        results.par_extend(block.into_par_iter().map(|row| work(bags.row(row))));
    }
    Ok(results)
}

impl SimilarityModel for LdaModel {
    fn name(&self) -> &str {
        Self::KIND.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let roots = self.shares(corpus, corpus.compared(), run)?.into_iter().map(f32::sqrt);
        let vectors = Vectors::new(self.topics(), roots.collect())?;
        Ok(Box::new(VectorScorer::dense(corpus, &vectors, self.pooling, run)?))
    }
}

impl fmt::Debug for LdaModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LdaModel")
            .field("topics", &self.topics())
            .field("terms", &self.vocabulary.len())
            .finish_non_exhaustive()
    }
}
