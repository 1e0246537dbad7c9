//! Stochastic collapsed variational Bayes with zero-order updates: SCVB0 (Foulds et al., 2013).
//!
//! **Problem.** LDA takes each document to be a mixture of topics, and each topic a distribution over terms.
//! Training looks for the topics that best explain the term counts `c[d][w]`, under Dirichlet priors `α` on
//! mixtures and `η` on topics.
//!
//! **Method.** Keep the expected counts `N[w][k]` of term `w` in topic `k`, with column sums `N[k]`, and
//! `n[d][k]` of topic `k` in document `d`. Topic `k` is responsible for a term of a document by
//!
//! ```text
//! γ[d][w][k] ∝ (n[d][k] + α) · (N[w][k] + η) / (N[k] + Wη)
//! ```
//!
//! For each batch of documents:
//!
//! 1. With `N` held still, repeat `n[d][k] = Σ_w c[d][w] γ[d][w][k]` a few times for each document.
//! 2. Move `N` a step `ρ` towards `Σ_d c[d][w] γ[d][w][k]`, scaled up from the batch to the corpus.
//!
//! **Why it is right.** This is online expectation-maximisation of the posterior under priors `α + 1` and
//! `η + 1`, which converges to a stationary point when the steps shrink as they do here.
//!
//! **Departures.** The paper moves `n` after every word; here all of a document's distinct terms are swept at
//! once. Both steps are then one sum, [`Table::share_out`], over a document's terms or a term's documents.
//! No `γ` is stored, and no two tasks write to one row, so any number of threads gives the same result.

use std::ops::RangeInclusive;

use erie_core::{Cancelled, Run, mix};
use erie_text::SparseMatrix;
use rayon::prelude::*;

use crate::table::Table;
use crate::topics::Topics;

/// A pass has this many batches, unless that would take their size out of [`BATCH_SIZES`].
const BATCHES: usize = 16;
/// Smaller batches are too noisy, and larger ones make too few steps for their cost.
const BATCH_SIZES: RangeInclusive<usize> = 64..=512;
/// The batches that training learns from, at least, unless the passes are given.
const STEPS: usize = 64;
/// The sweeps over a document for each step. More barely change the topics.
const SWEEPS: usize = 8;

/// The checked settings of one training.
pub(crate) struct Training {
    pub(crate) topics: usize,
    pub(crate) alpha: f32,
    pub(crate) eta: f32,
    pub(crate) passes: Option<usize>,
}

struct Batch<'a> {
    documents: &'a [usize],
    /// A row for each term, and a column for each of `documents`.
    by_term: SparseMatrix,
    /// The corpus's count of terms over this batch's.
    scale: f32,
}

impl Training {
    /// `bags` has a row for each document, and at least one entry.
    pub(crate) fn run(&self, bags: &SparseMatrix, run: &Run) -> Result<Topics, Cancelled> {
        let mut order: Vec<_> =
            (0..bags.rows()).filter(|&row| !bags.row(row).0.is_empty()).collect();
        order.sort_by_cached_key(|&row| mix(run.seed(), row as u64));
        let frequencies = bags.column_sums(|count| count);
        let total = frequencies.iter().sum();
        let batches = batches(bags, &order, total);

        let mut topics = self.start(bags, &order, &frequencies, run.seed());
        let passes = self.passes.unwrap_or(STEPS.div_ceil(batches.len()).max(2));
        let steps = passes.saturating_mul(batches.len());
        for (step, batch) in batches.iter().cycle().take(steps).enumerate() {
            run.report("learning topics", step, steps)?;
            self.learn(&mut topics, bags, batch, rate(step));
        }
        Ok(topics)
    }

    /// Each topic starts as half the corpus's frequencies, with noise, and half one document's.
    /// Topics that differ from the first step settle sooner, and on finer subjects.
    fn start(
        &self,
        bags: &SparseMatrix,
        order: &[usize],
        frequencies: &[f64],
        seed: u64,
    ) -> Topics {
        let half = 0.5 / self.topics as f32;
        let total = frequencies.iter().sum::<f64>() as f32;
        // From the end of the order, so that the first batch does not merely confirm them.
        let founders = SparseMatrix::build(self.topics, bags.columns(), |topic, sums| {
            let document = order[order.len() - 1 - topic % order.len()];
            let scale = half * total / bags.row(document).1.iter().sum::<f32>();
            bags.row_entries(document).for_each(|(term, count)| sums.add(term, scale * count));
        });
        let founders = founders.transposed();
        Topics::new(bags.columns(), self.topics, self.alpha, |term, counts| {
            let stream = mix(!seed, term as u64);
            for (topic, count) in (0..).zip(&mut *counts) {
                let noise = (mix(stream, topic) >> 40) as f32 / (1 << 23) as f32;
                *count = self.eta + half * frequencies[term] as f32 * noise;
            }
            founders.row_entries(term).for_each(|(topic, count)| counts[topic as usize] += count);
        })
    }

    fn learn(&self, topics: &mut Topics, bags: &SparseMatrix, batch: &Batch, rate: f32) {
        let mut weights = Table::zeros(batch.documents.len(), self.topics);
        let width = weights.width();
        weights.values_mut().par_chunks_mut(width).zip(batch.documents).for_each(
            |(row, &document)| {
                row.copy_from_slice(topics.explain(bags.row(document), SWEEPS).weights());
            },
        );

        let (kept, gain, prior) = (1.0 - rate, rate * batch.scale, rate * self.eta);
        topics.update(
            #[inline(always)]
            |term, counts, sums| {
                let (documents, uses) = batch.by_term.row(term);
                weights.share_out(documents, uses, counts, sums);
                for (count, sum) in counts[..self.topics].iter_mut().zip(sums) {
                    *count = *count * (kept + gain * *sum) + prior;
                }
            },
        );
    }
}

/// The step `ρ`. An exponent between ½ and 1 makes the steps' sum diverge and that of their squares converge.
fn rate(step: usize) -> f32 {
    0.5 * (1.0 + step as f32 / 8.0).powf(-0.6)
}

/// Cuts the documents into batches whose sizes differ by at most one.
fn batches<'a>(bags: &SparseMatrix, order: &'a [usize], total: f64) -> Vec<Batch<'a>> {
    let size = (order.len() / BATCHES).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
    let count = order.len().div_ceil(size);
    let batch = |index: usize| {
        let documents = &order[index * order.len() / count..(index + 1) * order.len() / count];
        let by_document = SparseMatrix::build(documents.len(), bags.columns(), |row, sums| {
            bags.row_entries(documents[row]).for_each(|(term, count)| sums.add(term, count));
        });
        let own: f64 = by_document.entries().map(|(_, count)| f64::from(count)).sum();
        Batch { documents, by_term: by_document.transposed(), scale: (total / own) as f32 }
    };
    (0..count).into_par_iter().map(batch).collect()
}
