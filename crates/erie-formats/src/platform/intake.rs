//! What an import has gathered, in no platform's terms.

use std::collections::{BTreeMap, BTreeSet};

use erie_core::{Pair, PairSet, Reviewer, Roster, Submission};

use super::source::Source;
use crate::folder::bids::Answer;
use crate::table::Cell;
use crate::{Fault, FormatError};

/// Positions are those in `submissions`, where withdrawn papers still stand, and in `reviewers`.
#[derive(Default)]
pub(super) struct Intake {
    pub(super) submissions: Vec<Submission>,
    pub(super) reviewers: Vec<Reviewer>,
    pub(super) links: Links,
    pub(super) scores: Vec<(Pair, f32)>,
    /// The pairs that the platform's files force, as distinct from those that happen to be assigned.
    pub(super) forced: PairSet,
    /// The finished reviews that count towards the assignment.
    pub(super) done: PairSet,
}

/// What is known about pairs.
#[derive(Default)]
pub(super) struct Links {
    /// With the reason for each.
    pub(super) conflicts: BTreeMap<Pair, String>,
    /// In the platform's own words or numbers.
    pub(super) bids: BTreeMap<Pair, String>,
    /// The reviews that the platform has already assigned, with its name for their kind.
    pub(super) assigned: BTreeMap<Pair, String>,
    pub(super) finished: BTreeSet<Pair>,
}

impl Links {
    pub(super) fn conflict(&mut self, pair: Pair, reason: &str) {
        let reason = if reason.is_empty() { "declared" } else { reason };
        self.conflicts.entry(pair).or_insert_with(|| reason.to_owned());
    }

    pub(super) fn assign(&mut self, pair: Pair, kind: &str) {
        self.assigned.insert(pair, kind.to_owned());
    }

    /// Records a bid, or the conflict that it declares.
    pub(super) fn bid(&mut self, pair: Pair, bid: &Cell) -> Result<(), Fault> {
        match Answer::parse(bid)? {
            Answer::Nothing => {}
            Answer::Conflict => self.conflict(pair, &format!("bid: {}", &**bid)),
            Answer::Bid(_) => {
                let text =
                    bid.number().map_or_else(|_| bid.to_string(), |number| number.to_string());
                if *self.bids.entry(pair).or_insert_with(|| text.clone()) != text {
                    return Err(bid.is_not("one bid for a pair; an earlier row has another"));
                }
            }
        }
        Ok(())
    }
}

impl Intake {
    pub(super) fn new(submissions: Vec<Submission>, reviewers: Vec<Reviewer>) -> Self {
        Self { submissions, reviewers, ..Self::default() }
    }

    pub(super) fn roster(&self, source: &Source) -> Result<Roster, FormatError> {
        let reviewers = self.reviewers.iter().map(|reviewer| reviewer.id.as_str());
        Roster::new(self.submissions.iter().map(Submission::id), reviewers)
            .map_err(|error| Fault::from(error).in_file(source.root))
    }
}
