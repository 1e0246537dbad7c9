//! Why a reviewer may not take a paper: conflicts, declared or found, and tracks.

use std::collections::BTreeMap;
use std::fmt;

use erie_audit::{ConflictSearch, LikelyConflict};
use erie_core::{Bid, Conference, Pair, PairSet, Reviewer, Submission};
use erie_funding::{Adjustment, Tie};

use crate::wording::same_label;
use crate::{ConflictSettings, Round};

/// What keeps a reviewer from a paper.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// A declared conflict.
    Declared,
    /// A conflict that nobody declared.
    Inferred(LikelyConflict),
    /// In a funding round, the reviewer is the applicant.
    Applicant,
    /// In a funding round, the reviewer works at the proposal's institution.
    Institution,
    /// In a funding round, an adjustment forbids the pair.
    Forbidden,
    /// The reviewer does not serve the paper's track, which this names.
    Track(String),
    /// The reviewer refused the paper. This alone gives way when there is no other choice.
    Refused,
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Declared => f.write_str("a declared conflict"),
            Self::Inferred(conflict) => write!(f, "an undeclared conflict: {}", conflict.evidence),
            Self::Applicant => f.write_str("the reviewer is the applicant"),
            Self::Institution => f.write_str("the reviewer shares the applicant's institution"),
            Self::Forbidden => f.write_str("an adjustment in the settings forbids it"),
            Self::Track(track) => write!(f, "the reviewer does not serve the track \"{track}\""),
            Self::Refused => f.write_str("the reviewer refused the paper"),
        }
    }
}

impl Round {
    /// The strongest reason that keeps a pair of this round apart, if any does.
    pub fn bar(&self, pair: Pair) -> Option<Bar> {
        let conference = &self.conference;
        let paper = &conference.submissions()[pair.paper.index()];
        let reviewer = &conference.reviewers()[pair.reviewer.index()];
        let first = self.inferred.partition_point(|conflict| conflict.pair < pair);
        if let Some(conflict) = self.inferred.get(first).filter(|conflict| conflict.pair == pair) {
            Some(Bar::Inferred(conflict.clone()))
        } else if let Some(bar) = self.funding_bar(paper, reviewer) {
            Some(bar)
        } else if !conference.conflicts.contains(pair) {
            conference.bids.contains(&(pair, Bid::Refusal)).then_some(Bar::Refused)
        } else if serves(reviewer, paper) {
            Some(Bar::Declared)
        } else {
            Some(Bar::Track(paper.track.clone()))
        }
    }

    fn funding_bar(&self, proposal: &Submission, reviewer: &Reviewer) -> Option<Bar> {
        let funding = self.settings.funding.as_ref()?;
        match funding.tie(proposal, reviewer) {
            Some(Tie::Applicant) => Some(Bar::Applicant),
            Some(Tie::Institution) => Some(Bar::Institution),
            None => {
                let ban = Adjustment::forbid(&proposal.document.id, &reviewer.id);
                funding.adjustments.contains(&ban).then_some(Bar::Forbidden)
            }
        }
    }
}

/// The undeclared conflicts that the chair has not waived, sorted by pair, and how many pairs the waivers free.
pub(crate) fn inferred_conflicts(
    conference: &Conference,
    settings: &ConflictSettings,
    waivers: &PairSet,
) -> (Vec<LikelyConflict>, usize) {
    let this_year = || jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC).year().into();
    // A past conference is judged as of its own year.
    let submitted = conference.submissions().iter().filter_map(|paper| paper.document.year).max();
    let year = settings.year.unwrap_or_else(|| submitted.unwrap_or(i32::MAX).min(this_year()));
    let coauthors_since = year.saturating_sub(settings.coauthor_years.into());
    let mut found = ConflictSearch { coauthors_since }.find(conference);
    let pairs = |found: &[LikelyConflict]| found.chunk_by(|a, b| a.pair == b.pair).count();
    let before = pairs(&found);
    found.retain(|conflict| {
        !settings.waive.contains(&conflict.kind) && !waivers.contains(conflict.pair)
    });
    let waived = before - pairs(&found);
    (found, waived)
}

/// The pairs whose reviewer does not serve the paper's track. A pair settled by hand is the chair's own exception.
pub(crate) fn off_track(conference: &Conference) -> Vec<Pair> {
    let settled = conference.settled();
    let mut outsiders_by_track = BTreeMap::new();
    let mut pairs = Vec::new();
    for (row, paper) in conference.submissions().iter().enumerate() {
        let outsiders = outsiders_by_track.entry(&paper.track).or_insert_with(|| {
            let reviewers = conference.reviewers().iter().enumerate();
            Vec::from_iter(
                reviewers
                    .filter(|(_, reviewer)| !serves(reviewer, paper))
                    .map(|(column, _)| column),
            )
        });
        let barred = outsiders.iter().map(|&column| Pair::new(row, column));
        pairs.extend(barred.filter(|&pair| !settled.contains(pair)));
    }
    pairs
}

fn serves(reviewer: &Reviewer, paper: &Submission) -> bool {
    paper.track.is_empty()
        || reviewer.tracks.is_empty()
        || reviewer.tracks.iter().any(|track| same_label(track, &paper.track))
}
