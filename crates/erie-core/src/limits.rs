//! Limits on groups, the form that panel rules take for a flow and for a certificate.

use crate::{PaperId, ReviewerId};

/// How many of one group of reviewers each paper has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quota {
    /// The rule in the user's words, for messages.
    pub name: String,
    /// The group, ascending.
    pub reviewers: Vec<ReviewerId>,
    /// The fewest on a paper.
    pub min: u32,
    /// The most on a paper.
    pub max: u32,
}

impl Quota {
    /// The fewest on a paper with this demand: one that gets no reviews needs nobody.
    pub fn min_for(&self, demand: u32) -> u32 {
        if demand == 0 { 0 } else { self.min }
    }
}

/// How many of one group of papers each reviewer takes. No paper is in two tracks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Track {
    /// The rule in the user's words, for messages.
    pub name: String,
    /// The group, ascending.
    pub papers: Vec<PaperId>,
    /// The most for each reviewer; `u32::MAX` for no limit.
    pub caps: Vec<u32>,
}
