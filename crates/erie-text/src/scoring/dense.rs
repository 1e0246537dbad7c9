//! Dense unit vectors in 16-bit fixed point.
//!
//! Rounding moves a cosine by about 0.00001. No sum can overflow: by the Cauchy-Schwarz inequality it is
//! at most the product of two lengths, each about 2¹⁵.

use std::ops::Range;

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::integer_product::{Twin, TwinLanes, dot, multiply};
use crate::{Lanes, Vectors};

/// The integer that stands for 1.
const ONE: f32 = i16::MAX as f32;

pub(super) struct UnitVectors {
    /// Twins in each vector.
    length: usize,
    twins: Vec<Twin>,
}

impl UnitVectors {
    pub(super) fn new(vectors: &Vectors) -> Self {
        let length = vectors.dimensions().div_ceil(2);
        let mut twins = vec![[0; 2]; vectors.rows().len() * length];
        let rows = vectors.values().par_chunks(vectors.dimensions());
        twins.par_chunks_mut(length).zip(rows).for_each(|(out, row)| {
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || round(row, out.as_flattened_mut()),
            );
        });
        Self { length, twins }
    }

    fn rows(&self, rows: Range<usize>) -> &[Twin] {
        &self.twins[rows.start * self.length..rows.end * self.length]
    }

    pub(super) fn is_zero(&self, row: usize) -> bool {
        self.rows(row..row + 1).iter().all(|&twin| twin == [0; 2])
    }

    pub(super) fn cosine(&self, first: usize, second: usize) -> f32 {
        let pairs = self.rows(first..first + 1).iter().zip(self.rows(second..second + 1));
        pairs.map(|(&a, &b)| dot(a, b)).fold(0, i32::wrapping_add) as f32 / (ONE * ONE)
    }

    /// Writes a row for each of `others`, with its cosine to each of `papers` in the lanes.
    pub(super) fn cosines(&self, papers: Range<usize>, others: Range<usize>, out: &mut [Lanes]) {
        let mut panel = vec![TwinLanes::zeroed(); self.length];
        for (lane, vector) in self.rows(papers).chunks(self.length).enumerate() {
            panel.iter_mut().zip(vector).for_each(|(row, &twin)| row.0[lane] = twin);
        }
        multiply(self.rows(others), &panel, 1.0 / (ONE * ONE), out);
    }
}

#[inline(always)]
fn round(vector: &[f32], out: &mut [i16]) {
    let length = vector.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    if length > 0.0 {
        let scale = f64::from(ONE) / length;
        for (out, &value) in out.iter_mut().zip(vector) {
            *out = (f64::from(value) * scale).round_ties_even() as i16;
        }
    }
}
