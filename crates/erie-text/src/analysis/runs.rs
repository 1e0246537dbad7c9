//! Cuts text into runs: stretches of ASCII letters, ASCII digits and anything outside ASCII.
//!
//! No word spans two runs. Bytes are classified 64 at a time into a bit mask, whose edges are the runs'
//! ends, so there is no branch for each byte.

use std::ops::Range;

const BLOCK: usize = 64;

/// The longest run that has a [`key`].
const KEY_BYTES: usize = 16;

/// Calls `visit` with each run's place in `text`, which always lies on character boundaries.
#[inline(always)]
pub(super) fn for_each_run(text: &str, mut visit: impl FnMut(Range<usize>)) {
    let (blocks, rest) = text.as_bytes().as_chunks::<BLOCK>();
    // The padding also ends a run that reaches the end of the text.
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);

    let mut open = None;
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let inside = mask(block);
        let before = inside << 1 | u64::from(open.is_some());
        let (mut starts, mut ends) = (inside & !before, !inside & before);
        let take = |edges: &mut u64| {
            let at = number * BLOCK + edges.trailing_zeros() as usize;
            *edges &= *edges - 1;
            at
        };
        while ends != 0 {
            let start = open.take().unwrap_or_else(|| take(&mut starts));
            visit(start..take(&mut ends));
        }
        if starts != 0 {
            open = Some(take(&mut starts));
        }
    }
}

/// One bit for each byte that belongs to a run.
#[inline(always)]
fn mask(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; BLOCK];
    for (flag, byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(byte.is_ascii_alphanumeric() | !byte.is_ascii());
    }
    let eights = flags.as_chunks::<8>().0.iter();
    eights.rfold(0, |mask, &eight| mask << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56)
}

/// A short run's bytes as one number, which is quicker to hash and compare than a string.
#[inline(always)]
pub(super) fn key(text: &str, run: &Range<usize>) -> Option<u128> {
    let unused = KEY_BYTES.checked_sub(run.len())?;
    let bytes = text.as_bytes()[run.start..].first_chunk::<KEY_BYTES>()?;
    Some(u128::from_le_bytes(*bytes) & u128::MAX >> (8 * unused))
}
