//! Scores with a blend's fitted parts.

use std::ops::Range;

use erie_core::{PaperId, ReviewerId, Run};

use super::calibration::{Calibration, Standard};
use crate::scoring::Coverage;
use crate::{Corpus, Evidence, ModelError, Scorer, SimilarityModel};

/// One fitted model of a blend.
pub(super) struct Part {
    pub scorer: Box<dyn Scorer>,
    pub coverage: Coverage,
}

impl Part {
    pub(super) fn fit_all(
        models: &[impl SimilarityModel],
        corpus: &Corpus,
        run: &Run,
    ) -> Result<Vec<Self>, ModelError> {
        let fit = |model: &dyn SimilarityModel| {
            let scorer = model.fit(corpus, run)?;
            ModelError::expect_length("papers", corpus.submissions().len(), scorer.papers())?;
            let reviewers = corpus.profiles().reviewers();
            ModelError::expect_length("reviewers", reviewers, scorer.reviewers())?;
            Ok(Self { coverage: Coverage::of(&*scorer), scorer })
        };
        models.iter().map(|model| fit(model)).collect()
    }

    /// Adds this part's share of the blend to `sums`, given its `scores` for `rows`.
    pub(super) fn add_share(
        &self,
        standard: Standard,
        rows: Range<usize>,
        scores: &mut [f32],
        sums: &mut [f32],
    ) {
        let width = self.scorer.reviewers().max(1);
        for (paper, (scores, sums)) in
            rows.zip(scores.chunks_mut(width).zip(sums.chunks_mut(width)))
        {
            if self.coverage.has_paper(paper) {
                self.coverage.level_blank_reviewers(scores);
                for (sum, &score) in sums.iter_mut().zip(&*scores) {
                    *sum += standard.factor * (score - standard.mean);
                }
            }
        }
    }
}

pub(super) struct BlendScorer {
    /// At least one.
    parts: Vec<Part>,
    calibration: Calibration,
}

impl BlendScorer {
    pub(super) fn new(parts: Vec<Part>, calibration: Calibration) -> Self {
        Self { parts, calibration }
    }
}

impl Scorer for BlendScorer {
    fn papers(&self) -> usize {
        self.parts[0].scorer.papers()
    }

    fn reviewers(&self) -> usize {
        self.parts[0].scorer.reviewers()
    }

    fn fill(&self, rows: Range<usize>, out: &mut [f32]) -> Result<(), ModelError> {
        self.check_block(&rows, out)?;
        let mut scores = vec![0.0; out.len()];
        out.fill(0.0);
        for (part, &standard) in self.parts.iter().zip(&self.calibration.parts) {
            part.scorer.fill(rows.clone(), &mut scores)?;
            part.add_share(standard, rows.clone(), &mut scores, out);
        }
        self.calibration.rescale(out);
        Ok(())
    }

    fn knows_paper(&self, paper: PaperId) -> bool {
        self.parts.iter().any(|part| part.scorer.knows_paper(paper))
    }

    fn knows_reviewer(&self, reviewer: ReviewerId) -> bool {
        self.parts.iter().any(|part| part.scorer.knows_reviewer(reviewer))
    }

    fn average(&self) -> Option<f32> {
        let mut average = [0.0];
        self.calibration.rescale(&mut average);
        Some(average[0])
    }

    fn evidence(&self, paper: PaperId, reviewer: ReviewerId) -> Evidence {
        let mut parts: Vec<_> = self.parts.iter().zip(&self.calibration.parts).collect();
        parts.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
        let mut evidence = parts.iter().map(|(part, _)| part.scorer.evidence(paper, reviewer));
        evidence.find(|evidence| *evidence != Evidence::default()).unwrap_or_default()
    }
}
