//! An orthonormal basis that grows a panel at a time: the dense half of block Lanczos.
//!
//! Rows are cut into slabs whose size depends only on the matrix. Each slab's products run on one thread
//! and are summed in order, so the result is the same on any number of threads. To faer, a panel is a
//! matrix with a *row* for each vector, and so are the slabs.

use std::ops::Range;

use erie_core::mix;
use erie_text::{LANES, Lanes, ModelError};
use faer::diag::Diag;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::{self, ComputeEigenvectors};
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;

/// A direction shorter than this share of the matrix's norm is rounding.
const EXHAUSTED: f32 = 1e-5;
/// A direction's squared length must be this share of the longest's for single precision to resolve it.
const RESOLVED: f32 = 1e-6;
/// If no direction of a new block is shorter than this share of the matrix's norm, then one step of the
/// recurrence magnifies rounding too little to matter.
const STEADY: f32 = 2e-3;
/// One or two passes are enough unless directions had to be replaced.
const MOST_PASSES: usize = 8;

pub(crate) struct Basis {
    rows: usize,
    slab_rows: usize,
    /// For each slab, a panel for each block.
    slabs: Vec<Mat<f32>>,
    length: usize,
    /// Whether the next block may rely on the recurrence alone for its orthogonality.
    may_coast: bool,
    seed: u64,
}

impl Basis {
    /// An empty basis with room for `capacity` vectors of `rows` numbers.
    pub(crate) fn new(rows: usize, capacity: usize, seed: u64) -> Self {
        let slab_rows = rows.div_ceil(rows.div_ceil(512).next_multiple_of(4));
        let firsts = (0..rows).into_par_iter().step_by(slab_rows);
        let slabs = firsts.map(|first| Mat::zeros(slab_rows.min(rows - first), capacity)).collect();
        Self { rows, slab_rows, slabs, length: 0, may_coast: false, seed }
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn capacity(&self) -> usize {
        self.slabs[0].ncols()
    }

    /// Makes `panel`, which is orthogonal to the last two blocks, a new block of the basis.
    ///
    /// Directions that are negligible beside `scale` are replaced by random ones. That is how the search
    /// goes on when the matrix has low rank or repeated eigenvalues.
    pub(crate) fn push(&mut self, panel: &mut [Lanes], scale: f32) -> Result<(), ModelError> {
        let coasts = std::mem::take(&mut self.may_coast);
        for pass in 0..MOST_PASSES {
            let is_thorough = pass > 0 || !coasts;
            let mut removed = 0.0;
            if is_thorough && self.length > 0 {
                removed = self.remove_from(panel, 0..self.length).norm_l2();
            }
            let floor = if pass == 0 { EXHAUSTED * scale } else { EXHAUSTED };
            let (shortest, longest) = self.normalise(panel, floor)?;
            let is_steady = pass == 0 && shortest > (STEADY * scale).max(10.0 * removed);
            // Little error is left if the directions were of like length and little was taken from them.
            if 4.0 * shortest > longest.max(removed) && (is_thorough || is_steady) {
                self.may_coast = is_thorough && is_steady;
                break;
            }
        }
        let first = self.length;
        self.slabs.par_iter_mut().zip(panel.par_chunks(self.slab_rows)).for_each(|(slab, part)| {
            slab.subcols_mut(first, LANES).copy_from(as_matrix(part).transpose());
        });
        self.length += LANES;
        Ok(())
    }

    /// Takes the components along some of the basis out of `panel`, and returns them, a row for each lane.
    pub(crate) fn remove_from(&self, panel: &mut [Lanes], vectors: Range<usize>) -> Mat<f32> {
        let slab = |number: usize| self.slabs[number].subcols(vectors.start, vectors.len());
        let components = self.sum_over_slabs(panel, |number, part| product(part, slab(number)));
        panel.par_chunks_mut(self.slab_rows).enumerate().for_each(|(number, part)| {
            let (part, slab) = (as_matrix_mut(part), slab(number).transpose());
            matmul(part, Accum::Add, &components, slab, -1.0, Par::Seq);
        });
        components
    }

    /// Rotates and scales `panel` to be orthonormal, and returns its directions' least and greatest length.
    ///
    /// It works from the eigenvectors of the panel's Gram matrix, which unlike a Cholesky factor exist at
    /// any rank. Directions no longer than `floor` become random, and count as having length 0.
    fn normalise(&mut self, panel: &mut [Lanes], floor: f32) -> Result<(f32, f32), ModelError> {
        let gram = self.sum_over_slabs(panel, |_, part| product(part, part.transpose()));
        let (squares, vectors) = eigenpairs(gram.as_ref())?;
        let least = (floor * floor).max(RESOLVED * squares[0]);
        let kept = squares.iter().take_while(|&&square| square > least).count();
        let rotation = Mat::from_fn(LANES, LANES, |new, old| {
            if new < kept { vectors[(old, new)] / squares[new].sqrt() } else { 0.0 }
        });
        panel.par_chunks_mut(self.slab_rows).for_each(|part| {
            let before = part.to_vec();
            matmul(
                as_matrix_mut(part),
                Accum::Replace,
                &rotation,
                as_matrix(&before),
                1.0,
                Par::Seq,
            );
        });
        if kept == LANES {
            return Ok((squares[LANES - 1].sqrt(), squares[0].sqrt()));
        }
        self.randomise(panel, kept..LANES);
        Ok((0.0, squares[0].sqrt()))
    }

    /// Fills some lanes with random vectors of about unit length.
    fn randomise(&mut self, panel: &mut [Lanes], lanes: Range<usize>) {
        self.seed = mix(self.seed, 0);
        let scale = (3.0 / self.rows as f32).sqrt() / i32::MAX as f32;
        for (row, values) in panel.iter_mut().enumerate() {
            for lane in lanes.clone() {
                values.0[lane] = mix(self.seed, (row * LANES + lane) as u64) as i32 as f32 * scale;
            }
        }
    }

    fn sum_over_slabs(
        &self,
        panel: &[Lanes],
        term: impl Fn(usize, MatRef<f32>) -> Mat<f32> + Sync,
    ) -> Mat<f32> {
        let parts = panel.par_chunks(self.slab_rows).enumerate();
        let terms: Vec<_> = parts.map(|(number, part)| term(number, as_matrix(part))).collect();
        let mut sum = Mat::zeros(terms[0].nrows(), terms[0].ncols());
        terms.iter().for_each(|term| sum += term);
        sum
    }

    /// The combinations of the basis that the columns of `coefficients` describe, as panels.
    pub(crate) fn combine(self, coefficients: MatRef<f32>) -> Vec<Vec<Lanes>> {
        let count = coefficients.ncols();
        let panel = |first: usize| {
            let lanes =
                coefficients.subcols(first, LANES.min(count - first)).transpose().to_owned();
            let mut panel = vec![Lanes::ZERO; self.rows];
            panel.par_chunks_mut(self.slab_rows).zip(&self.slabs).for_each(|(part, slab)| {
                let part = as_matrix_mut(part).subrows_mut(0, lanes.nrows());
                matmul(part, Accum::Replace, &lanes, slab.transpose(), 1.0, Par::Seq);
            });
            panel
        };
        (0..count).step_by(LANES).map(panel).collect()
    }
}

pub(crate) fn as_matrix(panel: &[Lanes]) -> MatRef<'_, f32> {
    MatRef::from_column_major_slice(bytemuck::cast_slice(panel), LANES, panel.len())
}

fn as_matrix_mut(panel: &mut [Lanes]) -> MatMut<'_, f32> {
    let columns = panel.len();
    MatMut::from_column_major_slice_mut(bytemuck::cast_slice_mut(panel), LANES, columns)
}

fn product(left: MatRef<f32>, right: MatRef<f32>) -> Mat<f32> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    matmul(&mut product, Accum::Replace, left, right, 1.0, Par::Seq);
    product
}

/// The eigenvalues of a symmetric matrix, given its lower triangle, greatest first, and their vectors.
pub(crate) fn eigenpairs(matrix: MatRef<f32>) -> Result<(Vec<f32>, Mat<f32>), ModelError> {
    let size = matrix.nrows();
    let (mut values, mut vectors) = (Diag::zeros(size), Mat::zeros(size, size));
    let wanted = ComputeEigenvectors::Yes;
    let needed = evd::self_adjoint_evd_scratch::<f32>(size, wanted, Par::Seq, Default::default());
    let mut scratch = MemBuffer::new(needed);
    let stack = MemStack::new(&mut scratch);
    evd::self_adjoint_evd(
        matrix,
        values.as_mut(),
        Some(vectors.as_mut()),
        Par::Seq,
        stack,
        Default::default(),
    )
    .map_err(|_| ModelError::Other("the topics did not converge; try another seed".into()))?;
    let values = values.column_vector().iter().rev().copied().collect();
    Ok((values, vectors.reverse_cols().to_owned()))
}
