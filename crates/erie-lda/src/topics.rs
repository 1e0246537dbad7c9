//! The topics' expected counts of each term, and how they explain one document.

use rayon::prelude::*;

use crate::table::Table;

/// The terms in one parallel task. Fixed, so that sums have one order on any number of threads.
const CHUNK: usize = 128;

/// A document's terms and how much each counts.
pub(crate) type Bag<'a> = (&'a [u32], &'a [f32]);

#[derive(Clone)]
pub(crate) struct Topics {
    /// A row for each term `w`, holding `N[w][k] + η` for each topic `k`.
    counts: Table,
    /// One over each column's sum, which turns the column into probabilities. Zero in the padding.
    inverse_totals: Vec<f32>,
    /// The prior count `α` of each topic in each document.
    alpha: f32,
}

impl Topics {
    /// Topics whose counts `fill` writes, a term at a time. They must be above zero.
    pub(crate) fn new(
        terms: usize,
        topics: usize,
        alpha: f32,
        fill: impl Fn(usize, &mut [f32]) + Sync,
    ) -> Self {
        let mut new =
            Self { counts: Table::zeros(terms, topics), inverse_totals: Vec::new(), alpha };
        new.update(|term, row, _| fill(term, &mut row[..topics]));
        new
    }

    pub(crate) fn len(&self) -> usize {
        self.counts.columns()
    }

    pub(crate) fn alpha(&self) -> f32 {
        self.alpha
    }

    pub(crate) fn counts(&self, term: usize) -> &[f32] {
        &self.counts.row(term)[..self.len()]
    }

    /// The probability of a term under each topic.
    pub(crate) fn probabilities(&self, term: usize) -> impl Iterator<Item = f32> {
        self.counts(term).iter().zip(&self.inverse_totals).map(|(count, inverse)| count * inverse)
    }

    pub(crate) fn probability(&self, term: usize, topic: usize) -> f32 {
        self.counts(term)[topic] * self.inverse_totals[topic]
    }

    /// Each topic's share of all counts.
    pub(crate) fn shares(&self) -> Vec<f32> {
        let totals = self.inverse_totals[..self.len()].iter().map(|inverse| inverse.recip());
        let sum: f32 = totals.clone().sum();
        totals.map(|total| total / sum).collect()
    }

    /// Calls `change` with each term, its padded row and a spare row, in parallel.
    pub(crate) fn update(&mut self, change: impl Fn(usize, &mut [f32], &mut [f32]) + Sync) {
        let (topics, width) = (self.len(), self.counts.width());
        let chunks = self.counts.values_mut().par_chunks_mut(CHUNK * width).enumerate();
        let sums = chunks.map(|(chunk, rows)| {
            let (mut spare, mut sums) = (Table::zeros(1, topics), vec![0.0; topics]);
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || {
                    for (term, row) in (chunk * CHUNK..).zip(rows.chunks_exact_mut(width)) {
                        change(term, row, spare.values_mut());
                        sums.iter_mut().zip(row).for_each(|(sum, count)| *sum += *count);
                    }
                },
            );
            sums
        });
        let mut totals = vec![0.0; topics];
        for sums in sums.collect::<Vec<Vec<f32>>>() {
            totals.iter_mut().zip(sums).for_each(|(total, sum)| *total += f64::from(sum));
        }
        self.inverse_totals = totals.iter().map(|total| total.recip() as f32).collect();
        self.inverse_totals.resize(width, 0.0);
    }

    /// Finds how much of a document each topic explains, by so many sweeps from an even start.
    pub(crate) fn explain(&self, (terms, counts): Bag, sweeps: usize) -> Explanation {
        let mut explanation = Explanation(Table::zeros(2, self.len()));
        let (explained, weights) = explanation.0.values_mut().split_at_mut(self.counts.width());
        weights.copy_from_slice(&self.inverse_totals);
        for _ in 0..sweeps {
            self.counts.share_out(terms, counts, weights, explained);
            for ((explained, weight), inverse) in
                explained.iter_mut().zip(&mut *weights).zip(&self.inverse_totals)
            {
                *explained *= *weight;
                *weight = (*explained + self.alpha) * inverse;
            }
        }
        explanation
    }

    /// The document's share of each topic, with the prior.
    pub(crate) fn mixture(&self, bag: Bag, sweeps: usize) -> Vec<f32> {
        let explanation = self.explain(bag, sweeps);
        let counts = explanation.counts().iter().map(|count| count + self.alpha);
        let total: f32 = counts.clone().sum();
        counts.map(|count| count / total).collect()
    }
}

/// One document's topics.
pub(crate) struct Explanation(Table);

impl Explanation {
    /// The expected count `n[k]` of each topic in the document.
    pub(crate) fn counts(&self) -> &[f32] {
        &self.0.row(0)[..self.0.columns()]
    }

    /// `(n[k] + α) / N[k]`, padded: times a term's row, that is each topic's claim to the term.
    pub(crate) fn weights(&self) -> &[f32] {
        self.0.row(1)
    }
}
