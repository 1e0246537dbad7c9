//! From text to terms.
//!
//! A text is first cut, by looking at bytes alone, into runs that could hold words. Each distinct
//! run is then normalised and split into words once, so the cost of Unicode does not grow with
//! the length of the corpus.

mod counting;
mod language;
mod runs;
mod sections;
mod words;

use std::borrow::Cow;

use rust_stemmers::Stemmer;

pub(crate) use counting::count_words;
pub use language::Language;
pub use sections::Sections;
use words::WordSplitter;

/// Turns text into terms: normalised, in lower case, without stop words, and stemmed if asked.
///
/// ```
/// use erie_text::{Analyzer, Language};
///
/// let english = Analyzer::new(Language::English);
/// assert_eq!(english.terms("See Fig. 2: the ﬁrst 5G networks"), ["see", "first", "5g", "networks"]);
/// assert_eq!(english.stems(true).terms("Routing networks"), ["rout", "network"]);
/// assert_eq!(english.terms("神经网络"), ["神经", "经网", "网络"]);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Analyzer {
    language: Language,
    stems: bool,
}

impl Analyzer {
    /// An analyser without stems.
    pub fn new(language: Language) -> Self {
        Self { language, stems: false }
    }

    /// Sets whether words are cut to their Snowball stems, in languages that have them.
    pub fn stems(self, stems: bool) -> Self {
        Self { stems, ..self }
    }

    /// The language of stop words and stems.
    pub fn language(self) -> Language {
        self.language
    }

    /// Whether words are cut to their stems.
    pub fn has_stems(self) -> bool {
        self.stems
    }

    /// The terms of `text`, in order. For many texts, [`Corpus::counts`](crate::Corpus::counts) is far quicker.
    pub fn terms(self, text: &str) -> Vec<String> {
        let (mut splitter, stem) = (WordSplitter::new(self.language), self.stemmer());
        let mut terms = Vec::new();
        splitter.split(text, |word| terms.push(stem(word).into_owned()));
        terms
    }

    pub(crate) fn stemmer(self) -> impl Fn(&str) -> Cow<str> + Sync {
        let stemmer = self.language.snowball().filter(|_| self.stems).map(Stemmer::create);
        move |word| stemmer.as_ref().map_or(Cow::Borrowed(word), |stemmer| stemmer.stem(word))
    }
}
