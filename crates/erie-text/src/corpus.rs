//! A conference's texts, each once, with term counts made on demand.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use erie_core::{Conference, Document, Reviewer, Run};
use foldhash::HashMap;

use crate::analysis::count_words;
use crate::{Analyzer, Counts, Language, Member, ModelError, Profiles, SparseMatrix, Vocabulary};

/// The documents that a model reads: submissions, then publications, then background texts.
///
/// A publication that several reviewers share is one document. Sameness is judged by the text, because
/// archives may number their papers independently. Models that use one corpus share its counts.
#[derive(Debug)]
pub struct Corpus<'a> {
    documents: Vec<&'a Document>,
    publications: Range<usize>,
    /// The id of every listing of a publication, with its row.
    listings: Vec<(&'a str, usize)>,
    profiles: Profiles,
    analyzer: Analyzer,
    counts: Mutex<Vec<Arc<Counts>>>,
}

impl<'a> Corpus<'a> {
    /// Lists the texts of `conference`, taking them to be English. Fails on a weight below 0 or not finite.
    pub fn new(conference: &'a Conference) -> Result<Self, ModelError> {
        conference.reviewers().iter().try_for_each(check_weights)?;
        let submissions = conference.submissions().iter().map(|paper| &paper.document);
        let archives = conference.reviewers().iter().map(|reviewer| {
            reviewer.publications.iter().map(|entry| (&entry.document, entry.weight))
        });
        Ok(Self::from_parts(submissions.collect(), archives, &conference.background))
    }

    pub(crate) fn from_parts(
        submissions: Vec<&'a Document>,
        archives: impl Iterator<Item = impl Iterator<Item = (&'a Document, f32)>>,
        background: &'a [Document],
    ) -> Self {
        let mut documents = submissions;
        let first_publication = documents.len();
        let mut rows = HashMap::default();
        let mut row_of = |document: &'a Document| {
            *rows.entry(identity(document)).or_insert_with(|| {
                documents.push(document);
                documents.len() - 1
            })
        };

        let mut listings = Vec::new();
        let mut member = |(position, (document, weight)): (usize, (&'a Document, f32))| {
            let row = row_of(document);
            listings.push((document.id.as_str(), row));
            Member { document: row, position, weight }
        };
        let profiles = archives.map(|archive| archive.enumerate().map(&mut member).collect());
        let profiles = Profiles::new(profiles.collect());
        let end = listings.iter().map(|&(_, row)| row + 1).max().unwrap_or(first_publication);
        for document in background {
            row_of(document);
        }
        Self {
            documents,
            publications: first_publication..end,
            listings,
            profiles,
            analyzer: Analyzer::default(),
            counts: Mutex::default(),
        }
    }

    /// Sets the language of stop words and stems. A trained model keeps the one that it was trained in.
    pub fn with_language(self, language: Language) -> Self {
        Self { analyzer: Analyzer::new(language), ..self }
    }

    /// The analyser for the corpus's language, without stems.
    pub fn analyzer(&self) -> Analyzer {
        self.analyzer
    }

    /// Every document, by row.
    pub fn documents(&self) -> &[&'a Document] {
        &self.documents
    }

    /// The rows of the submissions, which are also their rows in the score table.
    pub fn submissions(&self) -> Range<usize> {
        0..self.publications.start
    }

    /// The rows of the distinct publications.
    pub fn publications(&self) -> Range<usize> {
        self.publications.clone()
    }

    /// The rows of submissions and publications together: those that need a vector.
    pub fn compared(&self) -> Range<usize> {
        0..self.publications.end
    }

    /// Each reviewer's publications.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// The counts of the analyser's terms, made at the first call.
    ///
    /// A document is its title twice, its abstract, and its full text without authors' names.
    pub fn counts(&self, analyzer: Analyzer, run: &Run) -> Result<Arc<Counts>, ModelError> {
        let wanted = |counts: &&Arc<Counts>| counts.vocabulary().analyzer() == analyzer;
        if let Some(counts) = self.made().iter().find(wanted) {
            return Ok(counts.clone());
        }
        // The lock is not held meanwhile: a waiting rayon thread could take a task that needs it.
        let counts = Arc::new(if analyzer.has_stems() {
            self.counts(analyzer.stems(false), run)?.stemmed()
        } else {
            count_words(&self.documents, analyzer, run)?
        });
        self.made().push(counts.clone());
        Ok(counts)
    }

    /// The counts in a trained model's columns. Terms that it has not seen are left out.
    pub fn counts_in(
        &self,
        vocabulary: &Vocabulary,
        run: &Run,
    ) -> Result<SparseMatrix, ModelError> {
        Ok(self.counts(vocabulary.analyzer(), run)?.in_columns_of(vocabulary))
    }

    /// Fails if no document has a word, since a model trained on that would be useless.
    pub fn expect_text(&self, run: &Run) -> Result<(), ModelError> {
        let is_blank = self.counts(self.analyzer, run)?.vocabulary().is_empty();
        if is_blank { Err(ModelError::NothingToLearn) } else { Ok(()) }
    }

    /// Every id under which a submission or publication is known, with its row.
    pub(crate) fn ids(&self) -> impl Iterator<Item = (&'a str, usize)> {
        let submitted = self.submissions().map(|row| (self.documents[row].id.as_str(), row));
        submitted.chain(self.listings.iter().copied())
    }

    fn made(&self) -> MutexGuard<'_, Vec<Arc<Counts>>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What makes two documents the same. Those with no text may still have embeddings, under their ids.
pub(crate) fn identity(document: &Document) -> [&str; 4] {
    let Document { id, title, summary, text, .. } = document;
    let blank = title.is_empty() && summary.is_empty() && text.is_empty();
    [title, summary, text, if blank { id } else { "" }]
}

fn check_weights(reviewer: &Reviewer) -> Result<(), ModelError> {
    match reviewer.publications.iter().find(|entry| !(0.0..=f32::MAX).contains(&entry.weight)) {
        None => Ok(()),
        Some(entry) => Err(ModelError::Weight {
            reviewer: reviewer.id.clone(),
            publication: entry.document.id.clone(),
            weight: entry.weight,
        }),
    }
}
