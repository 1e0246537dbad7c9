//! The table where models and solvers meet: a finite score for each paper and reviewer.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{InputError, Pair, PaperId, ReviewerId};

/// A score for each paper and reviewer; higher is better. Clones share the numbers.
#[derive(Debug, Clone)]
pub struct Scores {
    papers: usize,
    reviewers: usize,
    range: RangeInclusive<f32>,
    table: Arc<Table>,
}

#[derive(Debug)]
enum Table {
    Dense(Vec<f32>),
    Sparse { starts: Vec<usize>, columns: Vec<ReviewerId>, values: Vec<f32>, absent: Option<f32> },
}

/// One paper's scores, as they are stored.
#[derive(Debug, Clone, Copy)]
pub enum Row<'a> {
    /// A score for every reviewer.
    Dense(&'a [f32]),
    /// Scores for some reviewers.
    Sparse {
        /// The reviewers that have a score, ascending.
        reviewers: &'a [ReviewerId],
        /// Their scores.
        values: &'a [f32],
        /// The score of all others, or `None` if they may not be assigned.
        absent: Option<f32>,
    },
}

impl Scores {
    /// A full table, one paper after another.
    pub fn dense(papers: usize, reviewers: usize, values: Vec<f32>) -> Result<Self, InputError> {
        InputError::expect_length("scores", papers.saturating_mul(reviewers), values.len())?;
        let range = finite_range(&values).map_err(|at| InputError::NotFinite {
            paper: at / reviewers,
            reviewer: at % reviewers,
            value: values[at],
        })?;
        Ok(Self { papers, reviewers, range, table: Arc::new(Table::Dense(values)) })
    }

    /// A table of exceptions. Every other pair scores `absent` or, if that is `None`, may not be assigned.
    pub fn sparse(
        papers: usize,
        reviewers: usize,
        mut entries: Vec<(Pair, f32)>,
        absent: Option<f32>,
    ) -> Result<Self, InputError> {
        entries.sort_unstable_by_key(|&(pair, _)| pair);
        let mut starts = vec![0; papers + 1];
        for (at, &(pair, _)) in entries.iter().enumerate() {
            pair.expect_within(papers, reviewers)?;
            if at > 0 && entries[at - 1].0 == pair {
                let (paper, reviewer) = (pair.paper.index(), pair.reviewer.index());
                return Err(InputError::RepeatedScore { paper, reviewer });
            }
            starts[pair.paper.index() + 1] += 1;
        }
        for paper in 0..papers {
            starts[paper + 1] += starts[paper];
        }
        let columns = entries.iter().map(|(pair, _)| pair.reviewer).collect();
        let mut values: Vec<f32> = entries.iter().map(|&(_, value)| value).chain(absent).collect();
        let range = finite_range(&values).map_err(|at| {
            let pair = entries.get(at).map_or(Pair::new(0, 0), |&(pair, _)| pair);
            let (paper, reviewer) = (pair.paper.index(), pair.reviewer.index());
            InputError::NotFinite { paper, reviewer, value: values[at] }
        })?;
        values.truncate(entries.len());
        let table = Arc::new(Table::Sparse { starts, columns, values, absent });
        Ok(Self { papers, reviewers, range, table })
    }

    /// The number of rows.
    pub fn papers(&self) -> usize {
        self.papers
    }

    /// The number of columns.
    pub fn reviewers(&self) -> usize {
        self.reviewers
    }

    /// The lowest and the highest score.
    pub fn range(&self) -> RangeInclusive<f32> {
        self.range.clone()
    }

    /// The largest absolute score, which sets the precision of a proof.
    pub fn magnitude(&self) -> f64 {
        f64::from(self.range.start().abs().max(self.range.end().abs()))
    }

    /// The score of a pair of this table; 0 for one that a sparse table forbids.
    #[inline]
    pub fn get(&self, pair: Pair) -> f32 {
        self.row(pair.paper).get(pair.reviewer).unwrap_or(0.0)
    }

    /// The scores of a paper of this table.
    #[inline]
    pub fn row(&self, paper: PaperId) -> Row<'_> {
        let row = paper.index();
        match &*self.table {
            Table::Dense(values) => Row::Dense(&values[row * self.reviewers..][..self.reviewers]),
            Table::Sparse { starts, columns, values, absent } => {
                let span = starts[row]..starts[row + 1];
                Row::Sparse {
                    reviewers: &columns[span.clone()],
                    values: &values[span],
                    absent: *absent,
                }
            }
        }
    }

    /// The table of these rows and columns of this one, in the order given, each at most once.
    pub fn select(&self, papers: &[PaperId], reviewers: &[ReviewerId]) -> Result<Self, InputError> {
        let mut moved = vec![None; self.reviewers];
        for (column, reviewer) in reviewers.iter().enumerate() {
            moved[reviewer.index()] = Some(column);
        }
        let (mut full, mut entries) = (Vec::new(), Vec::new());
        for (row, &paper) in papers.iter().enumerate() {
            match self.row(paper) {
                Row::Dense(values) => full.extend(reviewers.iter().map(|r| values[r.index()])),
                Row::Sparse { reviewers, values, .. } => {
                    entries.extend(reviewers.iter().zip(values).filter_map(
                        |(reviewer, &value)| {
                            Some((Pair::new(row, moved[reviewer.index()]?), value))
                        },
                    ));
                }
            }
        }
        match *self.table {
            Table::Dense(_) => Self::dense(papers.len(), reviewers.len(), full),
            Table::Sparse { absent, .. } => {
                Self::sparse(papers.len(), reviewers.len(), entries, absent)
            }
        }
    }
}

impl Row<'_> {
    /// One reviewer's score, or `None` if the table forbids the pair.
    #[inline]
    pub fn get(self, reviewer: ReviewerId) -> Option<f32> {
        match self {
            Self::Dense(values) => values.get(reviewer.index()).copied(),
            Self::Sparse { reviewers, values, absent } => {
                reviewers.binary_search(&reviewer).map_or(absent, |at| Some(values[at]))
            }
        }
    }

    /// Writes the whole row to `out`, which has a place for each reviewer. Forbidden pairs get `forbidden`.
    pub fn copy_to(self, out: &mut [f32], forbidden: f32) {
        match self {
            Self::Dense(values) => out.copy_from_slice(values),
            Self::Sparse { reviewers, values, absent } => {
                out.fill(absent.unwrap_or(forbidden));
                for (reviewer, &value) in reviewers.iter().zip(values) {
                    out[reviewer.index()] = value;
                }
            }
        }
    }
}

/// The range of `values`, or the position of the first that is not finite.
fn finite_range(values: &[f32]) -> Result<RangeInclusive<f32>, usize> {
    // Independent lanes and no early exit let the compiler vectorise; `x * 0` is NaN unless `x` is finite.
    const LANES: usize = 16;
    let first = values.first().copied().unwrap_or(0.0);
    let (mut low, mut high, mut poison) = ([first; LANES], [first; LANES], [0.0f32; LANES]);
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut last = [first; LANES];
    last[..rest.len()].copy_from_slice(rest);
    for chunk in chunks.iter().chain([&last]) {
        for (lane, &value) in chunk.iter().enumerate() {
            low[lane] = if value < low[lane] { value } else { low[lane] };
            high[lane] = if value > high[lane] { value } else { high[lane] };
            poison[lane] += value * 0.0;
        }
    }
    if poison.iter().any(|lane| lane.is_nan()) {
        return Err(values.iter().take_while(|value| value.is_finite()).count());
    }
    Ok(low.into_iter().fold(first, f32::min)..=high.into_iter().fold(first, f32::max))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_that_is_not_finite_is_located() {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            for at in [0, 17, 34] {
                let mut values = vec![1.0; 35];
                values[at] = bad;
                let error = Scores::dense(5, 7, values).unwrap_err();
                let InputError::NotFinite { paper, reviewer, .. } = error else {
                    panic!("{error}")
                };
                assert_eq!((paper, reviewer), (at / 7, at % 7));
            }
        }
    }

    #[test]
    fn sparse_and_dense_tables_agree_after_selection() {
        let dense = Scores::dense(2, 3, vec![0.5, -1.0, 0.5, 0.5, 0.5, 2.0]).unwrap();
        let entries = vec![(Pair::new(1, 2), 2.0), (Pair::new(0, 1), -1.0)];
        let sparse = Scores::sparse(2, 3, entries, Some(0.5)).unwrap();
        for scores in [dense, sparse] {
            assert_eq!(scores.range(), -1.0..=2.0);
            let part = scores.select(&[PaperId(1)], &[ReviewerId(2), ReviewerId(1)]).unwrap();
            let mut row = [0.0; 2];
            part.row(PaperId(0)).copy_to(&mut row, f32::NAN);
            assert_eq!(row, [2.0, 0.5]);
        }
    }

    #[test]
    fn a_pair_has_one_score() {
        let twice = vec![(Pair::new(0, 1), 1.0), (Pair::new(0, 1), 2.0)];
        let error = Scores::sparse(1, 2, twice, None).unwrap_err();
        assert_eq!(error, InputError::RepeatedScore { paper: 0, reviewer: 1 });
    }
}
