//! Submissions, reviewers and what is known about their pairs.

mod defaults;
mod document;
mod reviewer;
mod submission;

use std::fmt;
use std::sync::Arc;

pub use defaults::Defaults;
pub use document::Document;
pub use reviewer::{Person, Publication, Reviewer};
pub use submission::Submission;

use crate::{
    InputError, Pair, PairSet, PaperId, Problem, ProblemBuilder, ReviewerId, Roster, Scores,
};

/// How much a reviewer wants a paper.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Bid {
    /// A level of a fixed scale, from -1 (reluctant) through 0 (neutral) to 1 (eager).
    Level(f32),
    /// A number on the reviewer's own scale, where 0 is neutral.
    Number(f32),
    /// The reviewer does not want the paper.
    Refusal,
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Level(level) if level >= 1.0 => f.write_str("eager"),
            Self::Level(level) if level > 0.0 => f.write_str("willing"),
            Self::Level(level) if level < 0.0 => f.write_str("reluctant"),
            Self::Level(_) => f.write_str("neutral"),
            Self::Number(number) => write!(f, "{number:+}"),
            Self::Refusal => f.write_str("refused"),
        }
    }
}

/// Everything known before scoring. A submission's position is its [`PaperId`], and likewise for reviewers.
#[derive(Debug, Clone)]
pub struct Conference {
    roster: Arc<Roster>,
    submissions: Vec<Submission>,
    reviewers: Vec<Reviewer>,
    /// More texts, for training only.
    pub background: Vec<Document>,
    /// Pairs that are never assigned.
    pub conflicts: PairSet,
    /// Pairs that are always assigned.
    pub fixed: PairSet,
    /// Reviews already written.
    pub done: PairSet,
    /// Bids, at most one for a pair.
    pub bids: Vec<(Pair, Bid)>,
    /// Scores computed elsewhere, used in place of a model.
    pub scores: Option<Scores>,
}

impl Conference {
    /// A conference with no conflicts yet. Ids must be distinct.
    pub fn new(
        submissions: impl IntoIterator<Item = impl Into<Submission>>,
        reviewers: impl IntoIterator<Item = Reviewer>,
    ) -> Result<Self, InputError> {
        let submissions: Vec<Submission> = submissions.into_iter().map(Into::into).collect();
        let reviewers: Vec<Reviewer> = reviewers.into_iter().collect();
        let roster = Roster::new(
            submissions.iter().map(Submission::id),
            reviewers.iter().map(|reviewer| reviewer.id.as_str()),
        )?;
        Ok(Self {
            roster: Arc::new(roster),
            submissions,
            reviewers,
            background: Vec::new(),
            conflicts: PairSet::default(),
            fixed: PairSet::default(),
            done: PairSet::default(),
            bids: Vec::new(),
            scores: None,
        })
    }

    /// The table between ids and positions.
    pub fn roster(&self) -> &Arc<Roster> {
        &self.roster
    }

    /// The submissions, by row.
    pub fn submissions(&self) -> &[Submission] {
        &self.submissions
    }

    /// The reviewers, by column.
    pub fn reviewers(&self) -> &[Reviewer] {
        &self.reviewers
    }

    /// The submissions, to change anything but their ids.
    pub fn submissions_mut(&mut self) -> &mut [Submission] {
        &mut self.submissions
    }

    /// The reviewers, to change anything but their ids.
    pub fn reviewers_mut(&mut self) -> &mut [Reviewer] {
        &mut self.reviewers
    }

    /// Every text, to fill in: submissions, publications, then the background.
    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        let submitted = self.submissions.iter_mut().map(|paper| &mut paper.document);
        let published = self.reviewers.iter_mut().flat_map(|reviewer| &mut reviewer.publications);
        submitted.chain(published.map(|entry| &mut entry.document)).chain(&mut self.background)
    }

    /// Bars a reviewer from a paper. For many pairs, extend [`Conference::conflicts`] once.
    pub fn add_conflict(&mut self, paper: &str, reviewer: &str) -> Result<(), InputError> {
        self.conflicts.extend([self.roster.find_pair(paper, reviewer)?]);
        Ok(())
    }

    /// Fixes a reviewer to a paper.
    pub fn add_fixed(&mut self, paper: &str, reviewer: &str) -> Result<(), InputError> {
        self.fixed.extend([self.roster.find_pair(paper, reviewer)?]);
        Ok(())
    }

    /// The pairs that every assignment holds: fixed ones, and finished reviews that are not conflicts.
    pub fn settled(&self) -> PairSet {
        self.fixed.iter().chain(self.written()).collect()
    }

    /// The finished reviews that still count.
    fn written(&self) -> impl Iterator<Item = Pair> {
        self.done.without(&self.conflicts)
    }

    /// The conference of only some papers and reviewers, with the pairs and scores among them.
    pub fn select(
        self,
        keep_paper: impl FnMut(&Submission) -> bool,
        keep_reviewer: impl FnMut(&Reviewer) -> bool,
    ) -> Result<Self, InputError> {
        let (rows, submissions) = kept(self.submissions, keep_paper, PaperId::new);
        let (columns, reviewers) = kept(self.reviewers, keep_reviewer, ReviewerId::new);
        let whole = (self.roster.papers().len(), self.roster.reviewers().len());
        let moved = |pair: Pair| {
            let row = rows.binary_search(&pair.paper).ok()?;
            Some(Pair::new(row, columns.binary_search(&pair.reviewer).ok()?))
        };
        let scores = match self.scores {
            Some(scores) if (rows.len(), columns.len()) != whole => {
                InputError::expect_length("rows of scores", whole.0, scores.papers())?;
                InputError::expect_length("columns of scores", whole.1, scores.reviewers())?;
                Some(scores.select(&rows, &columns)?)
            }
            unchanged => unchanged,
        };
        Ok(Self {
            background: self.background,
            conflicts: self.conflicts.iter().filter_map(moved).collect(),
            fixed: self.fixed.iter().filter_map(moved).collect(),
            done: self.done.iter().filter_map(moved).collect(),
            bids: self.bids.iter().filter_map(|&(pair, bid)| Some((moved(pair)?, bid))).collect(),
            scores,
            ..Self::new(submissions, reviewers)?
        })
    }

    /// The published problem on these scores: demands, loads, conflicts and settled pairs.
    pub fn problem(&self, scores: Scores, defaults: &Defaults) -> ProblemBuilder {
        Problem::builder(scores)
            .roster(self.roster.clone())
            .demands(self.demands(defaults))
            .loads(self.loads(defaults))
            .conflicts(self.conflicts.iter())
            .fixed(self.settled().iter())
    }
}

/// The items that pass `keep`, and where each stood.
fn kept<T, Id>(
    items: Vec<T>,
    mut keep: impl FnMut(&T) -> bool,
    id: fn(usize) -> Id,
) -> (Vec<Id>, Vec<T>) {
    items
        .into_iter()
        .enumerate()
        .filter(|(_, item)| keep(item))
        .map(|(at, item)| (id(at), item))
        .unzip()
}
