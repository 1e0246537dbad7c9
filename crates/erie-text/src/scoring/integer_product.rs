//! The product of 16-bit vectors with a panel of them.
//!
//! x86 multiplies two pairs of 16-bit integers and adds the products in one instruction, which does twice
//! the work of a floating-point one. Integer sums are also exact, so every path gives the same bits.

use bytemuck::{Pod, Zeroable};

use crate::{LANES, Lanes};

/// Two neighbouring coordinates of a vector.
pub(super) type Twin = [i16; 2];

/// Two neighbouring coordinates of [`LANES`] vectors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct TwinLanes(pub [Twin; LANES]);

/// The vectors that share each load of the panel. Their 12 sums fit AVX2's 16 registers.
const GROUP: usize = 6;

/// Writes `scale` times the dot product of each of `vectors`, which are as long as `panel`, with each lane.
pub(super) fn multiply(vectors: &[Twin], panel: &[TwinLanes], scale: f32, out: &mut [Lanes]) {
    let product = Product { vectors, panel, scale };
    #[cfg(target_arch = "x86_64")]
    if product.with_avx512(out) || product.with_avx2(out) {
        return;
    }
    product.portably(out);
}

#[derive(Clone, Copy)]
struct Product<'a> {
    vectors: &'a [Twin],
    panel: &'a [TwinLanes],
    scale: f32,
}

impl Product<'_> {
    #[cfg(target_arch = "x86_64")]
    fn with_avx512(self, out: &mut [Lanes]) -> bool {
        use pulp::cast;
        let Some(simd) = pulp::x86::V4::try_new() else { return false };
        simd.vectorize(
            #[inline(always)]
            || {
                self.run::<16>(
                    out,
                    #[inline(always)]
                    |sums, a, b| {
                        let products =
                            simd.multiply_wrapping_add_adjacent_i16x32(cast!(a), cast!(b));
                        cast!(simd.wrapping_add_i32x16(cast!(sums), products))
                    },
                );
            },
        );
        true
    }

    #[cfg(target_arch = "x86_64")]
    fn with_avx2(self, out: &mut [Lanes]) -> bool {
        use pulp::cast;
        let Some(simd) = pulp::x86::V3::try_new() else { return false };
        simd.vectorize(
            #[inline(always)]
            || {
                self.run::<8>(
                    out,
                    #[inline(always)]
                    |sums, a, b| {
                        let products =
                            simd.multiply_wrapping_add_adjacent_i16x16(cast!(a), cast!(b));
                        cast!(simd.wrapping_add_i32x8(cast!(sums), products))
                    },
                );
            },
        );
        true
    }

    fn portably(self, out: &mut [Lanes]) {
        self.run::<4>(out, |sums, a, b| {
            std::array::from_fn(|lane| sums[lane].wrapping_add(dot(a[lane], b[lane])))
        });
    }

    /// `WIDTH` is the number of sums in a register, and `step` adds products of twins to them.
    #[inline(always)]
    fn run<const WIDTH: usize>(
        self,
        out: &mut [Lanes],
        step: impl Fn([i32; WIDTH], [Twin; WIDTH], [Twin; WIDTH]) -> [i32; WIDTH],
    ) {
        let length = self.panel.len();
        for (vectors, out) in self.vectors.chunks(GROUP * length).zip(out.chunks_mut(GROUP)) {
            // A short last group repeats its last vector.
            let mut group = [vectors; GROUP];
            for (member, vector) in group.iter_mut().enumerate() {
                *vector = &vectors[member.min(out.len() - 1) * length..][..length];
            }
            for strip in 0..LANES / (2 * WIDTH) {
                let mut sums = [[[0; WIDTH]; 2]; GROUP];
                for (at, row) in self.panel.iter().enumerate() {
                    let registers = row.0.as_chunks::<WIDTH>().0;
                    let (left, right) = (registers[2 * strip], registers[2 * strip + 1]);
                    for member in 0..GROUP {
                        let twin: i32 = bytemuck::cast(group[member][at]);
                        let twins = bytemuck::cast_slice(&[twin; WIDTH]).as_chunks().0[0];
                        let [to_left, to_right] = sums[member];
                        sums[member] = [step(to_left, twins, left), step(to_right, twins, right)];
                    }
                }
                for (out, sums) in out.iter_mut().zip(sums) {
                    for (out, &sum) in
                        out.0[2 * WIDTH * strip..].iter_mut().zip(sums.as_flattened())
                    {
                        *out = sum as f32 * self.scale;
                    }
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn dot(a: Twin, b: Twin) -> i32 {
    (i32::from(a[0]) * i32::from(b[0])).wrapping_add(i32::from(a[1]) * i32::from(b[1]))
}

#[cfg(test)]
mod tests {
    use erie_core::mix;

    use super::*;

    #[test]
    fn every_path_gives_the_plain_dot_products() {
        let twin = |key: usize| [0, 1].map(|seed| mix(seed, key as u64) as i16 / 16);
        for (count, length) in [(1, 1), (6, 3), (13, 50)] {
            let vectors: Vec<Twin> = (0..count * length).map(twin).collect();
            let row = |at| TwinLanes(std::array::from_fn(|lane| twin(9000 + at * LANES + lane)));
            let panel: Vec<TwinLanes> = (0..length).map(row).collect();
            let plain = |vector: &[Twin]| {
                Lanes(std::array::from_fn(|lane| {
                    let products = vector.iter().zip(&panel).map(|(&a, row)| dot(a, row.0[lane]));
                    products.sum::<i32>() as f32
                }))
            };
            let expected: Vec<Lanes> = vectors.chunks(length).map(plain).collect();

            let product = Product { vectors: &vectors, panel: &panel, scale: 1.0 };
            let mut out = vec![Lanes::ZERO; count];
            product.portably(&mut out);
            assert_eq!(out, expected);
            #[cfg(target_arch = "x86_64")]
            for path in [Product::with_avx2, Product::with_avx512] {
                out.fill(Lanes::ZERO);
                assert!(!path(product, &mut out) || out == expected);
            }
        }
    }
}
