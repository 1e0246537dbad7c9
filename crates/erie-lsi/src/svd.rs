//! The truncated singular value decomposition `A ≈ U S Vᵀ` of a sparse matrix.
//!
//! `U` holds the leading eigenvectors of `A Aᵀ`, and `V` those of `Aᵀ A`. The smaller of the two problems
//! is solved. If that gives `U`, then `V = Aᵀ U S⁻¹`. Only `S` and `V` are kept: `A V` gives the
//! coordinates `U S` of old documents and of new ones alike.

use erie_core::Run;
use erie_text::{Decoder, Encoder, LANES, Lanes, ModelError, SparseMatrix};

use crate::lanczos::leading_eigenpairs;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Svd {
    /// The singular values, greatest first.
    pub values: Vec<f32>,
    /// The columns of `V`, [`LANES`] to a panel. Spare lanes are zero.
    pub panels: Vec<Vec<Lanes>>,
}

impl Svd {
    /// At most `rank` singular values and their right vectors.
    pub(crate) fn of(matrix: &SparseMatrix, rank: usize, run: &Run) -> Result<Self, ModelError> {
        let transposed = matrix.transposed();
        let is_wide = matrix.rows() < matrix.columns();
        let (short, long) = if is_wide { (matrix, &transposed) } else { (&transposed, matrix) };
        let mut halfway = vec![Lanes::ZERO; long.rows()];
        let gram = |panel: &[Lanes], out: &mut [Lanes]| {
            long.multiply(panel, &mut halfway);
            short.multiply(&halfway, out);
        };
        let (squares, mut panels) = leading_eigenpairs(gram, short.rows(), rank, run)?;
        let values: Vec<f32> = squares.iter().map(|square| square.sqrt()).collect();

        for (panel, values) in panels.iter_mut().zip(values.chunks(LANES)) {
            if is_wide {
                scale(panel, values.iter().map(|value| value.recip()));
                let mut right = vec![Lanes::ZERO; transposed.rows()];
                transposed.multiply(panel, &mut right);
                *panel = right;
            }
            fix_signs(panel);
        }
        Ok(Self { values, panels })
    }

    /// One column of `V`; empty past the last.
    pub(crate) fn vector(&self, column: usize) -> impl Iterator<Item = f32> {
        let panel = self.panels.get(column / LANES).filter(|_| column < self.values.len());
        panel.into_iter().flatten().map(move |row| row.0[column % LANES])
    }

    /// Writes one vector after another, so that the file does not depend on [`LANES`].
    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.numbers(&self.values);
        for column in 0..self.values.len() {
            out.numbers(&self.vector(column).collect::<Vec<_>>());
        }
    }

    pub(crate) fn decode(input: &mut Decoder, terms: usize) -> Result<Self, ModelError> {
        let values = input.numbers()?;
        if values.len() > terms {
            return Err(ModelError::Corrupt("it has more topics than terms"));
        }
        let mut panel = |values: &[f32]| {
            let mut panel = vec![Lanes::ZERO; terms];
            for lane in 0..values.len() {
                let vector = input.exactly(terms)?;
                panel.iter_mut().zip(vector).for_each(|(row, value)| row.0[lane] = value);
            }
            Ok(panel)
        };
        let panels = values.chunks(LANES).map(&mut panel).collect::<Result<_, ModelError>>()?;
        Ok(Self { values, panels })
    }
}

/// Multiplies each vector of a panel by its factor, and those without one by 0.
fn scale(panel: &mut [Lanes], factors: impl Iterator<Item = f32>) {
    let mut lanes = [0.0; LANES];
    lanes.iter_mut().zip(factors).for_each(|(lane, factor)| *lane = factor);
    for row in panel {
        row.0.iter_mut().zip(lanes).for_each(|(value, factor)| *value *= factor);
    }
}

/// A singular vector's sign is arbitrary. A positive sum of cubes puts its leading terms on the plus side.
fn fix_signs(panel: &mut [Lanes]) {
    let mut cubes = [0.0; LANES];
    for row in panel.iter() {
        cubes.iter_mut().zip(row.0).for_each(|(sum, value)| *sum += value * value * value);
    }
    scale(panel, cubes.into_iter().map(f32::signum));
}
