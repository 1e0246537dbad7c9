//! Rows of one number per topic, and the one sum over them that all of LDA's time goes to.

use pulp::{Simd, WithSimd};

/// Floats in the widest vector register, and in a cache line.
const LANES: usize = 16;

/// Rows summed at once, so that the latency of one's division hides behind the others' products.
const GROUP: usize = 4;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([f32; LANES]);

/// A matrix whose rows start on cache lines and are padded with zeros to whole vectors.
#[derive(Clone)]
pub(crate) struct Table {
    lines: Vec<Line>,
    columns: usize,
}

impl Table {
    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        Self { lines: vec![Line([0.0; LANES]); rows * columns.div_ceil(LANES)], columns }
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// The length of a row, with its padding.
    pub(crate) fn width(&self) -> usize {
        self.columns.next_multiple_of(LANES)
    }

    pub(crate) fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lines)
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[f32] {
        &self.values()[row * self.width()..][..self.width()]
    }

    /// Sets `sum` to `Σᵢ counts[i] · yᵢ / (x · yᵢ)`, where `yᵢ` is row `rows[i]` of this table.
    ///
    /// Times `x`, topic by topic, that is each count shared out in proportion to `x ∘ yᵢ`.
    pub(crate) fn share_out(&self, rows: &[u32], counts: &[f32], x: &[f32], sum: &mut [f32]) {
        pulp::Arch::new().dispatch(ShareOut { table: self, rows, counts, x, sum });
    }
}

struct ShareOut<'a> {
    table: &'a Table,
    rows: &'a [u32],
    counts: &'a [f32],
    x: &'a [f32],
    sum: &'a mut [f32],
}

impl WithSimd for ShareOut<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        self.sum.fill(0.0);
        let (row_groups, last_rows) = self.rows.as_chunks::<GROUP>();
        let (count_groups, last_counts) = self.counts.as_chunks::<GROUP>();
        for (&rows, &counts) in row_groups.iter().zip(count_groups) {
            self.add(simd, rows, counts);
        }
        for (&row, &count) in last_rows.iter().zip(last_counts) {
            self.add(simd, [row], [count]);
        }
    }
}

impl ShareOut<'_> {
    #[inline(always)]
    fn add<S: Simd, const N: usize>(&mut self, simd: S, rows: [u32; N], counts: [f32; N]) {
        let x = S::as_simd_f32s(self.x).0;
        let sum = &mut S::as_mut_simd_f32s(self.sum).0[..x.len()];
        let mut ys = [x; N];
        for i in 0..N {
            ys[i] = &S::as_simd_f32s(self.table.row(rows[i] as usize)).0[..x.len()];
        }

        let mut factors = [simd.splat_f32s(0.0); N];
        for at in 0..x.len() {
            for i in 0..N {
                factors[i] = simd.mul_add_e_f32s(x[at], ys[i][at], factors[i]);
            }
        }
        for i in 0..N {
            factors[i] = simd.splat_f32s(counts[i] / simd.reduce_sum_f32s(factors[i]));
        }
        for at in 0..x.len() {
            for i in 0..N {
                sum[at] = simd.mul_add_e_f32s(factors[i], ys[i][at], sum[at]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const ROWS: usize = 5;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_vector_kernel_agrees_with_its_formula(
            values in (1..40_usize).prop_flat_map(|topics| vec(vec(0.01..9.0_f32, topics), ROWS + 1)),
            entries in vec((0..ROWS as u32, 0.0..9.0_f32), 0..11),
        ) {
            let mut table = Table::zeros(ROWS + 1, values[0].len());
            let width = table.width();
            for (row, values) in table.values_mut().chunks_mut(width).zip(&values) {
                row[..values.len()].copy_from_slice(values);
            }
            let (rows, counts): (Vec<_>, Vec<_>) = entries.iter().copied().unzip();
            let mut sums = vec![f32::NAN; width];
            table.share_out(&rows, &counts, table.row(ROWS), &mut sums);

            for (topic, sum) in sums.into_iter().enumerate() {
                let share = |&(row, count): &(u32, f32)| {
                    let y = &values[row as usize];
                    let dot: f32 = y.iter().zip(&values[ROWS]).map(|(y, x)| y * x).sum();
                    count * y.get(topic).unwrap_or(&0.0) / dot
                };
                let expected: f32 = entries.iter().map(share).sum();
                prop_assert!((sum - expected).abs() <= 1e-5 * expected);
            }
        }
    }
}
