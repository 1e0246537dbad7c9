//! Sparse matrices with a row for each document: sprs storage, built and multiplied in parallel.

use std::ops::Range;

use rayon::prelude::*;
use sprs::CsMatI;

use crate::Lanes;

/// The rows in one parallel task.
const CHUNK: usize = 128;

/// A matrix that is mostly zeros, stored by rows. Each row's columns ascend.
#[derive(Debug, Clone, PartialEq)]
pub struct SparseMatrix(CsMatI<f32, u32, usize>);

/// The row that [`SparseMatrix::build`] is making. Columns may come in any order, and repeat.
#[derive(Debug)]
pub struct RowSums {
    sums: Vec<f32>,
    /// One bit for each column in use. Reading the bits in order replaces a sort.
    used: Vec<u64>,
}

impl RowSums {
    fn new(columns: usize) -> Self {
        Self { sums: vec![0.0; columns], used: vec![0; columns.div_ceil(64)] }
    }

    /// Adds `value` to a column of the matrix.
    #[inline]
    pub fn add(&mut self, column: u32, value: f32) {
        self.sums[column as usize] += value;
        self.used[column as usize / 64] |= 1 << (column % 64);
    }

    fn drain_into(&mut self, chunk: &mut Chunk) {
        for (word, bits) in self.used.iter_mut().enumerate() {
            while *bits != 0 {
                let column = word * 64 + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                chunk.columns.push(column as u32);
                chunk.values.push(std::mem::take(&mut self.sums[column]));
            }
        }
        chunk.ends.push(chunk.columns.len());
    }
}

#[derive(Default)]
struct Chunk {
    ends: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f32>,
}

impl SparseMatrix {
    /// Makes each row, in parallel, by calling `fill` with its number.
    pub fn build(rows: usize, columns: usize, fill: impl Fn(usize, &mut RowSums) + Sync) -> Self {
        let make = |sums: &mut RowSums, first: usize| {
            let mut chunk = Chunk::default();
            for row in first..rows.min(first + CHUNK) {
                fill(row, sums);
                sums.drain_into(&mut chunk);
            }
            chunk
        };
        let firsts = (0..rows).into_par_iter().step_by(CHUNK);
        let chunks: Vec<Chunk> = firsts.map_init(|| RowSums::new(columns), make).collect();

        let entries = chunks.iter().map(|chunk| chunk.values.len()).sum();
        let mut starts = vec![0];
        let (mut indices, mut values) = (Vec::with_capacity(entries), Vec::with_capacity(entries));
        for chunk in chunks {
            starts.extend(chunk.ends.iter().map(|end| indices.len() + end));
            indices.extend(chunk.columns);
            values.extend(chunk.values);
        }
        Self(CsMatI::new((rows, columns), starts, indices, values))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.0.cols()
    }

    /// The columns and values of one row of the matrix.
    #[inline]
    pub fn row(&self, row: usize) -> (&[u32], &[f32]) {
        let span = self.0.indptr().outer_inds_sz(row);
        (&self.0.indices()[span.clone()], &self.0.data()[span])
    }

    /// The entries of one row of the matrix, as column and value.
    #[inline]
    pub fn row_entries(&self, row: usize) -> impl Iterator<Item = (u32, f32)> {
        let (columns, values) = self.row(row);
        columns.iter().copied().zip(values.iter().copied())
    }

    /// Whether one row of the matrix is all zeros.
    pub fn is_zero(&self, row: usize) -> bool {
        self.row(row).1.iter().all(|&value| value == 0.0)
    }

    /// Every entry as column and value, row after row.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u32, f32)> {
        self.0.indices().iter().copied().zip(self.0.data().iter().copied())
    }

    /// The sum, down each column, of a function of its entries.
    pub fn column_sums(&self, of: impl Fn(f32) -> f32) -> Vec<f64> {
        let mut sums = vec![0.0; self.columns()];
        self.entries().for_each(|(column, value)| sums[column as usize] += f64::from(of(value)));
        sums
    }

    /// The columns that two rows of the matrix share, each with its two values.
    pub fn shared(&self, first: usize, second: usize) -> impl Iterator<Item = (u32, f32, f32)> {
        let mut others = self.row_entries(second).peekable();
        self.row_entries(first).filter_map(move |(column, value)| {
            while others.next_if(|&(other, _)| other < column).is_some() {}
            others.next_if(|&(other, _)| other == column).map(|(_, other)| (column, value, other))
        })
    }

    /// Replaces each entry by a function of its column and value.
    pub fn reweighted(self, weigh: impl Fn(u32, f32) -> f32 + Sync) -> Self {
        self.with_rows(|columns, values| {
            for (&column, value) in columns.iter().zip(values) {
                *value = weigh(column, *value);
            }
        })
    }

    /// Scales each row to length 1, unless it is all zeros.
    pub fn unit_rows(self) -> Self {
        self.divided(|values| values.iter().map(|&it| f64::from(it).powi(2)).sum::<f64>().sqrt())
    }

    /// Scales each row of counts to sum to 1, unless it is all zeros.
    pub fn row_shares(self) -> Self {
        self.divided(|values| values.iter().copied().map(f64::from).sum())
    }

    fn divided(self, size_of: impl Fn(&[f32]) -> f64 + Sync) -> Self {
        self.with_rows(|_, values| {
            let size = size_of(values) as f32;
            if size > 0.0 {
                values.iter_mut().for_each(|value| *value /= size);
            }
        })
    }

    fn with_rows(self, change: impl Fn(&[u32], &mut [f32]) + Sync) -> Self {
        let shape = self.0.shape();
        let (starts, indices, mut values) = self.0.into_raw_storage();
        let mut rest = values.as_mut_slice();
        let rows: Vec<_> = starts
            .windows(2)
            .filter_map(|span| Some((span[0]..span[1], rest.split_off_mut(..span[1] - span[0])?)))
            .collect();
        let rows = rows.into_par_iter().with_min_len(CHUNK);
        rows.for_each(|(span, values)| change(&indices[span], values));
        Self(CsMatI::new(shape, starts, indices, values))
    }

    /// Moves each column to its new place or drops it. The places must ascend.
    pub(crate) fn renumbered(&self, places: &[Option<u32>], columns: usize) -> Self {
        let mut starts = vec![0];
        let mut indices = Vec::with_capacity(self.0.nnz());
        let mut values = Vec::with_capacity(self.0.nnz());
        for row in 0..self.rows() {
            for (column, value) in self.row_entries(row) {
                if let Some(place) = places[column as usize] {
                    indices.push(place);
                    values.push(value);
                }
            }
            starts.push(indices.len());
        }
        Self(CsMatI::new((self.rows(), columns), starts, indices, values))
    }

    /// The matrix with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        Self(self.0.to_csc().transpose_into())
    }

    /// Multiplies the first `out.len()` rows by a panel with a row for each column, in parallel.
    pub fn multiply(&self, panel: &[Lanes], out: &mut [Lanes]) {
        out.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, out)| {
            self.multiply_rows(chunk * CHUNK..chunk * CHUNK + out.len(), panel, out);
        });
    }

    pub(crate) fn multiply_rows(&self, rows: Range<usize>, panel: &[Lanes], out: &mut [Lanes]) {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (row, out) in rows.zip(out) {
                    let (columns, values) = self.row(row);
                    let mut sum = Lanes::ZERO;
                    for (&column, &value) in columns.iter().zip(values) {
                        sum.add_scaled(value, &panel[column as usize]);
                    }
                    *out = sum;
                }
            },
        );
    }
}
