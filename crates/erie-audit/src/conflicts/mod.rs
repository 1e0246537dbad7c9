//! Conflicts that nobody declared.
//!
//! A wrong bar costs one candidate among many, and a missed one costs a fair review, so doubt counts as a conflict.

mod directory;
mod institution;
mod mail;
mod name;

use std::fmt;

use erie_core::{Conference, Pair, PairSet, PaperId, Person, Reviewer, ReviewerId};
use rayon::prelude::*;

use directory::{Directory, Hit};

/// Why a pair is a conflict, the strongest reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum ConflictKind {
    /// The reviewer is an author, perhaps under another address or spelling.
    Author,
    /// The reviewer and an author name the same institution.
    Institution,
    /// Their addresses share a domain that is not webmail.
    Domain,
    /// One side lists the other, or the other's institution, as a collaborator.
    Collaborator,
    /// An author co-wrote one of the reviewer's recent publications.
    Coauthor,
}

impl fmt::Display for ConflictKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Author => "author",
            Self::Institution => "institution",
            Self::Domain => "domain",
            Self::Collaborator => "collaborator",
            Self::Coauthor => "coauthor",
        })
    }
}

/// One reason to keep a reviewer from a paper.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct LikelyConflict {
    /// The paper and the reviewer.
    pub pair: Pair,
    /// The kind of reason.
    pub kind: ConflictKind,
    /// What was seen, in a few words.
    pub evidence: String,
}

/// The settings of the search for undeclared conflicts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConflictSearch {
    /// The first year in which a joint publication counts. One with no year always does.
    pub coauthors_since: i32,
}

impl ConflictSearch {
    /// How many years back a joint publication counts by default.
    pub const COAUTHOR_YEARS: u8 = 4;

    /// The default search for a conference held in `year`.
    pub fn as_of(year: i32) -> Self {
        Self { coauthors_since: year.saturating_sub(Self::COAUTHOR_YEARS.into()) }
    }

    /// The conflicts that `conference` does not declare, by pair, with one entry for each kind of reason.
    pub fn find(&self, conference: &Conference) -> Vec<LikelyConflict> {
        let authors = directory_of_authors(conference);
        let reviewers = conference.reviewers().par_iter().enumerate();
        let mut found: Vec<_> = reviewers
            .flat_map_iter(|(column, reviewer)| {
                let reasons = self.reasons_of(reviewer, &authors).into_iter();
                reasons.map(move |(row, kind, evidence)| LikelyConflict {
                    pair: Pair::new(row, column),
                    kind,
                    evidence,
                })
            })
            .collect();
        found.extend(listed_by_authors(conference));
        found.retain(|conflict| !conference.conflicts.contains(conflict.pair));
        found.sort();
        found.dedup_by_key(|conflict| (conflict.pair, conflict.kind));
        found
    }

    fn reasons_of(
        &self,
        reviewer: &Reviewer,
        authors: &Directory,
    ) -> Vec<(usize, ConflictKind, String)> {
        let mut reasons = Vec::new();
        let mut add = |kind, hits: Vec<Hit>, describe: &dyn Fn(&Person) -> String| {
            reasons.extend(hits.into_iter().map(|hit| (hit.owner, kind, describe(hit.person))));
        };
        let person = identity(reviewer);
        add(ConflictKind::Author, authors.same_person(&person), &|author| {
            format!("the reviewer seems to be the author {}", label(author))
        });
        add(ConflictKind::Institution, authors.at_institution(&person.affiliation), &|author| {
            format!("the author {} is also at {}", label(author), author.affiliation)
        });
        add(ConflictKind::Domain, authors.at_domain(&person.email), &|author| {
            format!("the author's address {} shares its domain with {}", author.email, person.email)
        });
        for entry in &reviewer.collaborators {
            add(ConflictKind::Collaborator, authors.listed_as(entry), &|author| {
                format!("the reviewer lists \"{entry}\", which fits the author {}", label(author))
            });
        }
        let papers = reviewer.publications.iter().map(|publication| &publication.document);
        for paper in papers.filter(|paper| paper.year.is_none_or(|y| y >= self.coauthors_since)) {
            let title = if paper.title.is_empty() { &paper.id } else { &paper.title };
            let year = paper.year.map(|year| format!(" in {year}")).unwrap_or_default();
            for coauthor in &paper.authors {
                add(ConflictKind::Coauthor, authors.known_as(coauthor), &|author| {
                    format!(
                        "the reviewer wrote \"{title}\" with the author {}{year}",
                        label(author)
                    )
                });
            }
        }
        reasons
    }
}

/// The pairs in which the reviewer is one of the paper's authors, declared as conflicts or not.
pub fn authorship(conference: &Conference) -> PairSet {
    let authors = directory_of_authors(conference);
    let own_papers = |(column, reviewer)| {
        let hits = authors.same_person(&identity(reviewer)).into_iter();
        hits.map(move |hit| Pair::new(hit.owner, column))
    };
    conference.reviewers().iter().enumerate().flat_map(own_papers).collect()
}

fn directory_of_authors(conference: &Conference) -> Directory<'_> {
    let papers = conference.submissions().iter().enumerate();
    Directory::new(
        papers.flat_map(|(row, paper)| {
            paper.document.authors.iter().map(move |author| (row, author))
        }),
    )
}

fn listed_by_authors(conference: &Conference) -> Vec<LikelyConflict> {
    let people: Vec<Person> = conference.reviewers().iter().map(identity).collect();
    let reviewers = Directory::new(people.iter().enumerate());
    let mut found = Vec::new();
    for (row, paper) in conference.submissions().iter().enumerate() {
        for entry in &paper.collaborators {
            found.extend(reviewers.listed_as(entry).into_iter().map(|hit| LikelyConflict {
                pair: Pair { paper: PaperId::new(row), reviewer: ReviewerId::new(hit.owner) },
                kind: ConflictKind::Collaborator,
                evidence: format!("the authors list \"{entry}\", which fits the reviewer"),
            }));
        }
    }
    found
}

/// The reviewer as a person. An id may be the address, or the name, as in `~Ann_Reed1`.
fn identity(reviewer: &Reviewer) -> Person {
    let mut person = reviewer.person.clone();
    if person.email.is_empty() && reviewer.id.contains('@') {
        person.email.clone_from(&reviewer.id);
    }
    if person.name.is_empty() && !reviewer.id.contains('@') {
        person.name = reviewer.id.trim_end_matches(|last: char| last.is_ascii_digit()).into();
    }
    person
}

fn label(person: &Person) -> &str {
    [&person.name, &person.email]
        .into_iter()
        .find(|part| !part.is_empty())
        .map_or("with no name", |part| part)
}

/// Lower-case ASCII letters and digits, in words, so that spellings with and without accents agree.
fn plain_words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    // German umlauts are also typed as "ue", "oe" and "ae".
    let plain = plain.replace("ue", "u").replace("oe", "o").replace("ae", "a");
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
