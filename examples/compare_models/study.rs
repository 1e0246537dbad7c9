//! Runs one model through scoring and assignment.

use std::time::Instant;

use erie::assign::Optimal;
use erie::pipeline::{ModelName, Round};
use erie::text::score_table;
use erie::{Assignment, Pair, Run, mix};

use crate::Result;

/// Statistics rest on about this many pairs at most.
const SAMPLE_SIZE: usize = 200_000;

/// What one model did.
pub(crate) struct Trial {
    pub name: &'static str,
    pub seconds: f64,
    /// The scores of the sampled pairs.
    pub scores: Vec<f64>,
    pub mean: f64,
    pub deviation: f64,
    pub assignment: Assignment,
}

impl Trial {
    pub(crate) fn run(name: ModelName, round: &Round, pairs: &[Pair], run: &Run) -> Result<Self> {
        let model = name.build(&round.settings.text, run)?;
        // A fresh corpus makes each model pay for counting the words.
        let start = Instant::now();
        let table = score_table(&*model.fit(&round.corpus()?, run)?, run)?.scores;
        let seconds = start.elapsed().as_secs_f64();

        let scores: Vec<f64> = pairs.iter().map(|&pair| table.get(pair).into()).collect();
        let mean = mean_of(scores.iter().copied());
        let deviation = mean_of(scores.iter().map(|score| (score - mean).powi(2))).sqrt();
        let solution = round.problem(table)?.solve(&Optimal::default(), run)?;
        let assignment = solution.assignment().clone();
        Ok(Self { name: name.as_str(), seconds, scores, mean, deviation, assignment })
    }

    /// For each sampled pair, the percentage of pairs that score lower.
    pub(crate) fn percentiles(&self) -> impl Iterator<Item = f64> {
        let mut sorted = self.scores.clone();
        sorted.sort_by(f64::total_cmp);
        self.scores.iter().map(move |score| {
            100.0 * sorted.partition_point(|other| other < score) as f64 / sorted.len() as f64
        })
    }

    fn standardised(&self) -> impl ExactSizeIterator<Item = f64> {
        self.scores.iter().map(|score| (score - self.mean) / self.deviation.max(f64::EPSILON))
    }

    pub(crate) fn correlation(&self, other: &Self) -> f64 {
        mean_of(self.standardised().zip(other.standardised()).map(|(own, other)| own * other))
    }

    /// The share of this model's reviews that `other` assigns too.
    pub(crate) fn overlap(&self, other: &Self) -> f64 {
        mean_of(self.assignment.iter().map(|pair| other.assignment.contains(pair).into()))
    }
}

/// The pairs that are not conflicts, or a random sample of them in a large conference.
pub(crate) fn sample_of_pairs(round: &Round) -> Vec<Pair> {
    let conference = &round.conference;
    let width = conference.reviewers().len();
    let cells = conference.submissions().len() * width;
    let one_in = cells.div_ceil(SAMPLE_SIZE) as u64;
    let drawn = (0..cells).filter(|&cell| mix(0, cell as u64).is_multiple_of(one_in));
    let pairs = drawn.map(|cell| Pair::new(cell / width, cell % width));
    pairs.filter(|&pair| !conference.conflicts.contains(pair)).collect()
}

fn mean_of(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}
