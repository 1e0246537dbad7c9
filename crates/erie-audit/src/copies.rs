//! Submissions that nearly copy each other or a reviewer's publication.
//!
//! A text is reduced to a sample of its three-word phrases. The sample depends on a phrase's hash alone, so two
//! texts keep the same phrases, and the share of the shorter sample that the other holds estimates how much of the
//! shorter text is copied. That also finds an abstract inside a full text.

use std::hint::select_unpredictable;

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
    let samples: Vec<_> = papers.map(|paper| phrases(opening(&paper.document))).collect();
    let index = PhraseIndex::new(&samples);

    let among_submissions = samples.par_iter().enumerate().flat_map_iter(|(row, sample)| {
        let original = PaperId::new(row);
        let copies = index.copies_of(sample, Original::Submission(original));
        copies.into_iter().filter(move |copy| copy.paper > original)
    });
    // Co-authors list the same publication, which is read only once.
    let (mut listings, mut positions) = (Vec::new(), HashMap::default());
    for (column, reviewer) in conference.reviewers().iter().enumerate() {
        for (at, publication) in reviewer.publications.iter().enumerate() {
            let parts = opening(&publication.document);
            let position = *positions.entry(parts).or_insert_with(|| {
                listings.push((parts, Vec::new()));
                listings.len() - 1
            });
            listings[position].1.push(Original::Publication(ReviewerId::new(column), at));
        }
    }
    let of_publications = listings.par_iter().flat_map_iter(|(parts, originals)| {
        let copies = index.copies_of(&phrases(*parts), originals[0]).into_iter();
        copies.flat_map(|copy| originals.iter().map(move |&original| NearCopy { original, ..copy }))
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

/// The part of a document's title, abstract and text that is read.
fn opening(document: &Document) -> [&str; 3] {
    let mut room = OPENING_BYTES;
    [&document.title, &document.summary, &document.text].map(|part| {
        let read = &part[..part.floor_char_boundary(room)];
        room -= read.len();
        read
    })
}

/// The sampled phrases of an opening, sorted and distinct.
///
/// Neither loop branches on where a word ends or a phrase is kept, which no processor can predict: each
/// writes its item and then decides whether to step past it.
fn phrases(opening: [&str; 3]) -> Vec<u64> {
    let bytes: usize = opening.iter().map(|part| part.len()).sum();
    // Two empty words stand before the first, and each word takes two bytes or more, with its end.
    let (mut words, mut count, mut word) = (vec![0u64; bytes / 2 + 6], 2, 0u64);
    for part in opening {
        for letter in part.chars().chain([' ']) {
            let value = match ASCII_VALUES.get(letter as usize) {
                Some(&value) => value.into(),
                None if letter.is_alphanumeric() => letter.into(),
                None => 0u64,
            };
            word =
                select_unpredictable(value != 0, word.wrapping_mul(131).wrapping_add(value), word);
            // Chinese and Japanese have no spaces, so each character stands for a word.
            let ended = (value == 0) | (letter >= '\u{3040}');
            words[count] = word;
            count += usize::from(ended & (word != 0));
            word = select_unpredictable(ended, 0, word);
        }
    }
    let (mut sample, mut kept) = (vec![0; count], 0);
    for three in words[..count].windows(3) {
        sample[kept] = mix(three[2], three[1] ^ three[0].rotate_left(21));
        kept += usize::from(sample[kept].is_multiple_of(ONE_PHRASE_IN));
    }
    sample.truncate(kept);
    sample.sort_unstable();
    sample.dedup();
    sample
}

/// Each ASCII letter or digit in lower case, and 0 for the rest.
const ASCII_VALUES: [u8; 128] = {
    let (mut values, mut byte) = ([0; 128], 0u8);
    while byte < 128 {
        if byte.is_ascii_alphanumeric() {
            values[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    values
};
