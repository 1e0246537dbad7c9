//! An inverted index: the dot products of one sparse vector with many.
//!
//! Most of the work lies in the few terms that many reviewers use. Those get a full row, which vector
//! instructions add many times faster than scattered entries.

use erie_text::SparseMatrix;

/// A term gets a full row if at least one in this many vectors has it.
const DENSE_FROM: usize = 12;

pub(crate) struct Index {
    /// For each term, the vectors that have it.
    postings: SparseMatrix,
    /// For each term, its full row or nothing.
    full_rows: Vec<Box<[f32]>>,
}

impl Index {
    pub(crate) fn new(vectors: &SparseMatrix) -> Self {
        let postings = vectors.transposed();
        let full_row = |term: usize| {
            if postings.row(term).0.len() * DENSE_FROM < vectors.rows() {
                return Box::default();
            }
            let mut row = vec![0.0; vectors.rows()];
            postings.row_entries(term).for_each(|(vector, value)| row[vector as usize] = value);
            row.into_boxed_slice()
        };
        Self { full_rows: (0..postings.rows()).map(full_row).collect(), postings }
    }

    /// Writes the dot product of `query` with each vector.
    pub(crate) fn products(&self, query: impl Iterator<Item = (u32, f32)>, out: &mut [f32]) {
        out.fill(0.0);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (term, factor) in query {
                    let full_row = &self.full_rows[term as usize];
                    if full_row.is_empty() {
                        for (vector, value) in self.postings.row_entries(term as usize) {
                            out[vector as usize] += factor * value;
                        }
                    }
                    for (out, value) in out.iter_mut().zip(full_row) {
                        *out += factor * value;
                    }
                }
            },
        );
    }
}
