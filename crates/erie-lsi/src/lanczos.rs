//! The leading eigenpairs of a positive semidefinite matrix `G`, known only by its products with panels.
//!
//! Block Lanczos builds an orthonormal basis `Q` of the space spanned by `X, G X, G² X, …` for a random
//! panel `X`. That space leans toward the leading eigenvectors far sooner than subspace iteration does.
//! `T = Qᵀ G Q` is block tridiagonal and small, and its eigenvectors, multiplied by `Q`, are the best that
//! the space holds (Rayleigh-Ritz). In single precision the three-term recurrence alone soon loses
//! orthogonality, so at least every second block is made orthogonal to all earlier ones. A matrix that is no
//! larger than the basis would be is decomposed whole.
//!
//! See Golub and Van Loan, *Matrix Computations*, on block Lanczos.

use erie_core::Run;
use erie_text::{LANES, Lanes, ModelError};
use faer::{Mat, MatRef};

use crate::basis::{Basis, as_matrix, eigenpairs};

const STAGE: &str = "finding topics";
/// An eigenvalue below this share of the greatest is rounding, and stands for a rank that is not there.
const NOISE: f32 = 1e-5;

/// On text, this basis captures over 99.5% of the sum of the `rank` leading eigenvalues. Where vectors are
/// short and so cheap, it is longer, for 99.9%.
fn basis_size(size: usize, rank: usize) -> usize {
    let margin = if size <= 4096 { 9 * LANES } else { 4 * LANES };
    (rank + rank.max(4 * LANES) + margin).next_multiple_of(LANES)
}

/// At most `rank` positive eigenvalues, greatest first, and their vectors, [`LANES`] to a panel.
pub(crate) fn leading_eigenpairs(
    multiply: impl FnMut(&[Lanes], &mut [Lanes]),
    size: usize,
    rank: usize,
    run: &Run,
) -> Result<(Vec<f32>, Vec<Vec<Lanes>>), ModelError> {
    let rank = rank.min(size);
    if rank == 0 {
        return Ok(Default::default());
    }
    let (basis, small) = if size <= basis_size(size, rank) + LANES {
        (None, whole_matrix(multiply, size, run)?)
    } else {
        let mut basis = Basis::new(size, basis_size(size, rank), run.seed());
        let projection = iterate(multiply, &mut basis, run)?;
        (Some(basis), projection)
    };

    let (mut values, vectors) = eigenpairs(small.as_ref())?;
    let floor = NOISE * values[0];
    values.truncate(rank);
    values.retain(|&value| value > floor);
    let vectors = vectors.subcols(0, values.len());
    let panels = match basis {
        Some(basis) => basis.combine(vectors),
        None => (0..values.len()).step_by(LANES).map(|first| panel_of(vectors, first)).collect(),
    };
    Ok((values, panels))
}

/// Fills the basis, and returns the lower triangle of `T`.
fn iterate(
    mut multiply: impl FnMut(&[Lanes], &mut [Lanes]),
    basis: &mut Basis,
    run: &Run,
) -> Result<Mat<f32>, ModelError> {
    let size = basis.capacity();
    let mut projection = Mat::zeros(size, size);
    let mut block = vec![Lanes::ZERO; basis.rows()];
    let mut next = block.clone();
    // The first block is zero, which `push` replaces by a random one.
    let mut scale = 0.0;
    for first in (0..size).step_by(LANES) {
        run.report(STAGE, first, size)?;
        basis.push(&mut block, scale)?;
        multiply(&block, &mut next);
        let recent = first.saturating_sub(LANES)..first + LANES;
        let coefficients = basis.remove_from(&mut next, recent.clone());
        scale = coefficients.norm_max().max(scale);
        projection.submatrix_mut(first, recent.start, LANES, recent.len()).copy_from(coefficients);
        std::mem::swap(&mut block, &mut next);
    }
    Ok(projection)
}

/// `G` itself, from its products with the columns of the identity.
fn whole_matrix(
    mut multiply: impl FnMut(&[Lanes], &mut [Lanes]),
    size: usize,
    run: &Run,
) -> Result<Mat<f32>, ModelError> {
    let identity = Mat::identity(size, size);
    let mut whole = Mat::zeros(size, size);
    let mut product = vec![Lanes::ZERO; size];
    for first in (0..size).step_by(LANES) {
        run.report(STAGE, first, size)?;
        multiply(&panel_of(identity.as_ref(), first), &mut product);
        let count = LANES.min(size - first);
        whole.subrows_mut(first, count).copy_from(as_matrix(&product).subrows(0, count));
    }
    Ok(whole)
}

/// The columns of `matrix` from `first` on, as far as they fit a panel.
fn panel_of(matrix: MatRef<f32>, first: usize) -> Vec<Lanes> {
    let mut panel = vec![Lanes::ZERO; matrix.nrows()];
    for (lane, column) in matrix.col_iter().skip(first).take(LANES).enumerate() {
        panel.iter_mut().zip(column.iter()).for_each(|(row, &value)| row.0[lane] = value);
    }
    panel
}
