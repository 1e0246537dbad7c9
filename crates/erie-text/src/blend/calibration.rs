//! Measures a blend's parts, and fixes the scale of their sum.
//!
//! The sums seen in training are mapped linearly onto [`LINEAR`]. A later paper may score outside any
//! range seen before, and clipping would tie its best reviewers, so the line continues in curves of the
//! same slope that approach 0 and 1 and keep every order.

use std::ops::{Range, RangeInclusive};

use erie_core::Run;
use rayon::prelude::*;

use super::Part;
use crate::{Decoder, Encoder, LANES, ModelError};

/// The most blocks of papers that are measured. A conference of up to 512 papers is measured whole.
const SAMPLE_BLOCKS: usize = 16;
/// Where the lowest and the highest measured sums go.
const MEASURED: RangeInclusive<f32> = 0.05..=0.8;
/// The scores that are a linear function of the sum. It leaves room for pairs that were not measured.
const LINEAR: RangeInclusive<f32> = 0.02..=0.95;

/// How one part's scores enter the sum.
#[derive(Debug, Clone, Copy)]
pub(super) struct Standard {
    pub weight: f32,
    pub mean: f32,
    /// The weight over the standard deviation.
    pub factor: f32,
}

#[derive(Debug, Clone)]
pub(super) struct Calibration {
    pub parts: Vec<Standard>,
    slope: f32,
    intercept: f32,
}

impl Calibration {
    pub(super) fn measure(parts: &[Part], weights: &[f32], run: &Run) -> Result<Self, ModelError> {
        let (papers, reviewers) = (parts[0].scorer.papers(), parts[0].scorer.reviewers());
        let blocks = sample(if reviewers == 0 { 0 } else { papers });
        let zeros = |rows: &Range<usize>| vec![0.0; rows.len() * reviewers];
        let heaviest = weights.iter().copied().fold(0.0, f32::max);

        let mut sums: Vec<Vec<f32>> = blocks.iter().map(zeros).collect();
        let mut standards = Vec::new();
        for (part, weight) in parts.iter().zip(weights) {
            run.report("calibrating the blend", standards.len(), parts.len())?;
            let score = |rows: &Range<usize>| {
                let mut scores = zeros(rows);
                part.scorer.fill(rows.clone(), &mut scores).map(|()| scores)
            };
            let mut scores: Vec<_> = blocks.par_iter().map(score).collect::<Result<_, _>>()?;
            let rows = blocks.iter().cloned().flatten();
            let known = rows
                .zip(scores.iter().flat_map(|block| block.chunks(reviewers)))
                .filter(|&(paper, _)| part.coverage.has_paper(paper))
                .flat_map(|(_, row)| part.coverage.known_scores(row));
            let standard = Standard::of(known, weight / heaviest);
            for ((rows, scores), sums) in blocks.iter().zip(&mut scores).zip(&mut sums) {
                part.add_share(standard, rows.clone(), scores, sums);
            }
            standards.push(standard);
        }

        // The range is never narrower than one deviation either way, even if all sums are equal.
        let widen = |(low, high): (f32, f32), &sum: &f32| (low.min(sum), high.max(sum));
        let (low, high) = sums.iter().flatten().fold((-1.0, 1.0), widen);
        let slope = (MEASURED.end() - MEASURED.start()) / (high - low);
        Ok(Self { parts: standards, slope, intercept: MEASURED.start() - slope * low })
    }

    /// Turns sums into scores between 0 and 1.
    pub(super) fn rescale(&self, sums: &mut [f32]) {
        let (low, high) = LINEAR.into_inner();
        // What is left of `room` at `excess` beyond the line's end.
        let left = |room: f32, excess: f32| room * room / (room + excess);
        for sum in sums {
            *sum = match self.intercept + self.slope * *sum {
                score if score < low => left(low, low - score),
                score if score > high => 1.0 - left(1.0 - high, score - high),
                score => score,
            };
        }
    }

    pub(super) fn encode(&self, out: &mut Encoder) {
        let fields = self.parts.iter().flat_map(|part| [part.weight, part.mean, part.factor]);
        out.numbers(&fields.collect::<Vec<_>>());
        out.number(self.slope);
        out.number(self.intercept);
    }

    pub(super) fn decode(input: &mut Decoder) -> Result<Self, ModelError> {
        let fields = input.numbers()?;
        let (parts @ [_, ..], []) = fields.as_chunks() else {
            return Err(ModelError::Corrupt("a blend lacks parts"));
        };
        let parts = parts.iter().map(|&[weight, mean, factor]| Standard { weight, mean, factor });
        Ok(Self { parts: parts.collect(), slope: input.number()?, intercept: input.number()? })
    }
}

impl Standard {
    fn of(scores: impl Iterator<Item = f32>, weight: f32) -> Self {
        let add = |(count, sum, squares): (f64, f64, f64), score: f64| {
            (count + 1.0, sum + score, squares + score * score)
        };
        let (count, sum, squares) = scores.map(f64::from).fold((0.0, 0.0, 0.0), add);
        let mean = sum / count.max(1.0);
        let deviation = (squares / count.max(1.0) - mean * mean).sqrt();
        // Scores that differ only by rounding must not be blown up into opinions.
        let deviation = if deviation > 1e-4 * mean.abs().max(1e-3) { deviation } else { 1.0 };
        Self { weight, mean: mean as f32, factor: weight / deviation as f32 }
    }
}

/// Blocks of rows, spread evenly over the table.
fn sample(papers: usize) -> Vec<Range<usize>> {
    let blocks = papers.div_ceil(LANES);
    let taken = blocks.min(SAMPLE_BLOCKS);
    let firsts = (0..taken).map(|number| number * blocks / taken * LANES);
    firsts.map(|first| first..papers.min(first + LANES)).collect()
}
