//! The steps between matrix products, each fused into one pass over a row.
//!
//! candle would make a pass and a new tensor for every operation, and call scalar `exp` and `erf`. These
//! loops have no calls or branches, so they vectorise for the instruction set that pulp picks at run time.

use std::f32::consts::{FRAC_1_SQRT_2, LOG2_E};

use candle_core::{CpuStorage, InplaceOp1, Layout, Result, Tensor, bail};

const LANES: usize = 16;

/// A change to each row of a tensor, in place.
pub(super) trait RowOp {
    /// Implementations are `#[inline(always)]`, so that they are compiled for each instruction set.
    fn apply(&self, index: usize, row: &mut [f32]);

    /// Applies this to a tensor that nothing else holds.
    fn on(&self, tensor: Tensor) -> Result<Tensor> {
        tensor.inplace_op1(&EachRow(self))?;
        Ok(tensor)
    }
}

struct EachRow<'a, Op: ?Sized>(&'a Op);

impl<Op: RowOp + ?Sized> InplaceOp1 for EachRow<'_, Op> {
    fn name(&self) -> &'static str {
        "each row"
    }

    fn cpu_fwd(&self, storage: &mut CpuStorage, layout: &Layout) -> Result<()> {
        let (CpuStorage::F32(values), Some((start, end)), Some(&width)) =
            (storage, layout.contiguous_offsets(), layout.dims().last())
        else {
            bail!("expected contiguous rows of f32")
        };
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (index, row) in values[start..end].chunks_exact_mut(width).enumerate() {
                    self.0.apply(index, row);
                }
            },
        );
        Ok(())
    }
}

/// `x + bias`
pub(super) struct Bias<'a>(pub(super) &'a [f32]);

impl RowOp for Bias<'_> {
    #[inline(always)]
    fn apply(&self, _: usize, row: &mut [f32]) {
        for (x, bias) in row.iter_mut().zip(self.0) {
            *x += bias;
        }
    }
}

/// `gelu(x + bias)`
pub(super) struct BiasGelu<'a>(pub(super) &'a [f32]);

impl RowOp for BiasGelu<'_> {
    #[inline(always)]
    fn apply(&self, _: usize, row: &mut [f32]) {
        for (x, bias) in row.iter_mut().zip(self.0) {
            *x = gelu(*x + bias);
        }
    }
}

/// Gives a row mean 0 and variance 1, then a learnt gain and shift.
pub(super) struct LayerNorm {
    pub(super) gain: Vec<f32>,
    pub(super) shift: Vec<f32>,
    pub(super) epsilon: f32,
}

impl RowOp for LayerNorm {
    #[inline(always)]
    fn apply(&self, _: usize, row: &mut [f32]) {
        let width = row.len() as f32;
        let mean = sum(row, |x| x) / width;
        let variance = sum(row, |x| (x - mean) * (x - mean)) / width;
        let scale = (variance + self.epsilon).sqrt().recip();
        for ((x, gain), shift) in row.iter_mut().zip(&self.gain).zip(&self.shift) {
            *x = (*x - mean) * scale * gain + shift;
        }
    }
}

/// Turns attention scores, a row for each head and token, into weights that sum to 1.
pub(super) struct Softmax<'a> {
    /// What each head adds, if anything, for each distance between tokens, with distance 0 in the middle.
    pub(super) by_distance: &'a [Vec<f32>],
}

impl RowOp for Softmax<'_> {
    #[inline(always)]
    fn apply(&self, index: usize, row: &mut [f32]) {
        let (head, token) = (index / row.len(), index % row.len());
        if let Some(bias) = self.by_distance.get(head) {
            Bias(&bias[bias.len() / 2 - token..]).apply(index, row);
        }
        let largest = reduce(row, f32::NEG_INFINITY, |x| x, larger);
        for x in row.iter_mut() {
            *x = exp(*x - largest);
        }
        let scale = sum(row, |x| x).recip();
        for x in row {
            *x *= scale;
        }
    }
}

#[inline(always)]
fn sum(row: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    reduce(row, 0.0, term, |a, b| a + b)
}

/// Reduces in independent lanes, since the compiler may not reorder floating-point sums itself.
#[inline(always)]
fn reduce(
    row: &[f32],
    empty: f32,
    term: impl Fn(f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let (chunks, rest) = row.as_chunks::<LANES>();
    let mut lanes = [empty; LANES];
    for chunk in chunks {
        for (lane, &x) in lanes.iter_mut().zip(chunk) {
            *lane = join(*lane, term(x));
        }
    }
    rest.iter().map(|&x| term(x)).chain(lanes).fold(empty, join)
}

/// One instruction, unlike `f32::max`, which must also skip a NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `x Φ(x)`, by formula 7.1.26 of Abramowitz and Stegun, which has `erfc` to within 1.5e-7.
#[inline(always)]
fn gelu(x: f32) -> f32 {
    let z = x.abs() * FRAC_1_SQRT_2;
    let t = 1.0 / (1.0 + 0.327_591_1 * z);
    let series = [1.061_405_4, -1.453_152_1, 1.421_413_8, -0.284_496_72, 0.254_829_6];
    let tail = 0.5 * t * polynomial(series, t) * exp(-z * z);
    larger(0.0, x) - x.abs() * tail
}

/// `eˣ` for `x ≤ 0`, as `2ⁿ eʳ` with a whole `n` and a small `r`.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Far below what f32 can add to 1, and far above subnormal numbers, which slow matrix products.
    const FLOOR: f32 = -40.0;
    // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // In two parts, the first so short that its multiples are exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];

    let x = larger(FLOOR, x);
    let shifted = x * LOG2_E + ROUNDER;
    let n = shifted - ROUNDER;
    let r = x - n * LN_2[0] - n * LN_2[1];
    let taylor = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    polynomial(taylor, r) * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// Horner's rule, with the highest power first.
#[inline(always)]
fn polynomial<const N: usize>(coefficients: [f32; N], x: f32) -> f32 {
    coefficients[1..].iter().fold(coefficients[0], |value, coefficient| value * x + coefficient)
}

#[cfg(test)]
mod tests {
    use candle_core::Device;

    use super::*;

    #[test]
    fn exp_agrees_with_the_standard_library() {
        for x in (0..4000).map(|step| step as f32 / -100.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 5e-7, "{x}");
        }
        assert!((0.0..1e-17).contains(&exp(f32::NEG_INFINITY)));
    }

    #[test]
    fn gelu_agrees_with_candle() -> Result<()> {
        let xs: Vec<f32> = (-2000..2000).map(|step| step as f32 / 100.0).collect();
        let exact = Tensor::new(&xs[..], &Device::Cpu)?.gelu_erf()?.to_vec1::<f32>()?;
        for (x, exact) in xs.into_iter().zip(exact) {
            assert!((gelu(x) - exact).abs() < 1e-6, "{x}");
        }
        Ok(())
    }
}
