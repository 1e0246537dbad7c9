//! Submissions that nearly copy each other or a reviewer's publication.
//!
//! A text is reduced to a sample of its three-word phrases. The sample depends on a phrase's hash alone, so two
//! texts keep the same phrases, and the share of the shorter sample that the other holds estimates how much of the
//! shorter text is copied. That also finds an abstract inside a full text.

use erie_core::{Conference, Document, PaperId, ReviewerId, mix};
use foldhash::HashMap;
use rayon::prelude::*;

/// A copy shows in the title, abstract and introduction; reading no further keeps the search cheap.
const OPENING_BYTES: usize = 8_000;
const ONE_PHRASE_IN: u64 = 4;
/// A phrase in more submissions than this is a template's or the field's.
const COMMON: usize = 20;
/// With one word in five replaced, about half of the phrases survive.
const LEAST_OVERLAP: f32 = 0.4;
const LEAST_PHRASES: usize = 6;

/// The text that a submission resembles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Original {
    /// An earlier row of the submissions.
    Submission(PaperId),
    /// A reviewer's publication, by its position in their list.
    Publication(ReviewerId, usize),
}

/// A submission that shares much of its wording with another text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NearCopy {
    /// The submission.
    pub paper: PaperId,
    /// What it resembles.
    pub original: Original,
    /// The estimated share of the shorter opening's phrases that both have, up to 1.
    pub overlap: f32,
}

/// The near copies among the submissions and of reviewers' publications, the closest first.
pub fn near_copies(conference: &Conference) -> Vec<NearCopy> {
    let papers = conference.submissions().par_iter();
    let samples: Vec<_> = papers.map(|paper| phrases(&paper.document)).collect();
    let index = PhraseIndex::new(&samples);

    let among_submissions = samples.par_iter().enumerate().flat_map_iter(|(row, sample)| {
        let original = PaperId::new(row);
        let copies = index.copies_of(sample, Original::Submission(original));
        copies.into_iter().filter(move |copy| copy.paper > original)
    });
    let reviewers = conference.reviewers().par_iter().enumerate();
    let of_publications = reviewers.flat_map_iter(|(column, reviewer)| {
        let index = &index;
        reviewer.publications.iter().enumerate().flat_map(move |(at, publication)| {
            let original = Original::Publication(ReviewerId::new(column), at);
            index.copies_of(&phrases(&publication.document), original)
        })
    });
    let mut found: Vec<_> = among_submissions.chain(of_publications).collect();
    found.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
    found
}

struct PhraseIndex<'a> {
    samples: &'a [Vec<u64>],
    /// Every phrase with its paper, sorted.
    entries: Vec<(u64, PaperId)>,
    /// Where each phrase that is not common begins in `entries`.
    starts: HashMap<u64, u32>,
}

impl<'a> PhraseIndex<'a> {
    fn new(samples: &'a [Vec<u64>]) -> Self {
        let mut entries = Vec::new();
        for (row, sample) in samples.iter().enumerate() {
            entries.extend(sample.iter().map(|&phrase| (phrase, PaperId::new(row))));
        }
        entries.par_sort_unstable();
        let mut starts = HashMap::default();
        starts.reserve(entries.len());
        let mut start = 0;
        for papers in entries.chunk_by(|a, b| a.0 == b.0) {
            if papers.len() <= COMMON {
                starts.insert(papers[0].0, start);
            }
            start += papers.len() as u32;
        }
        Self { samples, entries, starts }
    }

    fn copies_of(&self, sample: &[u64], original: Original) -> Vec<NearCopy> {
        let mut sharers = Vec::new();
        for phrase in sample {
            if let Some(&start) = self.starts.get(phrase) {
                let entries = self.entries[start as usize..].iter();
                sharers.extend(entries.take_while(|entry| entry.0 == *phrase).map(|entry| entry.1));
            }
        }
        sharers.sort_unstable();
        let shared = sharers.chunk_by(PartialEq::eq).filter(|run| run.len() >= LEAST_PHRASES);
        let copies = shared.map(|run| {
            let shorter = sample.len().min(self.samples[run[0].index()].len());
            NearCopy { paper: run[0], original, overlap: run.len() as f32 / shorter as f32 }
        });
        copies.filter(|copy| copy.overlap >= LEAST_OVERLAP).collect()
    }
}

/// The sampled phrases of a document's opening, sorted and distinct.
fn phrases(document: &Document) -> Vec<u64> {
    let mut sample = Vec::new();
    let (mut word, mut before) = (0u64, [0u64; 2]);
    let mut end_word = |word: &mut u64| {
        let phrase = mix(*word, before[0] ^ before[1].rotate_left(21));
        if phrase.is_multiple_of(ONE_PHRASE_IN) {
            sample.push(phrase);
        }
        before = [std::mem::take(word), before[0]];
    };
    let mut room = OPENING_BYTES;
    for part in [&document.title, &document.summary, &document.text] {
        let opening = &part[..part.floor_char_boundary(room)];
        room -= opening.len();
        for letter in opening.chars().chain([' ']) {
            let in_word = letter.is_alphanumeric();
            if in_word {
                word = word.wrapping_mul(131).wrapping_add(letter.to_ascii_lowercase().into());
            }
            // Chinese and Japanese have no spaces, so each character stands for a word.
            if word != 0 && (!in_word || letter >= '\u{3040}') {
                end_word(&mut word);
            }
        }
    }
    sample.sort_unstable();
    sample.dedup();
    sample
}
