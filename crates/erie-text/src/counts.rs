//! How often each document uses each term.

use std::borrow::Cow;

use rayon::prelude::*;

use crate::{SparseMatrix, Vocabulary};

/// Term counts, with a row for each document of a [`Corpus`](crate::Corpus).
#[derive(Debug)]
pub struct Counts {
    vocabulary: Vocabulary,
    matrix: SparseMatrix,
    frequencies: Vec<u32>,
}

impl Counts {
    pub(crate) fn new(vocabulary: Vocabulary, matrix: SparseMatrix) -> Self {
        let mut frequencies = vec![0; vocabulary.len()];
        matrix.entries().for_each(|(term, _)| frequencies[term as usize] += 1);
        Self { vocabulary, matrix, frequencies }
    }

    /// The terms, by column.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The counts.
    pub fn matrix(&self) -> &SparseMatrix {
        &self.matrix
    }

    /// For each term, the number of documents that use it.
    pub fn document_frequencies(&self) -> &[u32] {
        &self.frequencies
    }

    /// The number of documents with at least one term.
    pub fn documents_with_text(&self) -> usize {
        (0..self.matrix.rows()).filter(|&row| !self.matrix.is_zero(row)).count()
    }

    /// The terms that at least this many documents use.
    pub fn vocabulary_of_at_least(&self, documents: u32) -> Vocabulary {
        self.vocabulary.filtered(|term| self.frequencies[term] >= documents)
    }

    /// The counts in another vocabulary's columns. Terms that it lacks are left out.
    pub(crate) fn in_columns_of(&self, vocabulary: &Vocabulary) -> SparseMatrix {
        self.matrix.renumbered(&self.vocabulary.columns_in(vocabulary), vocabulary.len())
    }

    /// These counts of words, merged by stem. Each distinct word is stemmed once.
    pub(crate) fn stemmed(&self) -> Self {
        let analyzer = self.vocabulary.analyzer().stems(true);
        let stem = analyzer.stemmer();
        let stems: Vec<Cow<str>> =
            self.vocabulary.terms().par_iter().map(|word| stem(word)).collect();
        let stems: Vec<&str> = stems.iter().map(AsRef::as_ref).collect();
        let (vocabulary, columns) = Vocabulary::number(analyzer, &stems);
        let matrix = SparseMatrix::build(self.matrix.rows(), vocabulary.len(), |row, sums| {
            for (word, count) in self.matrix.row_entries(row) {
                sums.add(columns[word as usize], count);
            }
        });
        Self::new(vocabulary, matrix)
    }
}
