//! The unit in which the numeric kernels work.

use bytemuck::{Pod, Zeroable};

/// How many vectors the kernels treat at once.
pub const LANES: usize = 32;

/// One coordinate of [`LANES`] vectors. A slice of these is a *panel*: a tall matrix, stored by rows.
///
/// The fixed width and alignment let the compiler keep a whole row in vector registers.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    /// Zero in every lane.
    pub const ZERO: Self = Self([0.0; LANES]);

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += factor * other.0[lane];
        }
    }

    /// The greater of the two in each lane. Unlike `f32::max`, this is one instruction.
    #[inline(always)]
    pub(crate) fn max(mut self, other: &Self) -> Self {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = if *own > other { *own } else { other };
        }
        self
    }

    /// The lesser of the two in each lane.
    #[inline(always)]
    pub(crate) fn min(mut self, other: &Self) -> Self {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = if *own < other { *own } else { other };
        }
        self
    }
}
