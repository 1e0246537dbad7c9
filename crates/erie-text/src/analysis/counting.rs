//! Counts the words of many documents.
//!
//! Each thread numbers words in the order in which it meets them. The numberings are then merged in a
//! sorted vocabulary, so the result does not depend on which thread took which document.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use erie_core::{Cancelled, Document, Run};
use foldhash::HashMap;
use rayon::prelude::*;

use super::runs::{for_each_run, key};
use super::sections::Sections;
use super::words::WordSplitter;
use crate::{Analyzer, Counts, SparseMatrix, Vocabulary};

/// More counters than this would spend their time learning the same words.
const MOST_COUNTERS: usize = 16;
/// The bytes at the start of a body that are taken to be its abstract.
const OPENING: usize = 1200;
/// The number that stands for every run without a word. Counting it saves a branch.
const NO_WORD: u32 = 0;

pub(crate) fn count_words(
    documents: &[&Document],
    analyzer: Analyzer,
    run: &Run,
) -> Result<Counts, Cancelled> {
    let next = AtomicUsize::new(0);
    let work = |_| {
        let mut counter = Counter::new(analyzer);
        loop {
            let row = next.fetch_add(1, Ordering::Relaxed);
            let Some(document) = documents.get(row) else { return Ok(counter) };
            if row.is_multiple_of(64) {
                run.report("counting words", row, documents.len())?;
            }
            counter.count(row, document);
        }
    };
    let threads = rayon::current_num_threads().min(MOST_COUNTERS);
    let counters: Vec<Counter> =
        (0..threads).into_par_iter().map(work).collect::<Result<_, _>>()?;
    Ok(merge(&counters, documents.len(), analyzer))
}

fn merge(counters: &[Counter], documents: usize, analyzer: Analyzer) -> Counts {
    let mut words = Vec::new();
    let mut places = vec![Vec::new(); counters.len()];
    for (counter, places) in counters.iter().zip(&mut places) {
        places.resize(counter.tallies.len(), 0);
        for (word, &number) in &counter.numbers {
            if counter.tallies[number as usize].ever_counted {
                places[number as usize] = words.len();
                words.push(&**word);
            }
        }
    }
    let (vocabulary, columns) = Vocabulary::number(analyzer, &words);

    let mut rows = vec![(&[][..], &[][..]); documents];
    for (counter, places) in counters.iter().zip(&places) {
        for (row, span) in &counter.rows {
            rows[*row] = (places.as_slice(), &counter.entries[span.clone()]);
        }
    }
    let matrix = SparseMatrix::build(documents, vocabulary.len(), |row, sums| {
        let (places, entries) = rows[row];
        for &(number, count) in entries {
            sums.add(columns[places[number as usize]], count as f32);
        }
    });
    Counts::new(vocabulary, matrix)
}

/// One word's use in the current document.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    /// Whether it was seen in lower case or in the title or abstract, and so is not just a name.
    is_subject: bool,
    ever_counted: bool,
}

/// One thread's words and counts.
struct Counter {
    splitter: WordSplitter,
    numbers: HashMap<Box<str>, u32>,
    /// The word of each short run that has at most one.
    known_runs: HashMap<u128, u32>,
    tallies: Vec<Tally>,
    /// The words of the text in hand, each with whether it began without a capital.
    words: Vec<(u32, bool)>,
    /// The distinct words of the current document.
    used: Vec<u32>,
    /// Word and count, for one document after another.
    entries: Vec<(u32, u32)>,
    rows: Vec<(usize, Range<usize>)>,
}

impl Counter {
    fn new(analyzer: Analyzer) -> Self {
        Self {
            splitter: WordSplitter::new(analyzer.language()),
            numbers: HashMap::default(),
            known_runs: HashMap::default(),
            tallies: vec![Tally::default()],
            words: Vec::new(),
            used: Vec::new(),
            entries: Vec::new(),
            rows: Vec::new(),
        }
    }

    fn count(&mut self, row: usize, document: &Document) {
        let sections = Sections::of(&document.text);
        let has_title = !document.title.trim().is_empty();
        self.add(if has_title { &document.title } else { sections.title() }, 2, true);
        self.add(&document.summary, 1, true);
        if let Some((first, others)) = sections.body.split_first() {
            let (opening, rest) = first.split_at(opening_end(first));
            self.add(opening, 1, true);
            [rest].iter().chain(others).for_each(|piece| self.add(piece, 1, false));
        }
        sections.references.iter().for_each(|list| self.add_references(list));
        self.strike_names(sections.header);
        document.authors.iter().for_each(|author| self.strike_names(&author.name));

        let start = self.entries.len();
        for word in self.used.drain(..) {
            let tally = &mut self.tallies[word as usize];
            if tally.count > 0 && word != NO_WORD {
                self.entries.push((word, tally.count));
                tally.ever_counted = true;
            }
            (tally.count, tally.is_subject) = (0, false);
        }
        self.rows.push((row, start..self.entries.len()));
    }

    fn add(&mut self, text: &str, times: u32, is_subject: bool) {
        self.read(text);
        self.tally(times, is_subject);
    }

    /// The titles of cited works tell of the subject, and their authors do not. So a reference list adds
    /// weight to words of the subject, and brings no words of its own.
    fn add_references(&mut self, list: &str) {
        self.read(list);
        self.words.retain(|&(word, _)| self.tallies[word as usize].is_subject);
        self.tally(1, false);
    }

    fn tally(&mut self, times: u32, is_subject: bool) {
        // Writing every word and advancing only past new ones avoids a branch that cannot be predicted.
        let mut used = self.used.len();
        self.used.resize(used + self.words.len(), NO_WORD);
        for &(word, lower) in &self.words {
            let tally = &mut self.tallies[word as usize];
            self.used[used] = word;
            used += usize::from(tally.count == 0);
            tally.count = tally.count.saturating_add(times);
            tally.is_subject |= lower | is_subject;
        }
        self.used.truncate(used);
    }

    /// Strikes the words of `names` from the whole document, unless they are also its subject matter. That
    /// clears running heads and self-citations, and spares "Bayesian" in a title.
    fn strike_names(&mut self, names: &str) {
        self.read(names);
        for &(word, _) in &self.words {
            let tally = &mut self.tallies[word as usize];
            if !tally.is_subject {
                tally.count = 0;
            }
        }
    }

    fn read(&mut self, text: &str) {
        self.words.clear();
        for_each_run(text, |run| {
            let lower = !text.as_bytes()[run.start].is_ascii_uppercase();
            let key = key(text, &run);
            match key.and_then(|key| self.known_runs.get(&key)) {
                Some(&word) => self.words.push((word, lower)),
                None => self.read_new_run(&text[run], key, lower),
            }
        });
    }

    #[inline(never)]
    fn read_new_run(&mut self, run: &str, key: Option<u128>, lower: bool) {
        let start = self.words.len();
        self.splitter.split(run, |word| {
            let number = self.numbers.get(word).copied().unwrap_or_else(|| {
                let number = self.tallies.len() as u32;
                self.tallies.push(Tally::default());
                self.numbers.insert(word.into(), number);
                number
            });
            self.words.push((number, lower));
        });
        match (key, &self.words[start..]) {
            (Some(key), []) => self.known_runs.insert(key, NO_WORD),
            (Some(key), &[(word, _)]) => self.known_runs.insert(key, word),
            _ => None,
        };
    }
}

/// The first space or line break past the opening.
fn opening_end(body: &str) -> usize {
    let space = body.bytes().skip(OPENING).position(|byte| byte.is_ascii_whitespace());
    space.map_or(body.len(), |at| OPENING + at)
}
