//! Positions of papers and reviewers, and the table back to the user's own ids.

use foldhash::HashMap;

use crate::InputError;

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(pub u32);

        impl $name {
            /// The id of the one at `index`, counted from 0.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// The position, for indexing a slice.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

position!(
    /// A paper's row in the score table.
    PaperId
);
position!(
    /// A reviewer's column in the score table.
    ReviewerId
);

/// One paper with one reviewer. Pairs sort by paper first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pair {
    /// The row.
    pub paper: PaperId,
    /// The column.
    pub reviewer: ReviewerId,
}

impl Pair {
    /// The pair at a row and a column, counted from 0.
    #[inline]
    pub const fn new(paper: usize, reviewer: usize) -> Self {
        Self { paper: PaperId::new(paper), reviewer: ReviewerId::new(reviewer) }
    }

    pub(crate) fn expect_within(self, papers: usize, reviewers: usize) -> Result<(), InputError> {
        let (paper, reviewer) = (self.paper.index(), self.reviewer.index());
        if paper < papers && reviewer < reviewers {
            return Ok(());
        }
        Err(InputError::OutOfRange { paper, reviewer, papers, reviewers })
    }
}

/// The user's own ids for the rows and columns.
#[derive(Debug, Clone)]
pub struct Roster {
    papers: Names,
    reviewers: Names,
}

impl Roster {
    /// Numbers the ids in the order given. None may be empty or repeated.
    pub fn new(
        papers: impl IntoIterator<Item = impl Into<String>>,
        reviewers: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, InputError> {
        Ok(Self {
            papers: Names::new("paper", papers).checked()?,
            reviewers: Names::new("reviewer", reviewers).checked()?,
        })
    }

    /// The ids `p0`, `p1`, … and `r0`, `r1`, …, for callers who have only positions.
    pub fn numbered(papers: usize, reviewers: usize) -> Self {
        Self {
            papers: Names::new("paper", (0..papers).map(|row| format!("p{row}"))),
            reviewers: Names::new("reviewer", (0..reviewers).map(|column| format!("r{column}"))),
        }
    }

    /// The papers' ids, by row.
    pub fn papers(&self) -> &[String] {
        &self.papers.ids
    }

    /// The reviewers' ids, by column.
    pub fn reviewers(&self) -> &[String] {
        &self.reviewers.ids
    }

    /// The user's id for a row of this roster.
    pub fn paper(&self, paper: PaperId) -> &str {
        &self.papers.ids[paper.index()]
    }

    /// The user's id for a column of this roster.
    pub fn reviewer(&self, reviewer: ReviewerId) -> &str {
        &self.reviewers.ids[reviewer.index()]
    }

    /// The row of the paper with this id.
    pub fn find_paper(&self, id: &str) -> Result<PaperId, InputError> {
        self.papers.find(id).map(PaperId)
    }

    /// The column of the reviewer with this id.
    pub fn find_reviewer(&self, id: &str) -> Result<ReviewerId, InputError> {
        self.reviewers.find(id).map(ReviewerId)
    }

    /// The pair with these two ids.
    pub fn find_pair(&self, paper: &str, reviewer: &str) -> Result<Pair, InputError> {
        Ok(Pair { paper: self.find_paper(paper)?, reviewer: self.find_reviewer(reviewer)? })
    }
}

#[derive(Debug, Clone)]
struct Names {
    kind: &'static str,
    ids: Vec<String>,
    positions: HashMap<String, u32>,
}

impl Names {
    fn new(kind: &'static str, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let ids: Vec<String> = ids.into_iter().map(Into::into).collect();
        let positions = ids.iter().cloned().zip(0..).collect();
        Self { kind, ids, positions }
    }

    fn checked(self) -> Result<Self, InputError> {
        let kind = self.kind;
        if self.positions.contains_key("") {
            return Err(InputError::EmptyId { kind });
        }
        match self.ids.iter().zip(0..).find(|&(id, position)| self.positions[id] != position) {
            Some((id, _)) => Err(InputError::RepeatedId { kind, id: id.clone() }),
            None => Ok(self),
        }
    }

    fn find(&self, id: &str) -> Result<u32, InputError> {
        let unknown = || InputError::UnknownId { kind: self.kind, id: id.to_owned() };
        self.positions.get(id).copied().ok_or_else(unknown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_lead_to_positions_and_back() {
        let roster = Roster::new(["a", "b"], ["x"]).unwrap();
        assert_eq!(roster.find_pair("b", "x"), Ok(Pair::new(1, 0)));
        assert_eq!(roster.paper(PaperId(1)), "b");
        assert!(matches!(roster.find_reviewer("a"), Err(InputError::UnknownId { .. })));
    }

    #[test]
    fn empty_and_repeated_ids_are_refused() {
        let repeated = Roster::new(["a", "b", "a"], ["x"]).unwrap_err();
        assert_eq!(repeated, InputError::RepeatedId { kind: "paper", id: "a".into() });
        assert_eq!(Roster::new(["a"], [""]).unwrap_err(), InputError::EmptyId { kind: "reviewer" });
    }
}
