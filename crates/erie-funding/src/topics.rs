//! What each proposal is about, as a vector of length 1.

use erie_core::{Conference, PaperId, Run, Scores};
use erie_text::{Corpus, Language, SparseMatrix};

use crate::FundingError;

/// How many of its best reviewers describe a proposal that has no text.
const PROFILE: usize = 32;

/// A vector for each proposal, by which proposals are classified and grouped.
#[derive(Debug, Clone)]
pub struct Topics(SparseMatrix);

impl Topics {
    /// TF-IDF weights of the stems that proposals share.
    pub fn from_text(
        conference: &Conference,
        language: Language,
        run: &Run,
    ) -> Result<Self, FundingError> {
        let proposals = conference.submissions().iter().map(|proposal| proposal.document.clone());
        let proposals = Conference::new(proposals, [])?;
        let corpus = Corpus::new(&proposals)?.with_language(language);
        let counts = corpus.counts(corpus.analyzer().stems(true), run)?;
        let (matrix, holders) = (counts.matrix(), counts.document_frequencies());
        let rarity = |term: u32| (1.0 + matrix.rows() as f32 / holders[term as usize] as f32).ln();
        let weights = SparseMatrix::build(matrix.rows(), matrix.columns(), |row, sums| {
            let shared = matrix.row_entries(row).filter(|&(term, _)| holders[term as usize] > 1);
            shared.for_each(|(term, count)| sums.add(term, count.ln_1p() * rarity(term)));
        });
        Ok(Self(weights.unit_rows()))
    }

    /// For a round without texts: two proposals are alike if the same reviewers score highest on them.
    pub fn from_scores(scores: &Scores) -> Self {
        let floor = *scores.range().start();
        let profiles = SparseMatrix::build(scores.papers(), scores.reviewers(), |row, sums| {
            let mut values = vec![0.0; scores.reviewers()];
            scores.row(PaperId::new(row)).copy_to(&mut values, floor);
            let mut ranked = values.clone();
            let last = PROFILE.min(values.len() / 2);
            let cut = match ranked.is_empty() {
                true => floor,
                false => *ranked.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1,
            };
            let best = (0..).zip(values).filter(|&(_, value)| value > cut);
            best.for_each(|(reviewer, value)| sums.add(reviewer, value - cut));
        });
        Self(profiles.unit_rows())
    }

    /// Whether no proposal has anything in common with another.
    pub fn is_blank(&self) -> bool {
        self.0.entries().len() == 0
    }

    pub(crate) fn vectors(&self) -> &SparseMatrix {
        &self.0
    }

    /// A row for each set: the sum of its members' vectors.
    pub(crate) fn sums<Set: AsRef<[usize]> + Sync>(&self, sets: &[Set]) -> SparseMatrix {
        SparseMatrix::build(sets.len(), self.0.columns(), |set, sums| {
            let entries = sets[set].as_ref().iter().flat_map(|&member| self.0.row_entries(member));
            entries.for_each(|(term, weight)| sums.add(term, weight));
        })
    }

    /// The dot products of a proposal with the columns of `by_term`, which has a row for each term.
    pub(crate) fn products(&self, proposal: usize, by_term: &SparseMatrix) -> Vec<f32> {
        let mut products = vec![0.0; by_term.columns()];
        for (term, weight) in self.0.row_entries(proposal) {
            for (column, value) in by_term.row_entries(term as usize) {
                products[column as usize] += weight * value;
            }
        }
        products
    }
}
