//! Combines a paper's similarities to a reviewer's publications into one score.
//!
//! Every pooling is a weighted mean by rank. With similarities `s` and weights `w`, the heaviest being 1,
//!
//! ```text
//! score = Σ c(i) · (w s)₍ᵢ₎ / Σ c(i) · w₍ᵢ₎
//! ```
//!
//! where `x₍ᵢ₎` is the `i`-th greatest. So a reviewer whose publications all have similarity `s` scores
//! `s`, however many they are, and a publication fades out smoothly as its weight falls to 0.

use std::fmt;
use std::str::FromStr;

use crate::{Lanes, Member, ModelError};

/// How a reviewer's publications are combined. It parses from `max`, `mean`, `harmonic` and `top3` or the like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pooling {
    /// The nearest publication, as in the published recipe. It favours long lists.
    Max,
    /// All publications alike. It favours narrow specialists.
    Mean,
    /// The mean of this many nearest publications, at least 1.
    Top(usize),
    /// The nearest counts fully, the next a half, the next a third, and so on.
    Harmonic,
}

impl Pooling {
    /// Fails on `Top(0)`.
    pub fn checked(self) -> Result<Self, ModelError> {
        match self {
            Self::Top(0) => Err(ModelError::setting("pooling", self, "top1 or more")),
            _ => Ok(self),
        }
    }

    /// The coefficient of the publication at `rank`, counted from 0.
    #[inline(always)]
    fn coefficient(self, rank: usize) -> f32 {
        match self {
            Self::Max => f32::from(rank == 0),
            Self::Mean => 1.0,
            Self::Top(count) => f32::from(rank < count),
            Self::Harmonic => 1.0 / (rank + 1) as f32,
        }
    }

    /// Pools one profile for a panel of papers. `weighted` holds `w s` for each member, and is reordered.
    #[inline(always)]
    pub(super) fn pool(self, members: &[Member], weighted: &mut [Lanes]) -> Lanes {
        match (self, &*weighted) {
            (_, []) => return Lanes::ZERO,
            (Self::Max, [first, others @ ..]) => {
                let mut best = *first;
                for other in others {
                    best = best.max(other);
                }
                return best;
            }
            (Self::Mean, _) => {}
            _ => sort_downward(weighted),
        }
        let (mut sum, mut total) = (Lanes::ZERO, 0.0);
        for (rank, (member, similarities)) in members.iter().zip(&*weighted).enumerate() {
            sum.add_scaled(self.coefficient(rank), similarities);
            total += self.coefficient(rank) * member.weight;
        }
        for lane in &mut sum.0 {
            *lane /= total;
        }
        sum
    }
}

/// Sorts every lane at once by Batcher's merge exchange (Knuth, Algorithm 5.2.2M), whose comparisons do
/// not depend on the data.
#[inline(always)]
fn sort_downward(rows: &mut [Lanes]) {
    let top = rows.len().next_power_of_two() / 2;
    let mut bit = top;
    while bit > 0 {
        let (mut merged, mut wanted, mut distance) = (top, 0, bit);
        loop {
            for first in 0..rows.len() - distance {
                if first & bit == wanted {
                    let (a, b) = (rows[first], rows[first + distance]);
                    (rows[first], rows[first + distance]) = (a.max(&b), a.min(&b));
                }
            }
            if merged == bit {
                break;
            }
            (distance, merged, wanted) = (merged - bit, merged / 2, bit);
        }
        bit /= 2;
    }
}

impl fmt::Display for Pooling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Max => f.write_str("max"),
            Self::Mean => f.write_str("mean"),
            Self::Top(count) => write!(f, "top{count}"),
            Self::Harmonic => f.write_str("harmonic"),
        }
    }
}

impl FromStr for Pooling {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let top =
            |name: &str| name.strip_prefix("top")?.trim_start_matches(['-', ' ']).parse().ok();
        match text.trim().to_lowercase().as_str() {
            "max" | "maximum" => Ok(Self::Max),
            "mean" => Ok(Self::Mean),
            "harmonic" => Ok(Self::Harmonic),
            other => top(other).map(Self::Top).ok_or_else(|| {
                let expected = "max, mean, harmonic, or top with a number, as in top3";
                ModelError::setting("pooling", format!("\"{text}\""), expected)
            }),
        }?
        .checked()
    }
}
