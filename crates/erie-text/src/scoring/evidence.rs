//! Why a paper and a reviewer match.

use std::sync::Arc;

use erie_core::{PaperId, Run};

use crate::{Corpus, Counts, Member, ModelError};

const MOST_PUBLICATIONS: usize = 3;
const MOST_TERMS: usize = 8;

/// What a pair's score rests on.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Evidence {
    /// The reviewer's publications that count most for this paper, nearest first; at most three.
    pub publications: Vec<Nearest>,
    /// The words that the paper shares with them, most telling first; at most eight.
    pub terms: Vec<String>,
}

/// One of a reviewer's publications, and how near it is to a paper.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Nearest {
    /// Its place in [`Reviewer::publications`](erie_core::Reviewer::publications).
    pub position: usize,
    /// Its similarity to the paper, above 0 and at most 1.
    pub similarity: f32,
}

/// Makes [`Evidence`] for a scorer, from the words that documents share.
#[derive(Debug, Clone)]
pub struct Overlap(Arc<Counts>);

impl Overlap {
    /// Keeps the corpus's counts of whole words, which read better than stems.
    pub fn new(corpus: &Corpus, run: &Run) -> Result<Self, ModelError> {
        Ok(Self(corpus.counts(corpus.analyzer(), run)?))
    }

    /// The evidence for one of the corpus's papers and a profile, given the paper's `similarity` to a row.
    pub fn evidence(
        &self,
        paper: PaperId,
        profile: &[Member],
        similarity: impl Fn(usize) -> f32,
    ) -> Evidence {
        let similar = profile.iter().map(|member| (member, similarity(member.document)));
        let mut nearest: Vec<_> = similar.filter(|&(_, similarity)| similarity > 0.0).collect();
        nearest.sort_by(|(a, to_a), (b, to_b)| (b.weight * to_b).total_cmp(&(a.weight * to_a)));
        nearest.truncate(MOST_PUBLICATIONS);
        let listed = |&(member, similarity): &(&Member, f32)| Nearest {
            position: member.position,
            similarity,
        };
        Evidence {
            publications: nearest.iter().map(listed).collect(),
            terms: self.shared_terms(paper, &nearest),
        }
    }

    /// Ranks words by what they would add to a TF-IDF product with the nearest publications.
    fn shared_terms(&self, paper: PaperId, nearest: &[(&Member, f32)]) -> Vec<String> {
        let (matrix, frequencies) = (self.0.matrix(), self.0.document_frequencies());
        let rarity = |term: u32| (matrix.rows() as f32 / frequencies[term as usize] as f32).ln_1p();
        let mut shares = Vec::new();
        for &(member, similarity) in nearest {
            shares.extend(
                matrix
                    .shared(paper.index(), member.document)
                    .map(|(term, a, b)| (term, similarity * (a * b).sqrt() * rarity(term).powi(2))),
            );
        }
        shares.sort_by_key(|&(term, _)| term);
        let total = |same: &[(u32, f32)]| (same[0].0, same.iter().map(|it| it.1).sum::<f32>());
        let mut totals: Vec<_> = shares.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));

        // "network" and "networks" are one reason.
        let stem = self.0.vocabulary().analyzer().stems(true).stemmer();
        let mut stems = Vec::new();
        let words = totals.iter().map(|&(term, _)| &self.0.vocabulary().terms()[term as usize]);
        let is_new = |word: &&String| {
            let stem = stem(word).into_owned();
            let is_new = !stems.contains(&stem);
            stems.push(stem);
            is_new
        };
        words.filter(is_new).take(MOST_TERMS).cloned().collect()
    }
}
