//! The language model's scorer.

use std::ops::Range;

use erie_core::{PaperId, ReviewerId, Run};
use erie_text::{Corpus, Evidence, ModelError, Overlap, Profiles, Scorer, SparseMatrix};

use crate::index::Index;

/// A paper with more distinct terms than this is a full text.
const LONGEST_ABSTRACT: usize = 300;

pub(crate) struct Likelihood {
    papers: usize,
    /// `p(w | document)`.
    frequencies: SparseMatrix,
    /// `1 / p(w | corpus)`.
    rarities: Vec<f32>,
    /// Each term's [`lift`] for each reviewer.
    lifts: Index,
    profiles: Profiles,
    overlap: Overlap,
}

/// What one use of a term says for a source that uses it with this frequency.
fn lift(frequency: f32, rarity: f32) -> f32 {
    (1.0 + frequency * rarity).ln()
}

/// What is done to the frequencies of a paper with this many distinct terms.
fn damping(terms: usize) -> fn(f32) -> f32 {
    if terms <= LONGEST_ABSTRACT { f32::sqrt } else { std::convert::identity }
}

impl Likelihood {
    pub(crate) fn new(
        corpus: &Corpus,
        frequencies: SparseMatrix,
        rarities: Vec<f32>,
        run: &Run,
    ) -> Result<Self, ModelError> {
        let profiles = corpus.profiles().retaining(|row| !frequencies.is_zero(row));
        let reviewers = SparseMatrix::build(profiles.reviewers(), rarities.len(), |row, sums| {
            let members = profiles.of(ReviewerId::new(row));
            let total: f32 = members.iter().map(|member| member.weight).sum();
            for member in members {
                let share = member.weight / total;
                for (term, frequency) in frequencies.row_entries(member.document) {
                    sums.add(term, share * frequency);
                }
            }
        });
        let lifts =
            reviewers.reweighted(|term, frequency| lift(frequency, rarities[term as usize]));
        Ok(Self {
            papers: corpus.submissions().len(),
            lifts: Index::new(&lifts),
            overlap: Overlap::new(corpus, run)?,
            frequencies,
            rarities,
            profiles,
        })
    }

    /// The paper's terms, each with its share `q(w)`.
    fn query(&self, paper: usize) -> impl Iterator<Item = (u32, f32)> {
        let (terms, frequencies) = self.frequencies.row(paper);
        let damp = damping(terms.len());
        let total: f32 = frequencies.iter().copied().map(damp).sum();
        self.frequencies.row_entries(paper).map(move |(term, it)| (term, damp(it) / total))
    }

    /// In proportion to the score that a reviewer would have with this one document.
    fn score_of_document(&self, paper: PaperId, document: usize) -> f32 {
        let damp = damping(self.frequencies.row(paper.index()).0.len());
        let shared = self.frequencies.shared(paper.index(), document);
        shared.map(|(term, own, other)| damp(own) * lift(other, self.rarities[term as usize])).sum()
    }
}

impl Scorer for Likelihood {
    fn papers(&self) -> usize {
        self.papers
    }

    fn reviewers(&self) -> usize {
        self.profiles.reviewers()
    }

    fn fill(&self, rows: Range<usize>, out: &mut [f32]) -> Result<(), ModelError> {
        self.check_block(&rows, out)?;
        for (paper, out) in rows.zip(out.chunks_mut(self.reviewers().max(1))) {
            self.lifts.products(self.query(paper), out);
        }
        Ok(())
    }

    fn knows_paper(&self, paper: PaperId) -> bool {
        paper.index() < self.papers && !self.frequencies.is_zero(paper.index())
    }

    fn knows_reviewer(&self, reviewer: ReviewerId) -> bool {
        !self.profiles.of(reviewer).is_empty()
    }

    fn evidence(&self, paper: PaperId, reviewer: ReviewerId) -> Evidence {
        if !self.knows_paper(paper) {
            return Evidence::default();
        }
        let with_itself = self.score_of_document(paper, paper.index());
        let similarity = |row| (self.score_of_document(paper, row) / with_itself).min(1.0);
        self.overlap.evidence(paper, self.profiles.of(reviewer), similarity)
    }
}
