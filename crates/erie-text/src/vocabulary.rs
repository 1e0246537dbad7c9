//! The terms behind a matrix's columns.

use rayon::prelude::*;

use crate::Analyzer;

/// Distinct terms in sorted order, with the analyser that made them.
///
/// Sorting makes the columns independent of the order of documents and of the number of threads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Vocabulary {
    analyzer: Analyzer,
    terms: Vec<String>,
}

impl Vocabulary {
    /// `None` unless the terms ascend strictly.
    pub(crate) fn from_sorted<'a>(
        analyzer: Analyzer,
        terms: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<Self> {
        let sorted = terms.clone().is_sorted_by(|a, b| a < b);
        sorted.then(|| Self { analyzer, terms: terms.map(str::to_owned).collect() })
    }

    /// The vocabulary of `terms`, which may repeat, and the column of each.
    pub(crate) fn number(analyzer: Analyzer, terms: &[&str]) -> (Self, Vec<u32>) {
        // Most comparisons end at the first eight bytes, without following a pointer.
        let prefix = |term: &str| {
            let mut bytes = [0; 8];
            bytes.iter_mut().zip(term.bytes()).for_each(|(slot, byte)| *slot = byte);
            u64::from_be_bytes(bytes)
        };
        let mut order: Vec<_> = terms.iter().map(|term| prefix(term)).zip(0..).collect();
        order.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| terms[a.1].cmp(terms[b.1])));

        let mut distinct: Vec<String> = Vec::new();
        let mut columns = vec![0; terms.len()];
        for (_, at) in order {
            if distinct.last().is_none_or(|last| last != terms[at]) {
                distinct.push(terms[at].to_owned());
            }
            columns[at] = distinct.len() as u32 - 1;
        }
        (Self { analyzer, terms: distinct }, columns)
    }

    /// The vocabulary of the columns that pass `keep`.
    pub(crate) fn filtered(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = (0..self.len()).filter(|&column| keep(column));
        Self { terms: kept.map(|column| self.terms[column].clone()).collect(), ..*self }
    }

    /// For each term, its column in `other`.
    pub(crate) fn columns_in(&self, other: &Self) -> Vec<Option<u32>> {
        let mut others = other.terms.iter().zip(0..).peekable();
        let find = |term: &String| {
            while others.next_if(|&(other, _)| other < term).is_some() {}
            others.next_if(|&(other, _)| other == term).map(|(_, column)| column)
        };
        self.terms.iter().map(find).collect()
    }

    /// The analyser that turns texts into these terms.
    pub fn analyzer(&self) -> Analyzer {
        self.analyzer
    }

    /// The terms, by column.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// Whether there is no term.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }
}
