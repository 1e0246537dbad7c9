//! The changes that a chair can ask for.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One change, in the user's ids. In a funding round, what is done to a proposal's panel is done to its group's.
///
/// To *mend* is to keep every rule with the fewest further changes, and among those the best score.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)] // The fields are ids and texts.
pub enum Edit {
    /// Keeps the reviewer on the paper through any later solve. If they are not on it yet, the rest is mended.
    Pin { paper: String, reviewer: String },
    /// Keeps the reviewer off the paper. If they are on it, the rest is mended.
    Forbid { paper: String, reviewer: String },
    /// Lifts a pin or a ban, and moves nobody.
    Release { paper: String, reviewer: String },
    /// Pins the reviewer in place of `from` and changes nothing else, even if that breaks a rule.
    Swap { paper: String, from: String, reviewer: String },
    /// As [`Edit::Swap`], and the rest is mended.
    SwapAndMend { paper: String, from: String, reviewer: String },
    /// Gives the reviewer's papers to others, except for fixed and finished reviews.
    Drop { reviewer: String },
    /// Makes a dropped reviewer available again, and moves nobody.
    Reinstate { reviewer: String },
    /// Adds a text to the reviewer's profile and scores again. Nobody moves.
    AddPublication { reviewer: String, title: String, summary: String },
    /// Takes the publication with this id out of the reviewer's profile and scores again. Nobody moves.
    RemovePublication { reviewer: String, publication: String },
    /// Moves a proposal to another group, and mends the panels.
    Move { paper: String, group: String },
    /// Mends every broken rule.
    Mend,
    /// Solves afresh around the pins, bans and drop-outs.
    Resolve,
}

impl Edit {
    /// The paper that it names.
    pub fn paper(&self) -> Option<&str> {
        match self {
            Self::Pin { paper, .. }
            | Self::Forbid { paper, .. }
            | Self::Release { paper, .. }
            | Self::Swap { paper, .. }
            | Self::SwapAndMend { paper, .. }
            | Self::Move { paper, .. } => Some(paper),
            _ => None,
        }
    }

    /// The reviewer that it names; of a swap, the one who joins.
    pub fn reviewer(&self) -> Option<&str> {
        match self {
            Self::Pin { reviewer, .. }
            | Self::Forbid { reviewer, .. }
            | Self::Release { reviewer, .. }
            | Self::Swap { reviewer, .. }
            | Self::SwapAndMend { reviewer, .. }
            | Self::Drop { reviewer }
            | Self::Reinstate { reviewer }
            | Self::AddPublication { reviewer, .. }
            | Self::RemovePublication { reviewer, .. } => Some(reviewer),
            Self::Move { .. } | Self::Mend | Self::Resolve => None,
        }
    }

    /// The edit in words, with each reviewer's id replaced by `name` of it.
    pub fn describe<'a>(&'a self, name: impl Fn(&'a str) -> &'a str) -> String {
        let who = self.reviewer().map(&name).unwrap_or_default();
        match self {
            Self::Pin { paper, .. } => format!("Pin {who} to {paper}"),
            Self::Forbid { paper, .. } => format!("Forbid {who} on {paper}"),
            Self::Release { paper, .. } => format!("Lift the pin or ban of {who} on {paper}"),
            Self::Swap { paper, from, .. } => {
                format!("Replace {} with {who} on {paper}", name(from))
            }
            Self::SwapAndMend { paper, from, .. } => {
                format!("Replace {} with {who} on {paper}, and mend the rest", name(from))
            }
            Self::Drop { .. } => format!("Drop {who}"),
            Self::Reinstate { .. } => format!("Reinstate {who}"),
            Self::AddPublication { title, .. } => format!("Add “{title}” to the profile of {who}"),
            Self::RemovePublication { publication, .. } => {
                format!("Remove {publication} from the profile of {who}")
            }
            Self::Move { paper, group } => format!("Move {paper} to group {group}"),
            Self::Mend => "Mend the broken rules".into(),
            Self::Resolve => "Re-solve around the pins".into(),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|id| id))
    }
}
