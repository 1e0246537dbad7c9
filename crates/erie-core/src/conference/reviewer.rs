//! The people of a conference.

use std::collections::BTreeMap;

use super::Document;

/// An author or a reviewer. Any part may be empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Person {
    /// The full name.
    pub name: String,
    /// The e-mail address.
    pub email: String,
    /// The institution.
    pub affiliation: String,
}

/// A text that shows what a reviewer knows.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Publication {
    /// The text.
    pub document: Document,
    /// How much it counts beside the reviewer's others: 1 as usual, 0 not at all.
    pub weight: f32,
}

impl From<Document> for Publication {
    fn from(document: Document) -> Self {
        Self { document, weight: 1.0 }
    }
}

/// Someone who can be assigned papers.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Reviewer {
    /// The user's id.
    pub id: String,
    /// Name, address and institution.
    pub person: Person,
    /// Roles such as `chair` or `pc`, by which a stage chooses its reviewers.
    pub roles: Vec<String>,
    /// The fewest reviews, if not the conference's default.
    pub min_load: Option<u32>,
    /// The most reviews, if not the conference's default.
    pub max_load: Option<u32>,
    /// The topics that they declared.
    pub topics: Vec<String>,
    /// Labels for panel rules, such as `senior`.
    pub tags: Vec<String>,
    /// The tracks that they serve; empty for all.
    pub tracks: Vec<String>,
    /// The collaborators and institutions that they listed, one to an entry, as in `Name (Institution)`.
    pub collaborators: Vec<String>,
    /// Their publications.
    pub publications: Vec<Publication>,
    /// Any other columns, such as a region, under lower-case names.
    pub fields: BTreeMap<String, String>,
}

impl Reviewer {
    /// A reviewer with no publications yet.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// Adds a publication.
    pub fn publication(mut self, publication: impl Into<Publication>) -> Self {
        self.publications.push(publication.into());
        self
    }

    /// Adds a role.
    pub fn role(mut self, role: impl Into<String>) -> Self {
        self.roles.push(role.into());
        self
    }

    /// Sets the fewest and the most reviews.
    pub fn load(self, min: u32, max: u32) -> Self {
        Self { min_load: Some(min), max_load: Some(max), ..self }
    }
}
