//! The scorer for every model that gives each document a vector.
//!
//! Papers are taken [`LANES`] at a time. Their cosines with every distinct publication are computed once
//! and then pooled for each reviewer, so the paper-by-publication table never exists whole.

use std::ops::Range;
use std::sync::Mutex;

use erie_core::{PaperId, ReviewerId, Run};

use super::dense::UnitVectors;
use crate::{
    Corpus, Evidence, LANES, Lanes, ModelError, Overlap, Pooling, Profiles, Scorer, SparseMatrix,
    Vectors,
};

/// Scores a pair by pooling the cosines between the paper and the reviewer's publications.
pub struct VectorScorer {
    space: Space,
    publications: Range<usize>,
    profiles: Profiles,
    pooling: Pooling,
    overlap: Overlap,
    /// Buffers between calls. Fresh memory for each would cost more than the cosines.
    spare: Mutex<Vec<Buffers>>,
}

enum Space {
    Dense(UnitVectors),
    Sparse(SparseMatrix),
}

#[derive(Default)]
struct Buffers {
    /// The papers' sparse vectors, spread out. All zeros between uses.
    terms: Vec<Lanes>,
    cosines: Vec<Lanes>,
    profile: Vec<Lanes>,
}

impl VectorScorer {
    /// Takes a vector of any length for each row of [`Corpus::compared`]. Further rows are ignored.
    pub fn dense(
        corpus: &Corpus,
        vectors: &Vectors,
        pooling: Pooling,
        run: &Run,
    ) -> Result<Self, ModelError> {
        let space = Space::Dense(UnitVectors::new(vectors));
        Self::new(corpus, space, vectors.rows().len(), pooling, run)
    }

    /// The same for sparse vectors.
    pub fn sparse(
        corpus: &Corpus,
        vectors: SparseMatrix,
        pooling: Pooling,
        run: &Run,
    ) -> Result<Self, ModelError> {
        let rows = vectors.rows();
        Self::new(corpus, Space::Sparse(vectors.unit_rows()), rows, pooling, run)
    }

    fn new(
        corpus: &Corpus,
        space: Space,
        rows: usize,
        pooling: Pooling,
        run: &Run,
    ) -> Result<Self, ModelError> {
        let needed = corpus.compared().len();
        ModelError::expect_length("vectors", needed, rows.min(needed))?;
        Ok(Self {
            publications: corpus.publications(),
            profiles: corpus.profiles().retaining(|document| !space.is_zero(document)),
            pooling: pooling.checked()?,
            overlap: Overlap::new(corpus, run)?,
            spare: Mutex::default(),
            space,
        })
    }

    /// Pools the cosines in `buffers` into `out`, which has a row for each lane in use.
    #[inline(always)]
    fn pool(&self, buffers: &mut Buffers, out: &mut [f32]) {
        let Buffers { cosines, profile, .. } = buffers;
        let reviewers = self.reviewers();
        for (reviewer, members) in self.profiles.iter().enumerate() {
            profile.clear();
            for member in members {
                let mut weighted = Lanes::ZERO;
                weighted.add_scaled(member.weight, &cosines[member.document - self.papers()]);
                profile.push(weighted);
            }
            let pooled = self.pooling.pool(members, profile);
            for (out, score) in out[reviewer..].iter_mut().step_by(reviewers).zip(pooled.0) {
                *out = score.clamp(-1.0, 1.0);
            }
        }
    }
}

impl Scorer for VectorScorer {
    fn papers(&self) -> usize {
        self.publications.start
    }

    fn reviewers(&self) -> usize {
        self.profiles.reviewers()
    }

    fn fill(&self, rows: Range<usize>, out: &mut [f32]) -> Result<(), ModelError> {
        self.check_block(&rows, out)?;
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.pop());
        let mut buffers = spare.unwrap_or_default();
        buffers.cosines.resize(self.publications.len(), Lanes::ZERO);
        let blocks = out.chunks_mut(LANES * self.reviewers().max(1));
        for (first, out) in rows.clone().step_by(LANES).zip(blocks) {
            let papers = first..rows.end.min(first + LANES);
            self.space.cosines(papers, self.publications.clone(), &mut buffers);
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || self.pool(&mut buffers, out),
            );
        }
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(buffers);
        }
        Ok(())
    }

    fn knows_paper(&self, paper: PaperId) -> bool {
        paper.index() < self.papers() && !self.space.is_zero(paper.index())
    }

    fn knows_reviewer(&self, reviewer: ReviewerId) -> bool {
        !self.profiles.of(reviewer).is_empty()
    }

    fn evidence(&self, paper: PaperId, reviewer: ReviewerId) -> Evidence {
        if !self.knows_paper(paper) {
            return Evidence::default();
        }
        let cosine = |document| self.space.cosine(paper.index(), document).min(1.0);
        self.overlap.evidence(paper, self.profiles.of(reviewer), cosine)
    }
}

impl Space {
    fn is_zero(&self, row: usize) -> bool {
        match self {
            Self::Dense(vectors) => vectors.is_zero(row),
            Self::Sparse(matrix) => matrix.is_zero(row),
        }
    }

    fn cosine(&self, first: usize, second: usize) -> f32 {
        match self {
            Self::Dense(vectors) => vectors.cosine(first, second),
            Self::Sparse(matrix) => matrix.shared(first, second).map(|(_, a, b)| a * b).sum(),
        }
    }

    fn cosines(&self, papers: Range<usize>, others: Range<usize>, buffers: &mut Buffers) {
        let Buffers { terms, cosines, .. } = buffers;
        match self {
            Self::Dense(vectors) => vectors.cosines(papers, others, cosines),
            Self::Sparse(matrix) => {
                let spread = |terms: &mut [Lanes], factor: f32| {
                    for (lane, paper) in papers.clone().enumerate() {
                        for (term, value) in matrix.row_entries(paper) {
                            terms[term as usize].0[lane] = factor * value;
                        }
                    }
                };
                terms.resize(matrix.columns(), Lanes::ZERO);
                spread(terms, 1.0);
                matrix.multiply_rows(others, terms, cosines);
                spread(terms, 0.0);
            }
        }
    }
}
