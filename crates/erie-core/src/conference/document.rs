//! A text that can be compared with others.

use std::path::PathBuf;

/// A submission's, publication's or background text. Every part but the id may be empty.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Document {
    /// The user's id. Publications of different reviewers may share one without being the same text.
    pub id: String,
    /// The title.
    pub title: String,
    /// The abstract.
    pub summary: String,
    /// The full text.
    pub text: String,
    /// The year of publication.
    pub year: Option<i32>,
    /// The authors, as far as they are known.
    pub authors: Vec<super::Person>,
    /// A PDF from which the full text has yet to be read.
    pub pdf: Option<PathBuf>,
}

impl Document {
    /// A document with no text yet.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// Sets the title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the abstract.
    pub fn summary(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    /// Sets the full text.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }
}
