//! The best few of a row's offers and a bound on the rest, in two passes that vectorise.
//!
//! The first pass keeps the maximum of each of 32 interleaved lanes. If k lanes have a maximum above
//! some cut, so do at least k offers, and seldom many more; the second pass collects them.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use erie_core::mix;

use super::gains::{Gains, Offers, Value};

pub(super) const LANES: usize = 32;

/// Some reviewers with their values, and a value that no other on offer exceeds.
#[derive(Default, Clone)]
pub(super) struct Shortlist<V> {
    pub entries: Vec<(u32, V)>,
    pub bound: V,
}

impl<V: Value> Shortlist<V> {
    /// Takes at least the `want` best offers, or all if there are fewer. `seed` picks among ties.
    pub(super) fn fill(&mut self, gains: &Gains, offers: &mut Offers<V>, want: usize, seed: u64) {
        self.entries.clear();
        gains.simd(
            #[inline(always)]
            || {
                let cut = cut(&offers.values, want);
                self.bound = if cut > V::NONE { cut } else { V::NONE };
                self.take_above_bound(&offers.values);
                if self.bound > V::NONE {
                    self.take_ties(&mut offers.values, want, seed);
                }
            },
        );
        if self.entries.len() > 3 * want {
            self.bound =
                self.entries.select_nth_unstable_by(want, |a, b| descending(&a.1, &b.1)).1.1;
            self.entries.truncate(want);
        }
        for (position, _) in &mut self.entries {
            *position = offers.column(*position as usize) as u32;
        }
    }

    /// Which offers pass is random, so nothing here branches on it: each lane gathers a bit for each of
    /// its offers, the lanes with any are packed together, and one loop reads off all their bits.
    #[inline(always)]
    fn take_above_bound(&mut self, values: &[V]) {
        let bound = self.bound;
        for (index, span) in values.chunks(LANES * u32::BITS as usize).enumerate() {
            let mut masks = [0u32; LANES];
            for_each_block(
                span,
                #[inline(always)]
                |block| {
                    let lanes = masks.iter_mut().zip(block);
                    lanes.for_each(|(mask, &value)| *mask = *mask << 1 | u32::from(value > bound));
                },
            );
            let (mut packed, mut lanes, mut count) = ([(0, 0); LANES + 1], 0, 0);
            for (lane, &mask) in masks.iter().enumerate() {
                packed[lanes] = (mask, lane as u32);
                lanes += usize::from(mask != 0);
                count += mask.count_ones();
            }
            let last_block = index * u32::BITS as usize + (span.len() - 1) / LANES;
            let (mut next, mut mask) = (0, packed[0].0);
            self.entries.extend((0..count).map(|_| {
                let block = last_block - mask.trailing_zeros() as usize;
                let at = block * LANES + packed[next].1 as usize;
                mask &= mask - 1;
                next += usize::from(mask == 0);
                mask = select_unpredictable(mask == 0, packed[next].0, mask);
                (at as u32, values[at])
            }));
        }
    }

    /// Each is sought from its own random place, so that papers with equal rows list different reviewers.
    #[inline(always)]
    fn take_ties(&mut self, values: &mut [V], want: usize, seed: u64) {
        let bound = self.bound;
        let first = |values: &[V]| {
            values.chunks(LANES).enumerate().find_map(|(index, block)| {
                ones(mask(block, |value| value == bound)).next().map(|lane| index * LANES + lane)
            })
        };
        while self.entries.len() < want {
            let start = mix(seed, self.entries.len() as u64) as usize % values.len();
            let (before, after) = values.split_at(start);
            let Some(at) = first(after).map(|at| start + at).or_else(|| first(before)) else {
                break;
            };
            self.entries.push((at as u32, std::mem::replace(&mut values[at], V::NONE)));
        }
    }
}

impl Shortlist<i64> {
    /// Puts the best first, and equals in an order that depends only on the seed.
    pub(super) fn sort(&mut self, seed: u64) {
        let lot = |column: u32| mix(seed, column.into());
        self.entries.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| lot(a.0).cmp(&lot(b.0))));
    }
}

/// A value that more than `want` reach and not many more exceed.
#[inline(always)]
fn cut<V: Value>(values: &[V], want: usize) -> V {
    if values.len() <= want {
        return V::NONE;
    }
    if want > LANES * 3 / 4 || values.len() < LANES {
        return *values.to_vec().select_nth_unstable_by(want, descending).1;
    }
    let mut maxima = [V::NONE; LANES];
    for_each_block(
        values,
        #[inline(always)]
        |block| {
            for (maximum, &value) in maxima.iter_mut().zip(block) {
                *maximum = if value > *maximum { value } else { *maximum };
            }
        },
    );
    let mut ranks = [0u32; LANES];
    for &other in &maxima {
        ranks.iter_mut().zip(&maxima).for_each(|(rank, &own)| *rank += u32::from(other > own));
    }
    let ranked = ranks
        .iter()
        .zip(0..)
        .map(|(&rank, lane)| if rank <= want as u32 { rank << 8 | lane } else { 0 });
    maxima[ranked.max().unwrap_or(0) as usize % LANES]
}

/// Visits the values a lane's width at a time; the last block is padded.
#[inline(always)]
fn for_each_block<V: Value>(values: &[V], mut visit: impl FnMut(&[V; LANES])) {
    let (blocks, rest) = values.as_chunks::<LANES>();
    for block in blocks {
        visit(block);
    }
    if !rest.is_empty() {
        let mut last = [V::NONE; LANES];
        last[..rest.len()].copy_from_slice(rest);
        visit(&last);
    }
}

pub(super) fn descending<V: PartialOrd>(a: &V, b: &V) -> Ordering {
    b.partial_cmp(a).unwrap_or(Ordering::Equal)
}

/// One bit for each of up to 32 values that passes `test`.
#[inline(always)]
pub(super) fn mask<T: Copy>(block: &[T], test: impl Fn(T) -> bool) -> u32 {
    block.iter().enumerate().fold(0, |mask, (lane, &value)| mask | u32::from(test(value)) << lane)
}

#[inline(always)]
pub(super) fn ones(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
